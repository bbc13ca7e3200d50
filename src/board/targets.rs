//! Whom or where an effect can be aimed at with `On`, in place of the one that its trigger is about.

use bevy::{platform::collections::HashSet, prelude::*};

use super::{
    AllHazards, CurrentLevel, Progress, Roster, Terrain, Who,
    effects::EffectRequest,
    reactions::{Subject, entity_of},
};
use crate::{
    grid::Cell,
    pieces::{Dice, Focus, Parameter, Placement, Slot, Span, Term, Tile, Whom},
};

pub struct TargetType {
    pub term: Term,
    /// What the effects under it have to work on.
    pub gives: Focus,
    /// Lists the actors from the oldest, or else the cells.
    pub(super) find: fn(&World, EffectRequest) -> Vec<Subject>,
}

pub static ALL: &[&TargetType] = &[
    &TargetType {
        term: Term { name: "Itself", parameters: &[], holders: Slot::ACTORS, focus: None, about: "it" },
        gives: Focus::Actor,
        find: |_, request| vec![request.holder.itself()],
    },
    &TargetType {
        term: Term {
            name: "Attacker",
            parameters: &[],
            holders: Slot::ANY_PIECE,
            focus: Some(Focus::Identity),
            about: "the attacker",
        },
        gives: Focus::Actor,
        find: attacker,
    },
    &TargetType {
        term: Term {
            name: "NearestFoe",
            parameters: &[],
            holders: Slot::ANY_PIECE,
            focus: Some(Focus::Identity),
            about: "the nearest foe",
        },
        gives: Focus::Actor,
        find: nearest_foe,
    },
    &TargetType {
        term: Term {
            name: "Near",
            parameters: &[Parameter::Whom],
            holders: Slot::ANY_PIECE,
            focus: Some(Focus::Cell),
            about: "each {noun} within a step",
        },
        gives: Focus::Actor,
        find: near,
    },
    &TargetType {
        term: Term {
            name: "Everyone",
            parameters: &[Parameter::Whom],
            holders: Slot::ANY_PIECE,
            focus: None,
            about: "each {noun}",
        },
        gives: Focus::Actor,
        find: |world, request| {
            everyone(world)
                .filter(|(who, _)| who.is_among(request.arguments.whom))
                .map(|(_, subject)| subject)
                .collect()
        },
    },
    &TargetType {
        term: Term {
            name: "InLine",
            parameters: &[Parameter::Number(1..=9)],
            holders: Slot::ANY_PIECE,
            focus: Some(Focus::Identity),
            about: "the first foe within {number} cells ahead of {subject}",
        },
        gives: Focus::Actor,
        find: in_line,
    },
    &TargetType {
        term: Term {
            name: "Ahead",
            parameters: &[Parameter::Number(1..=9)],
            holders: Slot::ANY_PIECE,
            focus: Some(Focus::Identity),
            about: "the cell {number} ahead of {subject}",
        },
        gives: Focus::Cell,
        find: ahead,
    },
    &TargetType {
        term: Term {
            name: "Elsewhere",
            parameters: &[],
            holders: Slot::ANY_PIECE,
            focus: Some(Focus::Cell),
            about: "an empty cell in another row",
        },
        gives: Focus::Cell,
        find: elsewhere,
    },
    &TargetType {
        term: Term {
            name: "Hottest",
            parameters: &[],
            holders: Slot::ANY_PIECE,
            focus: Some(Focus::Identity),
            about: "the hottest fire, or else the nearest foe",
        },
        gives: Focus::Cell,
        find: hottest,
    },
];

/// A wall or a solid hazard hides whoever is behind it.
fn in_line(world: &World, EffectRequest { subject, arguments, .. }: EffectRequest) -> Vec<Subject> {
    let Some(who) = subject.who(world) else { return Vec::new() };
    let (level, terrain, roster) =
        (world.resource::<CurrentLevel>(), world.resource::<Terrain>(), world.resource::<Roster>());
    let line = (1..=arguments.number as i32)
        .map(|ahead| level.wrapped(subject.cell + Cell::new(who.side.forward() * ahead, 0)));
    let mut in_sight = line.take_while(|&cell| !terrain.at(cell).is_obstacle() && !roster.is_blocked(cell));
    let first =
        in_sight.find_map(|cell| Some(Subject::actor(roster.crowd(who.side.foe(), cell).first()?.1, cell)));
    first.into_iter().collect()
}

fn ahead(world: &World, EffectRequest { subject, arguments, .. }: EffectRequest) -> Vec<Subject> {
    let Some(who) = subject.who(world) else { return Vec::new() };
    let cell = subject.cell + Cell::new(who.side.forward() * arguments.number as i32, 0);
    vec![Subject::cell(world.resource::<CurrentLevel>().wrapped(cell))]
}

/// The cell follows from the turn and from where the subject is, so no seed changes it.
fn elsewhere(world: &World, EffectRequest { subject, .. }: EffectRequest) -> Vec<Subject> {
    let (terrain, roster) = (world.resource::<Terrain>(), world.resource::<Roster>());
    roster.meter.add(terrain.cell_count() + roster.hazards().len() + roster.marks().len());
    let taken: HashSet<_> = AllHazards::in_world(world).map(|(placement, _)| placement.cell).collect();
    let is_empty = |&cell: &Cell| {
        terrain[cell] == Tile::Floor && !taken.contains(&cell) && roster.occupants(cell).next().is_none()
    };
    let cells: Vec<_> =
        terrain.area().cells().filter(|cell| cell.y != subject.cell.y).filter(is_empty).collect();
    if cells.is_empty() {
        return Vec::new();
    }
    let turn = world.resource::<Progress>().turn;
    let mut dice = Dice::for_purpose(turn.into(), &[subject.cell.x as u64, subject.cell.y as u64]);
    vec![Subject::cell(dice.pick(&cells))]
}

