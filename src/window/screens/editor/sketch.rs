//! A piece's sprite or shape while it is being drawn, and the edits that write it into the level.

use bevy::prelude::*;

use super::{EditedLevel, own_pieces, shapes, tools::Selection};
use crate::{
    grid::{Area, Cell, Grid},
    level::limits,
    level_file::{Axis, Edit, PathStep},
    pieces::{HazardDefinition, PieceId, PixelArt, Span, palette},
};

/// A shape starts with at least this much room around its middle.
const LEAST_RADIUS: i32 = 2;

/// A piece that has no sprite yet gets an empty one of this size.
const USUAL_SIDE: i32 = 16;

/// Each pixel is a letter of the palette, or a shape's digit, or is clear.
pub(super) type SketchFrame = Grid<Option<u8>>;

#[derive(Component, Clone)]
pub(super) struct Sketch {
    pub piece: Selection,
    /// This is `sprite`, or one of a hazard's shapes.
    pub field: &'static str,
    /// A shape has one, whose middle cell is (0, 0).
    pub frames: Vec<SketchFrame>,
    pub shown: usize,
    pub ink: Option<u8>,
    pub cursor: Cell,
    /// Whether a press fills the area that it is in, rather than one pixel.
    pub is_filling: bool,
    /// The frames as they were before each change, for undoing.
    history: Vec<Vec<SketchFrame>>,
}

impl Sketch {
    /// Starts from the piece as it now looks, whether it says so itself or takes it from its model.
    pub fn open(edited: &EditedLevel, piece: Selection, field: &'static str) -> Option<Self> {
        let pieces = edited.pieces();
        let mut frames = match own_pieces::id_of(edited, piece)? {
            PieceId::Hazard(hazard) if field != "sprite" => vec![shape_of(&pieces[hazard], field)],
            id => pieces.appearance_of(id).sprite.0.clone(),
        };
        if frames.is_empty() {
            frames.push(Grid::filled(USUAL_SIDE, USUAL_SIDE, None));
        }
        // The model's other frames would make a new picture flicker with the old one.
        if edited.find(&path_of(piece, field)).is_none() {
            frames.truncate(1);
        }
        let cursor = frames.first()?.area().min;
        let ink = Some(if field == "sprite" { b'w' } else { b'3' });
        Some(Self { piece, field, frames, shown: 0, ink, cursor, is_filling: false, history: Vec::new() })
    }

    pub fn is_a_sprite(&self) -> bool {
        self.field == "sprite"
    }

    /// Lists what it can be drawn with, beginning with the eraser.
    pub fn inks(&self) -> Vec<Option<u8>> {
        let letters: Vec<_> = if self.is_a_sprite() {
            palette().map(|(letter, _)| letter).collect()
        } else {
            (b'0'..=b'9').collect()
        };
        [None].into_iter().chain(letters.into_iter().map(Some)).collect()
    }

    pub fn frame(&self) -> &SketchFrame {
        &self.frames[self.shown]
    }

    /// Whatever changes after this is undone together.
    pub fn begin_a_change(&mut self) {
        self.history.push(self.frames.clone());
    }

    pub fn undo(&mut self) {
        if let Some(frames) = self.history.pop() {
            self.frames = frames;
            self.keep_within_bounds();
        }
    }

    pub fn draw(&mut self, cell: Cell, ink: Option<u8>) {
        if let Some(pixel) = self.frames[self.shown].get_mut(cell) {
            *pixel = ink;
            self.cursor = cell;
        }
    }

    pub fn fill(&mut self, first: Cell, ink: Option<u8>) {
        for cell in shapes::flood(self.frame().area(), first, |cell| self.frame().at(cell)) {
            self.draw(cell, ink);
        }
        self.cursor = first;
    }

    pub fn clear(&mut self) {
        self.begin_a_change();
        self.frames[self.shown] = Grid::over(self.frame().area(), None);
    }

    /// Swaps the left and the right of the frame on show.
    pub fn mirror(&mut self) {
        self.begin_a_change();
        let old = self.frame().clone();
        let Area { min, max } = old.area();
        for (cell, &pixel) in old.iter() {
            self.frames[self.shown][Cell::new(min.x + max.x - cell.x, cell.y)] = pixel;
        }
    }

    pub fn replace_all(&mut self, frames: Vec<SketchFrame>) {
        self.begin_a_change();
        self.frames = frames;
        self.keep_within_bounds();
    }

