//! Which rows the inspector has: those of the open page, or the fields of the selected entry, or else those of the whole.

use super::{
    EditedLevel, Tools,
    filing::FileAction,
    own_pieces,
    pages::{self, Page},
    paints::Paint,
    row::{InspectorRow, RowKind, places_in_list},
    selection_actions::SelectionAction,
    tools::Selection,
};
use crate::{
    grid::{Area, Heading},
    level::printable,
    level_file::{
        Axis, Outline, PathStep,
        schema::{self, Field, ValueShape},
    },
};

/// What the rows are of.
pub(super) fn title(edited: &EditedLevel, tools: &Tools) -> String {
    match tools.pages.top(tools.selection) {
        Some(Page::Value { title, .. }) => return title.clone(),
        Some(Page::Sample) => return "a sample hall".into(),
        None => {}
    }
    match (tools.selected_mark(edited), tools.selection) {
        (Some(mark), _) => mark.paint.name(edited.pieces()),
        (None, Some(Selection::Entry(_, nth))) => format!("wave {}", nth + 1),
        (None, Some(piece @ Selection::Piece(..))) => printable(&own_pieces::name_of(edited, piece)),
        (None, Some(Selection::Cells(Area { min, max }))) => {
            format!("{}×{} cells", max.x - min.x + 1, max.y - min.y + 1)
        }
        (None, None) if edited.pack.is_some() => "the pack".into(),
        (None, None) if edited.is_in_a_hall() => "the hall".into(),
        (None, None) if edited.descent.is_some() => "the descent".into(),
        (None, None) => "the level".into(),
    }
}

/// There is always at least one row.
pub(super) fn rows(edited: &EditedLevel, tools: &Tools) -> Vec<InspectorRow> {
    if let Some(page) = tools.pages.top(tools.selection) {
        let mut rows = match page {
            Page::Value { path, shape, .. } => pages::rows_of(edited, path, shape),
            Page::Sample => tools.sample.rows(edited),
        };
        rows.push(InspectorRow::button("← Back", "Closes this page.", RowKind::Close));
        return rows;
    }
    let mut rows = match tools.selection {
        Some(Selection::Entry(list, nth)) => entry_rows(edited, tools, list, nth),
        Some(piece @ Selection::Piece(..)) => piece_rows(edited, piece),
        Some(Selection::Cells(_)) => cells_rows(edited),
        None if edited.is_a_raid() => return raid_rows(edited),
        None if edited.pack.is_some() => return pack_rows(edited),
        None if edited.is_only_fields() => return descent_rows(edited),
        None => return board_rows(edited),
    };
    let label = if edited.is_only_fields() { "← Back" } else { "← The whole level" };
    rows.push(InspectorRow::button(label, "Back to its own fields.", RowKind::Select(None)));
    rows
}

fn entry_rows(edited: &EditedLevel, tools: &Tools, list: &'static str, nth: usize) -> Vec<InspectorRow> {
    let fields = schema::entry_fields(list);
    let mut rows = field_rows(edited, &[PathStep::Field(list), PathStep::Entry(nth)], fields);
    show_usual_values(&mut rows, fields, tools.selected_mark(edited).map(|mark| mark.paint), edited);
    // A raid always has its two ships.
    if list != "ships" {
        rows.push(action_row("Duplicate", "Adds another just like it.", SelectionAction::Duplicate));
        rows.push(action_row("Remove", "Takes it out of the level.", SelectionAction::Delete));
    }
    rows
}

fn piece_rows(edited: &EditedLevel, piece: Selection) -> Vec<InspectorRow> {
    let Selection::Piece(list, _) = piece else { return Vec::new() };
    let fields = schema::piece_fields(list);
    let mut rows = field_rows(edited, &piece.path().unwrap_or_default(), fields);
    show_usual_values(&mut rows, fields, own_pieces::paint_of(edited, piece), edited);
    let has_behaviours =
        own_pieces::id_of(edited, piece).is_some_and(|id| !edited.pieces().conduct_of(id).is_empty());
    for row in rows.iter_mut().filter(|row| row.label == "behaviours" && has_behaviours) {
        row.usual = "as its model's".into();
    }
    if edited.pack.is_none() {
        let help = "Moves its definition to pack.ron, so that all the levels of the pack may use it.";
        rows.push(InspectorRow::button(
            "Give it to the pack",
            help,
            RowKind::File(FileAction::GiveToThePack),
        ));
    }
    rows.push(action_row("Remove", "Takes its definition out of the file.", SelectionAction::Delete));
    rows
}