/// Of equally hot fires, the newest is taken.
fn hottest(world: &World, request: EffectRequest) -> Vec<Subject> {
    let (pieces, roster) = (&world.resource::<CurrentLevel>().pieces, world.resource::<Roster>());
    let lit = roster.hazards().iter().filter_map(|&hazard| world.get::<Placement>(hazard));
    let fires =
        lit.filter(|placed| pieces[placed.hazard].is_fire && pieces[placed.hazard].span == Span::Cell);
    let heat = |&cell: &Cell| roster.exposure(cell).heat;
    match fires.map(|fire| fire.cell).filter(|cell| heat(cell) > 0).max_by_key(heat) {
        Some(cell) => vec![Subject::cell(cell)],
        None => nearest_foe(world, request).into_iter().map(|foe| Subject::cell(foe.cell)).collect(),
    }
}

fn attacker(world: &World, request: EffectRequest) -> Vec<Subject> {
    let entity = request.subject.attacker.and_then(|who| entity_of(who, world));
    entity.and_then(|entity| Some(Subject::actor(entity, *world.get(entity)?))).into_iter().collect()
}

fn nearest_foe(world: &World, EffectRequest { subject, .. }: EffectRequest) -> Vec<Subject> {
    let Some(own) = subject.who(world) else { return Vec::new() };
    let foes = everyone(world).filter(|(who, _)| who.side != own.side).map(|(_, foe)| foe);
    foes.min_by_key(|foe| foe.cell.distance(subject.cell)).into_iter().collect()
}

/// The one that the trigger is about is not near itself.
fn near(world: &World, EffectRequest { subject, arguments, .. }: EffectRequest) -> Vec<Subject> {
    let mut actors = actors_on(subject.cell.around(1).cells(), arguments.whom, world);
    actors.retain(|other| other.actor != subject.actor);
    actors
}

fn everyone(world: &World) -> impl Iterator<Item = (Who, Subject)> {
    let roster = world.resource::<Roster>();
    roster.actors().iter().map(|&actor| {
        let (&who, &cell) = world.entity(actor).components::<(&Who, &Cell)>();
        (who, Subject::actor(actor, cell))
    })
}

/// Lists some of the actors on these cells, from the oldest.
pub(super) fn actors_on(cells: impl IntoIterator<Item = Cell>, whom: Whom, world: &World) -> Vec<Subject> {
    let roster = world.resource::<Roster>();
    let mut found = Vec::new();
    for cell in cells {
        found.extend(roster.occupants(cell).map(|(id, actor)| (id, Subject::actor(actor, cell))));
        roster.meter.add(1);
    }
    roster.meter.add(found.len());
    found.sort_by_key(|&(id, _)| id);
    let is_meant = |subject: &Subject| subject.get::<Who>(world).is_some_and(|who| who.is_among(whom));
    found.into_iter().map(|(_, subject)| subject).filter(is_meant).collect()
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    /// Returns where a monster at (5, 0) has a Keg land on the first turn, with a hero at (0, 2).
    fn landing(effect: &str, hazards: &str) -> Cell {
        let mut game = game(&format!(
            r#"map: ["      E", "*  ****", "    ***"], hazards: [{hazards}],
               define: (kinds: [(name: Imp, like: Sentinel, behaviours: [When(Every(1), {effect})])]),
               cast: [(kind: Timmy, at: (0, 2), gait: Guard), (kind: Imp, at: (5, 0))]"#
        ));
        let landed = |news| if let News::Unleashed(placement) = news { Some(placement.cell) } else { None };
        step(&mut game).into_iter().find_map(landed).unwrap()
    }

    #[test]
    fn in_line_is_the_first_foe_in_range_that_no_wall_hides() {
        let shot = |row: &str, range| {
            let mut game = game(&format!(
                r#"map: ["{row}"], cast: [(kind: Archer, at: (0, 0)), (kind: Sentinel, at: (4, 0)), (kind: Sentinel, at: (3, 0))],
                   define: (kinds: [(name: Archer, like: Timmy, gait: Guard, behaviours: [When(Every(1), On(InLine({range}), Hurt(2)))])])"#
            ));
            hits(&step(&mut game))
        };
        assert_eq!([shot("     E", 4), shot("     E", 2), shot("  *  E", 4)], [vec![(2, 2)], vec![], vec![]]);
    }

    #[test]
    fn ahead_is_the_way_that_the_subject_walks() {
        assert_eq!(landing("On(Ahead(2), Place(Keg))", ""), Cell::new(3, 0));
        assert_eq!(landing("On(NearestFoe, On(Ahead(2), Place(Keg)))", ""), Cell::new(2, 2));
    }

    #[test]
    fn elsewhere_has_no_actor_and_no_hazard_and_is_in_another_row() {
        let boulders = [(1, 1), (2, 1), (1, 2), (3, 2)].map(|cell| format!("(kind: Boulder, at: {cell:?})"));
        assert_eq!(landing("On(Elsewhere, Place(Keg))", &boulders.join(",")), Cell::new(2, 2));
    }

    #[test]
    fn the_hottest_is_the_newest_of_equal_fires_and_without_any_is_the_nearest_foe() {
        let landing = |hazards| landing("On(Hottest, Place(Keg))", hazards);
        assert_eq!(landing("(kind: Fireball, at: (1, 0)), (kind: Ember, at: (3, 2))"), Cell::new(1, 0));
        assert_eq!(landing("(kind: Ember, at: (1, 0)), (kind: Ember, at: (3, 2))"), Cell::new(3, 2));
        assert_eq!(landing(""), Cell::new(0, 2));
    }
}
