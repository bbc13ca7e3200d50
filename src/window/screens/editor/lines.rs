//! Inserting and removing rows and columns, so that everything beyond them moves along.

use super::{EditedLevel, marks::Mark, paints::Paint, regions};
use crate::{
    grid::{Area, Cell, Heading},
    level_file::{Axis, Edit},
    pieces::Span,
};

/// Inserts a row or a column on that side of the area. Returns where the area is now.
pub(super) fn insert(edited: &mut EditedLevel, area: Area, side: Heading) -> Area {
    let (axis, at) = match side {
        Heading::North => (Axis::Row, area.min.y),
        Heading::South => (Axis::Row, area.max.y + 1),
        Heading::West => (Axis::Column, area.min.x),
        Heading::East => (Axis::Column, area.max.x + 1),
    };
    let pushed = |line: i32| line + i32::from(line >= at);
    let moved =
        |area: Area| Area { min: changed(area.min, axis, pushed), max: changed(area.max, axis, pushed) };
    let changes = affected_marks(edited, axis).map(|mark| (mark, Some(moved(mark.area)))).collect();
    if redraw(edited, vec![Edit::InsertLine(axis, at as usize)], changes) { moved(area) } else { area }
}

/// Removes the rows or the columns that the area lies in, and whatever lies wholly in them.
pub(super) fn remove(edited: &mut EditedLevel, area: Area, axis: Axis) {
    let (first, last) = (line_of(area.min, axis), line_of(area.max, axis));
    if first == 0 && last >= line_of(edited.area().max, axis) {
        return;
    }
    let lost_before = |line: i32| (line - first).clamp(0, last - first + 1);
    let left_of = |Area { min, max }| {
        let min = changed(min, axis, |line| line - lost_before(line));
        let max = changed(max, axis, |line| line - lost_before(line + 1));
        (line_of(min, axis) <= line_of(max, axis)).then_some(Area { min, max })
    };
    let changes = affected_marks(edited, axis).map(|mark| (mark, left_of(mark.area))).collect();
    redraw(edited, (first..=last).rev().map(|line| Edit::RemoveLine(axis, line as usize)).collect(), changes);
}

/// The marks stay where they are if the map does, as at its greatest size. Returns whether it changed.
fn redraw(edited: &mut EditedLevel, edits: Vec<Edit>, mut changes: Vec<(Mark, Option<Area>)>) -> bool {
    changes.retain(|&(mark, area)| area != Some(mark.area));
    let relocations = regions::relocations(edited, changes);
    let has_changed = edited.edit(edits);
    if has_changed {
        edited.edit_or_extend(relocations, true);
    }
    has_changed
}

/// A hazard that fills a column is in every row, and the other way about.
fn affected_marks(edited: &EditedLevel, axis: Axis) -> impl Iterator<Item = Mark> {
    let across = if axis == Axis::Row { Span::Column } else { Span::Row };
    let is_unaffected = move |mark: &Mark| matches!(mark.paint, Paint::Hazard(hazard) if edited.pieces()[hazard].span == across);
    edited.marks.iter().copied().filter(move |mark| !is_unaffected(mark))
}

fn line_of(cell: Cell, axis: Axis) -> i32 {
    if axis == Axis::Row { cell.y } else { cell.x }
}

fn changed(Cell { x, y }: Cell, axis: Axis, change: impl Fn(i32) -> i32) -> Cell {
    if axis == Axis::Row { Cell::new(x, change(y)) } else { Cell::new(change(x), y) }
}
