//! The `Board(…)` format.

use std::{collections::HashSet, sync::Arc};

use strum::VariantArray;

use super::{
    actors, duel,
    map::{self, Drawing},
    node::{Node, Reading, RonRecord},
    open_cells::OpenCells,
    pieces::{self, hazard_named, kind_named},
    problem::Problems,
    schema,
};
use crate::{
    level::{Goal, Level, Placing, Role, Scenery, limits},
    pieces::{Catalogue, Map, Placement, Side, Tile},
};

pub(super) fn read<'a>(
    record: &RonRecord<'a>,
    file_name: String,
    earlier_pieces: &Arc<Catalogue>,
    problems: &mut Problems<'a>,
) -> Option<Level> {
    record.allow(&schema::BOARD, problems);
    read_fields(record, file_name, earlier_pieces, problems)
}

/// Reads the fields that a board has, and passes over any others.
pub(super) fn read_fields<'a>(
    record: &RonRecord<'a>,
    file_name: String,
    earlier_pieces: &Arc<Catalogue>,
    problems: &mut Problems<'a>,
) -> Option<Level> {
    let pieces = match record.get("define") {
        Some(node) => Arc::new(pieces::extended(earlier_pieces, node, problems)),
        None => earlier_pieces.clone(),
    };
    let relics =
        record.each("relics", problems, |node, problems| problems.note(pieces::relic_named(node, &pieces)));
    let pieces = pieces.holding(&relics);
    let map_node = problems.note(record.required("map"));
    let drawing = map_node.and_then(|node| map::read_field(node, problems));
    let map = drawing.as_ref().map(|drawing| &drawing.map);
    let open_cells = map.map(OpenCells::new);
    let open = open_cells.as_ref();
    let before_actors = problems.count();
    let mut cast =
        record.each("cast", problems, |node, problems| actors::role(node, &pieces, open, problems));
    let spawners =
        record.each("spawners", problems, |node, problems| actors::spawner(node, &pieces, open, problems));
    let entrances =
        record.each("entrances", problems, |node, problems| actors::entrance(node, &pieces, open, problems));
    let actors_are_sound = problems.count() == before_actors;
    let hazards = standing_hazards(record, &pieces, map, problems);
    let hand =
        record.each("hand", problems, |node, problems| Some(problems.note(hazard_named(node, &pieces))?.id));

    let name = record.optional("name", problems, Node::text);
    let placing = record.optional("placing", problems, |node| node.name("way of placing", Placing::VARIANTS));
    let seed = record.optional("seed", problems, |node| node.number(0..=u64::MAX));
    let save = record.optional("save", problems, |node| node.number(1..=limits::ACTORS));
    let turns = record.optional("turns", problems, |node| node.number(1..=limits::NUMBER));
    let par = record.optional("par", problems, |node| node.number(0..=limits::LIST as u32));
    let story = record.optional("story", problems, Node::text);
    let chapter = record.optional("chapter", problems, Node::text);
    let hint = record.optional("hint", problems, Node::text);

    let duel = record.get("duel").and_then(|node| duel::read(node, &pieces, problems));
    let look = record.optional("look", problems, |node| node.name("look", Scenery::VARIANTS));

    let (map_node, Drawing { map, edition, explorers }) = map_node.zip(drawing)?;
    cast.extend(explorers.into_iter().map(|(role, _)| role));
    let goal = match record.get("defeat") {
        Some(node) => kind_named(node, &pieces).map(|kind| Goal::Defeat(kind.id)),
        None => drawn_goal(&map, map_node),
    };
    let goal = problems.note(goal).unwrap_or(Goal::Cave);
    let bare = Level::bare(name.unwrap_or(file_name), pieces, map, cast);
    let level = Level {
        look: look.unwrap_or(if goal == Goal::Gold { Scenery::Meadow } else { Scenery::Cavern }),
        edition,
        spawners,
        entrances,
        hazards,
        hand,
        placing: placing.unwrap_or(bare.placing),
        seed,
        goal,
        save: save.unwrap_or(bare.save),
        turns: turns.unwrap_or(bare.turns),
        par,
        chapter,
        story,
        hint,
        duel,
        ..bare
    };
    // Heroes whose entries could not be read would be missed in the count.
    if actors_are_sound {
        problems.note(count_heroes(&level, record.get("cast").unwrap_or(map_node), record.get("save")));
        record.get("defeat").and_then(|node| problems.note(check_quarry(&level, node)));
        record.get("duel").and_then(|node| problems.note(duel::check(&level, node)));
    }
    Some(level)
}

fn standing_hazards<'a>(
    record: &RonRecord<'a>,
    pieces: &Catalogue,
    map: Option<&Map>,
    problems: &mut Problems<'a>,
) -> Vec<Placement> {
    let entries = record.each("hazards", problems, |node, problems| {
        let entry = problems.note(node.record())?;
        entry.allow(&schema::STANDING_HAZARD, problems);
        let kind = problems.note(entry.required("kind").and_then(|node| hazard_named(node, pieces)));
        let cell = problems.note(entry.required("at").and_then(Node::cell));
        Some((kind?.at(cell?), entry.get("at")?))
    });
    let mut seen = HashSet::new();
    for &(placement, at) in &entries {
        let kind = pieces[placement.hazard].name.written();
        if let Some(Err(why)) = map.map(|map| pieces.check_site(placement, map)) {
            problems.add(at.problem(format!("no {kind} can go here: {why}")));
        } else if !seen.insert(placement) {
            problems.add(at.problem(format!("the same {kind} is already here")));
        }
    }
    entries.into_iter().map(|(placement, _)| placement).collect()
}

fn drawn_goal<'a>(map: &Map, node: Node<'a>) -> Reading<'a, Goal> {
    let has = |wanted| map.iter().any(|(_, &tile)| tile == wanted);
    if has(Tile::GOLD) {
        Ok(Goal::Gold)
    } else if has(Tile::Cave) {
        Ok(Goal::Cave)
    } else {
        Err(node
            .problem("the map has no goal")
            .help("draw the emerald's cave (E in a file) or the gold (g), or name a monster to `defeat`"))
    }
}

fn check_quarry<'a>(level: &Level, node: Node<'a>) -> Reading<'a, ()> {
    let is_there = |kind| level.cast.iter().any(|role| role.kind == kind && role.side == Side::Monsters);
    match level.goal {
        Goal::Defeat(kind) if !is_there(kind) => {
            Err(node.problem("there is no such monster to defeat").help("it must be one of the `cast`"))
        }
        _ => Ok(()),
    }
}

fn count_heroes<'a>(level: &Level, cast: Node<'a>, save: Option<Node<'a>>) -> Reading<'a, ()> {
    let is_a_hero = |role: &Role| role.side == Side::Heroes;
    let heroes = level.cast.iter().filter(|role| is_a_hero(role)).count();
    let explorers = level.cast.iter().filter(|role| role.stats.explores()).count();
    if explorers > limits::EXPLORERS {
        Err(cast.problem(format!("a level may have at most {} explorers", limits::EXPLORERS)))
    } else if heroes >= level.save || level.spawners.iter().any(|spawner| spawner.roles.iter().any(is_a_hero))
    {
        Ok(())
    } else if heroes == 0 {
        Err(cast
            .problem("the level has no hero")
            .help("paint one, or add to `cast`: (kind: Timmy, at: (1, 1))"))
    } else {
        Err(save
            .unwrap_or(cast)
            .problem(format!("`save` asks for more heroes than the {heroes} in the level")))
    }
}
