//! Before a game for two: who plays it, and finding them. It knows nothing of the mode, which
//! observes [`Gathered`].

use bevy::prelude::*;

use super::{
    intent::Intent,
    screen::{Home, Screen, attending},
};
use crate::{
    grid::Heading,
    net::{
        Address,
        link::{self, Call, Link, LinkEnd, Terms},
        parse_port,
    },
};

const USUAL_PORT: u16 = 9876;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(navigate.run_if(attending(Screen::Lobby)));
    let has_failed = |link: Res<Link>| matches!(*link, Link::Failed(_));
    app.add_systems(Update, stand_down.run_if(resource_exists::<Lobby>.and_then(has_failed)));
    for home in [Screen::Menu, Screen::Editor] {
        app.add_systems(OnEnter(home), disperse);
    }
}

#[derive(Resource)]
pub struct Lobby {
    /// The mode's name, on the screen and on the network.
    pub mode: &'static str,
    pub level: String,
    /// Ways to play on this machine alone. Hosting and joining follow them.
    pub local: &'static [&'static str],
    /// Hosting and joining, unless the player has asked to stay offline.
    remote: &'static [&'static str],
    pub company: usize,
    /// The mode's own questions.
    pub options: Vec<Question>,
    pub address: String,
    pub port: String,
    pub password: String,
    pub bind: String,
    pub highlight: usize,
    pub trouble: Option<String>,
    /// The program was started for this game, and quitting it quits the program.
    pub from_command_line: bool,
}

pub struct Question {
    pub label: &'static str,
    pub answers: &'static [&'static str],
    pub chosen: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    Company,
    Option(usize),
    Address,
    Port,
    Password,
}

/// The players are at this machine, or the link to them is open.
#[derive(Event)]
pub struct Gathered;

/// The link is closed, and whatever was set up for [`Gathered`] must go.
#[derive(Event)]
pub struct Dispersed;

/// The lobby has gone, and so must whatever was to be played from it.
#[derive(Event)]
pub struct Forgotten;

impl Lobby {
    pub fn new(mode: &'static str, level: &str, local: &'static [&'static str]) -> Self {
        Self {
            mode,
            level: level.into(),
            local,
            remote: &["Host", "Join"],
            company: 0,
            options: Vec::new(),
            address: String::new(),
            port: USUAL_PORT.to_string(),
            password: String::new(),
            bind: "0.0.0.0".into(),
            highlight: 0,
            trouble: None,
            from_command_line: false,
        }
    }

    /// Filled in from the command line, with the highlight on what it left out.
    pub fn prefilled(mut self, end: LinkEnd, place: (Option<String>, Option<u16>), password: &str) -> Self {
        self.company = self.local.len() + usize::from(end == LinkEnd::Guest);
        let missing = [(place.0.is_none(), Row::Address), (place.1.is_none(), Row::Port)];
        self.highlight = self.rows().iter().position(|&row| missing.contains(&(true, row))).unwrap_or(0);
        *(if end == LinkEnd::Host { &mut self.bind } else { &mut self.address }) =
            place.0.unwrap_or_default();
        let port = place.1.map_or(String::new(), |port| port.to_string());
        Self { port, password: password.into(), from_command_line: true, ..self }
    }

    pub fn companies(&self) -> Vec<&'static str> {
        [self.local, self.remote].concat()
    }

    pub fn end(&self) -> Option<LinkEnd> {
        self.company.checked_sub(self.local.len()).map(|nth| [LinkEnd::Host, LinkEnd::Guest][nth])
    }

    pub fn rows(&self) -> Vec<Row> {
        let (options, fields): (_, &[_]) = match self.end() {
            None => (self.options.len(), &[]),
            Some(LinkEnd::Host) => (self.options.len(), &[Row::Port, Row::Password]),
            Some(LinkEnd::Guest) => (0, &[Row::Address, Row::Port, Row::Password]),
        };
        [Row::Company]
            .into_iter()
            .chain((0..options).map(Row::Option))
            .chain(fields.iter().copied())
            .collect()
    }

