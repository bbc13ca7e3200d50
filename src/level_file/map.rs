//! Rows of symbols: the `map` of a RON level, and the whole of a Bounty `.in` file.

use std::borrow::Cow;

use super::{
    built_in_pieces,
    node::{Node, Reading},
    problem::{Problem, Problems},
    typography,
};
use crate::{
    grid::{Area, Cell, Heading},
    level::{Level, Role, limits},
    pieces::{Edition, Item, Map, Tile},
};

pub(super) struct Drawing<'a> {
    pub map: Map,
    pub edition: Edition,
    /// The explorers drawn on the map, in reading order, each with its symbol in the source.
    pub explorers: Vec<(Role, &'a str)>,
}

struct MapRow<'a> {
    symbols: Cow<'a, str>,
    source: &'a str,
}

impl<'a> MapRow<'a> {
    fn quoted(node: Node<'a>) -> Reading<'a, Self> {
        let symbols = node.string()?;
        let whole = node.source();
        let inner = whole.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        Ok(Self { symbols: symbols.into(), source: inner.unwrap_or(whole) })
    }

    /// Returns a symbol's place in the source. If the row has escapes in it, only the whole row's place is
    /// known.
    fn source_of(&self, offset: usize, symbol: char) -> &'a str {
        if self.source == self.symbols { &self.source[offset..][..symbol.len_utf8()] } else { self.source }
    }
}

pub(super) fn read_field<'a>(node: Node<'a>, problems: &mut Problems<'a>) -> Option<Drawing<'a>> {
    let rows: Result<Vec<_>, _> = problems.note(node.list())?.into_iter().map(MapRow::quoted).collect();
    draw(&problems.note(rows)?, node.source(), limits::MAP_SIDE, Tile::from_symbol, problems)
}

/// Lists the rows of a `.in` map, which ends at the first empty line after it begins.
pub(super) fn bounty_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| line.trim_end_matches('\r'));
    lines.skip_while(|line| line.is_empty()).take_while(|line| !line.is_empty())
}

pub(super) fn read_bounty<'a>(text: &'a str, name: String, problems: &mut Problems<'a>) -> Option<Level> {
    let rows = bounty_lines(text).map(|line| MapRow { symbols: line.into(), source: line });
    let rows: Vec<_> = rows.take(limits::BOUNTY_SIDE + 1).collect();
    // Students draw a cell that is off the map as a view shows it.
    let tile =
        |symbol| Tile::from_symbol(symbol).or((symbol == Tile::OffMap.symbol()).then_some(Tile::OffMap));
    let Drawing { map, edition, explorers } = draw(&rows, text, limits::BOUNTY_SIDE, tile, problems)?;
    if explorers.is_empty() {
        let problem = Problem::new(rows[0].source, "the map has no start");
        problems.add(problem.help("mark the explorer's cell with ^, >, v or <"));
    }
    for &(_, symbol) in explorers.iter().skip(1) {
        problems.add(Problem::new(symbol, "a second start").help("a map has just one of ^, >, v and <"));
    }
    let cast = explorers.into_iter().map(|(role, _)| role).collect();
    Some(Level { edition, ..Level::bare(name, built_in_pieces().clone(), map, cast) })
}

fn draw<'a>(
    rows: &[MapRow<'a>],
    whole: &'a str,
    side: usize,
    tile: fn(char) -> Option<Tile>,
    problems: &mut Problems<'a>,
) -> Option<Drawing<'a>> {
    let width = problems.note(measure(rows, whole, side))?;
    let mut map = Map::filled(width as i32, rows.len() as i32, Tile::OffMap);
    let mut explorers = Vec::new();
    for (y, row) in (0..).zip(rows) {
        for (x, (offset, symbol)) in (0..).zip(row.symbols.char_indices()) {
            let cell = Cell::new(x, y);
            map[cell] = tile(plain(symbol)).unwrap_or_else(|| {
                let source = row.source_of(offset, symbol);
                match Heading::from_symbol(symbol) {
                    Some(heading) => explorers.push((explorer(cell, heading), source)),
                    None if problems.are_too_many() => {}
                    None => problems.add(unknown_symbol(symbol, source)),
                }
                Tile::Floor
            });
        }
    }
    Some(Drawing { map, edition: edition(rows, problems), explorers })
}

/// Returns the edition whose rules play a map rightly.
fn edition<'a>(rows: &[MapRow<'a>], problems: &mut Problems<'a>) -> Edition {
    let find = |symbol| rows.iter().find_map(|row| Some(row.source_of(row.symbols.find(symbol)?, symbol)));
    if find(Edition::TREASURE).is_none() {
        let has_stones =
            [Tile::Item(Item::Stone), Tile::SteppingStone].iter().any(|tile| find(tile.symbol()).is_some());
        return if has_stones { Edition::Stepping } else { Edition::Bounty };
    }
    for (tile, cause) in
        [(Tile::Boat, "a map with rafts has no boats"), (Tile::GOLD, "the gold is drawn as both g and $")]
    {
        if let Some(source) = find(tile.symbol()) {
            problems.add(
                Problem::new(source, cause)
                    .help("with $ for the gold, a felled tree gives a raft; with g, it does not"),
            );
        }
    }
    Edition::Step
}

/// Turns an odd space into a plain one. A map that was pasted from a web page has no-break spaces for floor.
pub(super) fn plain(symbol: char) -> char {
    if typography::is_odd_space(symbol) { ' ' } else { symbol }
}

/// Checks the map's size, and returns the longest row's length.
fn measure<'a>(rows: &[MapRow<'a>], whole: &'a str, side: usize) -> Reading<'a, usize> {
    let too_large = |at| Problem::new(at, format!("the map is too large: at most {side}×{side} cells"));
    if let Some(row) = rows.get(side) {
        return Err(too_large(row.source));
    }
    for row in rows {
        if let Some((offset, symbol)) = row.symbols.char_indices().nth(side) {
            return Err(too_large(row.source_of(offset, symbol)));
        }
    }
    let width = rows.iter().map(|row| row.symbols.chars().count()).max();
    width.filter(|&width| width > 0).ok_or_else(|| Problem::new(whole, "the map is empty"))
}

fn explorer(cell: Cell, heading: Heading) -> Role {
    let kind = built_in_pieces().kind("Explorer").expect("it is built in");
    Role {
        kind: kind.id,
        side: kind.side,
        stats: kind.stats.clone(),
        area: Area::between(cell, cell),
        wounds: 0,
        heading,
    }
}

fn unknown_symbol(symbol: char, source: &str) -> Problem<'_> {
    if symbol == '\t' {
        return Problem::new(source, "a tab in the map").help("a cell of floor is one space");
    }
    let known: Vec<_> = Tile::WRITTEN[1..].iter().map(|tile| tile.symbol().to_string()).collect();
    Problem::new(source, format!("unknown symbol {} in the map", typography::describe(symbol)))
        .help(format!("a map is made of spaces, {} $ and ^ > v <", known.join(" ")))
}
