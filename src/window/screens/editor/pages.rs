//! The inspector's pages: a list or a record that lies within the level, and the rows that each has.

use super::{
    EditedLevel, behaviour_rows,
    picks::Chooser,
    row::{InspectorRow, RowKind},
    rows::{as_typed, field_rows},
    tools::Selection,
};
use crate::level_file::{
    Edit, Outline, PathStep, THE_DESCENT,
    schema::{Choices, Field, ValueShape},
};

/// The first of these that a record has is what it is called in a list.
const NAMING_FIELDS: [&str; 5] = ["name", "kind", "like", "words", "gives"];
const ALL_OF_OURS: &str = "All of the Descent's";

#[derive(Clone, PartialEq)]
pub(super) enum Page {
    Value {
        title: String,
        path: Vec<PathStep>,
        shape: &'static ValueShape,
    },
    /// It chooses the hall of a descent that is on the stage, and who plays it.
    Sample,
}

#[derive(Default)]
pub(super) struct PageStack {
    open: Vec<OpenPage>,
    /// The pages that led to the hall that is being drawn.
    around_the_hall: Vec<OpenPage>,
}

struct OpenPage {
    page: Page,
    below: Option<Selection>,
    /// The place of the row that opened it.
    opened_from: usize,
}

impl PageStack {
    /// A page is open only for as long as the same thing is selected.
    pub fn top(&self, selection: Option<Selection>) -> Option<&Page> {
        self.open.last().filter(|open| open.below == selection).map(|open| &open.page)
    }

    pub fn push(&mut self, page: Page, below: Option<Selection>, opened_from: usize) {
        self.open.retain(|open| open.below == below);
        self.open.push(OpenPage { page, below, opened_from });
    }

    /// Closes the top page, if there is one, and returns the place of the row that opened it.
    pub fn pop(&mut self, selection: Option<Selection>) -> Option<usize> {
        self.open.pop_if(|open| open.below == selection).map(|open| open.opened_from)
    }

    pub fn enter_a_hall(&mut self) {
        self.around_the_hall = std::mem::take(&mut self.open);
    }

    pub fn leave_the_hall(&mut self) {
        self.open = std::mem::take(&mut self.around_the_hall);
    }
}

pub(super) fn below(path: &[PathStep], place: usize) -> Vec<PathStep> {
    [path, &[PathStep::Entry(place)]].concat()
}

pub(super) fn rows_of(
    edited: &EditedLevel,
    path: &[PathStep],
    shape: &'static ValueShape,
) -> Vec<InspectorRow> {
    match shape {
        ValueShape::ListOf(entry) => list_rows(edited, path, entry),
        ValueShape::Record { fields, .. } => record_rows(edited, path, fields),
        &ValueShape::Behaviours(slot) => behaviour_rows::rows(edited, path, slot),
        _ => Vec::new(),
    }
}

/// Returns the row that opens a field which has a page of its own, and that says what is in it.
pub(super) fn link_to(edited: &EditedLevel, path: Vec<PathStep>, field: &'static Field) -> InspectorRow {
    let summary = match edited.find(&path) {
        Some(record) if record.is_a_record(edited.source()) => name_of(record, edited),
        Some(list) => {
            let names: Vec<_> = list.entries().iter().map(|entry| name_of(entry, edited)).collect();
            if names.is_empty() { "none".into() } else { names.join(", ") }
        }
        None => String::new(),
    };
    let usual = if edited.inherited(&path).is_some() { "as the Descent's" } else { "none" };
    let page = Page::Value { title: field.name.into(), path, shape: &field.shape };
    InspectorRow {
        usual: usual.into(),
        ..InspectorRow::new(field.name, summary, field.help, RowKind::Open(page))
    }
}

fn name_of(entry: &Outline, edited: &EditedLevel) -> String {
    let naming = NAMING_FIELDS.into_iter().find_map(|field| entry.find(&[PathStep::Field(field)]));
    match as_typed(naming.unwrap_or(entry), edited) {
        name if name.eq_ignore_ascii_case(THE_DESCENT) => "ours".into(),
        name => name,
    }
}

