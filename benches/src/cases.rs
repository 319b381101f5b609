//! What a row asks, and of what kind of scene, in any number of dimensions.

use std::fmt;

use fixcollide::{Fx, fx};

/// A question about two shapes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Overlap,
    Contact,
    Distance,
    ClosestPoints,
    Sweep,
}

impl Question {
    pub const ALL: [Self; 5] =
        [Self::Overlap, Self::Contact, Self::Distance, Self::ClosestPoints, Self::Sweep];

    pub fn name(self) -> &'static str {
        match self {
            Self::Overlap => "overlap",
            Self::Contact => "contact",
            Self::Distance => "distance",
            Self::ClosestPoints => "closest points",
            Self::Sweep => "sweep",
        }
    }

    /// How many of a hundred pairs overlap, unless a twist says otherwise.
    pub fn percent(self) -> usize {
        if self == Self::Sweep { 10 } else { 60 }
    }
}

/// How a scene of pairs differs from the usual one. It displays as the end of a row's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Twist {
    Usual,
    Corners(u8),
    Overlapping(usize),
    Rounded,
    Tiny,
    Huge,
    BothMoving,
}

impl Twist {
    pub fn corners(self, usual: u8) -> u8 {
        if let Self::Corners(corners) = self { corners } else { usual }
    }

    pub fn percent(self, usual: usize) -> usize {
        if let Self::Overlapping(percent) = self { percent } else { usual }
    }

    /// What fixcollide's lengths are multiplied by. The peers stay in the units that suit their
    /// tolerances.
    pub fn scale(self) -> Fx {
        match self {
            Self::Tiny => Fx::ONE / 256,
            Self::Huge => fx!(1024),
            _ => Fx::ONE,
        }
    }
}

impl fmt::Display for Twist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usual => Ok(()),
            Self::Corners(corners) => write!(f, ", {corners} corners"),
            Self::Overlapping(percent) => write!(f, ", {percent}% overlapping"),
            Self::Rounded => write!(f, ", rounded"),
            Self::Tiny => write!(f, ", tiny"),
            Self::Huge => write!(f, ", huge"),
            Self::BothMoving => write!(f, ", both moving"),
        }
    }
}

/// How many circles or spheres lie. Their radius is 0.3 to 0.5, unless sizes are mixed.
#[derive(Clone, Copy)]
pub enum Layout {
    /// One to each square or cube of side 2.
    Uniform,
    /// Twenty clumps, each sixteen times as dense, far apart.
    Clumped,
    /// Radius 0.05 to 50, small ones commonest.
    MixedSizes,
    /// All with the same centre.
    Spot,
    /// Two to a unit, along x.
    Line,
    /// The same, with every coordinate equal to x.
    Diagonal,
}

/// A question to a grid or a world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ask {
    Region,
    Radius,
    Overlap,
    Nearest,
    KNearest,
    Ray,
    Sweep,
    RayAll,
    SweepAll,
}

impl Ask {
    /// With the names of their rows for a grid.
    pub const ALL: [(&str, Self); 9] = [
        ("region search", Self::Region),
        ("radius search", Self::Radius),
        ("overlap search", Self::Overlap),
        ("nearest", Self::Nearest),
        ("8 nearest", Self::KNearest),
        ("grid ray, first hit", Self::Ray),
        ("grid sweep, first hit", Self::Sweep),
        ("grid ray, all hits", Self::RayAll),
        ("grid sweep, all hits", Self::SweepAll),
    ];

    /// Of a region or a radius.
    pub const REACH: Fx = fx!(4);
    /// Of a search for the nearest.
    pub const RANGE: Fx = fx!(16);
    pub const K: usize = 8;

    /// The radius of what is cast, or is tested for overlaps.
    pub fn girth(self) -> Fx {
        match self {
            Self::Sweep | Self::SweepAll => fx!(0.25),
            Self::Overlap => Self::REACH,
            _ => Fx::ZERO,
        }
    }
}

/// Our round of an [`Ask`]. A grid's search and a world's view have the same methods, but no trait.
macro_rules! our_search {
    ($search:expr, $ask:expr, $probe:expr, $paths:expr) => {{
        use std::hint::black_box;

        use fixcollide::{Bounds, Impact, Neighbor};
        use $crate::cases::Ask;

        let (search, probe, paths) = ($search, $probe, $paths);
        let (mut ids, mut impacts) = (vec![0; 1024], vec![Impact::default(); 64]);
        let mut neighbors = [Neighbor::default(); Ask::K];
        macro_rules! each {
            (|$at:pat_param, $by:pat_param| $answer:expr) => {
                $crate::table::ours(move || {
                    paths.iter().map(|&($at, $by)| black_box($answer).iter().len()).sum()
                })
            };
        }
        match $ask {
            Ask::Region => each!(|at, _| {
                search.in_region(Bounds::new(at, at).grown(Ask::REACH), &mut ids).unwrap()
            }),
            Ask::Radius => each!(|at, _| search.in_radius(at, Ask::REACH, &mut ids).unwrap()),
            Ask::Overlap => each!(|at, _| search.overlapping(&probe.moved(at), &mut ids).unwrap()),
            Ask::Nearest => each!(|at, _| search.nearest(at, Ask::RANGE)),
            Ask::KNearest => each!(|at, _| search.k_nearest(at, Ask::RANGE, &mut neighbors)),
            Ask::Ray => each!(|at, by| search.ray(at, by)),
            Ask::Sweep => each!(|at, by| search.sweep(&probe.moved(at), by)),
            Ask::RayAll => each!(|at, by| search.ray_all(at, by, &mut impacts).unwrap()),
            Ask::SweepAll => {
                each!(|at, by| search.sweep_all(&probe.moved(at), by, &mut impacts).unwrap())
            }
        }
    }};
}

pub(crate) use our_search;
