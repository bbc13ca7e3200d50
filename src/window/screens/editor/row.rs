//! One row of the inspector: a value as it reads, and the edits that make it read otherwise.

use super::{
    EditedLevel,
    filing::FileAction,
    own_pieces::{self, NewPiece},
    pages::Page,
    picks::Chooser,
    sample::SampleAction,
    selection_actions::SelectionAction,
    tools::Selection,
};
use crate::{
    level::printable,
    level_file::{Edit, Outline, PathStep, schema::ValueShape},
    pieces::Catalogue,
    window::ui::wrap_round,
};

/// No name is listed more often than this through the inspector.
const MOST_OF_A_NAME: usize = 99;

#[derive(Clone, PartialEq)]
pub(super) struct InspectorRow {
    pub label: String,
    /// It is empty if the level leaves the field out.
    pub value: String,
    /// What is shown in its place then.
    pub usual: String,
    pub help: &'static str,
    pub kind: RowKind,
    /// A button has a label, and no value beside that.
    pub is_a_button: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum RowKind {
    /// The value at this path.
    Value(Vec<PathStep>, ValueShape),
    /// How often the list at this path has this name.
    Count(Vec<PathStep>, String),
    Width,
    Height,
    /// A button that selects an entry, or the whole level.
    Select(Option<Selection>),
    /// A button that does this to the selection.
    Act(SelectionAction),
    /// A button that opens this field of the selected piece, to be drawn.
    Draw(&'static str),
    AddWave,
    AddPiece(&'static NewPiece),
    Open(Page),
    /// A button that closes the page, or else the hall that is being drawn.
    Close,
    /// It opens a list to pick from.
    Choose(Chooser),
    /// A button that removes the value at this path, and closes its page.
    Remove(Vec<PathStep>),
    /// A button that opens the descent's hall at this path, to be drawn.
    DrawHall(Vec<PathStep>),
    File(FileAction),
    Sample(SampleAction),
    SampleSeed,
    SampleRank,
}

impl InspectorRow {
    pub fn new(label: &str, value: String, help: &'static str, kind: RowKind) -> Self {
        Self { label: label.into(), value, usual: String::new(), help, kind, is_a_button: false }
    }

    pub fn button(label: &str, help: &'static str, kind: RowKind) -> Self {
        Self { is_a_button: true, ..Self::new(label, String::new(), help, kind) }
    }

    /// Whether its value can be stepped up and down, rather than only typed.
    pub fn has_steps(&self) -> bool {
        match &self.kind {
            RowKind::Value(_, shape) => {
                matches!(shape, ValueShape::Number { .. } | ValueShape::Signed | ValueShape::OneOf(_))
            }
            kind => matches!(
                kind,
                RowKind::Count(..)
                    | RowKind::Width
                    | RowKind::Height
                    | RowKind::SampleSeed
                    | RowKind::SampleRank
            ),
        }
    }

    /// Steps its value up or down. A number that would go below 0 is left out of the level instead.
    pub fn change(&self, steps: i32, edited: &mut EditedLevel) {
        let shown = if self.value.is_empty() { &self.usual } else { &self.value };
        let stepped = |step: f64| {
            let number = shown.parse().unwrap_or(0.0) + step * f64::from(steps);
            if number < 0.0 { String::new() } else { ((number * 100.0).round() / 100.0).to_string() }
        };
        let changed = match &self.kind {
            RowKind::Value(_, ValueShape::OneOf(choices)) => {
                let names = choices.names(edited.pieces());
                let now = names.iter().position(|name| name.eq_ignore_ascii_case(shown));
                names
                    .get(now.map_or(0, |now| wrap_round(now, steps, names.len())))
                    .cloned()
                    .unwrap_or_default()
            }
            &RowKind::Value(_, ValueShape::Number { step }) => stepped(step),
            RowKind::Value(_, ValueShape::Signed) => {
                shown.parse().unwrap_or(0i32).saturating_add(steps).to_string()
            }
            _ => stepped(1.0),
        };
        edited.edit(self.edits(edited, &changed).unwrap_or_default());
    }

    /// The edits that make it read as typed. Fails with what should have been typed.
    pub fn edits(&self, edited: &EditedLevel, typed: &str) -> Result<Vec<Edit>, &'static str> {
        let typed = typed.trim();
        let count = || typed.parse::<usize>().map_err(|_| "a whole number");
        let last = edited.area().max;
        Ok(match &self.kind {
            RowKind::Width => vec![Edit::Resize { width: count()?, height: last.y as usize + 1 }],
            RowKind::Height => vec![Edit::Resize { width: last.x as usize + 1, height: count()? }],
            RowKind::Count(list, name) => recount(edited, list, name, count()?.min(MOST_OF_A_NAME)),
            RowKind::Value(_, ValueShape::PieceName) => {
                vec![own_pieces::renaming(edited, &self.value, typed)?]
            }
            // An argument cannot be left out, as a field can.
            RowKind::Value(path, _)
                if typed.is_empty() && matches!(path.last(), Some(PathStep::Field(_))) =>
            {
                vec![Edit::Remove(path.clone())]
            }
            RowKind::Value(path, shape) => {
                vec![Edit::Set(path.clone(), as_ron(typed, shape, edited.pieces())?)]
            }
            _ => Vec::new(),
        })
    }
}

/// Writes what was typed as RON. Fails with what should have been typed.
fn as_ron(typed: &str, shape: &ValueShape, pieces: &Catalogue) -> Result<String, &'static str> {
    match shape {
        ValueShape::Text | ValueShape::Paragraph => Ok(quoted(typed)),
        ValueShape::Signed => {
            typed.parse::<i32>().map(|number| number.to_string()).map_err(|_| "a whole number")
        }
        ValueShape::Range => match numbers_in(typed)[..] {
            [Ok(least)] => Ok(least.to_string()),
            [Ok(least), Ok(most)] => Ok(format!("({least}, {most})")),
            _ => Err("a number, or two such as 2, 7"),
        },
        ValueShape::OneOf(choices) => {
            let name = choices.names(pieces).into_iter().find(|name| name.eq_ignore_ascii_case(typed));
            name.ok_or("one of the names that the arrows offer")
        }
        ValueShape::Cell => match numbers_in(typed)[..] {
            [Ok(x), Ok(y)] => Ok(format!("({x}, {y})")),
            _ => Err("a column and a row, such as 3, 1"),
        },
        _ => {
            // Much of the world writes a decimal point as a comma.
            let typed = typed.replace(',', ".");
            match (typed.parse::<u64>(), typed.parse::<f64>()) {
                (Ok(whole), _) => Ok(whole.to_string()),
                (_, Ok(number @ 0.0..1e6)) => Ok(number.to_string()),
                _ => Err("a number"),
            }
        }
    }
}

fn numbers_in(typed: &str) -> Vec<Result<i16, std::num::ParseIntError>> {
    typed.split(['(', ')', ',', ' ']).filter(|word| !word.is_empty()).map(str::parse).collect()
}

/// Writes text as a RON string on one line.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))
}

/// The edits that leave a name in a list this many times.
fn recount(edited: &EditedLevel, list: &[PathStep], name: &str, wanted: usize) -> Vec<Edit> {
    let places = places_in_list(edited, list, name);
    let entry = |nth| [list, &[PathStep::Entry(nth)]].concat();
    let removed = places.iter().skip(wanted).rev().map(|&nth| Edit::Remove(entry(nth)));
    let added = (places.len()..wanted).map(|_| Edit::Set(entry(usize::MAX), name.into()));
    removed.chain(added).collect()
}

/// The places at which the list at that path has this name.
pub(super) fn places_in_list(edited: &EditedLevel, list: &[PathStep], name: &str) -> Vec<usize> {
    let entries = edited.find(list).map_or(&[][..], Outline::entries);
    let has_the_name =
        |&nth: &usize| entries[nth].text(edited.source()).trim_matches('"').eq_ignore_ascii_case(name);
    (0..entries.len()).filter(has_the_name).collect()
}
