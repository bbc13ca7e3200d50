//! What a game for two asks in its lobby, and the events by which the lobby answers.
//!
//! A mode calls [`open_lobby`] and observes [`PlayersGathered`]. The lobby's screen knows no mode.

use bevy::prelude::*;

use crate::{
    net::link::{LinkEnd, ListedGame},
    window::state::Screen,
};

const USUAL_PORT: u16 = 9876;

pub(super) fn plugin(app: &mut App) {
    app.add_computed_state::<InGameForTwo>().add_systems(OnExit(InGameForTwo), close_lobby);
}

/// The game is in this state from a lobby's opening until the players leave what they played from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct InGameForTwo;

impl ComputedStates for InGameForTwo {
    type SourceStates = Screen;
    const ALLOW_SAME_STATE_TRANSITIONS: bool = false;

    fn compute(screen: Screen) -> Option<Self> {
        matches!(screen, Screen::Lobby | Screen::Duel | Screen::Saucer).then_some(Self)
    }
}

/// While this exists, no lobby offers hosting or joining.
#[derive(Resource)]
pub struct Offline;

/// The lobby's questions and their answers so far.
///
/// It is on an entity that lasts as long as the game for two, and the mode keeps its own state there too.
#[derive(Component)]
pub struct LobbyForm {
    /// The mode's name, on the screen and on the network.
    pub mode: &'static str,
    pub level_name: String,
    pub story: String,
    /// The ways to play on this machine alone. Hosting and joining are offered after them.
    local_ways: &'static [&'static str],
    is_offline: bool,
    /// The chosen one of [`Self::ways`].
    pub way: usize,
    /// The mode's own questions, which a guest is not asked.
    pub questions: Vec<Question>,
    pub address: String,
    pub port: String,
    pub password: String,
    /// Whether a host is listed on the local network.
    pub listing: Question,
    /// Whether a guest looks there.
    pub finding: Question,
    /// These are the games that a guest has found there, and the place of the chosen one.
    pub found: Vec<ListedGame>,
    pub chosen_game: usize,
    /// The address on which a host listens.
    pub bind: String,
    /// The program was started for this game, so quitting the game quits the program.
    pub from_command_line: bool,
}

pub struct Question {
    pub label: &'static str,
    pub answers: &'static [&'static str],
    pub chosen: usize,
}

/// The players are at this machine, or the link that will reach them is open.
#[derive(Event)]
pub struct PlayersGathered;

/// The players have gone, and whatever was set up for [`PlayersGathered`] must go too.
#[derive(Event)]
pub struct PlayersDispersed;

impl LobbyForm {
    pub fn new(
        mode: &'static str,
        level_name: &str,
        story: &str,
        local_ways: &'static [&'static str],
    ) -> Self {
        Self {
            mode,
            level_name: level_name.into(),
            story: story.into(),
            local_ways,
            is_offline: false,
            way: 0,
            questions: Vec::new(),
            address: String::new(),
            port: USUAL_PORT.to_string(),
            password: String::new(),
            listing: Question { label: "Listed", answers: &["No", "On this network"], chosen: 0 },
            finding: Question { label: "Find", answers: &["By its address", "On this network"], chosen: 0 },
            found: Vec::new(),
            chosen_game: 0,
            bind: "0.0.0.0".into(),
            from_command_line: false,
        }
    }

    /// Fills in what the command line gave, and leaves blank what it left out.
    pub fn prefilled(
        mut self,
        end: LinkEnd,
        address: Option<String>,
        port: Option<u16>,
        password: &str,
    ) -> Self {
        self.way = self.local_ways.len() + usize::from(end == LinkEnd::Guest);
        match end {
            LinkEnd::Host => self.bind = address.unwrap_or_default(),
            LinkEnd::Guest => self.address = address.unwrap_or_default(),
        }
        let port = port.map_or(String::new(), |port| port.to_string());
        Self { port, password: password.into(), from_command_line: true, ..self }
    }

    /// Says whether the end that is chosen uses the local network.
    pub fn on_the_network(mut self, is_wanted: bool) -> Self {
        let question = if self.end() == Some(LinkEnd::Host) { &mut self.listing } else { &mut self.finding };
        question.chosen = is_wanted.into();
        self
    }

    pub fn is_listed(&self) -> bool {
        self.end() == Some(LinkEnd::Host) && self.listing.chosen > 0
    }

    pub fn is_looking(&self) -> bool {
        self.end() == Some(LinkEnd::Guest) && self.finding.chosen > 0
    }

    /// The names of all the ways to play.
    pub fn ways(&self) -> Vec<&'static str> {
        let over_the_network: &[_] = if self.is_offline { &[] } else { &["Host", "Join"] };
        [self.local_ways, over_the_network].concat()
    }

    /// This machine's end of the link, unless the chosen way needs no link.
    pub fn end(&self) -> Option<LinkEnd> {
        self.way.checked_sub(self.local_ways.len()).map(|nth| [LinkEnd::Host, LinkEnd::Guest][nth])
    }
}

/// Shows the lobby. `mode_state` is whatever the mode wants to keep until the lobby is closed.
pub fn open_lobby(world: &mut World, mut form: LobbyForm, mode_state: impl Bundle) {
    form.is_offline = world.contains_resource::<Offline>();
    world.spawn((Name::new("Lobby"), form, mode_state));
    world.resource_mut::<NextState<Screen>>().set(Screen::Lobby);
}

/// Ends any game for two, and forgets its lobby.
pub fn close_lobby(world: &mut World) {
    if let Ok(lobby) = world.query_filtered::<Entity, With<LobbyForm>>().single(world) {
        world.trigger(PlayersDispersed);
        world.flush();
        world.despawn(lobby);
    }
}
