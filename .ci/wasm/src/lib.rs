//! The self-test and the `lockstep` battle, for a platform with no arguments, clock or terminal.

#![allow(dead_code, reason = "only the example's own program draws the battle and plants a desync")]

#[path = "../../../examples/lockstep/battle.rs"]
mod battle;
#[path = "../../../examples/common/dice.rs"]
mod dice;
#[path = "../../../examples/lockstep/map.rs"]
mod map;
#[path = "../../../examples/lockstep/peer.rs"]
mod peer;

use map::Team;
use peer::Peer;

#[unsafe(no_mangle)]
extern "C" fn self_test() -> u64 {
    fixcollide::self_test::run(fixcollide::self_test::ALL, |_, _| {})
}

#[unsafe(no_mangle)]
extern "C" fn lockstep(units: u32, ticks: u32) -> u64 {
    let [mut red, mut blue] =
        [Team::Red, Team::Blue].map(|team| Peer::new(team, units, 1).unwrap());
    for _ in 0..ticks {
        let commands = [red.commands(), blue.commands()].concat();
        red.battle.tick(&commands).unwrap();
        blue.battle.tick(&commands).unwrap();
        assert_eq!(red.checksum(), blue.checksum());
    }
    red.checksum()
}
