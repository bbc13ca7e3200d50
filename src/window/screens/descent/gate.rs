//! The gate, where a run is begun or taken up again.

use bevy::prelude::*;

use super::{
    DescentMode, OpenedDescent,
    history::LeftToWatch,
    playing::{self, Playing, ShowPlaying},
};
use crate::{
    descent::{Hall, Run},
    grid::Heading,
    level::{
        descent::{Descent, RunStart},
        fresh_seed,
    },
    level_file::built_in_descent,
    window::{
        input::AddActions,
        navigation::{ContinueRun, OpenDescent, go_home},
        notices::Notices,
        platform::{Stored, today},
        saves::{DescentId, KeptRun, KeptRuns, Lineage, RunHistory, RunKeeper},
        session::Purpose,
        sound::{Cue, Music},
        state::{FrameSet, Overlay, Screen, has_focus},
        ui::{Confirmation, ListAction, wrap_round},
    },
};

/// A descent has a second run only if one came with a backup. Any more wait until one of these has ended.
const MOST_RUNS_LISTED: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(go_through).add_observer(begin);
    app.add_actions::<ListAction, _>(has_focus(DescentMode::Gate));
    app.add_observer(open).add_observer(continue_the_run);
    app.add_observer(carry_out.run_if(in_state(DescentMode::Gate)));
    let refresh = |mut runs: RunKeeper| runs.refresh();
    app.add_systems(OnEnter(DescentMode::Gate), (refresh, list_entries, show_a_hall).chain());
    // The gate may be opened anew while it is up.
    let is_stale = resource_changed::<Stored<KeptRuns>>.or_eager(any_match_filter::<Added<Gate>>);
    app.add_systems(
        Update,
        (list_entries, show_a_hall)
            .in_set(FrameSet::Logic)
            .run_if(is_stale)
            .run_if(in_state(DescentMode::Gate)),
    );
}

#[derive(Component, Clone, Default)]
pub(super) struct Gate {
    pub entries: Vec<GateEntry>,
    pub highlight: usize,
    pub rank: usize,
    /// These are places among the descent's heroes. The one that was chosen last is last.
    pub party: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum GateEntry {
    Continue(Lineage),
    NewRun,
    Party,
    Rank,
    Daily,
    History,
    Book,
    Lesson,
}

impl Gate {
    /// Returns it as a new player finds it.
    pub(super) fn first(descent: &Descent) -> Self {
        Self { rank: 1, party: (0..descent.party_size).collect(), ..default() }
    }
}

impl OpenedDescent {
    pub(super) fn highest_open_rank(&self, history: &RunHistory) -> usize {
        history.highest_open_rank(&self.id).min(self.descent.highest_rank())
    }

    /// Returns the party that the player last chose, or else the first.
    fn usual_party(&self, history: &RunHistory) -> Vec<usize> {
        let is_earned = |places: &Vec<usize>| {
            places.iter().all(|&place| history.has_earned(&self.id, &self.descent.heroes[place]))
        };
        let chosen = history.runs_of(&self.id).filter(|past| !past.start.is_daily);
        let last = chosen.filter_map(|past| past.start.party_in(&self.descent).ok()).find(is_earned);
        last.unwrap_or_else(|| (0..self.descent.party_size).collect())
    }

