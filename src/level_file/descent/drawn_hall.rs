//! A hall that its maker has drawn as a level.

use std::sync::Arc;

use super::hall;
use crate::{
    level::{
        Goal, Level, Scenery,
        descent::{Descent, DrawnHall, StopKind},
        limits,
    },
    level_file::{
        node::{Node, Reading, RonRecord},
        problem::Problems,
        schema,
    },
    pieces::Side,
};

/// The heroes of its cast only mark where the party's own start.
pub(super) fn read<'a>(
    record: &RonRecord<'a>,
    listed_as: StopKind,
    acts_look: Scenery,
    descent: &Descent,
    problems: &mut Problems<'a>,
) -> Option<DrawnHall> {
    let before = problems.count();
    record.allow(&schema::DRAWN_HALL, problems);
    let level = hall::read_fields(record, &descent.pieces, problems)?;
    let (heroes, cast): (Vec<_>, _) = level.cast.iter().cloned().partition(|role| role.side == Side::Heroes);
    let map = record.get("map")?;
    if problems.count() == before {
        problems.note(check_the_map(&level, map));
        if heroes.len() < descent.party_size {
            let cause = format!("this hall has no start for each of a party of {}", descent.party_size);
            let help = "put as many heroes in its `cast`: the party's own take their places";
            problems.add(record.get("cast").unwrap_or(map).problem(cause).help(help));
        }
        if listed_as == StopKind::Boss && level.goal == Goal::Cave {
            problems.note(record.required("defeat"));
        }
    }
    let turns = record.optional("turns", problems, |node| node.number(1..=limits::HALL_TURNS));
    let level = Level {
        cast,
        look: record.get("look").map_or(acts_look, |_| level.look),
        turns: turns.unwrap_or(2 * level.map.width() as u32),
        ..level
    };
    Some(DrawnHall { level: Arc::new(level), starts: heroes.iter().map(|hero| hero.area.min).collect() })
}

fn check_the_map<'a>(level: &Level, map: Node<'a>) -> Reading<'a, ()> {
    let (columns, rows) = limits::DRAWN_HALL;
    if level.map.width() > columns || level.map.height() > rows {
        Err(map.problem(format!("a hall may have at most {columns} columns and {rows} rows")))
    } else if level.has_explorer() {
        Err(map.problem("an explorer cannot be in a descent"))
    } else if let Some((cell, _)) = level.map.iter().find(|(_, tile)| !DrawnHall::TILES.contains(tile)) {
        let help = "draw rows of one length, with floor, walls (*), wet floor (:), water (~), trees (T) and stairs (E)";
        Err(map.problem(format!("no hall may have what is at {cell}")).help(help))
    } else {
        Ok(())
    }
}
