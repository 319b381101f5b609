//! The hulls hold the mesh, and not much else.

use fixcollide::dim3::Hull;
use fixcollide::{Fx, distance};

use crate::meshes::{Mesh, ball, cube, prism, ring, rounded_crate, sheet, tilt, trough};
use crate::{hulls, hulls_and_report, point};

fn gap(hulls: &[Hull<64>], at: [f64; 3]) -> Fx {
    hulls.iter().map(|hull| distance(hull, &point(at))).min().unwrap()
}

/// Every vertex exactly, and points along every edge but for their rounding.
fn assert_holds(hulls: &[Hull<64>], mesh: &Mesh) {
    for &vertex in &mesh.points {
        assert_eq!(gap(hulls, vertex), Fx::ZERO, "{vertex:?}");
    }
    for edge in mesh.faces.iter().flat_map(|face| face.windows(2)) {
        let (from, to) = (mesh.points[edge[0]], mesh.points[edge[1]]);
        for share in [0.2, 0.5, 0.7] {
            let at = [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * share);
            assert!(gap(hulls, at) <= Fx::from_bits(3), "{at:?}");
        }
    }
}

fn figure(report: &str, after: &str) -> f64 {
    report.split_once(after).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn a_hull_under_the_limit_is_exact() {
    let [hull] = hulls(trough().obj(), &[])[..] else { panic!() };
    let expected = cube(4.0).map(|[x, y, z]| [x, y, z / 2.0]);
    assert_eq!(hull.corners().len(), 8);
    assert!(expected.points.iter().all(|&at| hull.corners().any(|corner| corner == point(at))));
}

#[test]
fn every_limit_holds_the_mesh() {
    let coin = ball().map(|[x, y, z]| tilt([50.0 * x, 0.000_1 * y, 50.0 * z]));
    let speck = ball().map(|at| at.map(|c| 5.0 + c * 0.000_1));
    let giant = ball().map(|at| at.map(|c| 500.0 + c * 1000.0));
    for mesh in [ring().map(tilt), rounded_crate().map(tilt), coin, speck, giant] {
        for limit in [4, 7, 8, 21, 64] {
            let hulls = hulls(mesh.obj(), &["--corners", &limit.to_string()]);
            assert!(hulls.len() == 1 && hulls[0].corners().len() <= limit);
            assert_holds(&hulls, &mesh);
        }
    }
}

#[test]
fn a_ball_grows_little_and_the_report_says_how_much() {
    let (hulls, report) = hulls_and_report(ball().obj(), &[]);
    let radii = hulls[0].corners().map(|corner| corner.length().to_f64());
    let excess = radii.fold(0.0, f64::max) - 1.0;
    assert!(excess < 0.2, "{excess}");
    for label in ["about", "at most"] {
        assert!((figure(&report, label) - excess).abs() < 0.025, "{excess}: {report}");
    }
}

#[test]
fn the_sides_of_a_crate_stay_where_they_are() {
    let upright = hulls(rounded_crate().obj(), &[]);
    assert_eq!(gap(&upright, [0.0, -2.0, 0.0]), Fx::ONE);
    let tilted = hulls(rounded_crate().map(tilt).obj(), &[]);
    assert!(gap(&tilted, tilt([0.0, -2.0, 0.0])).to_f64() > 0.99);
}

#[test]
fn a_trough_stays_empty_and_its_walls_full() {
    let (_, report) = hulls_and_report(trough().obj(), &[]);
    assert!(figure(&report, "about") > 0.9, "{report}");

    let (hulls, report) = hulls_and_report(trough().obj(), &["--split", "8"]);
    assert!(hulls.len() == 3 && figure(&report, "about") < 0.001, "{report}");
    assert_holds(&hulls, &trough());
    for (i, j) in (0..20).flat_map(|i| (0..20).map(move |j| (i, j))) {
        let [x, y] = [i, j].map(|n| 0.1 + 0.2 * f64::from(n));
        let is_hollow = x > 1.0 && x < 3.0 && y > 1.0;
        for z in [0.01, 1.0] {
            assert_eq!(gap(&hulls, [x, y, z]) > Fx::ZERO, is_hollow, "{x} {y} {z}");
        }
    }
}

#[test]
fn a_ring_keeps_its_hole_and_its_core() {
    let mesh = ring().map(tilt);
    let hulls = hulls(mesh.obj(), &["--split", "8", "--corners", "24"]);
    assert!(hulls.len() <= 8 && hulls[0].corners().len() <= 24);
    assert_holds(&hulls, &mesh);
    assert!(gap(&hulls, [0.0; 3]) > Fx::ONE);
    for &[x, y, z] in &ring().points {
        let radius = x.hypot(z);
        for depth in [0.0, 0.5, 0.8] {
            let scale = (3.0 + (radius - 3.0) * depth) / radius;
            let at = tilt([x * scale, y * depth, z * scale]);
            assert_eq!(gap(&hulls, at), Fx::ZERO, "{at:?}");
        }
    }
}

#[test]
fn a_convex_mesh_is_not_split() {
    assert_eq!(hulls(cube(1.0).map(tilt).obj(), &["--split", "8"]).len(), 1);
}

#[test]
fn flat_and_tiny_parts_are_kept() {
    let flag = sheet([[5.0, 0.0, 0.0], [7.0, 0.0, 0.0], [7.0, 2.0, 0.0], [5.0, 2.0, 0.0]]);
    let wire = prism(&[[-4.0, 0.0]; 3], 3.0);
    let speck = cube(0.000_001).map(|[x, y, z]| [x, y + 6.0, z]);
    let mesh = cube(1.0).and(flag).and(wire).and(speck);
    let hulls = hulls(mesh.obj(), &["--split", "8"]);
    assert_holds(&hulls, &mesh);
    assert!(gap(&hulls, [3.0, 0.5, 0.0]) > Fx::ONE);
}

#[test]
fn a_room_is_solid_unless_it_is_hollow() {
    let room = cube(10.0);
    assert_eq!(gap(&hulls(room.obj(), &["--split", "16"]), [5.0; 3]), Fx::ZERO);
    let walls = hulls(room.obj(), &["--split", "16", "--hollow"]);
    assert_eq!(walls.len(), 6);
    assert_holds(&walls, &room);
    assert!(gap(&walls, [5.0; 3]).to_f64() > 4.999);
}

#[test]
fn voxels_of_an_awkward_size_do_not_stop_the_split() {
    let obj = include_str!("prisms.obj");
    let hulls = hulls(obj, &["--split", "2"]);
    for vertex in obj.lines().filter_map(|line| line.strip_prefix("v ")) {
        let at: Vec<f64> = vertex.split(' ').map(|number| number.parse().unwrap()).collect();
        assert_eq!(gap(&hulls, at.try_into().unwrap()), Fx::ZERO);
    }
}
