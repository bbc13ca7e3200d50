//! The `Descent(…)` format.

mod acts;
mod floor;
mod goals;
mod hall;
mod hall_plans;
mod heroes;
mod lesson;
mod music;
mod offers;
mod ranks;
mod route;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

pub use hall::write_hall;

use super::{
    LevelError, Source, built_in_pieces,
    node::{Node, Reading, RonRecord},
    pieces::{self, hazard_named, kind_named, relic_named},
    problem::Problems,
    source::check_version,
};
use crate::{
    level::{
        descent::{Build, Descent},
        limits, printable,
    },
    pieces::{Catalogue, Hazard, Kind, PieceName, Relic, Side},
};

const TAG: &str = "Descent";
const FIELDS: &[&str] = &[
    "version",
    "name",
    "define",
    "heroes",
    "party",
    "deck",
    "holds",
    "draw_every",
    "rules",
    "grief",
    "cards",
    "relics",
    "twists",
    "builds",
    "upgrades",
    "rewards",
    "prizes",
    "shop",
    "camp",
    "events",
    "goals",
    "acts",
    "ranks",
    "lesson",
];

pub fn built_in_descent() -> &'static Arc<Descent> {
    static BUILT_IN: LazyLock<Arc<Descent>> = LazyLock::new(|| {
        let source = Source::new("descent.ron", include_str!("../../../assets/descent.ron").into());
        let descent = source.read_descent().unwrap_or_else(|error| panic!("{error}"));
        Arc::new(Descent { is_built_in: true, ..descent })
    });
    &BUILT_IN
}

/// Makes a descent again from its [`text`](Descent::text).
pub fn descent_of(text: String) -> Result<Arc<Descent>, LevelError> {
    match built_in_descent() {
        built_in if built_in.text == text => Ok(built_in.clone()),
        _ => Source::new("descent.ron", text).parse_descent(),
    }
}

impl Source {
    /// Whether the text is well-formed RON that calls itself a descent, whatever mistakes it has.
    pub fn is_a_descent(&self) -> bool {
        self.is_ron() && Node::root(self.text()).is_ok_and(|root| root.tag().eq_ignore_ascii_case(TAG))
    }

    pub fn parse_descent(&self) -> Result<Arc<Descent>, LevelError> {
        self.read_descent().map(Arc::new)
    }

    fn read_descent(&self) -> Result<Descent, LevelError> {
        let mut problems = Problems::default();
        let descent = read(self.text(), &mut problems).filter(|_| problems.count() == 0);
        descent.ok_or_else(|| problems.into_error(self))
    }
}

fn read<'a>(text: &'a str, problems: &mut Problems<'a>) -> Option<Descent> {
    let record = problems.note(open(text))?;
    record.allow(FIELDS, problems);
    let pieces = Arc::new(own_pieces(&record, problems));
    let card = |node| Ok(hazard_named(node, &pieces)?.id);
    let (heroes, party_size) = heroes::read(&record, &pieces, problems);
    let deck = some_of(&record, "deck", limits::DECK, problems, |node, problems| problems.note(card(node)));
    let upgrades = record.each("upgrades", problems, |node, problems| problems.note(upgrade(node, &pieces)));
    let relics = |field, problems: &mut Problems<'a>| relics_in(&record, field, &pieces, problems);
    let rewards = |field, problems: &mut Problems<'a>| {
        record.each(field, problems, |node, problems| problems.note(offers::reward(node, &pieces)))
    };
    let encounter =
        |node, most, problems: &mut Problems<'a>| offers::encounter(node, most, &pieces, problems);
    let mut descent = Descent {
        text: text.into(),
        name: problems.note(record.required("name").and_then(Node::text)).unwrap_or_default(),
        is_built_in: false,
        heroes,
        party_size,
        deck,
        holds: record.optional("holds", problems, |node| node.number(1..=3)).unwrap_or(3),
        draw_every: record.optional("draw_every", problems, |node| node.number(1..=9)).unwrap_or(2),
        rules: relics("rules", problems),
        grief: relics("grief", problems),
        cards: cards_in(&record, limits::LIST, &pieces, problems),
        relics: relics("relics", problems),
        twists: relics("twists", problems),
        builds: at_most(&record, "builds", limits::BUILDS, problems, |node, problems| {
            build(node, &pieces, problems)
        }),
        upgrades,
        rewards: rewards("rewards", problems),
        prizes: rewards("prizes", problems),
        shop: record.get("shop").and_then(|node| encounter(node, limits::WARES, problems)),
        camp: record.get("camp").and_then(|node| encounter(node, limits::CHOICES, problems)),
        events: at_most(&record, "events", limits::EVENTS, problems, |node, problems| {
            encounter(node, limits::CHOICES, problems)
        }),
        goals: at_most(&record, "goals", limits::EVENTS, problems, |node, problems| {
            goals::goal(node, &pieces, problems)
        }),
        acts: Vec::new(),
        ranks: at_most(&record, "ranks", limits::RANKS, problems, |node, problems| {
            ranks::rank(node, &pieces, problems)
        }),
        lesson: record.get("lesson").and_then(|node| lesson::read(node, &pieces, problems)),
        pieces: pieces.clone(),
    };
    descent.acts = acts::read(&record, &descent, problems);
    Some(descent)
}