/// A field that is left out has the value that the piece does.
fn show_usual_values(
    rows: &mut [InspectorRow],
    fields: &[Field],
    paint: Option<Paint>,
    edited: &EditedLevel,
) {
    for row in rows {
        match (fields.iter().find(|field| field.name == row.label), paint) {
            (Some(field), Some(Paint::Actor(kind))) => row.usual = field.usual_for(&edited.pieces()[kind]),
            (Some(field), Some(Paint::Hazard(hazard))) => {
                row.usual = field.usual_for_hazard(&edited.pieces()[hazard])
            }
            _ => {}
        }
    }
}

fn cells_rows(edited: &EditedLevel) -> Vec<InspectorRow> {
    use SelectionAction::*;

    const MOVING: &str = "Everything beyond it moves along.";
    let mut rows = vec![
        action_row("Duplicate", "Puts a copy beside them. Drag them to move them.", Duplicate),
        action_row("Clear", "Leaves bare floor.", Delete),
    ];
    if !edited.is_a_raid() {
        rows.extend([
            action_row("Insert a row above", MOVING, InsertLine(Heading::North)),
            action_row("Insert a row below", MOVING, InsertLine(Heading::South)),
            action_row("Insert a column left", MOVING, InsertLine(Heading::West)),
            action_row("Insert a column right", MOVING, InsertLine(Heading::East)),
            action_row("Remove these rows", MOVING, RemoveLines(Axis::Row)),
            action_row("Remove these columns", MOVING, RemoveLines(Axis::Column)),
        ]);
    }
    rows
}

fn action_row(label: &str, help: &'static str, action: SelectionAction) -> InspectorRow {
    InspectorRow::button(label, help, RowKind::Act(action))
}

/// The level's own pieces, and the buttons that add one.
fn definitions_rows(edited: &EditedLevel) -> Vec<InspectorRow> {
    let link = |(piece, name): (Selection, String)| {
        InspectorRow::button(
            &format!("Edit {}", printable(&name)),
            "One of the level's own pieces.",
            RowKind::Select(Some(piece)),
        )
    };
    let mut rows: Vec<_> = own_pieces::all(edited).into_iter().map(link).collect();
    let sorts = own_pieces::sorts_to_add(edited).iter();
    rows.extend(sorts.map(|sort| InspectorRow::button(sort.label, sort.help, RowKind::AddPiece(sort))));
    if edited.pack.is_none() && edited.document.file.is_some() && edited.source().pack().is_some() {
        let help = "Opens pack.ron, whose pieces all its levels may use.";
        rows.push(InspectorRow::button(
            "Edit the pack's pieces",
            help,
            RowKind::File(FileAction::OpenThePack),
        ));
    }
    rows
}

fn pack_rows(edited: &EditedLevel) -> Vec<InspectorRow> {
    let open = InspectorRow::button(
        "Open a level",
        "Save first, for it to see your changes.",
        RowKind::File(FileAction::Open),
    );
    [field_rows(edited, &[], &schema::PACK), definitions_rows(edited), vec![open]].concat()
}

/// Its own pieces come between its words and its lists.
fn descent_rows(edited: &EditedLevel) -> Vec<InspectorRow> {
    let mut rows = field_rows(edited, &[], &schema::DESCENT);
    let lists = rows.split_off(2);
    [rows, vec![sample_row()], definitions_rows(edited), lists].concat()
}

fn sample_row() -> InspectorRow {
    let help = "Shows any hall on any seed, and plays it with a party, a deck and relics of your choice.";
    InspectorRow::button("Try a hall →", help, RowKind::Open(Page::Sample))
}