    fn call(&self, end: LinkEnd) -> anyhow::Result<Call> {
        let Address { machine, port } =
            Address::parse(if end == LinkEnd::Host { &self.bind } else { &self.address })?;
        anyhow::ensure!(!machine.is_empty(), "type the address that your friend's screen shows");
        // The port's own field is filled in beforehand, so a port that is typed in the address outranks it.
        let port = port.map_or_else(|| parse_port(&self.port), Ok)?;
        Ok(Call { end, address: machine, port, terms: Terms::new(self.mode, &self.password) })
    }
}

pub(super) fn keep_offline(_: On<Insert, Lobby>, mut lobby: ResMut<Lobby>) {
    lobby.remote = &[];
}

fn navigate(
    intent: On<Intent>,
    (link, home): (Res<Link>, Res<Home>),
    mut lobby: If<ResMut<Lobby>>,
    mut commands: Commands,
) {
    let lobby = &mut **lobby;
    let (rows, is_waiting) = (lobby.rows(), matches!(*link, Link::Listening | Link::Calling | Link::Joined));
    let turned =
        |value: usize, count: usize, forward: bool| (value + if forward { 1 } else { count - 1 }) % count;
    match *intent {
        Intent::Quit => commands.run_system_cached(quit),
        Intent::Back if is_waiting => commands.run_system_cached(stand_down),
        Intent::Back => commands.set_state(home.0),
        _ if is_waiting => {}
        Intent::Start | Intent::Confirm => commands.queue(gather),
        Intent::Nudge(way @ (Heading::North | Heading::South)) => {
            lobby.highlight = turned(lobby.highlight, rows.len(), way == Heading::South);
        }
        Intent::Nudge(way) => match rows.get(lobby.highlight) {
            Some(Row::Company) => {
                lobby.company = turned(lobby.company, lobby.companies().len(), way == Heading::East)
            }
            Some(&Row::Option(nth)) => {
                let question = &mut lobby.options[nth];
                question.chosen = turned(question.chosen, question.answers.len(), way == Heading::East);
            }
            _ => {}
        },
        _ => {}
    }
}

fn gather(world: &mut World) {
    let lobby = world.resource::<Lobby>();
    let opened = match lobby.end().map(|end| lobby.call(end)) {
        Some(call) => call.and_then(|call| link::open(world, call)).map_err(|error| format!("{error:#}")),
        None => {
            link::hang_up(world);
            Ok(())
        }
    };
    world.resource_mut::<Lobby>().trouble = opened.clone().err();
    if opened.is_ok() {
        world.trigger(Gathered);
    }
}

fn stand_down(link: Res<Link>, mut lobby: ResMut<Lobby>, mut commands: Commands) {
    lobby.trouble = if let Link::Failed(why) = &*link { Some(why.clone()) } else { None };
    commands.trigger(Dispersed);
    commands.queue(link::hang_up);
    commands.set_state(Screen::Lobby);
}

pub fn quit(lobby: If<Res<Lobby>>, home: Res<Home>, mut commands: Commands) {
    match lobby.from_command_line {
        true => commands.run_system_cached(super::leaving::leave),
        false => commands.set_state(home.0),
    }
}

/// Ends any game for two, and forgets its lobby.
pub fn disperse(world: &mut World) {
    if world.remove_resource::<Lobby>().is_some() {
        world.trigger(Dispersed);
        world.flush();
        world.trigger(Forgotten);
        world.flush();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_be_typed_with_its_port() {
        for (typed, address, port) in [(" 10.0.0.2:77 ", "10.0.0.2", 77), ("den", "den", 9876)] {
            let call =
                Lobby { address: typed.into(), ..Lobby::new("Chess", "", &[]) }.call(LinkEnd::Guest).unwrap();
            assert_eq!((call.address.as_str(), call.port), (address, port));
        }
    }
}
