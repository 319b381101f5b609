//! Reading an OBJ file.
//!
//! `tobj` sees only positions and faces. Given the rest, it would take a polyline for a face, and
//! refuse a file for its colours, texture coordinates or comments, none of which shape a hull.

use anyhow::{Context, Result, anyhow, bail, ensure};
use parry3d_f64::math::Vector;
use parry3d_f64::shape::TriMesh;
use tobj::{LoadError, LoadOptions};

/// All the objects of a file as one.
pub struct Mesh {
    pub points: Vec<Vector>,
    /// None, if the file is a cloud of points.
    pub triangles: Vec<[u32; 3]>,
    /// How many vertices were left out for being in no face.
    pub loose: usize,
}

impl Mesh {
    /// The triangles that have an area, in a tree for rays and distances.
    pub fn surface(&self) -> Option<TriMesh> {
        let has_area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|vertex| self.points[vertex as usize]);
            (b - a).cross(c - a) != Vector::ZERO
        };
        let triangles = self.triangles.iter().copied().filter(has_area).collect();
        TriMesh::new(self.points.clone(), triangles).ok()
    }
}

pub fn read(bytes: &[u8]) -> Result<Mesh> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    ensure!(!text.trim().is_empty(), "the file is empty");
    let Geometry { mut statements, vertices, has_faces } = geometry(&text)?;
    ensure!(vertices > 0, "no vertices: the scene is empty, or this is not an OBJ file");
    if !has_faces {
        // Only vertices that are in a face come back, so each gets one of its own.
        statements.extend((1..=vertices).map(|vertex| format!("f {vertex}\n")));
    }

    let mut unread = statements.as_bytes();
    let no_materials = |_: &_| Err(LoadError::OpenFileFailed);
    let loaded = tobj::load_obj_buf(&mut unread, &LoadOptions::default(), no_materials);
    let (mut models, _) = loaded.map_err(|error| {
        let line = statements[..statements.len() - unread.len()].lines().count();
        match error {
            LoadError::PositionParseError => {
                anyhow!("line {line}: a vertex needs three finite numbers, such as `v 1.5 0 -2`")
            }
            LoadError::FaceParseError => {
                anyhow!("line {line}: a face needs whole vertex numbers, such as `f 1 2 3`")
            }
            LoadError::FaceVertexOutOfBounds => {
                anyhow!("a face uses a vertex that is not among the file's {vertices}")
            }
            other => other.into(),
        }
    })?;
    let mesh = models.pop().context("no object")?.mesh;

    let points: Vec<_> = mesh.positions.chunks_exact(3).map(Vector::from_slice).collect();
    if !points.iter().all(|point| point.is_finite()) {
        let is_odd = |word: &str| word.parse().is_ok_and(|number: f64| !number.is_finite());
        let before = statements.lines().take_while(|line| !line.split(' ').any(is_odd));
        bail!("line {}: a coordinate is NaN or infinite", before.count() + 1);
    }
    let triangles = if has_faces { triangles(&mesh, &points)? } else { Vec::new() };
    Ok(Mesh { loose: vertices - points.len(), points, triangles })
}

struct Geometry {
    /// The bare `v` and `f` statements, each on the line where the file has it.
    statements: String,
    vertices: usize,
    has_faces: bool,
}

fn geometry(text: &str) -> Result<Geometry> {
    let (mut statements, mut vertices, mut has_faces) = (String::new(), 0, false);
    let mut words = Vec::new();
    for (number, line) in (1_u64..).zip(text.lines().chain([""])) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        words.extend(line.trim_end_matches('\\').split_whitespace());
        // A backslash continues a statement, but after a name it is part of a path or of a
        // character in Shift JIS.
        let is_name = matches!(words[..], ["o" | "g" | "usemtl" | "mtllib", ..]);
        if line.ends_with('\\') && !is_name {
            statements.push('\n');
            continue;
        }
        match words[..] {
            ["v", ..] => {
                statements.extend(words.iter().take(4).flat_map(|word| [word, " "]));
                vertices += 1;
            }
            ["f", _, _, _, ..] => {
                statements.extend(words.iter().flat_map(|word| [position_of(word), " "]));
                has_faces = true;
            }
            ["f", ..] => bail!("line {number}: a face needs three or more vertices"),
            ["surf", ..] => bail!("line {number}: a free-form surface. Export it as polygons"),
            // To skip what was meant for a vertex would renumber all that follow.
            [word, ..] if !is_keyword(word) => {
                let start: String = word.chars().take(20).collect();
                bail!("line {number}: {start:?} is no OBJ keyword, so this is not an OBJ file");
            }
            _ => {}
        }
        statements.push('\n');
        words.clear();
    }
    Ok(Geometry { statements, vertices, has_faces })
}

/// The `v` of `v/vt/vn`.
fn position_of(corner: &str) -> &str {
    corner.split('/').next().filter(|vertex| !vertex.is_empty()).unwrap_or("?")
}

/// Programs add keywords of their own, so any word of the usual form passes.
fn is_keyword(word: &str) -> bool {
    word == "curv2" || word.bytes().all(|letter| letter.is_ascii_lowercase() || letter == b'_')
}

/// Cuts ears off each face. A fan would cover the notch of a concave one.
fn triangles(mesh: &tobj::Mesh, points: &[Vector]) -> Result<Vec<[u32; 3]>> {
    let (mut triangles, mut rest) = (Vec::new(), &mesh.indices[..]);
    let mut sizes = mesh.face_arities.iter();
    while let Some(face) = rest.split_off(..sizes.next().map_or(3, |&size| size as usize)) {
        if let [a, b, c] = *face {
            triangles.push([a, b, c]);
            continue;
        }
        let edges = || face.iter().copied().zip(face.iter().copied().cycle().skip(1));
        let at = |vertex: u32| points[vertex as usize] - points[face[0] as usize];
        let normal: Vector = edges().map(|(a, b)| at(a).cross(at(b))).sum();
        let axis = normal.abs().max_position();
        let shadow = face.iter().flat_map(|&v| [at(v)[(axis + 1) % 3], at(v)[(axis + 2) % 3]]);
        let ears = earcutr::earcut(&shadow.collect::<Vec<_>>(), &[], 2)?;
        triangles.extend(ears.chunks_exact(3).map(|ear| [0, 1, 2].map(|i| face[ear[i]])));
        // Corners that line up in the shadow are skipped, and may still stick out of the plane.
        if ears.len() != 3 * (face.len() - 2) {
            triangles.extend(edges().map(|(a, b)| [a, b, b]));
        }
    }
    Ok(triangles)
}
