/// Written by `hulls` from a mesh. Coordinates are in steps of 1/65536 unit.
#[rustfmt::skip]
#[allow(clippy::unreadable_literal)]
pub const TROUGH: [fixcollide::dim3::Hull<8>; 3] = {
    use fixcollide::dim3::{Hull, Vec3};
    [
        fixcollide::shape!(Hull::new([
            Vec3::from_bits([0, 0, 0]),
            Vec3::from_bits([0, 0, 131072]),
            Vec3::from_bits([0, 65537, 0]),
            Vec3::from_bits([0, 65537, 131072]),
            Vec3::from_bits([262144, 0, 0]),
            Vec3::from_bits([262144, 0, 131072]),
            Vec3::from_bits([262144, 65537, 0]),
            Vec3::from_bits([262144, 65537, 131072]),
        ])),
        fixcollide::shape!(Hull::new([
            Vec3::from_bits([0, 65537, 0]),
            Vec3::from_bits([0, 65537, 131072]),
            Vec3::from_bits([0, 262144, 0]),
            Vec3::from_bits([0, 262144, 131072]),
            Vec3::from_bits([65536, 65537, 0]),
            Vec3::from_bits([65536, 65537, 131072]),
            Vec3::from_bits([65536, 262144, 0]),
            Vec3::from_bits([65536, 262144, 131072]),
        ])),
        fixcollide::shape!(Hull::new([
            Vec3::from_bits([196608, 65537, 0]),
            Vec3::from_bits([196608, 65537, 131072]),
            Vec3::from_bits([196608, 262144, 0]),
            Vec3::from_bits([196608, 262144, 131072]),
            Vec3::from_bits([262144, 65537, 0]),
            Vec3::from_bits([262144, 65537, 131072]),
            Vec3::from_bits([262144, 262144, 0]),
            Vec3::from_bits([262144, 262144, 131072]),
        ])),
    ]
};
