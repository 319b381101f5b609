use fixcollide::{Dir2, RangeError, Vec2, vec2};
use mint::{Point2, Vector2};

#[test]
fn vectors_go_to_mint_and_come_back_checked() {
    assert_eq!(Vector2::<f32>::from(vec2!(1.5, -2)), Vector2 { x: 1.5, y: -2.0 });
    assert_eq!(Vec2::try_from(Point2 { x: 1.5, y: -2.0_f64 }), Ok(vec2!(1.5, -2)));
    assert_eq!(Vec2::try_from(Vector2 { x: 1e9, y: 0.0_f32 }), Err(RangeError::TooLarge));
    assert_eq!(Dir2::try_from(Vector2 { x: 0.0, y: -7.0_f32 }), Ok(Dir2::NEG_Y));
    assert_eq!(Vector2::<f64>::from(Dir2::X), Vector2 { x: 1.0, y: 0.0 });
}
