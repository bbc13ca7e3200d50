//! The tool and the paint in hand, and how each press, drag and release on the map becomes edits.

use bevy::prelude::*;
use strum::VariantArray;

use super::{EditedLevel, marks::Mark, pages::PageStack, paints::Paint, regions, sample::Sample, shapes};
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
    /// The definition at this place in the list of this name in `define`.
    Piece(&'static str, usize),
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
    /// The inspector's pages that are open, below the selection or below the whole level.
    pub pages: PageStack,
    pub sample: Sample,
}

#[derive(Clone, Copy)]
pub(super) struct Drag {
    from: Cell,
    to: Cell,
    purpose: DragPurpose,
}

#[derive(Clone, Copy, PartialEq)]
enum DragPurpose {
    /// A brush paints as it goes. Once it has changed the map, the rest of its stroke is undone with that.
    Stroke {
        has_painted: bool,
    },
    /// The paint is put down when the drag ends.
    Shape,
    Select,
    CarryMark(Mark),
    CarryCells(Area),
}

impl Selection {
    /// Where it is written in the level, unless it is of cells.
    pub fn path(self) -> Option<Vec<PathStep>> {
        match self {
            Self::Cells(_) => None,
            Self::Entry(list, nth) => Some(vec![PathStep::Field(list), PathStep::Entry(nth)]),
            Self::Piece(list, nth) => {
                Some(vec![PathStep::Field("define"), PathStep::Field(list), PathStep::Entry(nth)])
            }
        }
    }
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
            self.choose_tool(Tool::Brush);
        }
    }

    /// Cells stay selected only for Select, since a press on them would carry them and not paint them.
    pub fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.drag = None;
        self.selection.take_if(|selection| matches!(selection, Selection::Cells(_)) && tool != Tool::Select);
    }

    pub fn selected_mark(&self, edited: &EditedLevel) -> Option<Mark> {
        edited.marks.iter().copied().find(|mark| self.selection == Some(mark.selection()))
    }

    /// The mark that is in front at the cursor.
    pub fn pointed_mark(&self, edited: &EditedLevel) -> Option<Mark> {
        let cell = self.cursor?;
        edited.marks.iter().rev().copied().find(|mark| mark.area.contains(cell))
    }

    /// What is under the cursor: a mark, or else the cell. What is drawn within a rectangle comes before its mark.
    pub fn pointed_at(&self, edited: &EditedLevel) -> Option<Selection> {
        let cell = self.cursor?;
        let is_bare = edited.symbol(cell).is_none_or(|symbol| symbol == Tile::Floor.symbol());
        let mark = self.pointed_mark(edited).filter(|mark| is_bare || mark.area.min == mark.area.max);
        Some(mark.map_or(Selection::Cells(cell.around(0)), Mark::selection))
    }

    /// Drops the drag, and the selection if what it was of is gone. It is for after the text has changed under
    /// them.
    pub fn let_go_of_what_is_gone(&mut self, edited: &EditedLevel) {
        self.selection.take_if(|selection| match *selection {
            Selection::Cells(area) => !edited.area().contains(area.max),
            other => other.path().is_some_and(|path| edited.find(&path).is_none()),
        });
        self.drag = None;
    }

    /// What the drag in progress would cover if it ended now.
    pub fn dragged_areas(&self, edited: &EditedLevel) -> Vec<Area> {
        let Some(Drag { from, to, purpose }) = self.drag else { return Vec::new() };
        match purpose {
            DragPurpose::CarryMark(Mark { area, .. }) | DragPurpose::CarryCells(area) => {
                vec![regions::shifted_within(area, to - from, edited.area())]
            }
            DragPurpose::Stroke { .. } => Vec::new(),
            DragPurpose::Shape if self.tool == Tool::Line && self.paint(edited).symbol().is_some() => {
                shapes::line(from, to).map(|cell| cell.around(0)).collect()
            }
            DragPurpose::Shape | DragPurpose::Select => vec![Area::between(from, to)],
        }
    }

    /// Begins to select cells at the cursor, whatever the tool.
    pub fn begin_selecting(&mut self) {
        self.selection = None;
        self.drag = self.cursor.map(|cell| Drag { from: cell, to: cell, purpose: DragPurpose::Select });
    }

    /// Uses the tool at the cursor, or begins a drag there.
    pub fn press(&mut self, edited: &mut EditedLevel) {
        let Some(cell) = self.cursor else { return };
        let mark_here = self.pointed_mark(edited);
        let is_drawn = self.paint(edited).symbol().is_some();
        let purpose = match (self.tool, self.selection, mark_here) {
            (Tool::Picker, ..) => {
                let is_drawn_here =
                    |paint: &Paint| paint.symbol().is_some() && paint.symbol() == edited.symbol(cell);
                let drawn = Paint::all(edited).into_iter().find(is_drawn_here);
                return mark_here
                    .map(|mark| mark.paint)
                    .or(drawn)
                    .map_or((), |paint| self.choose_paint(paint));
            }
            (_, Some(Selection::Cells(area)), _) if area.contains(cell) => DragPurpose::CarryCells(area),
            (Tool::Select, _, Some(mark)) => DragPurpose::CarryMark(mark),
            (Tool::Select, ..) => DragPurpose::Select,
            // A mark that covers a rectangle has ground within it to paint.
            (Tool::Brush, _, Some(mark)) if mark.area.min == mark.area.max => DragPurpose::CarryMark(mark),
            (Tool::Brush, ..) if is_drawn => {
                DragPurpose::Stroke { has_painted: self.draw(edited, [cell], false) }
            }
            (Tool::Fill, ..) if is_drawn => {
                let cells = shapes::flood(edited.area(), cell, |cell| edited.symbol(cell));
                self.draw(edited, cells, false);
                return;
            }
            _ => DragPurpose::Shape,
        };
        self.selection = match purpose {
            DragPurpose::CarryMark(mark) => Some(mark.selection()),
            DragPurpose::CarryCells(_) => self.selection,
            _ => None,
        };
        self.drag = Some(Drag { from: cell, to: cell, purpose });
    }

    /// Whether the drag in progress has taken hold of something.
    pub fn is_carrying(&self) -> bool {
        self.drag.is_some_and(|drag| {
            matches!(drag.purpose, DragPurpose::CarryMark(_) | DragPurpose::CarryCells(_))
        })
    }

    /// Moves the cursor, and carries on any drag. A drag beyond the map's edge keeps to the edge.
    pub fn point_at(&mut self, edited: &mut EditedLevel, cell: Option<Cell>) {
        self.cursor = cell.filter(|&cell| edited.area().contains(cell));
        let Some((mut drag, cell)) = self.drag.zip(cell) else { return };
        let to = edited.area().nearest(cell);
        if let DragPurpose::Stroke { has_painted } = &mut drag.purpose
            && to != drag.to
        {
            *has_painted |= self.draw(edited, shapes::line(drag.to, to), *has_painted);
        }
        self.drag = Some(Drag { to, ..drag });
    }

    /// Ends the drag, and does what it was for.
    pub fn release(&mut self, edited: &mut EditedLevel) {
        let Some(Drag { from, to, purpose }) = self.drag.take() else { return };
        let dragged = Area::between(from, to);
        match purpose {
            DragPurpose::Stroke { .. } => {}
            DragPurpose::CarryMark(_) | DragPurpose::CarryCells(_) if from == to => {}
            DragPurpose::CarryMark(mark) => regions::move_mark(edited, mark, to - from),
            DragPurpose::CarryCells(area) => {
                self.selection = Some(Selection::Cells(regions::move_cells(edited, area, to - from)));
            }
            DragPurpose::Select => self.selection = Some(Selection::Cells(dragged)),
            DragPurpose::Shape if self.paint(edited).symbol().is_none() => {
                self.selection = self.paint(edited).add_entry(edited, dragged);
            }
            DragPurpose::Shape if self.tool == Tool::Line => {
                self.draw(edited, shapes::line(from, to), false);
            }
            DragPurpose::Shape => {
                self.draw(edited, dragged.cells(), false);
            }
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
}
