//! The daily and the endless puzzles, which are made in the background.
//!
//! A puzzle is begun as soon as its entry is highlighted. The next endless one is made while the player
//! thinks about this one.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Choice, Menu, preview::ShowPreview};
use crate::{
    analysis::{
        Monitor,
        puzzles::{USUAL_SIZE, generate},
    },
    level::fresh_seed,
    level_file::Source,
    window::{
        navigation::{self, HasNextLevel, Origin},
        notices::Notices,
        platform::{BackgroundTask, Job, Stored, Waker, today},
        saves::Achievements,
        state::{FrameSet, Screen},
    },
};

pub(super) const DAILY_PAR: usize = 2;

pub(super) fn plugin(app: &mut App) {
    let systems = (wanted_puzzle.pipe(begin_making), take_result, open_if_chosen);
    app.init_resource::<PuzzleGenerator>().add_systems(Update, systems.chain().in_set(FrameSet::Logic));
}

#[derive(Resource, Default)]
pub(super) struct PuzzleGenerator {
    puzzle: Option<GeneratedPuzzle>,
    /// The player has chosen the puzzle, which opens as soon as it is ready.
    is_chosen: bool,
}

struct GeneratedPuzzle {
    origin: Origin,
    /// Its result is the level's text, unless none could be made.
    task: BackgroundTask<Option<String>>,
    source: Option<Source>,
}

#[derive(Serialize, Deserialize)]
pub struct PuzzleJob {
    name: String,
    par: usize,
    seed: u64,
}

impl Job for PuzzleJob {
    type Output = Option<String>;

    fn run(self, monitor: &Monitor, report: &dyn Fn(Option<String>)) {
        report(generate(&self.name, USUAL_SIZE, self.par, self.seed, monitor));
    }
}

impl PuzzleGenerator {
    pub fn open_when_ready(&mut self) {
        self.is_chosen = true;
    }

    /// The puzzle for this entry of the menu, once it has been made.
    pub fn made_for(&self, choice: &Choice) -> Option<&Source> {
        let puzzle = self.puzzle.as_ref()?;
        let is_for_it = matches!(
            (choice, &puzzle.origin),
            (Choice::Daily, Origin::Daily(_)) | (Choice::Endless, Origin::Endless(_))
        );
        puzzle.source.as_ref().filter(|_| is_for_it)
    }
}

/// The first two endless puzzles are easy, and after them every fifth is hard.
fn endless_par(number: u32) -> usize {
    match number {
        ..=2 => 1,
        _ if number % 5 == 2 => 3,
        _ => 2,
    }
}

fn wanted_puzzle(
    menu: Single<&Menu>,
    screen: Res<State<Screen>>,
    in_play: Res<Origin>,
    achievements: Res<Stored<Achievements>>,
    generator: Res<PuzzleGenerator>,
) -> Option<Origin> {
    match (menu.highlighted()?, &*in_play) {
        (Choice::Daily, _) => Some(Origin::Daily(today())),
        // This expects the puzzle in play to be solved. If it is not, another of its number is made when asked for.
        (Choice::Endless, Origin::Endless(number)) if *screen != Screen::Menu && !generator.is_chosen => {
            Some(Origin::Endless(number + 1))
        }
        (Choice::Endless, _) => Some(Origin::Endless(achievements.endless + 1)),
        _ => None,
    }
}

fn begin_making(
    In(wanted): In<Option<Origin>>,
    waker: Res<Waker>,
    screen: Res<State<Screen>>,
    mut generator: ResMut<PuzzleGenerator>,
    mut commands: Commands,
) {
    let Some(origin) = wanted else { return *generator = default() };
    let unwanted = generator.puzzle.take_if(|puzzle| puzzle.origin != origin);
    if unwanted.is_some() && *screen == Screen::Menu {
        commands.trigger(ShowPreview);
    }
    generator.puzzle.get_or_insert_with(|| {
        let (name, par, seed) = match origin {
            Origin::Endless(number) => (format!("Endless {number}"), endless_par(number), fresh_seed()),
            _ => ("Today's Puzzle".into(), DAILY_PAR, today()),
        };
        let task = BackgroundTask::start(&waker, PuzzleJob { name, par, seed });
        GeneratedPuzzle { origin, task, source: None }
    });
}

fn take_result(
    screen: Res<State<Screen>>,
    mut generator: ResMut<PuzzleGenerator>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Some(puzzle) = &mut generator.puzzle else { return };
    let Some(text) = puzzle.task.take_result() else { return };
    puzzle.source = text.map(|text| Source::new("puzzle.ron", text));
    if puzzle.source.is_none() {
        *generator = PuzzleGenerator { is_chosen: false, puzzle: generator.puzzle.take() };
        notices.tell("No puzzle could be made in the time allowed.");
    } else if *screen == Screen::Menu {
        commands.trigger(ShowPreview);
    }
}

fn open_if_chosen(
    mut generator: ResMut<PuzzleGenerator>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Some(puzzle) = generator.puzzle.as_ref().filter(|_| generator.is_chosen) else { return };
    let Some(source) = puzzle.source.clone() else { return notices.tell("Making a puzzle...") };
    let origin = puzzle.origin.clone();
    generator.is_chosen = false;
    if matches!(origin, Origin::Endless(_)) {
        generator.puzzle = None;
    }
    notices.clear();
    commands.queue(move |world: &mut World| {
        let is_endless = matches!(origin, Origin::Endless(_));
        navigation::open_source(world, origin, &source, None).expect("the generator has loaded it");
        if is_endless {
            world.insert_resource(HasNextLevel);
        }
    });
}
