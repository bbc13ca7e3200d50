//! Which rows the inspector has: the fields of the selected entry, or else those of the whole level.

use super::{
    EditedLevel, Tools, own_pieces,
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
    match (tools.selected_mark(edited), tools.selection) {
        (Some(mark), _) => mark.paint.name(edited.pieces()),
        (None, Some(Selection::Entry(_, nth))) => format!("wave {}", nth + 1),
        (None, Some(piece @ Selection::Piece(..))) => printable(&own_pieces::name_of(edited, piece)),
        (None, Some(Selection::Cells(Area { min, max }))) => {
            format!("{}×{} cells", max.x - min.x + 1, max.y - min.y + 1)
        }
        (None, None) => "the level".into(),
    }
}

/// There is always at least one row.
pub(super) fn rows(edited: &EditedLevel, tools: &Tools) -> Vec<InspectorRow> {
    let mut rows = match tools.selection {
        Some(Selection::Entry(list, nth)) => entry_rows(edited, tools, list, nth),
        Some(piece @ Selection::Piece(..)) => piece_rows(edited, piece),
        Some(Selection::Cells(_)) => cells_rows(edited),
        None if edited.is_a_raid() => return raid_rows(edited),
        None => return board_rows(edited),
    };
    rows.push(InspectorRow::button(
        "← The whole level",
        "Back to the level's own fields.",
        RowKind::Select(None),
    ));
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
    let fields: &[_] = if let Selection::Piece("kinds", _) = piece { &schema::KIND } else { &schema::HAZARD };
    let mut rows = field_rows(edited, &piece.path().unwrap_or_default(), fields);
    show_usual_values(&mut rows, fields, own_pieces::paint_of(edited, piece), edited);
    rows.push(action_row("Remove", "Takes its definition out of the level.", SelectionAction::Delete));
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
    rows.extend([
        InspectorRow::button(
            "New monster or hero",
            "With its own numbers and picture.",
            RowKind::AddPiece("kinds"),
        ),
        InspectorRow::button("New hazard", "With its own shape and picture.", RowKind::AddPiece("hazards")),
    ]);
    rows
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
    if edited.find(&[]).is_some() {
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
fn field_rows(edited: &EditedLevel, record: &[PathStep], fields: &'static [Field]) -> Vec<InspectorRow> {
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
            ValueShape::ListOf(choices) => {
                rows.extend(choices.names(edited.pieces()).into_iter().map(|name| {
                    let count = places_in_list(edited, &path, &name).len().to_string();
                    InspectorRow::new(&name, count, field.help, RowKind::Count(path.clone(), name.clone()))
                }))
            }
            shape => {
                let value = edited.find(&path).map(|value| as_typed(value, edited)).unwrap_or_default();
                let row = InspectorRow::new(field.name, value, field.help, RowKind::Value(path, shape));
                rows.push(InspectorRow { usual: field.usual.clone(), ..row });
            }
        }
    }
    rows
}

/// A value without its quotes or brackets.
fn as_typed(value: &Outline, edited: &EditedLevel) -> String {
    let source = edited.source();
    let written = value.text(source);
    let bare =
        written.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']'])).unwrap_or(written);
    printable(&value.string(source).unwrap_or_else(|| bare.into()))
}
