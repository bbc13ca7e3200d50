//! From a level to a mission: the ways to fly that its lobby offers, and starting once one is chosen.

use bevy::prelude::*;

use crate::{
    level::AnyLevel,
    level_file::{Shared, Source},
    net::{
        link::{Link, LinkEnd, LogLine},
        matches::{Match, MatchStage, Rival},
        saucer::{MODE, Mission, Pilot, TextPort, TextPortPlace, abandon, embark},
    },
    window::{
        navigation::{
            self, AskToShare, LevelSaved, LobbyForm, OpenRaid, PlayersDispersed, PlayersGathered, Share,
            reopen,
        },
        platform::keep_awake,
        session::SkyOnShow,
        state::{FrameSet, Screen},
    },
};

const LOCAL_WAYS: &[&str] = &["With a bot", "Alone", "Two here"];
/// Who flies the second ship, for each of [`LOCAL_WAYS`].
const SECOND_PILOTS: [Pilot; 3] = [Pilot::Bot, Pilot::Absent, Pilot::Player];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_observer(start_mission).add_observer(end_mission).add_observer(reload);
    app.add_observer(share);
    let has_begun = |_: If<Res<Mission>>, current: If<Res<Match>>| current.stage != MatchStage::Waiting;
    let is_live = |mission: If<Res<Mission>>, current: If<Res<Match>>, link: Res<Link>| {
        !current.is_paused() && !mission.is_done(&current, &link)
    };
    let show_the_field = |mut commands: Commands| commands.set_state(Screen::Saucer);
    let systems =
        (show_the_field.run_if(in_state(Screen::Lobby)).run_if(has_begun), keep_awake.run_if(is_live));
    app.add_systems(Update, systems.in_set(FrameSet::Logic));
}

/// The mission that is to be flown, once the lobby has settled who flies it. It is on the lobby's entity.
#[derive(Component)]
pub struct RaidRequest {
    pub mission: Mission,
    /// Who flies this machine's ship.
    pub pilot: Pilot,
    /// A host also takes its second ship from a text bot on this port.
    pub text_port: Option<TextPortPlace>,
}

impl RaidRequest {
    pub fn form(&self) -> LobbyForm {
        let raid = &self.mission.raid;
        LobbyForm::new(MODE, &raid.name, raid.story.as_deref().unwrap_or_default(), LOCAL_WAYS)
    }

    pub(in crate::window) fn open_lobby(self, world: &mut World, form: LobbyForm) {
        world.insert_resource(SkyOnShow::preview(self.mission.raid.clone()));
        navigation::open_lobby(world, form, self);
    }
}

fn open(raid: On<OpenRaid>, mut commands: Commands) -> Result {
    let mut mission = Mission::new(&raid.source)?;
    mission.seed = raid.seed;
    let request = RaidRequest { mission, pilot: Pilot::Player, text_port: None };
    let form = request.form();
    commands.queue(|world: &mut World| request.open_lobby(world, form));
    Ok(())
}

fn start_mission(_: On<PlayersGathered>, lobby: Single<(&RaidRequest, &LobbyForm)>, mut commands: Commands) {
    let (request, form) = *lobby;
    let mut mission = request.mission.clone();
    match form.end() {
        Some(end) => mission = mission.over_the_link(end, request.pilot),
        None => mission.crew = [request.pilot, SECOND_PILOTS[form.way]],
    }
    commands.queue(|world: &mut World| embark(world, mission));
    let Some(place) = request.text_port.as_ref().filter(|_| form.end() == Some(LinkEnd::Host)) else {
        return;
    };
    match TextPort::open(place, &form.password) {
        Ok(port) => {
            commands.write_message(LogLine(format!("taking a text bot on port {}", port.port())));
            commands.insert_resource(port);
        }
        Err(error) => {
            commands.queue(abandon);
            commands.insert_resource(Link::Failed(format!("{error:#}")));
        }
    }
}

fn share(
    _: On<AskToShare>,
    request: Single<&RaidRequest>,
    flown: Option<Res<Mission>>,
    mut commands: Commands,
) {
    let mission = flown.as_deref().unwrap_or(&request.mission);
    commands.trigger(Share(Shared::Game(Source::new("raid.ron", mission.text.clone()).into())));
}

fn end_mission(_: On<PlayersDispersed>, _lobby: Single<&RaidRequest>, mut commands: Commands) {
    commands.queue(abandon);
}

/// Takes up an edit of the level. It starts again at once and on the same dice, unless someone else is
/// flying.
fn reload(
    saved: On<LevelSaved>,
    mut request: Single<&mut RaidRequest>,
    (mission, current): (Option<ResMut<Mission>>, Option<ResMut<Match>>),
    mut commands: Commands,
) {
    let AnyLevel::Saucer(raid) = &saved.level else { return commands.queue(reopen(&saved)) };
    request.mission.change_level(&saved.source);
    match mission.zip(current) {
        Some((mut mission, mut current))
            if current.rival == Rival::Here || current.stage == MatchStage::Waiting =>
        {
            mission.change_level(&saved.source);
            current.restart();
        }
        Some(_) => {}
        None => commands.insert_resource(SkyOnShow::preview(raid.clone())),
    }
}
