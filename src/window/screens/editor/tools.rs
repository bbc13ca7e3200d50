//! The tool and the paint in hand, and how each press, drag and release on the map becomes edits.

use bevy::prelude::*;
use strum::VariantArray;

use super::{EditedLevel, marks::Mark, paints::Paint, shapes};
use crate::{
    grid::{Area, Cell, Heading},
    level_file::{Edit, PathStep},
    pieces::Tile,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, VariantArray)]
pub(super) enum Tool {
    #[default]
    Brush,
    Line,
    Rectangle,
    Fill,
    Picker,
    Select,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Selection {
    Cells(Area),
    /// The entry at this place in the level's list of this name.
    Entry(&'static str, usize),
}

#[derive(Component, Default)]
pub(super) struct Tools {
    pub tool: Tool,
    chosen_paint: Option<Paint>,
    pub cursor: Option<Cell>,
    /// Whether the arrow keys moved the cursor last, rather than the mouse.
    pub is_cursor_by_keys: bool,
    pub selection: Option<Selection>,
    pub drag: Option<Drag>,
    /// The copied symbols, each with its place counted from the copy's top left.
    clipboard: Vec<(Cell, char)>,
}

#[derive(Clone, Copy)]
pub(super) struct Drag {
    from: Cell,
    to: Cell,
    /// The mark that is being dragged, if the drag began on one with the Select tool.
    carried: Option<Mark>,
    /// Whether a brush has changed the map yet. If so, the rest of its stroke is undone with that.
    has_painted: bool,
}

impl Tools {
    /// The chosen paint, or one that this level's format has if it lacks that.
    pub fn paint(&self, edited: &EditedLevel) -> Paint {
        let all = Paint::all(edited);
        let mut preferred = self.chosen_paint.into_iter().chain([Paint::Tile(Tile::Wall)]);
        preferred.find(|paint| all.contains(paint)).unwrap_or(all[0])
    }

    /// Takes up a paint, and a brush too if the tool in hand cannot paint.
    pub fn choose_paint(&mut self, paint: Paint) {
        self.chosen_paint = Some(paint);
        if matches!(self.tool, Tool::Picker | Tool::Select) {
            self.tool = Tool::Brush;
        }
    }

    pub fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.drag = None;
    }

    pub fn selected_mark(&self, edited: &EditedLevel) -> Option<Mark> {
        edited
            .marks
            .iter()
            .copied()
            .find(|mark| self.selection == Some(Selection::Entry(mark.list, mark.nth)))
    }

    /// Drops the drag, and the selection if its entry is gone. It is for after the text has changed under
    /// them.
    pub fn let_go_of_what_is_gone(&mut self, edited: &EditedLevel) {
        if let Some(Selection::Entry(list, nth)) = self.selection
            && edited.find(&[PathStep::Field(list), PathStep::Entry(nth)]).is_none()
        {
            self.selection = None;
        }
        self.drag = None;
    }

    /// What the drag in progress would cover if it ended now.
    pub fn dragged_areas(&self, edited: &EditedLevel) -> Vec<Area> {
        let Some(Drag { from, to, carried, .. }) = self.drag else { return Vec::new() };
        let is_drawn = self.paint(edited).symbol().is_some();
        match (carried, self.tool) {
            (Some(Mark { area, .. }), _) => {
                vec![Area { min: area.min + to - from, max: area.max + to - from }]
            }
            (None, Tool::Line) if is_drawn => shapes::line(from, to).map(|cell| cell.around(0)).collect(),
            (None, Tool::Brush) if is_drawn => Vec::new(),
            (None, _) => vec![Area::between(from, to)],
        }
    }

    /// Uses the tool at the cursor, or begins a drag there.
    pub fn press(&mut self, edited: &mut EditedLevel) {
        let Some(cell) = self.cursor else { return };
        let mark_here = edited.marks.iter().rev().copied().find(|mark| mark.area.contains(cell));
        let mut drag = Drag { from: cell, to: cell, carried: None, has_painted: false };
        match self.tool {
            Tool::Picker => {
                let is_drawn_here =
                    |paint: &Paint| paint.symbol().is_some() && paint.symbol() == edited.symbol(cell);
                if let Some(paint) =
                    mark_here.map(|mark| mark.paint).or(Paint::all(edited).into_iter().find(is_drawn_here))
                {
                    self.choose_paint(paint);
                }
                return;
            }
            Tool::Fill if self.paint(edited).symbol().is_some() => {
                let cells = shapes::flood(edited.area(), cell, |cell| edited.symbol(cell));
                self.draw(edited, cells, false);
                return;
            }
            Tool::Select => drag.carried = mark_here,
            Tool::Brush => drag.has_painted = self.draw(edited, [cell], false),
            Tool::Line | Tool::Rectangle | Tool::Fill => {}
        }
        self.selection = drag.carried.map(|mark| Selection::Entry(mark.list, mark.nth));
        self.drag = Some(drag);
    }

    /// Moves the cursor, and carries on any drag. A drag beyond the map's edge keeps to the edge.
    pub fn point_at(&mut self, edited: &mut EditedLevel, cell: Option<Cell>) {
        self.cursor = cell.filter(|&cell| edited.area().contains(cell));
        let Some((mut drag, cell)) = self.drag.zip(cell) else { return };
        let to = edited.area().nearest(cell);
        if self.tool == Tool::Brush && to != drag.to {
            drag.has_painted |= self.draw(edited, shapes::line(drag.to, to), drag.has_painted);
        }
        self.drag = Some(Drag { to, ..drag });
    }

    /// Ends the drag, and does what it was for.
    pub fn release(&mut self, edited: &mut EditedLevel) {
        let Some(Drag { from, to, carried, .. }) = self.drag.take() else { return };
        let area = Area::between(from, to);
        if let Some(mark) = carried {
            if from != to {
                edited.edit(edited.written_out(mark.list).into_iter().chain(mark.moved_by(to - from)));
            }
        } else if self.tool == Tool::Select {
            self.selection = Some(Selection::Cells(area));
        } else if let Some(entry) = self.paint(edited).add_entry(edited, area) {
            self.selection = Some(entry);
        } else if self.tool == Tool::Line {
            self.draw(edited, shapes::line(from, to), false);
        } else if self.tool == Tool::Rectangle {
            self.draw(edited, area.cells(), false);
        }
    }

    /// Draws the paint on these cells, if it is one that is drawn. Returns whether anything changed.
    fn draw(
        &self,
        edited: &mut EditedLevel,
        cells: impl IntoIterator<Item = Cell>,
        extends_a_stroke: bool,
    ) -> bool {
        let paint = self.paint(edited);
        let Some(symbol) = paint.symbol() else { return false };
        let mut symbols = Vec::new();
        // A Bounty map has one start, so drawing another moves it.
        if matches!(paint, Paint::Explorer(_)) && !edited.source().is_ron() {
            let is_a_start = |cell: &Cell| edited.symbol(*cell).and_then(Heading::from_symbol).is_some();
            symbols.extend(edited.area().cells().filter(is_a_start).map(|cell| (cell, Tile::Floor.symbol())));
        }
        symbols.extend(cells.into_iter().map(|cell| (cell, symbol)));
        edited.edit_or_extend([Edit::Paint(symbols)], extends_a_stroke)
    }

    pub fn copy(&mut self, edited: &EditedLevel) {
        if let Some(Selection::Cells(area)) = self.selection {
            self.clipboard =
                area.cells().filter_map(|cell| Some((cell - area.min, edited.symbol(cell)?))).collect();
        }
    }

    /// Pastes with the copy's top left at the cursor.
    pub fn paste(&self, edited: &mut EditedLevel) {
        if let Some(corner) = self.cursor {
            edited.edit([Edit::Paint(
                self.clipboard.iter().map(|&(cell, symbol)| (corner + cell, symbol)).collect(),
            )]);
        }
    }

    /// Clears the selected cells, or removes the selected entry. A raid's ships cannot be removed.
    pub fn delete(&mut self, edited: &mut EditedLevel) {
        match self.selection.take() {
            Some(Selection::Cells(area)) => {
                edited.edit([Edit::Paint(area.cells().map(|cell| (cell, Tile::Floor.symbol())).collect())]);
            }
            Some(Selection::Entry(list, nth)) if list != "ships" => {
                let remove = Edit::Remove(vec![PathStep::Field(list), PathStep::Entry(nth)]);
                edited.edit(edited.written_out(list).into_iter().chain([remove]));
            }
            _ => {}
        }
    }
}
