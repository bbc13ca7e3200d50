//! One TCP connection. It never blocks, and holds only so much in either direction.

use std::{
    io::{self, ErrorKind, Read, Write},
    net::{Shutdown, TcpStream},
};

use super::{
    diff,
    framing::{self, Request, RequestParser},
};
use crate::saucer::{Controls, Sky, Steer};

const BYTES_A_FRAME: usize = 8 << 10;
/// A client is dropped once this many bytes wait unsent. The largest level's whole sky fits several times
/// over.
const MOST_UNSENT: usize = 2 << 20;

pub(super) struct TextClient {
    stream: TcpStream,
    parser: RequestParser,
    joined: bool,
    /// Once this is set, the connection must end for this reason.
    error: Option<String>,
    row: Option<i32>,
    controls: Controls,
    told: Option<Sky>,
    unsent: Vec<u8>,
}

impl TextClient {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self {
            stream,
            parser: RequestParser::default(),
            joined: false,
            error: None,
            row: None,
            controls: Controls::default(),
            told: None,
            unsent: Vec::new(),
        })
    }

    pub fn has_joined(&self) -> bool {
        self.joined
    }

    pub fn take_controls(&mut self, row: i32) -> Controls {
        Controls { steer: Steer::toward(self.row.unwrap_or(row), row), ..std::mem::take(&mut self.controls) }
    }

    pub fn listen(&mut self) -> Result<(), String> {
        self.error = self.error.take().or_else(|| self.read().err());
        self.error.clone().map_or(Ok(()), Err)
    }

    fn read(&mut self) -> Result<(), String> {
        let mut bytes = [0; BYTES_A_FRAME];
        let count = match self.stream.read(&mut bytes) {
            // A pilot may have closed only its own half. If it has gone, writing will say so.
            Ok(0) if !self.joined => return Err("it left without joining".into()),
            Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error.to_string()),
            read => read.unwrap_or(0),
        };
        self.parser.feed(&bytes[..count]);
        while let Some(request) =
            self.parser.next_request().map_err(|why| format!("malformed message: {why}"))?
        {
            match request {
                Request::Join => self.joined = true,
                Request::Leave => return Err("it left".into()),
                _ if !self.joined => return Err("malformed message: an order came before NEWH".into()),
                Request::Steer(row) => self.row = Some(row),
                Request::Fire(cell) => self.controls.fire = self.controls.fire.or(Controls::at(cell)),
                Request::Place(cell) => self.controls.place = Controls::at(cell),
                Request::Nuke => self.controls.nuke = true,
            }
        }
        Ok(())
    }

    /// Sends what has changed since the client was last told.
    pub fn tell(&mut self, sky: Sky) -> Result<(), String> {
        self.unsent.extend(framing::frame(&diff::changes(self.told.as_ref(), &sky)).bytes());
        self.told = Some(sky);
        match self.stream.write(&self.unsent) {
            Ok(count) => drop(self.unsent.drain(..count)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(_) => return Err("it left".into()),
        }
        if self.unsent.len() > MOST_UNSENT { Err("it does not read".into()) } else { Ok(()) }
    }
}

impl Drop for TextClient {
    fn drop(&mut self) {
        // Closing with orders unread would reset the connection before the bot saw its end.
        let _ = self.stream.shutdown(Shutdown::Write);
    }
}
