//! A hall's `floor`, which must let every hero through to every exit.

use std::collections::BTreeSet;

use crate::{
    grid::Cell,
    level::{descent::HALL_ROWS, limits},
    level_file::{
        map,
        node::{Node, Reading},
        problem::Problems,
    },
    pieces::{Map, Side, Tile},
};

pub(super) fn read<'a>(node: Node<'a>, problems: &mut Problems<'a>) -> Option<Map> {
    let drawing = map::read_field(node, problems)?;
    let is_allowed = |tile| matches!(tile, Tile::Floor | Tile::WetFloor | Tile::Wall | Tile::Water);
    let (floor, rows) = (drawing.map, problems.note(node.list())?);
    if floor.height() != HALL_ROWS || !limits::HALL_WIDTHS.contains(&floor.width()) {
        let (least, most) = limits::HALL_WIDTHS.into_inner();
        problems.add(node.problem(format!("a floor has {HALL_ROWS} rows, of {least} to {most} cells")));
        return None;
    }
    let starts = drawing.explorers.iter().map(|(role, _)| role.area.min);
    if let Some(cell) = floor.area().cells().filter(|&cell| !is_allowed(floor[cell])).chain(starts).next() {
        let problem = rows[cell.y as usize].problem("this row is too short, or has what no floor may have");
        problems.add(
            problem.help("draw rows of one length, with spaces, walls (*), wet floor (:) and water (~)"),
        );
        return None;
    }
    problems.note(check_the_way(&floor, &rows))?;
    Some(floor)
}

/// Heroes may start in any row, and the stairs may be in any. A hero never steps back, so no pocket may hold one.
fn check_the_way<'a>(floor: &Map, rows: &[Node<'a>]) -> Reading<'a, ()> {
    let is_open = |cell| floor.at(cell).is_open_to(Side::Heroes);
    let problem = |cell: Cell, cause: &str| Err(rows[cell.y as usize].problem(cause));
    let last = floor.width() - 1;
    for y in 0..HALL_ROWS {
        if !is_open(Cell::new(0, y)) {
            return problem(
                Cell::new(0, y),
                "a hero may start at the west end of this row, so that must be open",
            );
        } else if !is_open(Cell::new(last, y)) {
            return problem(
                Cell::new(last, y),
                "this would block an exit: the east end of each row must be open",
            );
        }
    }
    let ways_on = |cell: Cell| {
        [-1, 0, 1].map(|down| cell + Cell::new(1, down)).into_iter().filter(|&next| is_open(next))
    };
    let mut reached: BTreeSet<_> = (0..HALL_ROWS).map(|y| Cell::new(0, y)).collect();
    for _ in 0..last {
        let mut next = BTreeSet::new();
        for &cell in &reached {
            let along = |down: i32| {
                (0..).map(move |rows| cell + Cell::new(0, down * rows)).take_while(|&own| is_open(own))
            };
            let onward: Vec<_> = along(-1).chain(along(1)).flat_map(ways_on).collect();
            if onward.is_empty() {
                return problem(
                    cell,
                    &format!("a hero in column {} of this row would have no way on to an exit", cell.x + 1),
                );
            }
            next.extend(onward);
        }
        reached = next;
    }
    Ok(())
}
