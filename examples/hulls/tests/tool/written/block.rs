/// Written by `hulls` from a mesh. Coordinates are in steps of 1/65536 unit.
#[rustfmt::skip]
#[allow(clippy::unreadable_literal)]
pub const BLOCK: fixcollide::dim3::Hull<8> = {
    use fixcollide::dim3::{Hull, Vec3};
    fixcollide::shape!(Hull::new([
        Vec3::from_bits([0, 0, 0]),
        Vec3::from_bits([0, 0, 131072]),
        Vec3::from_bits([0, 262144, 0]),
        Vec3::from_bits([0, 262144, 131072]),
        Vec3::from_bits([262144, 0, 0]),
        Vec3::from_bits([262144, 0, 131072]),
        Vec3::from_bits([262144, 262144, 0]),
        Vec3::from_bits([262144, 262144, 131072]),
    ]))
};
