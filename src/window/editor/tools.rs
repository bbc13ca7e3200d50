//! Working on the map: each press, drag and release with the tool in hand becomes edits.

use bevy::prelude::*;

use super::{Desk, Mark, Paint, paints::spelt_out, shapes};
use crate::{
    grid::{Area, Cell, Heading},
    level::{Edit, PathStep},
    pieces::Tile,
    window::{intent::Intent, play::Aim, screen::Screen},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Brush,
    Line,
    Rectangle,
    Fill,
    Picker,
    Select,
}

impl Tool {
    pub const ALL: [Self; 6] =
        [Self::Brush, Self::Line, Self::Rectangle, Self::Fill, Self::Picker, Self::Select];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Cells(Area),
    /// By its list and its place in it.
    Entry(&'static str, usize),
}

#[derive(Resource, Default)]
pub struct Tools {
    pub tool: Tool,
    chosen: Option<Paint>,
    pub cursor: Option<Cell>,
    pub selection: Option<Selection>,
    drag: Option<Drag>,
    /// Each by its place from the top left.
    clipboard: Vec<(Cell, char)>,
}

#[derive(Clone, Copy)]
struct Drag {
    from: Cell,
    to: Cell,
    moving: Option<Mark>,
    /// So that the rest of a stroke is undone with its beginning.
    has_painted: bool,
}

impl Tools {
    pub fn paint(&self, desk: &Desk) -> Paint {
        let all = Paint::all(desk);
        [self.chosen, Some(Paint::Tile(Tile::Wall))]
            .into_iter()
            .flatten()
            .find(|it| all.contains(it))
            .unwrap_or(all[0])
    }

    pub fn choose(&mut self, paint: Paint) {
        self.chosen = Some(paint);
        if matches!(self.tool, Tool::Picker | Tool::Select) {
            self.tool = Tool::Brush;
        }
    }

    pub fn selected_mark(&self, desk: &Desk) -> Option<Mark> {
        desk.marks.iter().copied().find(|mark| self.selection == Some(Selection::Entry(mark.list, mark.nth)))
    }

    /// After the text has changed under it, lets go of whatever may no longer be there.
    pub(super) fn settle(&mut self, desk: &Desk) {
        let is_there = |list, nth| {
            desk.outline
                .as_ref()
                .and_then(|it| it.find(&[PathStep::Field(list), PathStep::Entry(nth)]))
                .is_some()
        };
        self.selection.take_if(|it| matches!(*it, Selection::Entry(list, nth) if !is_there(list, nth)));
        self.drag = None;
    }

    /// What the drag in progress would cover if it ended now.
    pub fn pending(&self, desk: &Desk) -> Vec<Area> {
        let Some(Drag { from, to, moving, .. }) = self.drag else { return Vec::new() };
        match (self.tool, moving, self.paint(desk).symbol()) {
            (_, Some(Mark { area, .. }), _) => {
                vec![Area { min: area.min + to - from, max: area.max + to - from }]
            }
            (Tool::Line, _, Some(_)) => shapes::line(from, to).map(|cell| cell.around(0)).collect(),
            (Tool::Brush, _, Some(_)) => Vec::new(),
            _ => vec![Area::between(from, to)],
        }
    }

    fn press(&mut self, desk: &mut Desk) {
        let Some(cell) = self.cursor else { return };
        let under = desk.marks.iter().rev().copied().find(|mark| mark.area.contains(cell));
        let mut drag = Drag { from: cell, to: cell, moving: None, has_painted: false };
        match self.tool {
            Tool::Picker => {
                let drawn = Paint::all(desk)
                    .into_iter()
                    .find(|it| it.symbol().is_some() && it.symbol() == desk.symbol(cell));
                return under
                    .map(|mark| mark.paint)
                    .or(drawn)
                    .into_iter()
                    .for_each(|paint| self.choose(paint));
            }
            Tool::Select => drag.moving = under,
            Tool::Fill if self.paint(desk).symbol().is_some() => {
                let cells = shapes::flood(desk.area(), cell, |cell| desk.symbol(cell));
                self.draw(desk, cells, false);
                return;
            }
            Tool::Brush => drag.has_painted = self.draw(desk, [cell], false),
            _ => {}
        }
        (self.drag, self.selection) =
            (Some(drag), drag.moving.map(|mark| Selection::Entry(mark.list, mark.nth)));
    }

    fn point(&mut self, desk: &mut Desk, cell: Option<Cell>) {
        self.cursor = cell.filter(|&cell| desk.area().contains(cell));
        let Some((mut drag, cell)) = self.drag.zip(cell) else { return };
        let to = desk.area().nearest(cell);
        if self.tool == Tool::Brush && to != drag.to {
            drag.has_painted |= self.draw(desk, shapes::line(drag.to, to), drag.has_painted);
        }
        self.drag = Some(Drag { to, ..drag });
    }

