//! Rows for a whole tick of the `lockstep` example, beside the same battle in floats.

use anyhow::Result;

use crate::float_battle::{FloatBattle, Index};
use crate::map::Team;
use crate::peer::Peer;
use crate::table::{Table, contender, ours};
use crate::trees::UPKEEP;

/// Long enough for the squads to meet.
const OPENING: u32 = 120;

pub fn rows(table: &mut Table) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let scenes = [
        ("tick, 1k units", 1_000, false),
        ("tick, 10k units", 10_000, false),
        ("tick, 100k units", 100_000, false),
        ("tick, 10k units, each squad crushed onto one point", 10_000, true),
    ];
    for (row, units, is_crush) in scenes {
        if !table.wants(row) {
            continue;
        }
        let mut red = Peer::new(Team::Red, units, table.seed())?;
        let mut blue = Peer::new(Team::Blue, units, table.seed())?;
        let commands = [red.commands(), blue.commands()].concat();
        if is_crush {
            red.battle.units.iter_mut().for_each(|unit| unit.post = fixcollide::Vec2::ZERO);
        }
        for _ in 0..OPENING {
            red.battle.tick(&commands)?;
        }

        // Every round replays the same ticks, so that the two battles cannot drift far apart.
        // They are enough that a small battle's branches cannot be learnt by heart.
        let (mut battle, ticks) = (red.battle, (100_000 / units).clamp(8, 64));
        let indexes = UPKEEP.map(|upkeep| {
            [false, true].map(|has_a_tree_per_team| Index { upkeep, has_a_tree_per_team })
        });
        let mut contenders: Vec<_> = indexes
            .into_iter()
            .flatten()
            .map(|index| {
                let mut floats = FloatBattle::new(&battle, index);
                contender("parry and Box2D", move || floats.replay(ticks))
            })
            .collect();
        let (time, units, shots) = (battle.time, battle.units.clone(), battle.shots.clone());
        let world = battle.world.clone();
        let replay = move || {
            battle.time = time;
            battle.units.clone_from(&units);
            battle.world.copy_from(&world).unwrap();
            battle.shots.clone_from(&shots);
            let contacts: u64 = (0..ticks).map(|_| battle.tick(&[]).unwrap()).sum();
            contacts.try_into().unwrap()
        };
        contenders.insert(0, ours(replay));
        table.race(row, ticks, contenders)?;
    }
    Ok(())
}
