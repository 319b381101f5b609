//! Draws the battle from above.

use std::path::Path;

use anyhow::Result;
use fixcollide::Form;
use svg::Node;
use svg::node::element::Group;

use crate::battle::Battle;
use crate::common::{BLUE, Canvas, GREY, RED};
use crate::map::{DISTRICT, Team};

pub fn save(file: &Path, battle: &Battle) -> Result<()> {
    let middle = f64::from(battle.map.across) * DISTRICT.to_f64() / 2.0;
    let canvas = Canvas::new([middle; 2], middle + DISTRICT.to_f64());
    let mut drawing = Group::new().set("fill-opacity", 0.6).set("stroke-width", 40.0 / middle);
    for building in &battle.map.buildings {
        drawing.append(canvas.shape(building, GREY));
    }
    let colour = |team| if team == Team::Red { RED } else { BLUE };
    for (unit, (_, body)) in battle.units.iter().zip(battle.world.iter()) {
        if let Form::Shape(shape) = &body.form {
            drawing.append(canvas.shape(shape, colour(unit.team)));
        }
    }
    for shot in &battle.shots {
        let trail = [shot.position - shot.velocity, shot.position].map(fixcollide::Vec2::to_f64);
        drawing.append(canvas.line(trail[0], trail[1], colour(shot.team)));
    }
    Canvas::save(file, drawing)
}