    /// A shape grows on both sides, to keep its middle. A sprite grows upward and to the right.
    pub fn resize(&mut self, axis: Axis, by: i32) {
        let Area { min, max } = self.frame().area();
        let (growth, most) = (
            if axis == Axis::Row { Cell::new(0, by) } else { Cell::new(by, 0) },
            if self.is_a_sprite() { limits::SPRITE_SIDE } else { limits::SHAPE_SIDE } as i32,
        );
        let area = if self.is_a_sprite() {
            Area { min: min - Cell::new(0, growth.y), max: max + Cell::new(growth.x, 0) }
        } else {
            Area { min: min - growth, max: max + growth }
        };
        let size = area.max - area.min;
        if (0..most).contains(&size.x) && (0..most).contains(&size.y) {
            self.begin_a_change();
            for frame in &mut self.frames {
                let old = std::mem::replace(frame, Grid::over(area, None));
                area.cells().for_each(|cell| frame[cell] = old.at(cell));
            }
            self.keep_within_bounds();
        }
    }

    /// Adds a copy of the frame on show, and shows that.
    pub fn add_frame(&mut self) {
        if self.is_a_sprite() && self.frames.len() < limits::FRAMES {
            self.begin_a_change();
            self.frames.insert(self.shown + 1, self.frame().clone());
            self.shown += 1;
        }
    }

    pub fn remove_frame(&mut self) {
        if self.frames.len() > 1 {
            self.begin_a_change();
            self.frames.remove(self.shown);
            self.keep_within_bounds();
        }
    }

    fn keep_within_bounds(&mut self) {
        self.shown = self.shown.min(self.frames.len() - 1);
        self.cursor = self.frame().area().nearest(self.cursor);
    }

    /// Returns the edits that write it into the level, which are none if nothing was drawn.
    pub fn edits(&self, edited: &EditedLevel) -> Vec<Edit> {
        let path = |field| path_of(self.piece, field);
        let written =
            |frames: &[SketchFrame]| as_ron(frames, if self.is_a_sprite() { '.' } else { ' ' }, edited);
        if self.history.first().is_none_or(|first| *first == self.frames) {
            return Vec::new();
        } else if !self.is_a_sprite() && self.frame().iter().all(|(_, pixel)| pixel.is_none()) {
            return vec![Edit::Remove(path(self.field))];
        }
        let mut edits = vec![Edit::Set(path(self.field), written(&self.frames))];
        // The sprite was drawn in its final colours, so `recolour` must go, and what else it did must be written out.
        if self.is_a_sprite() && edited.find(&path("recolour")).is_some() {
            let pieces = edited.pieces();
            let Some(id) = own_pieces::id_of(edited, self.piece) else { return edits };
            let others = match id {
                PieceId::Kind(kind) => vec![("back", &pieces[kind].back), ("front", &pieces[kind].front)],
                PieceId::Hazard(hazard) => vec![("cover", &pieces[hazard].cover)],
                PieceId::Relic(_) | PieceId::Status(_) => Vec::new(),
            };
            let drawn = others.into_iter().filter(|(_, PixelArt(frames))| !frames.is_empty());
            edits.extend(drawn.map(|(field, PixelArt(frames))| Edit::Set(path(field), written(frames))));
            edits.push(Edit::Set(
                path("colour"),
                format!("\"{}\"", char::from(pieces.appearance_of(id).colour)),
            ));
            edits.push(Edit::Remove(path("recolour")));
        }
        edits
    }
}

fn path_of(piece: Selection, field: &'static str) -> Vec<PathStep> {
    piece.path().into_iter().flatten().chain([PathStep::Field(field)]).collect()
}

fn shape_of(hazard: &HazardDefinition, field: &str) -> SketchFrame {
    let reach = hazard.shape.iter().map(|touch| touch.cell.distance(Cell::default())).max().unwrap_or(0);
    let radius = reach.max(LEAST_RADIUS);
    let corner = match hazard.span {
        Span::Cell => Cell::new(radius, radius),
        Span::Column => Cell::new(radius, 0),
        Span::Row => Cell::new(0, radius),
    };
    let mut frame = Grid::over(Area::between(Cell::default() - corner, corner), None);
    for touch in &hazard.shape {
        let digit = match field {
            "pull" => Some(touch.pull).filter(|&pull| pull > 0),
            _ => Some(touch.damage).filter(|&damage| damage > 0 || touch.pull == 0),
        };
        if let Some(pixel) = frame.get_mut(touch.cell) {
            *pixel = digit.map(|digit| b'0' + digit as u8);
        }
    }
    frame
}

/// Writes each row on a line of its own, with the frames side by side.
fn as_ron(frames: &[SketchFrame], clear: char, edited: &EditedLevel) -> String {
    let newline = if edited.source().text().contains("\r\n") { "\r\n" } else { "\n" };
    let Area { min, max } = frames[0].area();
    let row_of = |frame: &SketchFrame, y| -> String {
        (min.x..=max.x).map(|x| frame[Cell::new(x, y)].map_or(clear, char::from)).collect()
    };
    let line = |y| {
        let row: Vec<_> = frames.iter().map(|frame| row_of(frame, y)).collect();
        format!("{newline}            \"{}\",", row.join("|"))
    };
    format!("[{}{newline}        ]", (min.y..=max.y).map(line).collect::<String>())
}
