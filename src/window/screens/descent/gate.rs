//! The gate, where a run is begun or taken up again.

use bevy::prelude::*;

use super::{
    DescentMode, OpenedDescent,
    playing::{self, Playing, ShowPlaying},
};
use crate::{
    descent::{Hall, Run, RunStart},
    grid::Heading,
    level::fresh_seed,
    level_file::built_in_descent,
    window::{
        input::AddActions,
        navigation::{ContinueRun, OpenDescent},
        notices::Notices,
        platform::{Stored, today},
        playback::{self, Playback},
        saves::{DescentId, KeptRun, KeptRuns, Lineage, RunHistory, RunKeeper},
        session::Purpose,
        sound::{Cue, Music},
        state::{FrameSet, Screen, has_focus},
        ui::{Confirmation, ListAction, wrap_round},
    },
};

/// A daily run's seed is this and the number of its day, which is more than any fresh seed.
const FIRST_DAILY_SEED: u64 = 1_000_000_000;
/// A descent has a second run only if one came with a backup. Any more wait until one of these has ended.
const MOST_RUNS_LISTED: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(go_through).add_observer(begin);
    app.add_actions::<ListAction, _>(has_focus(DescentMode::Gate));
    app.add_observer(open).add_observer(continue_the_run);
    app.add_observer(carry_out.run_if(in_state(DescentMode::Gate)));
    let refresh = |mut runs: RunKeeper| runs.refresh();
    app.add_systems(OnEnter(DescentMode::Gate), (refresh, list_entries, show_a_hall).chain());
    let is_stale = resource_changed::<Stored<KeptRuns>>;
    app.add_systems(
        Update,
        (list_entries, show_a_hall)
            .in_set(FrameSet::Logic)
            .run_if(is_stale)
            .run_if(in_state(DescentMode::Gate)),
    );
}

#[derive(Component, Default)]
pub(super) struct Gate {
    pub entries: Vec<GateEntry>,
    pub highlight: usize,
    pub rank: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum GateEntry {
    Continue(Lineage),
    NewRun,
    Rank,
    Daily,
    Lesson,
}

impl OpenedDescent {
    pub(super) fn highest_open_rank(&self, history: &RunHistory) -> usize {
        history.highest_open_rank(&self.id).min(self.descent.highest_rank())
    }
}

pub(super) fn daily_seed() -> u64 {
    FIRST_DAILY_SEED + today()
}

/// A seed is played at once unless that would end a saved run, and a new player is sent to the lesson.
fn open(request: On<OpenDescent>, mut runs: RunKeeper, mut commands: Commands) {
    let OpenDescent { descent, seed } = request.clone();
    let mut opened = OpenedDescent { id: DescentId::of(&descent), descent, seed };
    runs.refresh();
    let shortcut = match runs.under_way_in(&opened.id).next() {
        Some(KeptRun { lineage, run, .. })
            if Some(run.start.seed) == seed && run.descent.text == opened.descent.text =>
        {
            opened.seed = None;
            Some(GateEntry::Continue(lineage.clone()))
        }
        Some(_) => None,
        None if seed.is_some() => Some(GateEntry::NewRun),
        None if runs.history.lessons_seen.contains(&opened.id) => None,
        None => opened.descent.lesson.is_some().then_some(GateEntry::Lesson),
    };
    let rank = if seed.is_some() { 1 } else { opened.highest_open_rank(&runs.history) };
    enter_the_screen(opened, rank, shortcut, &mut commands);
}

fn continue_the_run(
    _: On<ContinueRun>,
    mut runs: RunKeeper,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    runs.refresh();
    let Some(KeptRun { lineage, descent, run, .. }) = runs.under_way().next() else {
        return notices.tell("That run has ended in another window.");
    };
    // The run keeps the rules that it began under, and the next one has today's.
    let latest = if *descent == DescentId::BuiltIn { built_in_descent() } else { &run.descent };
    let opened = OpenedDescent { descent: latest.clone(), id: descent.clone(), seed: None };
    let rank = run.start.rank.min(latest.highest_rank());
    enter_the_screen(opened, rank, Some(GateEntry::Continue(lineage.clone())), &mut commands);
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
        commands.trigger(GoThrough(entry));
    }
}

fn list_entries(screen: Single<(&OpenedDescent, &mut Gate)>, runs: RunKeeper) {
    use GateEntry::*;
    let (opened, mut gate) = screen.into_inner();
    let mut entries: Vec<_> = runs
        .under_way_in(&opened.id)
        .take(MOST_RUNS_LISTED)
        .map(|kept| Continue(kept.lineage.clone()))
        .collect();
    entries.push(NewRun);
    entries.extend((opened.descent.highest_rank() > 1).then_some(Rank));
    entries.push(Daily);
    entries.extend(opened.descent.lesson.is_some().then_some(Lesson));
    *gate = Gate { entries, rank: gate.rank, highlight: 0 };
}

