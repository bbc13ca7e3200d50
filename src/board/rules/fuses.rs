//! A hazard goes out after its last turn. A mark is lit at the end of the turn before its first, so that the
//! board shows what is due.

use bevy::{platform::collections::HashSet, prelude::*};

use crate::{
    board::{
        Fuse,
        hazards::{HazardCommands, SavedHazard},
    },
    pieces::Placement,
};

pub(super) fn put_out_and_light(lit: Query<(Entity, &Placement, &Fuse)>, mut hazards: HazardCommands) {
    let turn = hazards.progress.turn + 1;
    let is_spent = |(.., fuse): &(_, _, &Fuse)| fuse.until.is_some_and(|last| last <= turn);
    let spent: Vec<_> = lit.iter_many(hazards.roster().hazards()).filter(is_spent).collect();
    for (entity, &placement, _) in spent {
        hazards.despawn(entity, placement);
    }

    let count = hazards.roster().hazards().len() + hazards.roster().marks().len();
    hazards.roster().meter.add(count);
    let due: Vec<_> = hazards.board.roster.marks.extract_if(.., |(_, fuse)| fuse.is_lit(turn)).collect();
    if due.is_empty() {
        return;
    }
    let mut taken: HashSet<_> =
        lit.iter_many(hazards.roster().hazards()).map(|(_, &placement, _)| placement).collect();
    // Two hazards of one kind cannot share a place, so a mark comes to nothing under its twin.
    for (placement, fuse) in due.into_iter().filter(|&(placement, _)| taken.insert(placement)) {
        hazards.spawn(SavedHazard::new(&hazards.level.pieces[placement.hazard], placement, fuse));
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    /// Returns the damage on each turn to a hero who stands in a hazard that is placed before turn 2.
    fn burns(fields: &str) -> [i32; 6] {
        let level = Level::of(&format!(
            r#"map: [" *E"], cast: [(kind: Timmy, at: (0, 0))], hand: [Spark],
               define: (hazards: [(name: "Spark", shape: ["2"], {fields})])"#
        ));
        let script = Script::new(&level, vec![Timed::read("spark:0,0@2", &level.pieces).unwrap()]).unwrap();
        let mut game = Game::new(&level, 0);
        [(); 6].map(|()| {
            script.step(&mut game).unwrap();
            hits(&game.news().collect::<Vec<_>>()).iter().map(|&(_, damage)| damage).sum()
        })
    }

    #[test]
    fn a_hazard_strikes_for_as_many_turns_as_it_lasts_from_the_one_it_is_placed_in() {
        assert_eq!(burns(""), [0, 2, 2, 2, 2, 2]);
        assert_eq!(burns("lasts: 3"), [0, 2, 2, 2, 0, 0]);
        assert_eq!(burns("lasts: 1, delay: 2"), [0, 0, 0, 2, 0, 0]);
    }
}
