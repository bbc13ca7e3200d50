//! Cells, headings and grids, and searches over them.

mod search;

use std::{fmt, ops};

use bevy::prelude::*;
pub use search::{MoveCounts, breadth_first, steps_from};
use serde::{Deserialize, Serialize};

/// A place on a map, counted from its top left, or the offset between two places.
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn step(self, heading: Heading) -> Self {
        self + heading.offset()
    }

    /// Returns the distance as a king moves, so the eight cells around are 1 away.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// Returns the distance in steps from side to side.
    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// Returns the four cells that share a side with this one, clockwise from north.
    pub fn neighbours(self) -> [Self; 4] {
        Heading::ALL.map(|heading| self.step(heading))
    }

    /// Returns the square of cells within `radius`, this one included.
    pub fn around(self, radius: i32) -> Area {
        Area::between(self, self).grown(radius)
    }
}

impl ops::Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub min: Cell,
    pub max: Cell,
}

impl Area {
    pub fn between(a: Cell, b: Cell) -> Self {
        Self { min: Cell::new(a.x.min(b.x), a.y.min(b.y)), max: Cell::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    /// Returns the cell of this area that is nearest to the given one.
    pub fn nearest(self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(self.min.x, self.max.x), cell.y.clamp(self.min.y, self.max.y))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    /// Returns this area with `by` more cells on every side.
    pub fn grown(self, by: i32) -> Self {
        Self { min: self.min - Cell::new(by, by), max: self.max + Cell::new(by, by) }
    }

    /// Returns the smallest area that holds both this one and the cell.
    pub fn including(self, cell: Cell) -> Self {
        Self { min: Self::between(self.min, cell).min, max: Self::between(self.max, cell).max }
    }

    pub fn cell_count(self) -> usize {
        ((self.max.x - self.min.x + 1) * (self.max.y - self.min.y + 1)) as usize
    }

    /// Returns a cell's place in reading order, if it is in the area.
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        let (offset, width) = (cell - self.min, self.max.x - self.min.x + 1);
        self.contains(cell).then(|| (offset.y * width + offset.x) as usize)
    }

    /// Lists the area's cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Self { min, max } = self;
        (min.y..max.y + 1).flat_map(move |y| (min.x..max.x + 1).map(move |x| Cell::new(x, y)))
    }
}

/// One of the four directions in which an explorer can face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Heading {
    North,
    East,
    South,
    West,
}

impl Heading {
    /// The headings are listed clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn offset(self) -> Cell {
        match self {
            Self::North => Cell::new(0, -1),
            Self::East => Cell::new(1, 0),
            Self::South => Cell::new(0, 1),
            Self::West => Cell::new(-1, 0),
        }
    }

    pub fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub fn about(self) -> Self {
        self.right().right()
    }

    pub fn left(self) -> Self {
        self.about().right()
    }

    /// Turns an offset as north is turned to face this way.
    pub fn orient(self, Cell { x, y }: Cell) -> Cell {
        [Cell::new(x, y), Cell::new(-y, x), Cell::new(-x, -y), Cell::new(y, -x)][self as usize]
    }

    /// Undoes [`Self::orient`].
    pub fn unorient(self, offset: Cell) -> Cell {
        Self::ALL[(4 - self as usize) % 4].orient(offset)
    }

    pub fn symbol(self) -> char {
        ['^', '>', 'v', '<'][self as usize]
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|heading| heading.symbol() == symbol)
    }
}

/// One value for each cell of a rectangle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid<T> {
    first: Cell,
    width: i32,
    height: i32,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn over(Area { min, max }: Area, value: T) -> Self
    where
        T: Clone,
    {
        Self { first: min, ..Self::filled(max.x - min.x + 1, max.y - min.y + 1, value) }
    }

    /// Makes a grid whose top left cell is `(0, 0)`.
    pub fn filled(width: i32, height: i32, value: T) -> Self
    where
        T: Clone,
    {
        Self { first: Cell::new(0, 0), width, height, values: vec![value; (width * height) as usize] }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn cell_count(&self) -> usize {
        self.values.len()
    }

    /// Makes it what [`Self::over`] would, in the memory that it has.
    pub fn reset(&mut self, area: Area, value: T)
    where
        T: Clone,
    {
        if self.area() == area {
            self.values.fill(value);
        } else {
            *self = Self::over(area, value);
        }
    }

    /// Sets every cell of an area that lies on the grid.
    pub fn fill(&mut self, area: Area, value: T)
    where
        T: Clone,
    {
        for y in area.min.y..=area.max.y {
            let [left, right] = [area.min.x, area.max.x]
                .map(|x| self.position(Cell::new(x, y)).expect("the area is on the grid"));
            self.values[left..=right].fill(value.clone());
        }
    }

    pub fn area(&self) -> Area {
        Area { min: self.first, max: self.first + Cell::new(self.width - 1, self.height - 1) }
    }

    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.values.get(self.position(cell)?)
    }

    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        let position = self.position(cell)?;
        self.values.get_mut(position)
    }

    /// Returns the value at a cell, or the default value beyond the edges.
    pub fn at(&self, cell: Cell) -> T
    where
        T: Copy + Default,
    {
        self.get(cell).copied().unwrap_or_default()
    }

    /// Lists every cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.area().cells().zip(&self.values)
    }

    fn position(&self, cell: Cell) -> Option<usize> {
        let cell = cell - self.first;
        let inside = (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32;
        inside.then(|| (cell.y * self.width + cell.x) as usize)
    }
}

impl<T> ops::Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        self.get(cell).expect("the cell is on the grid")
    }
}

impl<T> ops::IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        self.get_mut(cell).expect("the cell is on the grid")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_does_not_wrap_at_its_edges() {
        let grid = Grid::filled(3, 2, 7);
        assert_eq!(grid.at(Cell::new(2, 1)), 7);
        for (x, y) in [(3, 0), (-1, 1), (0, 2), (0, -1), (i32::MAX, i32::MAX)] {
            assert_eq!(grid.get(Cell::new(x, y)), None);
        }
    }

    #[test]
    fn an_area_lists_its_cells_in_reading_order_from_any_corners() {
        let cells: Vec<_> = Area::between(Cell::new(2, 0), Cell::new(1, 1)).cells().collect();
        assert_eq!(cells, [(1, 0), (2, 0), (1, 1), (2, 1)].map(|(x, y)| Cell::new(x, y)));
    }
}
