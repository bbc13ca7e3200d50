//! The March and Wary gaits: one column forward, onto one of the three cells ahead.

use bevy::prelude::*;

use super::{Turn, TurnPhase};
use crate::{
    board::{Meter, Roster, Terrain, Who, actor::Step},
    grid::Cell,
    pieces::{Dice, Map, Side},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, (march.in_set(TurnPhase::Choose), step_warily.in_set(TurnPhase::Ponder)));
}

/// An actor with this gait takes any open cell ahead, by its own dice.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct March(pub Dice);

/// An actor with this gait takes the open cell ahead that would burn least.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Wary;

fn march(
    terrain: Res<Terrain>,
    mut marchers: Query<(&Who, &Cell, &mut March, &mut Step)>,
    mut meter: ResMut<Meter>,
) {
    for (who, &cell, mut march, mut step) in &mut marchers {
        let March(dice) = &mut *march;
        *step = advance(&terrain, who.side(), cell, &mut meter, |ahead| dice.pick(ahead));
    }
}

fn step_warily(
    mut wary: Populated<(&Who, &Cell, &mut Step), With<Wary>>,
    terrain: Res<Terrain>,
    roster: Res<Roster>,
    mut meter: ResMut<Meter>,
) {
    for (who, &cell, mut step) in &mut wary {
        *step = advance(&terrain, who.side(), cell, &mut meter, |ahead| {
            ahead.iter().copied().min_by_key(|&next| roster.heat(next)).unwrap_or(cell)
        });
    }
}

/// Decides a marcher's step. If any cells ahead are open, `choose` picks from them, in this order: straight
/// on, the upper, the lower.
fn advance(
    map: &Map,
    side: Side,
    cell: Cell,
    meter: &mut Meter,
    choose: impl FnOnce(&[Cell]) -> Cell,
) -> Step {
    if side == Side::Monsters && cell.x <= 1 {
        return Step::OffTheBoard;
    }
    let mut open = [cell; 3];
    let mut count = 0;
    for next in ahead(side, cell) {
        open[count] = next;
        count += usize::from(map.at(next).is_open_to(side));
    }
    if count == 0 { detour(map, side, cell, meter) } else { Step::To(choose(&open[..count])) }
}

fn ahead(side: Side, cell: Cell) -> [Cell; 3] {
    [0, -1, 1].map(|down| cell + Cell::new(side.forward(), down))
}

/// Steps along the column toward the nearest row with a way forward, taking the upper on a tie.
fn detour(map: &Map, side: Side, cell: Cell, meter: &mut Meter) -> Step {
    let is_open = |cell: &Cell| map.at(*cell).is_open_to(side);
    let way_out = |down: i32| {
        let column = (1..).map(|rows| cell + Cell::new(0, down * rows)).take_while(is_open);
        let mut column = column.inspect(|_| meter.add(1));
        Some((column.position(|from| ahead(side, from).iter().any(is_open))?, down))
    };
    match [-1, 1].into_iter().filter_map(way_out).min() {
        Some((_, down)) => Step::To(cell + Cell::new(0, down)),
        None => Step::Stay,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::board::tests::*;

    /// Lists every cell where Timmy's first step from `at` can end.
    fn first_steps(map: &str, at: &str, rest: &str) -> Vec<(i32, i32)> {
        let level = Level::of(&format!("map: {map}, cast: [(kind: Timmy, at: {at}, {rest}"));
        let step = |seed| {
            let mut game = Game::new(&level, seed);
            game.step();
            places(&game)[0]
        };
        (0..30).map(step).collect::<BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn a_marcher_takes_any_open_cell_ahead() {
        assert_eq!(first_steps(r#"["  E", "  E", " aE"]"#, "(0, 1)", ")]"), [(1, 0), (1, 1), (1, 2)]);
        assert_eq!(first_steps(r#"[" ~E", " :E", " BE"]"#, "(0, 1)", ")]"), [(1, 1)]);
    }

    #[test]
    fn a_diagonal_step_passes_between_walls() {
        assert_eq!(first_steps(r#"["* E", " *E"]"#, "(0, 1)", ")]"), [(1, 0)]);
    }

    #[test]
    fn a_blocked_marcher_heads_for_the_nearest_way_forward_the_upper_on_a_tie() {
        let map = r#"["  E", " *", " *", " *", " *", " *", "  "]"#;
        assert_eq!(first_steps(map, "(0, 3)", ")]"), [(0, 2)]);
        assert_eq!(first_steps(map, "(0, 4)", ")]"), [(0, 5)]);
    }

    #[test]
    fn a_blocked_marcher_ignores_rows_that_it_cannot_reach_and_may_wait() {
        assert_eq!(first_steps(r#"["  E", "**", " *", " *", " *", " *", "  "]"#, "(0, 2)", ")]"), [(0, 3)]);
        assert_eq!(first_steps(r#"["  E", "**", " *"]"#, "(0, 2)", ")]"), [(0, 2)]);
    }

    #[test]
    fn a_wary_hero_prefers_least_fire_then_straight_ahead_then_the_upper() {
        let open = r#"["   E", "    ", "    ", "    "]"#;
        assert_eq!(first_steps(open, "(0, 1)", "gait: Wary)]"), [(1, 1)]);
        assert_eq!(first_steps(r#"["  E", " * ", "   "]"#, "(0, 1)", "gait: Wary)]"), [(1, 0)]);
        let fire = "gait: Wary)], hazards: [(kind: Fireball, at: (2, 0))]";
        assert_eq!(first_steps(open, "(0, 1)", fire), [(1, 2)]);
    }

    #[test]
    fn monsters_keep_out_of_the_cave_and_leave_from_the_two_west_columns() {
        let mut game = game(
            r#"map: ["    E ", "******", " *    "],
               cast: [(kind: Timmy, at: (0, 2)), (kind: Dorc, at: (5, 0)), (kind: Porc, at: (2, 0))]"#,
        );
        game.step();
        assert_eq!(places(&game), [(0, 2), (5, 0), (1, 0)]);
        assert_eq!(fates(&step(&mut game)), [(2, Fate::WanderedOff)]);
    }
}
