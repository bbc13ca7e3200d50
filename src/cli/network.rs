//! What `saucer` and `duel` share: their flags, their questions, and playing without a window.

use std::{
    io,
    net::SocketAddr,
    time::{Duration, Instant},
};

use anyhow::{Context, bail};
use bevy::{app::ScheduleRunnerPlugin, prelude::*, state::app::StatesPlugin};
use clap::Args;

use super::output;
use crate::net::{
    self, Address,
    link::{self, Call, HostAddress, Link, LinkEnd, LogLine, Lookout, Patience, SeatKeys, Terms},
    parse_port,
};

const HEADLESS_FRAME: Duration = Duration::from_millis(8);
const LOOKING: Duration = Duration::from_secs(5);
/// The log stops after this many lines, so that a pipe that no one reads can never fill up and stall the
/// host.
const MOST_REMARKS: usize = 200;

#[derive(Args)]
pub struct NetworkArgs {
    /// Join a host, instead of being one
    #[arg(short, long)]
    client: bool,

    /// The host's machine, with its port if you like, as in 192.168.1.20:9876 [default: ask]
    #[arg(short, long)]
    address: Option<String>,

    /// The host's UDP port; 0 lets a host pick a free one [default: ask]
    #[arg(short, long)]
    port: Option<u16>,

    /// Join the game that is listed on the local network, instead of giving its address
    #[arg(long, requires = "client", conflicts_with_all = ["address", "port"])]
    pub find: bool,

    /// List the game on the local network while it waits for a guest
    #[arg(long, conflicts_with = "client")]
    pub list: bool,

    /// Where the host listens [default: every interface]
    #[arg(long, value_name = "ADDRESS")]
    pub bind: Option<String>,

    /// The host admits only a client that gives the same
    #[arg(long, value_name = "WORD", default_value = "", hide_default_value = true)]
    pub password: String,

    /// The host's dice [default: fresh]
    #[arg(long)]
    pub seed: Option<u64>,

    /// No window: the game starts when both have joined
    #[arg(long)]
    pub headless: bool,

    /// A bot plays this side
    #[arg(long)]
    pub bot: bool,

    /// The host ends the game after this many ticks (in a duel, turns)
    #[arg(long, value_name = "N")]
    pub ticks: Option<u32>,

    /// Without a window, pause for this long for a player who drops out [default: 0, or for a client what its host does]
    #[arg(long, value_name = "SECONDS", requires = "headless")]
    wait: Option<u32>,

    /// Let any caller take the seat of a player who has dropped out, and not only that player
    #[arg(long, requires = "wait", conflicts_with = "client")]
    open_seat: bool,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl NetworkArgs {
    pub fn end(&self) -> LinkEnd {
        if self.client { LinkEnd::Guest } else { LinkEnd::Host }
    }

    /// Returns the host's address and port, from the flags or else from standard input.
    pub fn place(&self) -> anyhow::Result<(Option<String>, Option<u16>)> {
        let typed = match self.end() {
            LinkEnd::Host => Some(self.bind.clone().unwrap_or("0.0.0.0".into())),
            LinkEnd::Guest if self.find => return Ok((None, None)),
            LinkEnd::Guest => self.address.clone().or_else(|| ask("The host's address:")),
        };
        let address = typed.map(|typed| Address::parse(&typed)?.with_port(self.port)).transpose()?;
        let port = match address.as_ref().and_then(|address| address.port).or(self.port) {
            Some(port) => Some(port),
            None => ask("Port:").map(|typed| parse_port(&typed)).transpose()?,
        };
        Ok((address.map(|address| address.machine), port))
    }

    /// Plays until the mode writes `AppExit`. `mode` sets it up.
    pub fn run_headless(
        &self,
        (name, level): (&str, &str),
        mode: impl FnOnce(&mut App) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (address, port) = match self.place()? {
            (Some(address), Some(port)) => (address, port),
            _ if self.find => find_a_game(name).map(|found| (found.ip().to_string(), found.port()))?,
            (None, _) => bail!("the host's address is missing: give it with -a, or on standard input"),
            (_, None) => bail!("the port is missing: give it with -p, or on standard input"),
        };
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins.build().disable::<ScheduleRunnerPlugin>(),
            StatesPlugin,
            net::plugin,
            log,
        ));
        app.insert_resource(SeatKeys::in_the_users_folder());
        let mut patience = app.world_mut().resource_mut::<Patience>();
        patience.own = self.wait.map(|seconds| Duration::from_secs(seconds.into()));
        patience.opens_the_seat = self.open_seat;
        mode(&mut app)?;
        app.finish();
        let (terms, listed_as) = (Terms::new(name, &self.password), self.list.then(|| level.into()));
        link::open(app.world_mut(), Call { end: self.end(), address, port, terms, listed_as })?;
        while app.should_exit().is_none() {
            app.update();
            if let Link::Failed(why) = app.world().resource() {
                bail!("{why}");
            }
            std::thread::sleep(HEADLESS_FRAME);
        }
        link::hang_up(app.world_mut());
        Ok(())
    }
}

/// Looks on the local network until one game of this mode is listed, and a little longer in case there are two.
fn find_a_game(mode: &str) -> anyhow::Result<SocketAddr> {
    let mut lookout = Lookout::new().context("cannot look for games")?;
    let mut deadline = Instant::now() + LOOKING;
    while Instant::now() < deadline {
        std::thread::sleep(HEADLESS_FRAME);
        lookout.listen();
        if lookout.games().any(|game| game.mode == mode) {
            deadline = deadline.min(Instant::now() + LOOKING / 10);
        }
    }
    lookout.games().for_each(|game| output::remark(&format!("found {game}, at {}", game.address)));
    match lookout.games().filter(|game| game.mode == mode).collect::<Vec<_>>()[..] {
        [only] => Ok(only.address),
        [] => bail!("no game of {mode} is listed on this network: its host must give --list"),
        _ => bail!("several games are listed: choose one with -a"),
    }
}

/// This plugin writes the network's log to standard error.
pub fn log(app: &mut App) {
    let milestones = |link: Res<Link>, host: Option<Res<HostAddress>>| {
        let Some(HostAddress(address)) = host.as_deref() else { return };
        match *link {
            Link::Listening => output::remark(&format!("listening on port {}", address.port())),
            Link::Joined => output::remark("joined: both players are here"),
            _ => {}
        }
    };
    let remarks = |mut remarks: MessageReader<LogLine>, mut count: Local<usize>| {
        for LogLine(line) in remarks.read().take(MOST_REMARKS - *count) {
            output::remark(line);
            *count += 1;
        }
    };
    app.add_systems(First, milestones.run_if(resource_changed::<Link>)).add_systems(Last, remarks);
}

/// Asks a question, and returns the next line with anything on it, unless the input ends first.
fn ask(question: &str) -> Option<String> {
    output::remark(question);
    let tidy = |line: String| line.trim_start_matches('\u{feff}').trim().to_owned();
    io::stdin().lines().map_while(Result::ok).map(tidy).find(|line| !line.is_empty())
}
