//! Checks that this device, compiler and build give the same bits as every other.
//!
//! Each family runs seeded cases of some queries, ties and the ends of the range included, and
//! checksums the answers. It needs no allocator, and runs in the 16 KiB of a micro:bit v1. Only the
//! groups that a program names are linked, so one that is short of flash can run just its own.
//!
//! ```
//! use fixcollide::self_test::{self, FLAT};
//!
//! self_test::run(&[FLAT], |family, _| panic!("{} differs here", family.name()));
//! ```

mod cases;
mod families;
mod moving;
mod parts;
mod solids;
mod world;

use cases::Cases;

use crate::{Checksum, Checksummer, RESULTS_VERSION};

/// The cases for one group of queries.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    name: &'static str,
    rounds: u32,
    round: fn(&mut Cases, &mut Checksummer),
    expected: u64,
}

/// Every group of families. Their checksums change only with [`RESULTS_VERSION`], or when cases are
/// added.
pub const ALL: &[&[Family]] = &[FLAT, SOLIDS, PARTS, MOVING];

/// Numbers, 2D shapes, and the grid.
pub const FLAT: &[Family] = &[
    Family::new("scalars", 300, families::scalars, 0x6ed3_e48c_36af_bbdc),
    Family::new("vectors", 300, families::vectors, 0x047b_3a81_dfd8_34f6),
    Family::new("angles", 300, families::angles, 0xe685_1602_a3ff_868b),
    Family::new("shapes", 300, families::shapes, 0x6eab_2e67_a944_14c5),
    Family::new("overlap", 600, families::overlap, 0xc879_7792_0b7c_c52e),
    Family::new("contact", 600, families::contact, 0x7ab7_2765_589c_1cde),
    Family::new("manifold", 600, families::manifold, 0x30b4_34e4_314b_7457),
    Family::new("distance", 600, families::distance, 0x9ebd_a98a_d9ca_6920),
    Family::new("axes", 100, families::axes, 0x11ee_5576_4be7_515e),
    Family::new("ray", 600, families::ray, 0x27ca_9bf1_88ea_58e6),
    Family::new("sweep", 600, families::sweep, 0xf472_9380_bcb4_5cf1),
    Family::new("turning", 200, families::turning, 0x210d_9367_659c_5198),
    Family::new("pairs", 30, families::pairs, 0x10fb_740c_2326_4e9c),
    Family::new("searches", 30, families::searches, 0xba08_27fc_1688_3b1d),
    Family::new("casts", 30, families::casts, 0xba39_baa0_8b60_10f1),
    Family::new("swarm", 40, families::swarm, 0x1136_5621_2578_4ddf),
    Family::new("batches", 40, families::batches, 0x557d_1c92_3833_59f5),
];

/// All that is in [`dim3`](crate::dim3), and the grid in 3D.
pub const SOLIDS: &[Family] = &[
    Family::new("3D vectors", 300, solids::vectors, 0x96dc_c874_fb49_8753),
    Family::new("3D shapes", 200, solids::shapes, 0x9532_c829_432d_4847),
    Family::new("3D contact", 600, solids::contact, 0x5ca7_3c45_67ae_786d),
    Family::new("3D distance", 400, solids::distance, 0x1888_adc8_7438_f7cb),
    Family::new("3D axes", 20, solids::axes, 0x5f43_9fae_23bb_8ea9),
    Family::new("3D sweep", 600, solids::sweep, 0x11b2_c1fa_c67e_5357),
    Family::new("3D grid", 30, solids::grid, 0x3771_b667_0c4c_a98f),
];

/// Decomposition, compounds and frame data.
pub const PARTS: &[Family] = &[
    Family::new("concave", 100, parts::concave, 0x0467_c501_5603_eacb),
    Family::new("fight", 100, parts::fight, 0xdc63_9e6e_6a93_e1c6),
];

/// Tile maps, the mover and worlds.
pub const MOVING: &[Family] = &[
    Family::new("tiles", 200, moving::tiles, 0x3994_0d57_c4fb_f216),
    Family::new("mover", 100, moving::mover, 0xa214_b55b_8c00_d657),
    Family::new("world", 40, world::world, 0x5486_25f2_c8e8_124c),
    Family::new("contacts", 40, world::contacts, 0x4317_8ccf_e8a8_ac3f),
];

impl Family {
    const fn new(
        name: &'static str,
        rounds: u32,
        round: fn(&mut Cases, &mut Checksummer),
        expected: u64,
    ) -> Self {
        Self { name, rounds, round, expected }
    }

    /// What it tests.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The checksum that every platform should get.
    #[must_use]
    pub const fn expected(&self) -> u64 {
        self.expected
    }

    /// The checksum that this one gets.
    #[must_use]
    pub fn run(&self) -> u64 {
        let (mut cases, mut sum) = (Cases::new(crate::checksum(self.name)), Checksummer::new());
        for _ in 0..self.rounds {
            (self.round)(&mut cases, &mut sum);
        }
        sum.finish()
    }
}

/// Runs these groups, and returns one checksum of them and of [`RESULTS_VERSION`], for peers to
/// compare in a lobby. `on_mismatch` is called with each family that differs, and what it got.
pub fn run(groups: &[&[Family]], mut on_mismatch: impl FnMut(&Family, u64)) -> u64 {
    let mut all = Checksummer::new();
    RESULTS_VERSION.add_to(&mut all);
    for family in groups.iter().copied().flatten() {
        let got = family.run();
        if got != family.expected {
            on_mismatch(family, got);
        }
        got.add_to(&mut all);
    }
    all.finish()
}