    /// A run that was asked for is played as it came. With another rank or party, only its seed is left of it.
    pub(super) fn new_run(&self, gate: &Gate, seed_if_none: u64) -> RunStart {
        let (rank, heroes) = (gate.rank, self.descent.names_of(&gate.party));
        let is_unchanged = |asked: &&RunStart| {
            asked.rank == rank
                && asked.party_in(&self.descent).is_ok_and(|party| self.descent.names_of(&party) == heroes)
        };
        let seed = self.asked_for.as_ref().map_or(seed_if_none, |asked| asked.seed);
        RunStart {
            rank,
            heroes: heroes.clone(),
            ..self.asked_for.iter().find(is_unchanged).cloned().unwrap_or(seed.into())
        }
    }
}

/// A seed is played at once, unless that would end a saved run or it comes with a score to beat. A new player is sent to
/// the lesson.
fn open(request: On<OpenDescent>, mut runs: RunKeeper, mut notices: ResMut<Notices>, mut commands: Commands) {
    let OpenDescent { descent, start, source } = request.clone();
    let party = match start.as_ref().map(|start| start.party_in(&descent)).transpose() {
        Ok(party) => party,
        Err(error) => return notices.complain(error),
    };
    let mut opened = OpenedDescent { id: DescentId::of(&descent), descent, asked_for: start.clone(), source };
    runs.refresh();
    let is_the_same = |run: &Run, asked: &RunStart| {
        let is_a_bare_seed = *asked == asked.seed.into();
        run.start.seed == asked.seed
            && (is_a_bare_seed || run.start == *asked)
            && run.descent.texts == opened.descent.texts
    };
    let shortcut = match (runs.under_way_in(&opened.id).next(), &start) {
        (Some(kept), Some(asked)) if is_the_same(&kept.run, asked) => {
            opened.asked_for = None;
            Some(GateEntry::Continue(kept.lineage.clone()))
        }
        (Some(_), _) => None,
        (None, Some(asked)) => asked.score_to_beat.is_none().then_some(GateEntry::NewRun),
        (None, None) if runs.history.lessons_seen.contains(&opened.id) => None,
        (None, None) => opened.descent.lesson.is_some().then_some(GateEntry::Lesson),
    };
    let rank = start.map_or(opened.highest_open_rank(&runs.history), |asked| asked.rank);
    let party = party.unwrap_or_else(|| opened.usual_party(&runs.history));
    enter_the_screen(opened, Gate { rank, party, ..default() }, shortcut, &mut commands);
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
    let opened =
        OpenedDescent { descent: latest.clone(), id: descent.clone(), asked_for: None, source: None };
    let rank = run.start.rank.min(latest.highest_rank());
    let gate = Gate { rank, party: opened.usual_party(&runs.history), ..default() };
    enter_the_screen(opened, gate, Some(GateEntry::Continue(lineage.clone())), &mut commands);
}

/// Returns the screen's entity. With a shortcut, the gate is passed through without being shown.
pub(super) fn enter_the_screen(
    opened: OpenedDescent,
    gate: Gate,
    shortcut: Option<GateEntry>,
    commands: &mut Commands,
) -> Entity {
    // A code may be pasted while this screen is up already.
    commands.queue(|world: &mut World| {
        let old: Vec<_> = world.query_filtered::<Entity, With<OpenedDescent>>().iter(world).collect();
        for screen in old {
            world.despawn(screen);
        }
    });
    let screen = commands.spawn((Name::new("Descent"), opened, gate, DespawnOnExit(Screen::Descent))).id();
    commands.remove_resource::<LeftToWatch>();
    commands.set_state_if_neq(Screen::Descent);
    commands.set_state(DescentMode::Gate);
    if let Some(entry) = shortcut {
        commands.trigger(GoThrough(entry));
    }
    screen
}

fn list_entries(screen: Single<(&OpenedDescent, &mut Gate)>, runs: RunKeeper) {
    use GateEntry::*;
    let (opened, mut gate) = screen.into_inner();
    let mut entries: Vec<_> = runs
        .under_way_in(&opened.id)
        .take(MOST_RUNS_LISTED)
        .map(|kept| Continue(kept.lineage.clone()))
        .collect();
    // A friend's run is what the player has come for.
    let has_a_score_to_beat = opened.asked_for.as_ref().is_some_and(|asked| asked.score_to_beat.is_some());
    gate.highlight = if has_a_score_to_beat { entries.len() } else { 0 };
    entries.push(NewRun);
    entries.extend((opened.descent.heroes.len() > opened.descent.party_size).then_some(Party));
    entries.extend((opened.descent.highest_rank() > 1).then_some(Rank));
    entries.push(Daily);
    entries.extend(runs.history.runs_of(&opened.id).next().map(|_| History));
    entries.push(Book);
    entries.extend(opened.descent.lesson.is_some().then_some(Lesson));
    gate.entries = entries;
}

/// The stage shows the saved run as it stands, or else the lesson's hall, or else a first hall.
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
    let hall = hall.unwrap_or_else(|| Run::begin(opened.descent.clone(), 0.into()).hall);
    commands.queue(playing::show_hall(&hall, Purpose::Still));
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
        (ListAction::Back, _) => return commands.queue(go_home),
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
        GateEntry::NewRun => opened.new_run(gate, fresh_seed()),
        GateEntry::Daily => RunStart::of_the_day(today(), &opened.descent),
        GateEntry::Party => return commands.set_state(DescentMode::Party),
        GateEntry::History => return commands.set_state(DescentMode::History),
        GateEntry::Book => return commands.set_state(Overlay::Book),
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
    opened.asked_for.take_if(|asked| asked.seed == start.seed);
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