fn open(text: &str) -> Reading<'_, RonRecord<'_>> {
    let root = Node::root(text)?;
    if !root.tag().eq_ignore_ascii_case(TAG) {
        return Err(root.problem("this is not a descent").help("a descent begins with `Descent(`"));
    }
    check_version(root.record()?)
}

/// A descent may give new numbers to any built-in piece, even to one whose name a level could not take.
fn own_pieces<'a>(record: &RonRecord<'a>, problems: &mut Problems<'a>) -> Catalogue {
    let mut built_in = Catalogue::clone(built_in_pieces());
    for kind in &mut built_in.kinds {
        kind.is_reserved = false;
    }
    for hazard in &mut built_in.hazards {
        hazard.is_reserved = false;
    }
    match record.get("define") {
        Some(node) => pieces::extended(&built_in, node, problems),
        None => built_in,
    }
}

/// Reads the name of a kind that is on that side, and that needs no orders.
fn walker<'a>(node: Node<'a>, pieces: &Catalogue, side: Side) -> Reading<'a, Kind> {
    match kind_named(node, pieces)? {
        kind if kind.stats.explores() => Err(node.problem("an explorer cannot be in a descent")),
        kind if kind.side == side => Ok(kind.id),
        _ if side == Side::Heroes => Err(node.problem("expected a hero, and this is a monster")),
        _ => Err(node.problem("expected a monster, and this is a hero")),
    }
}

fn upgrade<'a>(node: Node<'a>, pieces: &Catalogue) -> Reading<'a, (Hazard, Hazard)> {
    match node.arguments()[..] {
        [from, to] => Ok((hazard_named(from, pieces)?.id, hazard_named(to, pieces)?.id)),
        _ => Err(node.problem("expected a card and what it becomes, as in (Ember, Fireball)")),
    }
}

fn build<'a>(node: Node<'a>, pieces: &Catalogue, problems: &mut Problems<'a>) -> Option<Build> {
    let record = problems.note(node.record())?;
    record.allow(&["name", "cards", "relics"], problems);
    let card = |node, problems: &mut Problems<'a>| Some(problems.note(hazard_named(node, pieces))?.id);
    Some(Build {
        cards: some_of(&record, "cards", limits::DECK, problems, card),
        relics: relics_in(&record, "relics", pieces, problems),
        name: PieceName::new(&problems.note(record.required("name")).map(|name| printable(name.word()))?),
    })
}

/// Reads the field `cards`, which may be left out.
fn cards_in<'a>(
    record: &RonRecord<'a>,
    most: usize,
    pieces: &Catalogue,
    problems: &mut Problems<'a>,
) -> Vec<Hazard> {
    at_most(record, "cards", most, problems, |node, problems| {
        Some(problems.note(hazard_named(node, pieces))?.id)
    })
}

fn relics_in<'a>(
    record: &RonRecord<'a>,
    field: &str,
    pieces: &Catalogue,
    problems: &mut Problems<'a>,
) -> Vec<Relic> {
    record.each(field, problems, |node, problems| problems.note(relic_named(node, pieces)))
}

/// Reads a list field that may be left out, and that has at most this many entries.
fn at_most<'a, T>(
    record: &RonRecord<'a>,
    field: &str,
    most: usize,
    problems: &mut Problems<'a>,
    read: impl Fn(Node<'a>, &mut Problems<'a>) -> Option<T>,
) -> Vec<T> {
    let entries = record.optional(field, problems, |node| node.list_of_at_most(most));
    entries.into_iter().flatten().filter_map(|node| read(node, problems)).collect()
}

/// Reads a list field that must have at least one entry, and at most this many.
fn some_of<'a, T>(
    record: &RonRecord<'a>,
    field: &str,
    most: usize,
    problems: &mut Problems<'a>,
    read: impl Fn(Node<'a>, &mut Problems<'a>) -> Option<T>,
) -> Vec<T> {
    let list = problems.note(record.required(field));
    if let Some(list) = list.filter(|list| list.list().is_ok_and(|entries| entries.is_empty())) {
        problems.add(list.problem(format!("`{field}` needs at least one entry")));
    }
    at_most(record, field, most, problems, read)
}
