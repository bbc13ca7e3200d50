//! A descent that is `like: TheDescent`, and all that it takes from that one and from its pack.

use std::sync::LazyLock;

use super::built_in_descent;
use crate::{
    level::{descent::Descent, printable},
    level_file::{
        Outline, PathStep, Source, built_in_pieces,
        node::{Node, Reading, RonRecord, THE_DESCENT},
        pieces,
        problem::{Problem, Problems, advice},
    },
    pieces::Catalogue,
};

/// These are never inherited. A lesson's words and steps hold only for the pieces that it was written for.
const PERSONAL: [&str; 5] = ["version", "name", "story", "define", "lesson"];
/// This many letters of an inherited value are quoted in an error.
const MOST_QUOTED: usize = 40;

pub(super) fn check_its_name(like: Node) -> Reading<()> {
    if like.word().eq_ignore_ascii_case(THE_DESCENT) {
        return Ok(());
    }
    Err(like
        .problem("a descent can only be like the built-in one")
        .help(format!("write `like: {THE_DESCENT}`")))
}

pub(super) fn inherit<'a>(record: RonRecord<'a>, model: Option<&'a Descent>) -> RonRecord<'a> {
    match model {
        Some(model) => {
            record.like(Node::of_valid(&model.texts.own).record().expect("it has been read"), &PERSONAL)
        }
        None => record,
    }
}

/// Returns the model's pieces or else a level's, then its pack's, and then its own.
///
/// A descent may give new numbers to any piece, even to one whose name a level could not take.
pub(super) fn pieces<'a>(
    record: &RonRecord<'a>,
    model: Option<&Descent>,
    source: &'a Source,
    problems: &mut Problems<'a>,
) -> Catalogue {
    let mut pieces = unreserved(model.map_or(built_in_pieces(), |model| &model.pieces).as_ref().clone());
    // A pack that has mistakes is reported by itself.
    if let Some(pack) = source.pack().filter(|pack| pack.errors().is_empty())
        && let Some(define) =
            Node::of_valid(pack.source().text()).record().ok().and_then(|pack| pack.get("define"))
    {
        pieces = unreserved(pieces::extended(&pieces, define, problems));
    }
    match record.get("define") {
        Some(node) => pieces::extended(&pieces, node, problems),
        None => pieces,
    }
}

fn unreserved(mut pieces: Catalogue) -> Catalogue {
    pieces.kinds.iter_mut().for_each(|kind| kind.is_reserved = false);
    pieces.hazards.iter_mut().for_each(|hazard| hazard.is_reserved = false);
    pieces
}

/// Lists a descent's acts, each with all that it inherits.
///
/// One that is `like` one of ours and gives no other name takes its place, if ours are listed too.
pub(super) fn acts<'a>(
    entries: Vec<Node<'a>>,
    descent: &RonRecord<'a>,
    problems: &mut Problems<'a>,
) -> Vec<RonRecord<'a>> {
    let ours = descent.of_its_model("acts").and_then(|acts| acts.list().ok()).unwrap_or_default();
    let mut acts: Vec<(Node, RonRecord)> = Vec::new();
    for entry in entries {
        let Some(act) = problems.note(entry.record()) else { continue };
        let Some(like) = act.own("like") else {
            acts.push((entry, act));
            continue;
        };
        let Some((model, fields)) = problems.note(act_named(like, &ours)) else { continue };
        let is_renamed = act.own("name").is_some_and(|name| !name.word().eq_ignore_ascii_case(like.word()));
        let own = (entry, act.like(fields, &[]));
        match acts.iter().position(|(listed, _)| std::ptr::eq(listed.source(), model.source())) {
            Some(place) if !is_renamed => acts[place] = own,
            _ => acts.push(own),
        }
    }
    acts.into_iter().map(|(_, act)| act).collect()
}

fn act_named<'a>(like: Node<'a>, ours: &[Node<'a>]) -> Reading<'a, (Node<'a>, RonRecord<'a>)> {
    let mut names = Vec::new();
    for &act in ours {
        let record = act.record()?;
        let name = record.required("name")?.word();
        if name.eq_ignore_ascii_case(like.word()) {
            return Ok((act, record));
        }
        names.push(name);
    }
    let help = if ours.is_empty() { to_be_like_ours() } else { advice(like.word(), &names) };
    Err(like.problem(format!("{THE_DESCENT} has no such act")).help(help))
}

fn to_be_like_ours() -> String {
    format!("to use what the built-in descent has, add `like: {THE_DESCENT}` after this one's name")
}

/// Brings a mistake in what was inherited into the maker's own file, and says when `like` would mend one.
pub(super) fn in_the_makers_terms<'a>(
    problem: Problem<'a>,
    source: &'a Source,
    like: Option<Node<'a>>,
) -> Problem<'a> {
    let written = problem.written().trim_matches('"');
    if !problem.lies_in(source.text()) {
        let is_the_packs = source.pack().is_some_and(|pack| problem.lies_in(pack.source().text()));
        let quoted: String = printable(written).chars().take(MOST_QUOTED).collect();
        let preface =
            format!("it takes `{quoted}` from {}", if is_the_packs { "its pack" } else { THE_DESCENT });
        return problem.moved_to(like.unwrap_or(Node::of_valid(source.text())).source(), &preface);
    }
    // Only the text of ours is asked, since this may be ours that is being read.
    let is_ours = || written.eq_ignore_ascii_case(THE_DESCENT) || Inheritance::defines(written);
    if like.is_none() && problem.is_of_an_unknown_name() && is_ours() {
        problem.help(to_be_like_ours())
    } else {
        problem
    }
}

/// What a descent's file would inherit, as it is written in ours.
pub struct Inheritance {
    source: Source,
    outline: Outline,
}

static OURS: LazyLock<Inheritance> = LazyLock::new(|| {
    let source = Source::new(super::FILE_NAME, super::BUILT_IN_TEXT.into());
    Inheritance { outline: Outline::of(&source).expect("it is RON"), source }
});

impl Inheritance {
    fn defines(name: &str) -> bool {
        let lists = OURS.outline.find(&[PathStep::Field("define")]).map_or(&[][..], Outline::entries);
        let mut names = lists.iter().flat_map(Outline::entries).filter_map(OURS.name_of());
        names.any(|own| own.eq_ignore_ascii_case(name))
    }

    fn name_of(&self) -> impl Fn(&Outline) -> Option<String> {
        |entry| entry.find(&[PathStep::Field("name")])?.string(&self.source)
    }

    /// Returns the text that this field of a descent, or of one of its acts, has if it is left out.
    pub fn at(path: &[PathStep], source: &Source, outline: &Outline) -> Option<&'static str> {
        use PathStep::{Entry, Field};
        let like = |record: &[PathStep]| outline.find(record)?.find(&[Field("like")]);
        let inherited = match *path {
            _ if !source.is_a_descent() || like(&[]).is_none() => None,
            [Field(field)] if !PERSONAL.contains(&field) => OURS.outline.find(path),
            [Field("acts"), Entry(_), field] => {
                let wanted = like(&path[..2])?.text(source).trim_matches('"');
                let is_wanted = |act: &&Outline| {
                    OURS.name_of()(act).is_some_and(|name| name.eq_ignore_ascii_case(wanted))
                };
                OURS.outline.find(&[Field("acts")])?.entries().iter().find(is_wanted)?.find(&[field])
            }
            _ => None,
        };
        Some(inherited?.text(&OURS.source))
    }

    /// Lists the names of the acts that one may be like.
    pub fn acts() -> impl Iterator<Item = &'static str> {
        built_in_descent().acts.iter().map(|act| act.name.as_str())
    }
}