fn record_rows(edited: &EditedLevel, path: &[PathStep], fields: &'static [Field]) -> Vec<InspectorRow> {
    let Some(record) = edited.find(path) else { return Vec::new() };
    let mut rows = match record.find(&[PathStep::Field("map")]) {
        Some(_) => {
            vec![InspectorRow::button("Draw it", "Opens it as a level.", RowKind::DrawHall(path.into()))]
        }
        None => field_rows(edited, path, fields),
    };
    rows.push(InspectorRow::button("Remove", "Takes it out of the file.", RowKind::Remove(path.into())));
    rows
}

fn list_rows(edited: &EditedLevel, list: &[PathStep], shape: &'static ValueShape) -> Vec<InspectorRow> {
    let of_ours = |place| {
        let help = "This stands for all that the built-in descent has here. Choose it to drop them, or to list each.";
        InspectorRow::button(
            ALL_OF_OURS,
            help,
            RowKind::Choose(Chooser::Inherited { list: list.into(), place }),
        )
    };
    let mut rows = Vec::new();
    match edited.find(list) {
        None => rows.extend(edited.inherited(list).map(|_| of_ours(None))),
        Some(written) => {
            for (place, entry) in written.entries().iter().enumerate() {
                if entry.word(edited.source()).eq_ignore_ascii_case(THE_DESCENT) {
                    rows.push(of_ours(Some(place)));
                } else {
                    rows.extend(entry_rows(edited, below(list, place), entry, shape));
                }
            }
        }
    }
    let add = Chooser::NewEntry { list: list.into(), shape };
    rows.push(InspectorRow::button(
        "+ Add one",
        "Adds an entry to the end of this list.",
        RowKind::Choose(add),
    ));
    rows
}

fn entry_rows(
    edited: &EditedLevel,
    path: Vec<PathStep>,
    entry: &Outline,
    shape: &'static ValueShape,
) -> Vec<InspectorRow> {
    const CHANGING: &str = "Choose it to change it, or to remove it.";
    let (source, name) = (edited.source(), name_of(entry, edited));
    let choosing = |path_of_the_name, choices: &Choices| {
        RowKind::Choose(Chooser::Name {
            path: path_of_the_name,
            choices: choices.clone(),
            removal: Some(path.clone()),
        })
    };
    let has_a_page = match shape {
        ValueShape::Record { .. } => entry.is_a_record(source),
        ValueShape::ListOf(_) => entry.is_a_list(source),
        _ => false,
    };
    match (shape, entry.entries()) {
        _ if has_a_page => {
            let page = Page::Value { title: name.clone(), path: path.clone(), shape };
            vec![InspectorRow::button(&format!("{name} →"), "Shows what it has.", RowKind::Open(page))]
        }
        (ValueShape::PairOf(choices), pair @ [_, _]) => {
            let half = |(place, label)| {
                InspectorRow::new(
                    label,
                    as_typed(&pair[place], edited),
                    CHANGING,
                    choosing(below(&path, place), choices),
                )
            };
            ["card", "  becomes"].into_iter().enumerate().map(half).collect()
        }
        (ValueShape::OneOf(choices), arguments) => {
            let mut rows = vec![InspectorRow::button(&name, CHANGING, choosing(path.clone(), choices))];
            if let [amount] = arguments
                && amount.text(source).parse::<u32>().is_ok()
            {
                let kind = RowKind::Value(below(&path, 0), ValueShape::Number { step: 1.0 });
                rows.push(InspectorRow::new("  by", as_typed(amount, edited), "How much.", kind));
            }
            rows
        }
        _ => vec![InspectorRow::button(
            &name,
            "Choose it to remove it.",
            choosing(path.clone(), &Choices::Fixed(Vec::new())),
        )],
    }
}

/// Returns the edit that a page needs before it can be shown, if it is of a record that is not written yet.
pub(super) fn writing_out(edited: &EditedLevel, page: &Page) -> Option<Edit> {
    let Page::Value { path, shape: ValueShape::Record { templates, .. }, .. } = page else { return None };
    let text = edited.inherited(path).unwrap_or(&templates.first()?.1);
    edited.find(path).is_none().then(|| Edit::Set(path.clone(), text.into()))
}
