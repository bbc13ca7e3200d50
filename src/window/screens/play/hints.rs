//! Hints in stages: the idea in words, then roughly where a hazard goes, then exactly.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::PlayMode;
use crate::{
    analysis::{
        Monitor,
        solver::{Solution, USUAL_EFFORT, solve},
    },
    board::Timed,
    grid::{Area, Cell},
    level::Level,
    level_file::Source,
    pieces::Tile,
    window::{
        art::Ink,
        camera::Lens,
        input::{AddActions, Control, ScreenAction},
        platform::{BackgroundTask, Job, Waker},
        session::{Session, cards},
        state::{FrameSet, has_focus},
        ui::{AddPanels, Canvas, Painting, Stage},
    },
};

/// The solver lists this many answers, which is enough to find one that agrees with what the player has
/// placed.
const ANSWERS: usize = 50;
/// A rough hint frames a block of this many cells on a side.
const BLOCK: i32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<AskForHint, _>(has_focus(PlayMode::Puzzle)).add_observer(ask);
    app.add_systems(Update, keep_up.in_set(FrameSet::Derive));
    app.add_panels(PlayMode::Puzzle, frame_the_hinted_cells);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) struct AskForHint;

impl ScreenAction for AskForHint {
    const CONTROLS: &[(Control, Self)] = &[(Control::Hint, Self)];
}

/// It exists once the player has asked for a hint on this level and these dice.
#[derive(Component)]
pub(super) struct Hints {
    level: Arc<Level>,
    seed: u64,
    /// How many have been asked for.
    asked: usize,
    solver: BackgroundTask<Solution>,
    solution: Option<Solution>,
    /// Whether a hint has shown exactly where a hazard goes. A win then earns no stars.
    pub has_given_it_away: bool,
}

#[derive(Serialize, Deserialize)]
pub struct HintJob {
    source: Source,
    seed: u64,
}

impl Job for HintJob {
    type Output = Solution;

