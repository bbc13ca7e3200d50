//! The `Descent(…)` format.

mod acts;
mod drawn_hall;
mod floor;
mod goals;
mod hall;
mod hall_plans;
mod heroes;
mod lesson;
mod model;
mod music;
mod offers;
mod ranks;
mod route;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

pub use hall::write_hall;
pub use model::Inheritance;

use super::{
    LevelError, PACK_FILE, PackFile, Source,
    node::{Node, Reading, RonRecord},
    pieces::{hazard_named, kind_named, relic_named},
    problem::Problems,
    schema,
    source::check_version,
};
use crate::{
    level::{
        descent::{Build, Descent, DescentTexts},
        limits, printable,
    },
    pieces::{Catalogue, Hazard, Kind, PieceName, Relic, Side},
};

pub(super) const BUILT_IN_TEXT: &str = include_str!("../../../assets/descent.ron");
const FILE_NAME: &str = "descent.ron";

pub fn built_in_descent() -> &'static Arc<Descent> {
    static BUILT_IN: LazyLock<Arc<Descent>> = LazyLock::new(|| {
        let source = Source::new(FILE_NAME, BUILT_IN_TEXT.into());
        let descent = source.parse_descent().unwrap_or_else(|error| panic!("{error}"));
        Arc::new(Descent { is_built_in: true, ..Arc::unwrap_or_clone(descent) })
    });
    &BUILT_IN
}

/// Makes a descent again as it was, whatever the built-in one has become since.
pub fn descent_of(texts: DescentTexts) -> Result<Arc<Descent>, LevelError> {
    if built_in_descent().texts == texts {
        return Ok(built_in_descent().clone());
    }
    let model = texts.model.clone().map(|model| descent_of(model.into())).transpose()?;
    let (source, mut problems) = (Source::of_a_descent(&texts), Problems::default());
    let record = problems.note(Node::root(source.text()).and_then(Node::record).and_then(check_version));
    let model = || &**model.as_ref().unwrap_or(built_in_descent());
    let descent = record.and_then(|record| read(&source, record, model, &mut problems));
    descent.filter(|_| problems.count() == 0).map(Arc::new).ok_or_else(|| problems.into_error(&source))
}

impl Source {
    /// Returns a descent's file and its pack's. If it is `like` the built-in one, this leaves out which release's.
    pub fn of_a_descent(texts: &DescentTexts) -> Self {
        let pack = texts.pack.clone().map(|text| PackFile::new(Source::new(PACK_FILE, text)));
        Self::new(FILE_NAME, texts.own.clone()).in_pack(pack)
    }

    /// Whether the text calls itself a descent, whatever mistakes it has.
    pub fn is_a_descent(&self) -> bool {
        self.is_ron() && self.has_tag("Descent")
    }
}

/// `ours` gives the built-in descent. It is called only when needed, since that one is read by this function too.
pub(super) fn read<'a>(
    source: &'a Source,
    record: RonRecord<'a>,
    ours: impl Fn() -> &'a Descent,
    problems: &mut Problems<'a>,
) -> Option<Descent> {
    record.allow(&schema::DESCENT, problems);
    let like = record.own("like");
    let model = match like {
        Some(like) => Some(problems.note(model::check_its_name(like)).map(|()| ours())?),
        None => None,
    };
    let record = model::inherit(record, model);
    let pieces = Arc::new(model::pieces(&record, model, source, problems));
    let texts = DescentTexts {
        own: source.text().into(),
        pack: source.pack().map(|pack| pack.source().text().into()),
        model: model.map(|model| model.texts.own.clone()),
    };
    let descent = read_fields(&record, texts, pieces, problems);
    problems.rewrite(|problem| model::in_the_makers_terms(problem, source, like));
    Some(descent)
}

fn read_fields<'a>(
    record: &RonRecord<'a>,
    texts: DescentTexts,
    pieces: Arc<Catalogue>,
    problems: &mut Problems<'a>,
) -> Descent {
    let card = |node| Ok(hazard_named(node, &pieces)?.id);
    let (heroes, party_size) = heroes::read(record, &pieces, problems);
    let deck = some_of(record, "deck", limits::DECK, problems, |node, problems| problems.note(card(node)));
    let upgrades = record.each("upgrades", problems, |node, problems| problems.note(upgrade(node, &pieces)));
    let relics = |field, problems: &mut Problems<'a>| relics_in(record, field, &pieces, problems);
    let rewards = |field, problems: &mut Problems<'a>| {
        record.each(field, problems, |node, problems| problems.note(offers::reward(node, &pieces)))
    };
    let encounter =
        |node, most, problems: &mut Problems<'a>| offers::encounter(node, most, &pieces, problems);
    let mut descent = Descent {
        texts,
        name: problems.note(record.required("name").and_then(Node::text)).unwrap_or_default(),
        story: record.optional("story", problems, Node::text),
        is_built_in: false,
        heroes,
        party_size,
        deck,
        holds: record.optional("holds", problems, |node| node.number(1..=3)).unwrap_or(3),
        draw_every: record.optional("draw_every", problems, |node| node.number(1..=9)).unwrap_or(2),
        rules: relics("rules", problems),
        grief: relics("grief", problems),
        cards: cards_in(record, limits::LIST, &pieces, problems),
        relics: relics("relics", problems),
        twists: relics("twists", problems),
        builds: at_most(record, "builds", limits::BUILDS, problems, |node, problems| {
            build(node, &pieces, problems)
        }),
        upgrades,
        rewards: rewards("rewards", problems),
        prizes: rewards("prizes", problems),
        shop: record.get("shop").and_then(|node| encounter(node, limits::WARES, problems)),
        camp: record.get("camp").and_then(|node| encounter(node, limits::CHOICES, problems)),
        events: at_most(record, "events", limits::EVENTS, problems, |node, problems| {
            encounter(node, limits::CHOICES, problems)
        }),
        goals: at_most(record, "goals", limits::EVENTS, problems, |node, problems| {
            goals::goal(node, &pieces, problems)
        }),
        acts: Vec::new(),
        ranks: at_most(record, "ranks", limits::RANKS, problems, |node, problems| {
            ranks::rank(node, &pieces, problems)
        }),
        lesson: record.get("lesson").and_then(|node| lesson::read(node, &pieces, problems)),
        pieces: pieces.clone(),
    };
    descent.acts = acts::read(record, &descent, problems);
    descent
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
    record.allow(&schema::BUILD, problems);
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
    let entries = problems.note(record.entries(field, most));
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
    let entries = problems.note(required_entries(record, field, most));
    entries.into_iter().flatten().filter_map(|node| read(node, problems)).collect()
}

fn required_entries<'a>(record: &RonRecord<'a>, field: &str, most: usize) -> Reading<'a, Vec<Node<'a>>> {
    let (list, entries) = (record.required(field)?, record.entries(field, most)?);
    if entries.is_empty() {
        return Err(list.problem(format!("`{field}` needs at least one entry")));
    }
    Ok(entries)
}
