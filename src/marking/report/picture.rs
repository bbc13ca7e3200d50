//! A map, and the path walked on it, as SVG.

use std::collections::BTreeSet;

use crate::{
    grid::Cell,
    level::Level,
    marking::trail::Trail,
    pieces::{Tile, Walker},
};

/// A map is drawn this many pixels wide, if its cells are then neither tiny nor huge.
const WIDTH: i32 = 520;

/// The path is drawn over the map as it was at the start. The part after `loop_from` moves is marked as a loop.
pub fn draw(level: &Level, trail: &Trail, loop_from: Option<usize>) -> String {
    let map = &level.map;
    let mut svg = String::new();
    for (class, tiles) in [
        ("water", &[Tile::Water, Tile::Boat, Tile::SteppingStone][..]),
        ("wall", &[Tile::Wall]),
        ("off", &[Tile::OffMap]),
    ] {
        let mut outline = String::new();
        for y in 0..map.height() {
            let row: Vec<_> = (0..map.width()).map(|x| (x, tiles.contains(&map[Cell::new(x, y)]))).collect();
            for run in row.chunk_by(|one, next| one.1 == next.1).filter(|run| run[0].1) {
                outline += &format!("M{} {y}h{length}v1h-{length}z", run[0].0, length = run.len());
            }
        }
        svg += &format!(r#"<path class="{class}" d="{outline}"/>"#);
    }

    let start = level.first_explorer().map(|id| level.cast[id as usize].area.min);
    let cells: Vec<_> = start.into_iter().chain(trail.moves.iter().map(|(_, walker)| walker.cell)).collect();
    svg += &path("walk", &cells);
    svg.extend(loop_from.map(|from| path("loop", &cells[from..])));
    for (Cell { x, y }, &tile) in map.iter() {
        let class = match tile {
            Tile::Tree => "tree",
            Tile::GOLD | Tile::Cave => "prize",
            Tile::Item(_) | Tile::Door | Tile::Boat | Tile::SteppingStone => "thing",
            _ => continue,
        };
        svg +=
            &format!(r#"<text class="{class}" x="{x}.5" y="{y}.82">{}</text>"#, level.edition.symbol(tile));
    }
    svg.extend(
        start.map(|Cell { x, y }| format!(r#"<circle class="start" cx="{x}.5" cy="{y}.5" r=".42"/>"#)),
    );
    if let Some((_, Walker { cell: Cell { x, y }, heading, .. })) = trail.moves.last() {
        let turn = 90 * *heading as u32;
        svg += &format!(
            r#"<path class="end" transform="translate({x} {y}) rotate({turn} .5 .5)" d="M.5 0l.45 .95h-.9z"/>"#
        );
    }
    let (width, height) = (map.width(), map.height());
    let pixels = (WIDTH / width).clamp(6, 26) * (width + 2);
    let in_a_loop = if loop_from.is_some() { " The dashed part is the loop." } else { "" };
    format!(
        r#"<figure><svg width="{pixels}" viewBox="-1 -1 {} {}" role="img" aria-label="The path walked">
<rect class="floor" width="{width}" height="{height}"/>{svg}</svg>
<figcaption>The ring is the start, and the arrow is the end.{in_a_loop}</figcaption></figure>"#,
        width + 2,
        height + 2
    )
}

/// Draws each step once, however often it was taken.
fn path(class: &str, cells: &[Cell]) -> String {
    let steps: BTreeSet<_> =
        cells.windows(2).map(|step| (step[0].min(step[1]), step[0].max(step[1]))).collect();
    let line = |(from, to): (Cell, Cell)| format!("M{} {}L{} {}", from.x, from.y, to.x, to.y);
    let lines: String = steps.into_iter().filter(|(from, to)| from != to).map(line).collect();
    format!(r#"<path class="{class}" transform="translate(.5 .5)" d="{lines}"/>"#)
}
