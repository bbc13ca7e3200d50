//! The gate, where a run is begun or taken up again.

use bevy::prelude::*;

use super::{
    DescentMode, OpenedDescent,
    playing::{self, Playing},
    stairs,
};
use crate::{
    descent::{Hall, RunStart},
    grid::Heading,
    level::fresh_seed,
    window::{
        input::AddActions,
        navigation::{ContinueRun, OpenDescent},
        platform::{BackgroundTask, Stored, Waker, today},
        saves::{RunHistory, RunInProgress},
        session::{Purpose, Session},
        sound::{Cue, Music},
        state::{Screen, has_focus},
        ui::{ListAction, wrap_round},
    },
};

/// A daily run's seed is this and the number of its day, which is more than any fresh seed.
const FIRST_DAILY_SEED: u64 = 1_000_000_000;

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<ListAction, _>(has_focus(DescentMode::Gate));
    app.add_observer(open).add_observer(continue_the_run);
    app.add_observer(carry_out.run_if(in_state(DescentMode::Gate)));
    app.add_systems(OnEnter(DescentMode::Gate), (list_entries, show_a_hall));
}

#[derive(Component, Default)]
pub(super) struct Gate {
    pub entries: Vec<GateEntry>,
    pub highlight: usize,
    pub rank: usize,
    /// The player has chosen a new run once, and been told that it would end the saved one.
    pub is_warned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GateEntry {
    Continue,
    NewRun,
    Rank,
    Daily,
    Lesson,
}

pub(super) fn daily_seed() -> u64 {
    FIRST_DAILY_SEED + today()
}

/// A seed is played at once unless that would end a saved run, and a new player is sent to the lesson.
fn open(
    request: On<OpenDescent>,
    saved: Res<Stored<RunInProgress>>,
    history: Res<Stored<RunHistory>>,
    mut commands: Commands,
) {
    let OpenDescent { descent, seed } = request.clone();
    let shortcut = match &saved.run {
        Some(run) if Some(run.start.seed) == seed && run.descent == descent => Some(GateEntry::Continue),
        Some(_) => None,
        None if seed.is_some() => Some(GateEntry::NewRun),
        None if history.lessons_seen.contains(&descent.name) => None,
        None => descent.lesson.is_some().then_some(GateEntry::Lesson),
    };
    let rank = if seed.is_some() { 1 } else { history.highest_open_rank(&descent) };
    let seed = seed.filter(|_| shortcut != Some(GateEntry::Continue));
    enter_the_screen(OpenedDescent { descent, seed }, rank, shortcut, &mut commands);
}

fn continue_the_run(_: On<ContinueRun>, saved: Res<Stored<RunInProgress>>, mut commands: Commands) {
    if let Some(run) = &saved.run {
        let opened = OpenedDescent { descent: run.descent.clone(), seed: None };
        enter_the_screen(opened, run.start.rank, Some(GateEntry::Continue), &mut commands);
    }
}

/// With a shortcut, the gate is passed through without being shown.
fn enter_the_screen(
    opened: OpenedDescent,
    rank: usize,
    shortcut: Option<GateEntry>,
    commands: &mut Commands,
) {
    commands.spawn((
        Name::new("Descent"),
        opened,
        Gate { rank, ..default() },
        DespawnOnExit(Screen::Descent),
    ));
    commands.set_state(Screen::Descent);
    if let Some(entry) = shortcut {
        commands.run_system_cached_with(go_through, entry);
    }
}

fn list_entries(screen: Single<(&OpenedDescent, &mut Gate)>, saved: Res<Stored<RunInProgress>>) {
    use GateEntry::*;
    let (opened, mut gate) = screen.into_inner();
    let is_offered = |entry: &GateEntry| match entry {
        Continue => saved.run.is_some(),
        Rank => opened.descent.highest_rank() > 1,
        Lesson => opened.descent.lesson.is_some(),
        NewRun | Daily => true,
    };
    let entries = [Continue, NewRun, Rank, Daily, Lesson].into_iter().filter(is_offered).collect();
    *gate = Gate { entries, rank: gate.rank, ..default() };
}

/// The stage shows the saved run as it stands, or else the lesson's hall.
fn show_a_hall(
    opened: Single<&OpenedDescent>,
    saved: Res<Stored<RunInProgress>>,
    mut music: ResMut<Music>,
    mut commands: Commands,
) {
    let hall = saved.run.as_ref().map(|run| run.hall.clone()).or_else(|| lesson_hall(&opened));
    let mut session = hall.as_ref().map_or_else(Session::blank, playing::session_of);
    session.purpose = Purpose::Still;
    commands.queue(session);
    music.set_if_neq(Music(None));
}

fn lesson_hall(opened: &OpenedDescent) -> Option<Hall> {
    Hall::open(&opened.descent, &opened.descent.lesson.as_ref()?.hall, &[]).ok()
}

fn carry_out(
    action: On<ListAction>,
    screen: Single<(&OpenedDescent, &mut Gate)>,
    saved: Res<Stored<RunInProgress>>,
    history: Res<Stored<RunHistory>>,
    mut commands: Commands,
) {
    let (opened, mut gate) = screen.into_inner();
    let was_warned = std::mem::take(&mut gate.is_warned);
    let (highlight, count) = (gate.highlight, gate.entries.len());
    let next_rank =
        |rank: usize, steps| wrap_round(rank - 1, steps, history.highest_open_rank(&opened.descent)) + 1;
    match (*action, gate.entries[highlight]) {
        (ListAction::Move(Heading::North), _) => gate.highlight = wrap_round(highlight, -1, count),
        (ListAction::Move(Heading::South), _) => gate.highlight = wrap_round(highlight, 1, count),
        (ListAction::Move(Heading::West), _) => gate.rank = next_rank(gate.rank, -1),
        (ListAction::Move(Heading::East), _) | (ListAction::Choose, GateEntry::Rank) => {
            gate.rank = next_rank(gate.rank, 1);
        }
        (ListAction::Highlight(place), _) => gate.highlight = place.min(count - 1),
        (ListAction::Choose, GateEntry::NewRun | GateEntry::Daily) if saved.run.is_some() && !was_warned => {
            gate.is_warned = true;
        }
        (ListAction::Choose, entry) => commands.run_system_cached_with(go_through, entry),
        (ListAction::Back, _) => return commands.set_state(Screen::Menu),
    }
    commands.trigger(Cue::Tick);
}

fn go_through(
    In(entry): In<GateEntry>,
    screen: Single<(&mut OpenedDescent, &Gate)>,
    waker: Res<Waker>,
    saved: Res<Stored<RunInProgress>>,
    mut history: ResMut<Stored<RunHistory>>,
    mut commands: Commands,
) {
    let (mut opened, gate) = screen.into_inner();
    let start = match entry {
        GateEntry::Continue if let Some(run) = saved.run.clone() => {
            return commands.run_system_cached_with(playing::show, Playing::Run(run.into()));
        }
        GateEntry::Lesson if let Some(hall) = lesson_hall(&opened) => {
            history.lessons_seen.insert(opened.descent.name.clone());
            return commands.run_system_cached_with(playing::show, Playing::Lesson(hall.into()));
        }
        GateEntry::NewRun => {
            RunStart { seed: opened.seed.take().unwrap_or_else(fresh_seed), rank: gate.rank, is_daily: false }
        }
        GateEntry::Daily => RunStart { seed: daily_seed(), rank: 1, is_daily: true },
        _ => return,
    };
    let job = stairs::HallJob::First { descent_text: opened.descent.text.clone(), start };
    let task = BackgroundTask::start(&waker, job);
    stairs::wait_for(task, &mut commands);
}
