//! The player's part in a hunt: to race the explorer, to delay it, or to watch. The first two earn stars.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    PlayMode,
    part::{Driver, HuntRole, HuntState, start_in_role},
    stars::LevelInPlay,
};
use crate::{
    analysis::Monitor,
    board::{Game, Outcome, Progress},
    level::Level,
    level_file::Source,
    window::{
        art::Ink,
        hud::BoardLayout,
        input::{AddActions, Control, ScreenAction},
        navigation::{AddStake, after_asking},
        platform::{BackgroundTask, Job, Stored, Waker},
        playback::Playback,
        saves::Achievements,
        session::ExplorerPlans,
        state::{FrameSet, Screen, has_focus},
        ui::{AddPanels, Canvas, Containers, key_button, stars, text},
    },
};

/// Working out the par may take this much effort, which is a second or two.
const EFFORT: u64 = 2_000_000;
/// Two stars and three are for a race in at most these percentages of the par.
const RACE: [u32; 2] = [130, 100];
/// One, two and three stars are for a delay of at least these percentages of it.
const DELAY: [u32; 3] = [105, 115, 130];

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<ChooseRole, _>(has_focus(PlayMode::Hunt).and_then(is_choosing));
    app.add_actions::<ChangeRole, _>(has_focus(PlayMode::Hunt));
    app.add_observer(|choice: On<ChooseRole>, mut commands: Commands| {
        commands.queue(start_in_role(Some(choice.0)))
    });
    app.add_observer(change_role).add_stake(Screen::Play, contest_under_way);
    let systems = (find_the_par, record_the_stars);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Derive).run_if(in_state(PlayMode::Hunt)));
    app.add_systems(OnEnter(PlayMode::Hunt), |mut commands: Commands| {
        commands.spawn((Name::new("Par"), HuntPar::default(), DespawnOnExit(PlayMode::Hunt)));
    });
    app.add_panels(PlayMode::Hunt, (chooser.run_if(is_choosing), race_panel));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct ChooseRole(HuntRole);

impl ScreenAction for ChooseRole {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Card(0), Self(HuntRole::Race)),
        (Control::Card(1), Self(HuntRole::Delay)),
        (Control::Card(2), Self(HuntRole::Watch)),
    ];
}

/// Starts the hunt again, with no role chosen.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) struct ChangeRole;

impl ScreenAction for ChangeRole {
    const CONTROLS: &[(Control, Self)] = &[(Control::ChangeRole, Self)];
}

/// The moves that the explorer takes when it is left alone, on the dice of the game in play.
#[derive(Component, Default)]
struct HuntPar {
    game: Option<(Arc<Source>, u64)>,
    task: Option<BackgroundTask<Option<u32>>>,
    /// Once it is known, this holds `None` if the explorer does not win.
    moves: Option<Option<u32>>,
}

#[derive(Serialize, Deserialize)]
pub struct ParJob(Source, u64);

impl Job for ParJob {
    type Output = Option<u32>;

    fn run(self, monitor: &Monitor, report: &dyn Fn(Option<u32>)) {
        let Self(source, seed) = self;
        let level: Arc<Level> = source.parse().expect("it is being played").into();
        let mut game = Game::without_news(&level, seed);
        let outcome = monitor.allow(EFFORT).finish(&mut game);
        report((outcome == Some(Outcome::Won)).then(|| game.turn()));
    }
}

/// How the player is doing in their role.
#[derive(SystemParam)]
pub(super) struct RoleScore<'w, 's> {
    pub hunt: Res<'w, HuntState>,
    progress: Res<'w, Progress>,
    plans: Res<'w, ExplorerPlans>,
    par: Query<'w, 's, &'static HuntPar>,
}

impl RoleScore<'_, '_> {
    fn par(&self) -> Option<Option<u32>> {
        self.par.single().ok()?.moves
    }

    /// Whether a delay has ended with the explorer giving up. By the rules it would only wait out the turns.
    pub fn has_given_up(&self) -> bool {
        let plans = &self.plans.all;
        self.hunt.role == Some(HuntRole::Delay)
            && self.progress.outcome.is_none()
            && !plans.is_empty()
            && plans.iter().all(|plan| plan.intention.is_stuck())
    }

    pub fn is_over(&self) -> bool {
        self.progress.outcome.is_some() || self.has_given_up()
    }

    /// Returns the stars for a hunt that has ended, if its role has any and the par is known.
    pub fn stars(&self) -> Option<usize> {
        let par = self.par().filter(|_| self.is_over())?;
        let (is_won, moves) = (self.progress.outcome == Some(Outcome::Won), self.progress.turn);
        match (self.hunt.role?, par) {
            (HuntRole::Watch, _) | (HuntRole::Delay, None) => None,
            _ if !is_won => Some(0),
            (HuntRole::Race, None) => Some(3),
            (HuntRole::Race, Some(par)) => {
                Some(1 + RACE.iter().filter(|&&share| moves <= par * share / 100).count())
            }
            (HuntRole::Delay, Some(par)) => {
                Some(DELAY.iter().filter(|&&share| moves >= (par * share).div_ceil(100)).count())
            }
        }
    }