/// The stage shows the saved run as it stands, or else the lesson's hall.
fn show_a_hall(
    opened: Single<&OpenedDescent>,
    runs: RunKeeper,
    mut music: ResMut<Music>,
    mut commands: Commands,
) {
    let hall = runs
        .under_way_in(&opened.id)
        .next()
        .map(|kept| kept.run.hall.clone())
        .or_else(|| lesson_hall(&opened));
    match hall {
        Some(hall) => commands.queue(playing::show_hall(&hall, Purpose::Still)),
        None => {
            commands.queue(Playback::blank());
            commands.queue(playback::stop);
        }
    }
    music.set_if_neq(Music(None));
}

fn lesson_hall(opened: &OpenedDescent) -> Option<Hall> {
    Hall::open(&opened.descent, &opened.descent.lesson.as_ref()?.hall, &[]).ok()
}

fn carry_out(
    action: On<ListAction>,
    screen: Single<(&OpenedDescent, &mut Gate)>,
    history: Res<Stored<RunHistory>>,
    mut commands: Commands,
) {
    let (opened, mut gate) = screen.into_inner();
    let (highlight, count) = (gate.highlight, gate.entries.len());
    let next_rank = |rank: usize, steps| wrap_round(rank - 1, steps, opened.highest_open_rank(&history)) + 1;
    match (*action, gate.entries[highlight].clone()) {
        (ListAction::Move(Heading::North), _) => gate.highlight = wrap_round(highlight, -1, count),
        (ListAction::Move(Heading::South), _) => gate.highlight = wrap_round(highlight, 1, count),
        (ListAction::Move(Heading::West), _) => gate.rank = next_rank(gate.rank, -1),
        (ListAction::Move(Heading::East), _) | (ListAction::Choose, GateEntry::Rank) => {
            gate.rank = next_rank(gate.rank, 1);
        }
        (ListAction::Highlight(place), _) => gate.highlight = place.min(count - 1),
        (ListAction::Choose, entry) => commands.trigger(GoThrough(entry)),
        (ListAction::Back, _) => return commands.set_state(Screen::Menu),
    }
    commands.trigger(Cue::Tick);
}

#[derive(Event)]
struct GoThrough(GateEntry);

fn go_through(
    request: On<GoThrough>,
    screen: Single<(&OpenedDescent, &Gate)>,
    mut runs: RunKeeper,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (opened, gate) = *screen;
    runs.refresh();
    let start = match request.0.clone() {
        GateEntry::Continue(lineage) if let Some(kept) = runs.find(&lineage) => {
            return commands.trigger(ShowPlaying(Playing::Run(kept.clone().into())));
        }
        GateEntry::Continue(_) => return notices.tell("That run has ended in another window."),
        GateEntry::Lesson if let Some(hall) = lesson_hall(opened) => {
            runs.history.lessons_seen.insert(opened.id.clone());
            return commands.trigger(ShowPlaying(Playing::Lesson(hall.into())));
        }
        GateEntry::NewRun => {
            RunStart { seed: opened.seed.unwrap_or_else(fresh_seed), rank: gate.rank, is_daily: false }
        }
        GateEntry::Daily => RunStart { seed: daily_seed(), rank: 1, is_daily: true },
        GateEntry::Lesson | GateEntry::Rank => return,
    };
    let Some(old) = runs.under_way_in(&opened.id).next().cloned() else {
        return commands.trigger(BeginRun { start, replaces: None });
    };
    commands.queue(Confirmation {
        title: "Give up your run?".into(),
        words: format!("{} A new run would end it.", on_the_saved_run(&old.run)),
        yes: "Give it up",
        no: "Keep it",
        command: move |world: &mut World| {
            world.trigger(BeginRun { start, replaces: Some(old.into()) });
            world.flush();
        },
    });
}

#[derive(Event, Clone)]
struct BeginRun {
    start: RunStart,
    replaces: Option<Box<KeptRun>>,
}

fn begin(
    request: On<BeginRun>,
    mut opened: Single<&mut OpenedDescent>,
    mut runs: RunKeeper,
    mut commands: Commands,
) {
    let BeginRun { start, replaces } = request.clone();
    opened.seed.take_if(|seed| *seed == start.seed);
    let kept = KeptRun::new(opened.id.clone(), Run::begin(opened.descent.clone(), start));
    if let Some(old) = replaces {
        runs.give_up(&old);
    }
    runs.begin(&kept);
    commands.trigger(ShowPlaying(Playing::Run(kept.into())));
}

pub(super) fn on_the_saved_run(run: &Run) -> String {
    format!(
        "It is in {}, stop {} of {}, at rank {}. Its seed is {}.",
        run.stop().name(&run.descent),
        run.path.len(),
        run.descent.stop_count(),
        run.start.rank,
        run.start.seed
    )
}
