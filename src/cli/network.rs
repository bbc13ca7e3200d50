//! What `saucer` and `duel` share: their flags, their questions, and playing without a window.

use std::{io, time::Duration};

use anyhow::bail;
use bevy::{app::ScheduleRunnerPlugin, prelude::*, state::app::StatesPlugin};
use clap::Args;

use super::output;
use crate::net::{
    self, Address,
    link::{self, Call, HostAddress, Link, LinkEnd, LogLine, Patience, Terms},
    parse_port,
};

const HEADLESS_FRAME: Duration = Duration::from_millis(8);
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

    /// Where the host listens
    #[arg(long, value_name = "ADDRESS", default_value = "0.0.0.0")]
    pub bind: String,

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
            LinkEnd::Host => Some(self.bind.clone()),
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
        name: &str,
        mode: impl FnOnce(&mut App) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (address, port) = match self.place()? {
            (Some(address), Some(port)) => (address, port),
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
        let terms = Terms::new(name, &self.password);
        link::open(app.world_mut(), Call { end: self.end(), address, port, terms, listed_as: None })?;
        app.world_mut().resource_mut::<Patience>().own =
            self.wait.map(|seconds| Duration::from_secs(seconds.into()));
        mode(&mut app)?;
        app.finish();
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