fn raid_rows(edited: &EditedLevel) -> Vec<InspectorRow> {
    let waves = edited.find(&[PathStep::Field("waves")]).map_or(1, |waves| waves.entries().len());
    let mut rows = field_rows(edited, &[], &schema::RAID);
    rows.extend((0..waves).map(|nth| link_to_entry(&format!("Wave {}", nth + 1), "waves", nth)));
    rows.push(InspectorRow::button("Add a wave", "Another group of saucers.", RowKind::AddWave));
    rows
}

fn board_rows(edited: &EditedLevel) -> Vec<InspectorRow> {
    const RESIZING: &str = "Cells are added or cut at the right and the bottom.";
    let last = edited.area().max;
    let mut rows = vec![
        InspectorRow::new("width", (last.x + 1).to_string(), RESIZING, RowKind::Width),
        InspectorRow::new("height", (last.y + 1).to_string(), RESIZING, RowKind::Height),
    ];
    if edited.is_in_a_hall() {
        let back = InspectorRow::button("← The whole descent", "Closes this hall.", RowKind::Close);
        rows = [vec![back, sample_row()], field_rows(edited, &[], &schema::DRAWN_HALL), rows].concat();
    } else if edited.find(&[]).is_some() {
        // The size comes after the name.
        let mut fields = field_rows(edited, &[], &schema::BOARD);
        rows.insert(0, fields.remove(0));
        rows.extend(definitions_rows(edited));
        rows.extend(fields);
    }
    let duel = [PathStep::Field("duel")];
    if edited.find(&duel).is_some() {
        rows.extend(field_rows(edited, &duel, &schema::DUEL));
    }
    for mark in edited.marks.iter().rev() {
        let label = format!(
            "{} at {}",
            mark.paint.name(edited.pieces()).trim_start_matches("a standing "),
            mark.area.min
        );
        rows.push(link_to_entry(&label, mark.list, mark.nth));
    }
    rows
}

fn link_to_entry(label: &str, list: &'static str, nth: usize) -> InspectorRow {
    InspectorRow::button(label, "Shows its fields.", RowKind::Select(Some(Selection::Entry(list, nth))))
}

/// A row for each field of the record at that path. A list of names gets a row for each name, which counts
/// it.
pub(super) fn field_rows(
    edited: &EditedLevel,
    record: &[PathStep],
    fields: &'static [Field],
) -> Vec<InspectorRow> {
    let mut rows = Vec::new();
    for field in fields {
        let path = [record, &[PathStep::Field(field.name)]].concat();
        match &field.shape {
            ValueShape::Nested => {}
            ValueShape::Drawing => {
                rows.push(InspectorRow::button(
                    &format!("Draw its {}", field.name),
                    field.help,
                    RowKind::Draw(field.name),
                ));
            }
            ValueShape::ListOf(_) | ValueShape::Record { .. } | ValueShape::Behaviours(_) => {
                rows.push(pages::link_to(edited, path, field));
            }
            ValueShape::CountOf(choices) => {
                rows.extend(choices.names(edited.pieces()).into_iter().map(|name| {
                    let count = places_in_list(edited, &path, &name).len().to_string();
                    InspectorRow::new(&name, count, field.help, RowKind::Count(path.clone(), name.clone()))
                }))
            }
            shape => {
                let value = edited.find(&path).map(|value| as_typed(value, edited)).unwrap_or_default();
                let usual = edited
                    .inherited(&path)
                    .map_or(field.usual.as_str(), |ours| ours.trim_matches('"'))
                    .into();
                let row =
                    InspectorRow::new(field.name, value, field.help, RowKind::Value(path, shape.clone()));
                rows.push(InspectorRow { usual, ..row });
            }
        }
    }
    rows
}

/// A value without its quotes or brackets.
pub(super) fn as_typed(value: &Outline, edited: &EditedLevel) -> String {
    let source = edited.source();
    let written = value.text(source);
    let bare =
        written.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']'])).unwrap_or(written);
    printable(&value.string(source).unwrap_or_else(|| bare.into()))
}
