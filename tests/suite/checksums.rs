use fixcollide::{Angle, Checksum, Checksummer, Polygon, checksum, fx, vec2};
use proptest::prelude::*;
use twox_hash::XxHash64;

use crate::arbitrary::{any_pair, seeded};

#[test]
fn a_checksum_hashes_little_endian_bytes_and_64_bit_lengths() {
    let state = (0x0102_u16, fx!(-1), Some(Angle::QUARTER), &[true][..], "é");
    let bytes = [
        &[2, 1][..],
        &[0, 0, 255, 255],
        &[1, 0, 0, 0, 64],
        &[1, 0, 0, 0, 0, 0, 0, 0, 1],
        &[2, 0, 0, 0, 0, 0, 0, 0, 0xc3, 0xa9],
    ];
    assert_eq!(checksum(&state), XxHash64::oneshot(0, &bytes.concat()));
}

#[test]
fn a_polygon_has_one_checksum_whatever_its_room() {
    let corners = [vec2!(0, 0), vec2!(1, 0), vec2!(0, 1)];
    let (small, large) = (Polygon::new(corners).unwrap(), Polygon::<64>::hull(&corners).unwrap());
    assert_eq!(checksum(&small), checksum(&large));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_sum_in_pieces_covers_every_byte(items: Vec<(u8, i64)>) {
        let mut sum = Checksummer::new();
        let mut bytes = Vec::new();
        for item in items {
            item.add_to(&mut sum);
            bytes.extend([&[item.0][..], &item.1.to_le_bytes()].concat());
            prop_assert_eq!(sum.finish(), XxHash64::oneshot(0, &bytes));
        }
    }

    #[test]
    fn shapes_have_equal_checksums_only_if_they_are_equal((a, b) in any_pair()) {
        prop_assert_eq!(checksum(&a) == checksum(&b), a == b);
    }
}