    /// Says what the role asks for, in the top bar.
    pub fn aim(&self) -> Option<String> {
        Some(match (self.hunt.role?, self.par().flatten()) {
            (HuntRole::Watch, _) => return None,
            (HuntRole::Race, Some(par)) => format!("Bring the gold home in {par} moves"),
            (HuntRole::Race, None) => "Bring the gold home".into(),
            (HuntRole::Delay, Some(par)) => {
                let [one, two, three] = DELAY.map(|share| (par * share).div_ceil(100));
                format!("Stars at {one}, {two} and {three} turns")
            }
            (HuntRole::Delay, None) if self.par().is_some() => "No stars: alone, it does not get home".into(),
            (HuntRole::Delay, None) => "Make the Explorer late".into(),
        })
    }

    /// Says how a hunt with the gold home compares with the explorer's own.
    pub fn comparison(&self) -> String {
        let moves = self.progress.turn;
        match self.par().flatten() {
            Some(par) => format!("{moves} moves. Alone, it takes {par}."),
            None => format!("{moves} moves."),
        }
    }
}

pub(super) fn is_choosing(playback: Option<Res<Playback>>, hunt: Res<HuntState>) -> bool {
    playback.is_some_and(|playback| hunt.awaits_a_role(&playback))
}

fn contest_under_way(score: RoleScore) -> Option<&'static str> {
    let name = if score.hunt.role == Some(HuntRole::Race) { "race" } else { "hunt" };
    (score.hunt.is_contested() && score.progress.turn > 0 && !score.is_over()).then_some(name)
}

fn change_role(_: On<ChangeRole>, hunt: Res<HuntState>, mut commands: Commands) {
    if !matches!(hunt.driver, Driver::Agent(_)) {
        commands.queue(after_asking("Change part", start_in_role(None)));
    }
}

fn find_the_par(
    playback: Res<Playback>,
    hunt: Res<HuntState>,
    waker: Res<Waker>,
    mut par: Single<&mut HuntPar>,
) {
    let Some(source) = playback.source.as_ref().filter(|_| hunt.role.is_some()) else { return };
    if !par.game.as_ref().is_some_and(|(old, seed)| Arc::ptr_eq(old, source) && *seed == playback.seed) {
        let task = BackgroundTask::start(&waker, ParJob(Source::clone(source), playback.seed));
        **par = HuntPar { game: Some((source.clone(), playback.seed)), task: Some(task), moves: None };
    }
    if let Some(moves) = par.task.as_ref().and_then(BackgroundTask::take_result) {
        par.moves = Some(moves);
    }
}

fn record_the_stars(score: RoleScore, level: LevelInPlay, mut achievements: ResMut<Stored<Achievements>>) {
    let Some((won, name)) = score.stars().and_then(|won| Some((won, level.key()?))) else { return };
    let mut best = achievements.hunt(&name);
    let place = usize::from(score.hunt.role == Some(HuntRole::Delay));
    if won > best[place] {
        best[place] = won;
        achievements.record_hunt(&name, best);
    }
}

fn chooser(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    level: LevelInPlay,
    achievements: Res<Stored<Achievements>>,
) {
    let [race, delay] = level.key().map_or([0; 2], |name| achievements.hunt(&name));
    let mut columns = canvas.region("roles", layout.hand).panel("Your part").rightward().with_gap(3.0);
    let width = ((columns.available_width() - 6.0) / 3.0).floor();
    for (role, label, about, won) in [
        (HuntRole::Race, "Race", "Beat its moves", Some(race)),
        (HuntRole::Delay, "Delay", "Make it late", Some(delay)),
        (HuntRole::Watch, "Watch", "See it think", None),
    ] {
        let mut column = columns.column(width).downward().with_gap(3.0);
        column.add(key_button(label, ChooseRole(role)).at_least(width, 21.0));
        column.add(text(about, Ink::SILVER));
        if let Some(won) = won {
            column.add(stars(won, 1.0));
        }
    }
}

/// A racer has no hand, so this takes its place.
fn race_panel(mut canvas: Canvas, layout: Res<BoardLayout>, score: RoleScore) {
    if score.hunt.role != Some(HuntRole::Race) || score.progress.outcome.is_some() {
        return;
    }
    let mut panel = canvas.region("race", layout.hand).panel("The race");
    let row_height = (panel.available_height() / 3.0).floor();
    let limits = score.par().flatten().map(|par| RACE.map(|share| par * share / 100));
    for (won, limit) in [(3, limits.map(|[_, three]| three)), (2, limits.map(|[two, _]| two)), (1, None)] {
        let mut row = panel.row(row_height);
        row.column(40.0).middle().add(stars(won, 1.0));
        row.add(match limit {
            Some(limit) if score.progress.turn > limit => {
                text(format!("{limit} moves: too late"), Ink::LIT_STONE)
            }
            Some(limit) => text(format!("{limit} moves: {} left", limit - score.progress.turn), Ink::BONE),
            None => text("Bring the gold home", Ink::BONE),
        });
    }
}