    fn run(self, monitor: &Monitor, report: &dyn Fn(Solution)) {
        let level = Arc::new(self.source.parse().expect("it is being played"));
        report(solve(&level, self.seed, ANSWERS, &mut monitor.allow(USUAL_EFFORT / 4)));
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Hint {
    pub words: String,
    /// The cells to frame on the board.
    pub area: Option<Area>,
    is_exact: bool,
}

impl Hint {
    fn in_words(words: String) -> Self {
        Self { words, area: None, is_exact: false }
    }
}

impl Hints {
    pub fn current(&self, session: &Session) -> Hint {
        match (&self.level.hint, &self.solution) {
            (Some(idea), _) if self.asked == 1 => Hint::in_words(idea.clone()),
            (_, None) => Hint::in_words(self.solver.progress("Let me think")),
            (_, Some(solution)) => from_solution(solution, &session.placements(), self.asked, &self.level),
        }
    }
}

/// The second and third hints give away one hazard, the next two another, and so on.
fn from_solution(solution: &Solution, placed: &[Timed], asked: usize, level: &Level) -> Hint {
    let say = Hint::in_words;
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
    let hazard = &level.pieces[placement.hazard];
    let kind = &hazard.name;
    let when = if turn > 1 { format!(", just before turn {turn}") } else { String::new() };
    let spot = hazard.body(placement.cell, &level.map);
    // A frame keeps to the cells where something could go, and so off the hall's outer walls.
    let open =
        level.map.iter().filter(|(_, tile)| !matches!(tile, Tile::Wall | Tile::OffMap)).map(|(cell, _)| cell);
    let floor = open.map(|cell| cell.around(0)).reduce(|all, one| all.including(one.min)).unwrap_or(spot);
    let framed = |Area { min, max }| Some(Area { min: floor.nearest(min), max: floor.nearest(max) });
    match asked.saturating_sub(2 * agreement(&answer)) {
        _ if asked == 1 => {
            let kinds: Vec<_> =
                answer.iter().map(|order| level.pieces[order.placement.hazard].name.as_ref()).collect();
            say(format!("It can be done with: {}.", kinds.join(", ")))
        }
        ..=1 => say(format!("So far you have {} of {} right.", agreement(&answer), answer.len())),
        // The blocks are on a fixed grid, so that the middle of one gives nothing away.
        2 => {
            let block = |cell: Cell| Cell::new(cell.x / BLOCK * BLOCK, cell.y / BLOCK * BLOCK);
            let area =
                framed(Area { min: block(spot.min), max: block(spot.max) + Cell::new(BLOCK - 1, BLOCK - 1) });
            let warning = "The next hint gives the place away, and a win then earns no stars.";
            Hint {
                words: format!("One {kind} goes inside the green frame{when}. {warning}"),
                area,
                is_exact: false,
            }
        }
        _ => {
            Hint { words: format!("Put the {kind} exactly here{when}."), area: framed(spot), is_exact: true }
        }
    }
}

fn ask(
    _: On<AskForHint>,
    session: Res<Session>,
    waker: Res<Waker>,
    hints: Option<Single<&mut Hints>>,
    mut commands: Commands,
) {
    if let Some(mut hints) = hints {
        hints.asked += 1;
        return;
    }
    let Session { level, seed, source: Some(source), .. } = session.clone() else { return };
    // With one kind in the hand and no idea in words, the first hint would say nothing.
    let asked = if level.hint.is_none() && cards(&level).len() == 1 { 2 } else { 1 };
    let solver = BackgroundTask::start(&waker, HintJob { source: Source::clone(&source), seed });
    let hints = Hints { level, seed, asked, solver, solution: None, has_given_it_away: false };
    commands.spawn((Name::new("Hints"), hints, DespawnOnExit(PlayMode::Puzzle)));
}

/// Takes the solver's result when it comes, and forgets the hints when the level or its dice change.
fn keep_up(session: Res<Session>, hints: Single<(Entity, &mut Hints)>, mut commands: Commands) {
    let (entity, mut hints) = hints.into_inner();
    if !Arc::ptr_eq(&hints.level, &session.level) || hints.seed != session.seed {
        commands.entity(entity).despawn();
    } else if let Some(solution) = hints.solver.take_result() {
        hints.solution = Some(solution);
    }
    hints.has_given_it_away |= hints.current(&session).is_exact;
}

fn frame_the_hinted_cells(
    mut canvas: Canvas,
    stage: Res<Stage>,
    lens: Single<&Lens>,
    session: Res<Session>,
    hints: Single<&Hints>,
) {
    let Some(area) = hints.current(&session).area else { return };
    let mut ui = canvas.region("hint's frame", stage.rect);
    ui.set_clip_rect(stage.rect);
    let frame = lens.rect_of(area, &canvas.layout).expand(2.0);
    ui.outline(frame.expand(1.0), 4.0, Ink::NIGHT);
    ui.outline(frame, 2.0, Ink::GLINT);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hints_narrow_down_one_hazard_at_a_time() {
        let answer: Vec<Timed> =
            ["fireball:4,2", "arrow-wall:7@3"].map(|order| order.parse().unwrap()).into();
        let solution = Solution { answers: vec![answer.clone()], complete: true };
        let area = |(x, y), (right, bottom)| Area::between(Cell::new(x, y), Cell::new(right, bottom));
        let rows = [vec!["*".repeat(10)], vec!["*        E".into(); 5], vec!["*".repeat(10)]].concat();
        let level = Level::of(&format!("map: {rows:?}, cast: [(kind: Timmy, at: (1, 1))]"));
        let hint = |placed, asked| from_solution(&solution, &answer[..placed], asked, &level);
        assert_eq!(hint(0, 1).words, "It can be done with: Fireball, ArrowWall.");
        assert_eq!(
            [2, 3, 9].map(|asked| hint(0, asked).area.unwrap()),
            [area((3, 1), (5, 2)), area((4, 2), (4, 2)), area((4, 2), (4, 2))]
        );
        assert_eq!(
            [3, 4, 5].map(|asked| hint(1, asked).area),
            [None, Some(area((6, 1), (8, 5))), Some(area((7, 1), (7, 5)))]
        );
        assert!(
            hint(1, 5).words.ends_with("just before turn 3.") && hint(2, 5).words.contains("Send them in")
        );
    }
}
