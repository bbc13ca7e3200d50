//! `hollow bounty`

use std::{
    fs::File,
    io::{self, BufReader, Read},
    net::TcpListener,
    path::PathBuf,
    sync::Arc,
};

use anyhow::Context;
use clap::Args;

use super::{CommandStatus, output, windowed};
use crate::{
    level::Level,
    level_file::Library,
    marking::read_notes,
    net::{
        Address,
        bounty::{BountyConnection, BountyEnding, BountyGame},
        listen,
    },
    pieces::{Action, Edition, Exchange, View},
};

#[derive(Args)]
pub struct EditionArg {
    /// The year's rules, or its engine's name: 2013 Rogue, 2015 Bounty, 2016 Stepping, 2017 Raft, 2018 Step [default: by the map]
    #[arg(long, value_name = "YEAR")]
    pub edition: Option<Edition>,
}

#[derive(Args)]
pub struct BountyArgs {
    /// A .in or .ron file, or a built-in level's name
    #[arg(short = 'i', long = "map")]
    map: PathBuf,
    /// Wait for an agent on this port [default: read actions from standard input]
    #[arg(short, long)]
    port: Option<u16>,
    /// Read the actions from this file instead
    #[arg(long, value_name = "FILE", conflicts_with = "port")]
    actions: Option<PathBuf>,
    /// The most moves allowed [default: the level's own, 10000 for a .in map]
    #[arg(short, long)]
    moves: Option<u32>,
    #[command(flatten)]
    edition: EditionArg,
    /// Print only the result
    #[arg(short, long)]
    silent: bool,
    /// Show the game in the window
    #[arg(long)]
    watch: bool,
    /// Begin the showing after this many moves
    #[arg(long, value_name = "MOVE", default_value_t = 0, requires = "watch")]
    from: u32,
    /// Show what the agent printed beside each move, from this file of a tournament's report
    #[arg(long, value_name = "FILE", requires = "watch")]
    output: Option<PathBuf>,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: String,
}

impl BountyArgs {
    pub fn execute(self, library: Library) -> anyhow::Result<CommandStatus> {
        let level = BountyGame::prepare_level(&*library.open(&self.map)?, self.edition.edition, self.moves)?;
        let Address { machine, port } = Address::parse(&self.bind)?.with_port(self.port)?;
        let listener = port.map(|port| listen(&machine, port)).transpose()?;
        if let (Some(0), Some(listener)) = (port, &listener) {
            output::remark(&format!("listening on port {}", listener.local_addr()?.port()));
        }
        let actions: Box<dyn Read + Send> = match &self.actions {
            Some(file) => Box::new(File::open(file).with_context(|| format!("cannot read {file:?}"))?),
            None => Box::new(io::stdin()),
        };
        let engine = Engine { level: level.clone(), listener, actions, silent: self.silent };
        if self.watch {
            let notes = self.output.as_deref().map(read_notes).transpose()?.unwrap_or_default();
            windowed::watch(library, level, self.from, notes, move |show| engine.run(show))
        } else {
            engine.run(&|_| {})
        }
    }
}

struct Engine {
    level: Arc<Level>,
    listener: Option<TcpListener>,
    /// These are read if no agent is listened for.
    actions: Box<dyn Read + Send>,
    silent: bool,
}

impl Engine {
    fn run(mut self, show: &dyn Fn(Exchange)) -> anyhow::Result<CommandStatus> {
        let mut game = BountyGame::new(&self.level);
        let print_board = |game: &BountyGame, heading: &str| {
            if self.silent { Ok(()) } else { output::print(&format!("{heading}\n{}\n", game.draw())) }
        };
        print_board(&game, "")?;
        let accept =
            |listener: TcpListener| listener.accept().and_then(|(stream, _)| BountyConnection::new(stream));
        let mut connection =
            self.listener.take().map(accept).transpose().context("cannot admit the agent")?;
        // Line ends and a byte-order mark are no moves in typed text, though over TCP any byte is.
        let mut typed =
            BufReader::new(self.actions).bytes().map_while(Result::ok).filter(u8::is_ascii_graphic);
        let edition = self.level.edition;
        let mut ask = |view: View| {
            let view = view.to_wire(edition);
            show(Exchange::Sent(view));
            match &mut connection {
                Some(connection) => connection.ask(&view).map_err(|_| "the agent closed the connection"),
                None => typed.next().ok_or("the actions ran out"),
            }
        };
        loop {
            match game.view().map(&mut ask) {
                Ok(Ok(letter)) => {
                    game.act(edition.action(letter));
                    show(Exchange::Answered(edition.action(letter)));
                    let harmless = letter.is_ascii_graphic() || letter.is_ascii_whitespace();
                    let letter = if harmless { letter } else { Action::Wait.letter() };
                    print_board(&game, &format!("action = {}\n", char::from(letter)))?;
                }
                Ok(Err(why)) => {
                    output::remark(&format!("{why} after {} moves", game.moves()));
                    return Ok(CommandStatus::No);
                }
                Err(ending) => {
                    // Standard output keeps to the original engines' words, so the cause goes to standard error.
                    if let (BountyEnding::Lost(_), Some(cause)) = (ending, ending.cause_of_loss()) {
                        output::remark(&format!("the explorer {cause} on move {}", game.moves()));
                    }
                    output::print(&format!("{ending}\n"))?;
                    return Ok(if matches!(ending, BountyEnding::Won(_)) {
                        CommandStatus::Yes
                    } else {
                        CommandStatus::No
                    });
                }
            }
        }
    }
}
