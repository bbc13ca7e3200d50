//! Hints in stages: the idea in words, then roughly where a hazard goes, then exactly.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::PlayMode;
use crate::{
    analysis::{
        Monitor,
        solver::{Answer, Solution, USUAL_EFFORT, order_matters, solve},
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
        playback::Playback,
        session::cards,
        state::{FrameSet, Screen, has_focus},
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
    app.add_systems(Update, keep_up.in_set(FrameSet::Derive).run_if(in_state(Screen::Play)));
    app.add_panels(PlayMode::Puzzle, frame_the_hinted_cells);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) struct AskForHint;

impl ScreenAction for AskForHint {
    const CONTROLS: &[(Control, Self)] = &[(Control::Hint, Self)];
}

/// It exists once the player has asked for a hint on this level and these dice, and outlasts a visit to the menu.
#[derive(Component)]
pub(super) struct Hints {
    level: Arc<Level>,
    seed: u64,
    solver: BackgroundTask<Solution>,
    solution: Option<Solution>,
    /// Whether the player has asked for more than the idea.
    wants_a_place: bool,
    /// How much has been shown of each hazard. It grows only when the player asks.
    shown: BTreeMap<Timed, Detail>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Detail {
    Rough,
    Exact,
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
}

impl Hint {
    fn in_words(words: impl Into<String>) -> Self {
        Self { words: words.into(), area: None }
    }
}

impl Hints {
    fn are_for(&self, playback: &Playback) -> bool {
        Arc::ptr_eq(&self.level, &playback.level) && self.seed == playback.seed
    }

    /// Whether a hint has shown exactly where a hazard of this game goes. A win then earns no stars.
    pub fn has_given_it_away(&self, playback: &Playback) -> bool {
        self.are_for(playback) && self.shown.values().any(|&detail| detail == Detail::Exact)
    }

    pub fn current(&self, playback: &Playback) -> Hint {
        let solution = match (&self.level.hint, &self.solution) {
            (Some(idea), _) if !self.wants_a_place => return Hint::in_words(idea),
            (_, None) => return Hint::in_words(self.solver.progress("Let me think")),
            (_, Some(solution)) => solution,
        };
        let placed = playback.placements();
        let answer = match self.nearest_answer(&placed) {
            None if solution.is_proved() => return Hint::in_words("No placing of this hand wins."),
            None => return Hint::in_words("This one is too large for me to work out."),
            Some(answer) if answer.is_empty() => return Hint::in_words("The heroes need no help here."),
            Some(answer) => answer,
        };
        let right = answer.iter().filter(|order| placed.contains(order)).count();
        let name = |order: &Timed| self.level.pieces[order.placement.hazard].name.shown();
        let is_ordered = |order: &&Timed| order_matters(order.placement.hazard, &self.level);
        Hint::in_words(match self.next_hazard(&placed) {
            None if placed.len() > answer.len() => "You have the answer, and a hazard too many.".into(),
            None if placed != *answer && answer.iter().filter(is_ordered).count() > 1 => {
                "Those are the places. If they fail, put them down in another order.".into()
            }
            None => "That is it. Send them in!".into(),
            Some(_) if !self.wants_a_place => {
                format!("It can be done with: {}.", answer.iter().map(name).collect::<Vec<_>>().join(", "))
            }
            Some(next) if let Some(&detail) = self.shown.get(&next) => {
                return place_of(next, detail, &self.level);
            }
            Some(_) => format!("So far you have {right} of {} right.", answer.len()),
        })
    }

    /// Returns the answer that agrees most with what the player has placed.
    fn nearest_answer(&self, placed: &[Timed]) -> Option<&Answer> {
        let agreement = |answer: &&Answer| answer.iter().filter(|order| placed.contains(order)).count();
        self.solution.as_ref()?.answers.iter().rev().max_by_key(agreement)
    }

    fn next_hazard(&self, placed: &[Timed]) -> Option<Timed> {
        self.nearest_answer(placed)?.iter().copied().find(|order| !placed.contains(order))
    }

    /// Shows one step more of the next hazard. So the exact place is never shown before the warning of it.
    fn show_more(&mut self, placed: &[Timed]) {
        self.wants_a_place = true;
        if let Some(next) = self.next_hazard(placed) {
            self.shown.entry(next).and_modify(|detail| *detail = Detail::Exact).or_insert(Detail::Rough);
        }
    }
}

fn place_of(Timed { placement, turn }: Timed, detail: Detail, level: &Level) -> Hint {
    let hazard = &level.pieces[placement.hazard];
    let kind = &hazard.name;
    let when = if turn > 1 { format!(", just before turn {turn}") } else { String::new() };
    let spot = hazard.body(placement.cell, &level.map);
    // A frame keeps to the cells where something could go, and so off the hall's outer walls.
    let open =
        level.map.iter().filter(|(_, tile)| !matches!(tile, Tile::Wall | Tile::OffMap)).map(|(cell, _)| cell);
    let floor = open.map(|cell| cell.around(0)).reduce(|all, one| all.including(one.min)).unwrap_or(spot);
    let framed = |Area { min, max }| Some(Area { min: floor.nearest(min), max: floor.nearest(max) });
    if detail == Detail::Exact {
        return Hint { words: format!("Put the {kind} exactly here{when}."), area: framed(spot) };
    }
    // The blocks are on a fixed grid, so that the middle of one gives nothing away.
    let block = |cell: Cell| Cell::new(cell.x / BLOCK * BLOCK, cell.y / BLOCK * BLOCK);
    let area = framed(Area { min: block(spot.min), max: block(spot.max) + Cell::new(BLOCK - 1, BLOCK - 1) });
    let warning = "The next hint gives the place away, and a win then earns no stars.";
    Hint { words: format!("One {kind} goes inside the green frame{when}. {warning}"), area }
}

fn ask(
    _: On<AskForHint>,
    playback: Res<Playback>,
    waker: Res<Waker>,
    hints: Option<Single<&mut Hints>>,
    mut commands: Commands,
) {
    if let Some(mut hints) = hints {
        return hints.show_more(&playback.placements());
    }
    let Some(source) = playback.source.clone() else { return };
    let (level, seed) = (playback.level.clone(), playback.seed);
    // With one kind in the hand and no idea in words, the first hint would say nothing.
    let wants_a_place = level.hint.is_none() && cards(&level).len() == 1;
    let solver = BackgroundTask::start(&waker, HintJob { source: Source::clone(&source), seed });
    let hints = Hints { level, seed, solver, solution: None, wants_a_place, shown: BTreeMap::new() };
    commands.spawn((Name::new("Hints"), hints));
}

/// Takes the solver's result when it comes, and forgets the hints when another level or other dice are played.
fn keep_up(playback: Res<Playback>, hints: Single<(Entity, &mut Hints)>, mut commands: Commands) {
    let (entity, mut hints) = hints.into_inner();
    if !hints.are_for(&playback) {
        commands.entity(entity).despawn();
    } else if let Some(solution) = hints.solver.take_result() {
        hints.solution = Some(solution);
        if hints.wants_a_place {
            hints.show_more(&playback.placements());
        }
    }
}

fn frame_the_hinted_cells(
    mut canvas: Canvas,
    stage: Res<Stage>,
    lens: Single<&Lens>,
    playback: Res<Playback>,
    hints: Single<&Hints>,
) {
    let Some(area) = hints.current(&playback).area else { return };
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
    fn a_hint_frames_a_block_of_the_floor_and_then_the_very_cells() {
        let area = |(x, y), (right, bottom)| Some(Area::between(Cell::new(x, y), Cell::new(right, bottom)));
        let rows = [vec!["*".repeat(10)], vec!["*        E".into(); 5], vec!["*".repeat(10)]].concat();
        let level = Level::of(&format!("map: {rows:?}, cast: [(kind: Timmy, at: (1, 1))]"));
        let hints = |order: &str| {
            [Detail::Rough, Detail::Exact].map(|detail| place_of(order.parse().unwrap(), detail, &level))
        };
        assert_eq!(hints("fireball:4,2").map(|hint| hint.area), [area((3, 1), (5, 2)), area((4, 2), (4, 2))]);
        assert_eq!(
            hints("arrow-wall:7@3").map(|hint| hint.area),
            [area((6, 1), (8, 5)), area((7, 1), (7, 5))]
        );
        assert!(hints("arrow-wall:7@3")[1].words.ends_with("just before turn 3."));
    }
}
