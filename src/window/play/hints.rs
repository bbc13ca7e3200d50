//! Hints in stages: the idea in words, then roughly where a hazard goes, then exactly.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Session, aim::cards};
use crate::{
    analysis::solver::{Solution, USUAL_EFFORT, solve},
    board::Timed,
    grid::{Area, Cell},
    level::Level,
    pieces::Hazard,
    window::{
        Frame,
        errand::{Alarm, Errand},
        intent::Intent,
        screen::{Screen, attending},
    },
};

/// Enough to find one that agrees with what the player has placed.
const ANSWERS: usize = 50;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hints>().add_observer(ask.run_if(attending(Screen::Play)));
    app.add_systems(Update, keep_up.in_set(Frame::Arrange));
}

#[derive(Resource, Default)]
pub struct Hints {
    about: Option<(Arc<Level>, u64)>,
    asked: usize,
    errand: Errand<Solution>,
    solution: Option<Solution>,
}

#[derive(Debug, PartialEq)]
pub struct Hint {
    pub words: String,
    pub area: Option<Area>,
}

impl Hints {
    pub fn current(&self, session: &Session) -> Option<Hint> {
        let say = |words: &str| Some(Hint { words: words.into(), area: None });
        match (self.asked, &session.level.hint, &self.solution) {
            (0, ..) => None,
            (1, Some(idea), _) => say(idea),
            (.., None) => say(&self.errand.progress("Let me think")),
            (asked, _, Some(solution)) => {
                Some(from_solution(solution, &session.placements(), asked, session.level.map.area()))
            }
        }
    }
}

/// The second and third hints give away one hazard, the next two another, and so on.
fn from_solution(solution: &Solution, placed: &[Timed], asked: usize, map: Area) -> Hint {
    let say = |words: String| Hint { words, area: None };
    let agreement = |answer: &&Vec<Timed>| answer.iter().filter(|order| placed.contains(order)).count();
    let answer = match solution.answers.iter().rev().max_by_key(agreement) {
        None if solution.is_proved() => return say("No placing of this hand wins.".into()),
        None => return say("This one is too large for me to work out.".into()),
        Some(answer) if answer.is_empty() => return say("The heroes need no help here.".into()),
        Some(answer) => answer,
    };
    let Some(&Timed { placement, turn }) = answer.iter().find(|order| !placed.contains(order)) else {
        return say(if placed.len() > answer.len() {
            "You have the answer, and a hazard too many."
        } else {
            "That is it. Send them in!"
        }
        .into());
    };
    let (kind, cell) = (placement.hazard(), placement.cell());
    let when = if turn > 1 { format!(", just before turn {turn}") } else { String::new() };
    let spot = if kind == Hazard::ArrowWall {
        cell.around(0).including(Cell::new(cell.x, map.max.y))
    } else {
        cell.around(0)
    };
    match asked.saturating_sub(2 * agreement(&answer)) {
        _ if asked == 1 => {
            let kinds: Vec<_> =
                answer.iter().map(|order| format!("{:?}", order.placement.hazard())).collect();
            say(format!("It can be done with: {}.", kinds.join(", ")))
        }
        ..=1 => say(format!("So far you have {} of {} right.", agreement(&answer), answer.len())),
        // On a fixed grid of blocks, so that the middle gives nothing away.
        2 => {
            let block = |cell: Cell| Cell::new(cell.x / 3 * 3, cell.y / 3 * 3);
            let last = block(spot.max) + Cell::new(2, 2);
            let area =
                Area { min: block(spot.min), max: Cell::new(last.x.min(map.max.x), last.y.min(map.max.y)) };
            Hint { words: format!("One {kind:?} goes inside the green frame{when}."), area: Some(area) }
        }
        _ => Hint { words: format!("Put the {kind:?} exactly here{when}."), area: Some(spot) },
    }
}

fn ask(intent: On<Intent>, session: Res<Session>, alarm: Res<Alarm>, mut hints: ResMut<Hints>) {
    if *intent != Intent::Hint || !session.level.is_puzzle() {
        return;
    }
    if hints.asked == 0 {
        let (level, seed) = (session.level.clone(), session.seed);
        hints.about = Some((level.clone(), seed));
        hints.errand = alarm.send(move |monitor, found| {
            found(solve(&level, seed, ANSWERS, &mut monitor.allow(USUAL_EFFORT / 4)))
        });
    }
    // With one kind in the hand, which kinds to use is no hint.
    let is_skipped = hints.asked == 0 && session.level.hint.is_none() && cards(&session.level).len() == 1;
    hints.asked += 1 + usize::from(is_skipped);
}

fn keep_up(session: Res<Session>, mut hints: ResMut<Hints>) {
    if hints
        .about
        .as_ref()
        .is_some_and(|(level, seed)| !Arc::ptr_eq(level, &session.level) || *seed != session.seed)
    {
        *hints = default();
    }
    if let Some(solution) = hints.errand.take() {
        hints.solution = Some(solution);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hints_narrow_down_one_hazard_at_a_time() {
        let answer: Vec<Timed> = ["fireball:4,2", "arrow-wall:7@3"].map(|it| it.parse().unwrap()).into();
        let solution = Solution { answers: vec![answer.clone()], complete: true };
        let area = |(x, y), (right, bottom)| Area::between(Cell::new(x, y), Cell::new(right, bottom));
        let hint = |placed, asked| from_solution(&solution, &answer[..placed], asked, area((0, 0), (9, 6)));
        assert_eq!(hint(0, 1).words, "It can be done with: Fireball, ArrowWall.");
        assert_eq!(
            [2, 3, 9].map(|asked| hint(0, asked).area.unwrap()),
            [area((3, 0), (5, 2)), area((4, 2), (4, 2)), area((4, 2), (4, 2))]
        );
        assert_eq!(
            [3, 4, 5].map(|asked| hint(1, asked).area),
            [None, Some(area((6, 0), (8, 6))), Some(area((7, 0), (7, 6)))]
        );
        assert!(
            hint(1, 5).words.ends_with("just before turn 3.") && hint(2, 5).words.contains("Send them in")
        );
    }
}
