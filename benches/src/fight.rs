//! Rows for two fighters, each with three hitboxes and five hurtboxes, beside inline floats.

use std::hint::black_box;

use anyhow::Result;
use fixcollide::{Aabb, Facing, FrameData, Fx, Vec2, fx, separate_pushboxes, vec2};
use parry2d::math::Vector;

use crate::bodies::{Scene, count, float, random_pairs};
use crate::dice::Dice;
use crate::table::{Table, contender, ours, tally};

const HITBOXES: usize = 3;
const WALL: Fx = fx!(4);

/// The hitboxes, the hurtboxes and the pushbox.
struct Stance<Box, Point, Way> {
    boxes: [Box; 9],
    position: Point,
    facing: Way,
}

type Ours = Stance<Aabb, Vec2, Facing>;
type Theirs = Stance<[Vector; 2], Vector, f32>;

impl Ours {
    fn random(dice: &mut Dice) -> Result<Self> {
        let mut boxes = [Aabb::from_center(Vec2::ZERO, vec2!(1, 3))?; 9];
        for (i, shape) in boxes[..8].iter_mut().enumerate() {
            let center = dice.offset::<Vec2>(Fx::ONE) * vec2!(0.5, 2.5);
            let ahead = if i < HITBOXES { vec2!(2, 0) } else { Vec2::ZERO };
            *shape = Aabb::from_center(center + ahead, vec2!(0.7, 0.7) + dice.offset(fx!(0.3)))?;
        }
        let facing = [Facing::Left, Facing::Right][dice.below(2) as usize];
        Ok(Self { boxes, position: dice.offset::<Vec2>(WALL) * vec2!(1, 0.25), facing })
    }

    #[inline]
    fn fighter(&self) -> fixcollide::Fighter<'_> {
        let (hitboxes, hurtboxes) = self.boxes[..8].split_at(HITBOXES);
        FrameData { hitboxes, hurtboxes, pushbox: self.boxes[8] }.at(self.position, self.facing)
    }

    fn in_floats(&self) -> Theirs {
        Stance {
            boxes: self.boxes.map(|shape| [shape.min(), shape.max()].map(float)),
            position: float(self.position),
            facing: (self.facing * Fx::ONE).to_f32(),
        }
    }
}

impl Theirs {
    #[inline]
    fn placed(&self, i: usize) -> [Vector; 2] {
        let [a, b] = self.boxes[i].map(|it| it * Vector::new(self.facing, 1.0) + self.position);
        [a.min(b), a.max(b)]
    }

    #[inline]
    fn strikes(&self, defender: &Self) -> bool {
        let hurtboxes: [_; 5] = std::array::from_fn(|i| defender.placed(HITBOXES + i));
        let mut has_struck = false;
        for (i, hit) in (0..HITBOXES).map(|i| (i, self.placed(i))) {
            for (j, hurt) in hurtboxes.iter().enumerate() {
                let (min, max) = (hit[0].max(hurt[0]), hit[1].min(hurt[1]));
                if min.cmplt(max).all() {
                    black_box((i, j, min.midpoint(max)));
                    has_struck = true;
                }
            }
        }
        has_struck
    }

    #[inline]
    fn pushes(&self, other: &Self) -> [f32; 2] {
        let (wall, [a, b]) = (WALL.to_f32(), [self, other].map(|it| it.placed(8)));
        let [of_a, of_b] =
            [a, b].map(|[min, max]| (-wall - min.x).max(0.0) + (wall - max.x).min(0.0));
        if a[0].y >= b[1].y || b[0].y >= a[1].y {
            return [of_a, of_b];
        }
        let (a, b) = (a.map(|it| it.x + of_a), b.map(|it| it.x + of_b));
        let (left, right, way) = if a[0] + a[1] < b[0] + b[1] { (a, b, -1.0) } else { (b, a, 1.0) };
        let overlap = (left[1] - right[0]).max(0.0);
        let leftward = (overlap / 2.0).max(overlap - (wall - right[1])).min(left[0] + wall);
        let share = if way < 0.0 { leftward } else { overlap - leftward };
        [of_a + way * share, of_b - way * (overlap - share)]
    }
}

pub fn rows(table: &mut Table) -> Result<()> {
    row(
        table,
        "frame data strikes",
        |a, b| tally(a.fighter().strikes(b.fighter())) > 0,
        Theirs::strikes,
    )?;
    row(
        table,
        "separating pushboxes",
        |a, b| {
            let pushboxes = [a, b].map(|it| it.fighter().pushbox());
            black_box(separate_pushboxes(pushboxes, [-WALL, WALL], Facing::Right))[0].abs()
                > fx!(0.1)
        },
        |a, b| black_box(a.pushes(b))[0].abs() > 0.1,
    )
}

fn row(
    table: &mut Table,
    row: &str,
    our_test: impl Fn(&Ours, &Ours) -> bool,
    its_test: impl Fn(&Theirs, &Theirs) -> bool,
) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let (mut dice, pairs) =
        (Dice::new(table.seed()), &random_pairs(Scene::PAIRS, &mut table.dice()));
    let stances =
        (0..Scene::BODIES).map(|_| Ours::random(&mut dice)).collect::<Result<Vec<_>>>()?;
    let floats: Vec<_> = stances.iter().map(Ours::in_floats).collect();
    let contenders = vec![
        ours(|| count(pairs, &stances, &stances, &our_test)),
        contender("inline f32", || count(pairs, &floats, &floats, &its_test)),
    ];
    table.race(row, Scene::PAIRS, contenders)
}