    fn release(&mut self, desk: &mut Desk) {
        let Some(Drag { from, to, moving, .. }) = self.drag.take() else { return };
        let area = Area::between(from, to);
        match (self.tool, moving, self.paint(desk).listed(desk, area)) {
            (_, Some(mark), _) if from != to => {
                _ = desk.edit(spelt_out(desk, mark.list).into_iter().chain(mark.moved_by(to - from)), false)
            }
            (_, Some(_), _) => {}
            (Tool::Select, ..) => self.selection = Some(Selection::Cells(area)),
            (.., Some((edits, list, nth))) => {
                desk.edit(edits, false);
                self.selection = Some(Selection::Entry(list, nth));
            }
            (Tool::Line, ..) => _ = self.draw(desk, shapes::line(from, to), false),
            (Tool::Rectangle, ..) => _ = self.draw(desk, area.cells(), false),
            _ => {}
        }
    }

    fn draw(&self, desk: &mut Desk, cells: impl IntoIterator<Item = Cell>, merge: bool) -> bool {
        let paint = self.paint(desk);
        let Some(symbol) = paint.symbol() else { return false };
        // A Bounty map has one start, so drawing another moves it.
        let moves_the_start = matches!(paint, Paint::Explorer(_)) && !desk.document.source().is_ron();
        let is_start = |cell: &Cell| desk.symbol(*cell).is_some_and(|it| Heading::from_symbol(it).is_some());
        let old = moves_the_start.then(|| desk.area().cells().filter(is_start)).into_iter().flatten();
        let strokes = old.map(|cell| (cell, ' ')).chain(cells.into_iter().map(|cell| (cell, symbol)));
        desk.edit([Edit::Paint(strokes.collect())], merge)
    }

    fn copy(&mut self, desk: &Desk) {
        if let Some(Selection::Cells(area)) = self.selection {
            self.clipboard =
                area.cells().filter_map(|cell| Some((cell - area.min, desk.symbol(cell)?))).collect();
        }
    }

    pub(super) fn delete(&mut self, desk: &mut Desk) {
        let edits = match self.selection.take() {
            Some(Selection::Cells(area)) => vec![Edit::Paint(area.cells().map(|cell| (cell, ' ')).collect())],
            Some(Selection::Entry(list, nth)) if list != "ships" => {
                let path = vec![PathStep::Field(list), PathStep::Entry(nth)];
                spelt_out(desk, list).into_iter().chain([Edit::Remove(path)]).collect()
            }
            _ => Vec::new(),
        };
        desk.edit(edits, false);
    }
}

pub(super) fn obey(
    In(intent): In<Intent>,
    mut tools: ResMut<Tools>,
    mut desk: ResMut<Desk>,
    mut aim: ResMut<Aim>,
    mut commands: Commands,
) {
    let (tools, desk) = (&mut *tools, &mut *desk);
    match intent {
        Intent::Point(cell) => {
            tools.point(desk, cell);
            aim.by_keys = false;
        }
        Intent::Nudge(way) => {
            let Area { max, .. } = desk.area();
            let cell = desk
                .area()
                .nearest(tools.cursor.map_or(Cell::new(max.x / 2, max.y / 2), |cell| cell.step(way)));
            tools.point(desk, Some(cell));
            *aim = Aim { cell: Some(cell), by_keys: true, ..*aim };
        }
        Intent::Click => tools.press(desk),
        Intent::Release if !aim.by_keys => tools.release(desk),
        Intent::Confirm if tools.drag.is_some() => tools.release(desk),
        Intent::Confirm => {
            tools.press(desk);
            if tools.tool == Tool::Brush {
                tools.release(desk);
            }
        }
        Intent::Pick(nth) => (tools.tool, tools.drag) = (Tool::ALL[nth % Tool::ALL.len()], None),
        Intent::Cycle => {
            (tools.tool, tools.drag) = (Tool::ALL[(tools.tool as usize + 1) % Tool::ALL.len()], None)
        }
        Intent::Swatch(by) => {
            let all = Paint::all(desk);
            let now = all.iter().position(|&paint| paint == tools.paint(desk)).unwrap_or(0);
            tools.choose(all[(now as i32 + by).rem_euclid(all.len() as i32) as usize]);
        }
        Intent::Copy => tools.copy(desk),
        Intent::Cut => {
            tools.copy(desk);
            tools.delete(desk);
        }
        Intent::Paste if let Some(corner) = tools.cursor => {
            desk.edit(
                [Edit::Paint(
                    tools.clipboard.iter().map(|&(cell, symbol)| (corner + cell, symbol)).collect(),
                )],
                false,
            );
        }
        Intent::Delete => tools.delete(desk),
        Intent::Back if tools.drag.is_none() && tools.selection.is_none() => commands.set_state(Screen::Menu),
        Intent::Back | Intent::PutBack => (tools.drag, tools.selection) = (None, None),
        _ => {}
    }
}
