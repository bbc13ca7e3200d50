//! The wire: 24 bytes of view one way, and one byte of action the other.

use std::{
    io::{self, BufReader, ErrorKind, Read, Write},
    net::{Shutdown, TcpStream},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail};

use crate::{level::printable, pieces::WireView};

/// An engine that was started at the same moment as its agent needs a little while to listen.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);

pub struct BountyConnection {
    stream: BufReader<TcpStream>,
    /// This is what the agent has yet to be sent.
    unsent: Vec<u8>,
}

impl BountyConnection {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        // Without this, each move can wait 44 ms for a second byte that never comes.
        stream.set_nodelay(true)?;
        stream.set_nonblocking(false)?;
        Ok(Self { stream: BufReader::new(stream), unsent: Vec::new() })
    }

    pub fn connect(address: &str, port: u16) -> anyhow::Result<Self> {
        let began = Instant::now();
        let place = format!("port {port} of {}", printable(address));
        loop {
            match TcpStream::connect((address, port)) {
                Ok(stream) => return Ok(Self::new(stream)?),
                Err(error) if error.kind() != ErrorKind::ConnectionRefused => {
                    return Err(error).context(format!("cannot connect to {place}"));
                }
                Err(_) if began.elapsed() < CONNECT_TIMEOUT => thread::sleep(CONNECT_TIMEOUT / 50),
                Err(_) => bail!("nobody is listening on {place}: connection refused; start the engine first"),
            }
        }
    }

    /// Plays the engine's side of one move: sends a view, and returns the agent's answer.
    pub fn ask(&mut self, view: &WireView) -> io::Result<u8> {
        self.queue(view);
        self.exchange()
    }

    /// Takes bytes for [`Self::answer_within`] to send.
    pub fn queue(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
    }

    /// Sends what was queued, and returns the agent's answer. After `None`, it can be called again to go on waiting.
    pub fn answer_within(&mut self, time: Duration) -> Option<io::Result<u8>> {
        // A socket has no timeout of zero.
        let time = Some(time.max(Duration::from_micros(1)));
        let stream = self.stream.get_ref();
        let answer =
            stream.set_read_timeout(time).and(stream.set_write_timeout(time)).and_then(|()| self.exchange());
        let is_late = |error: &io::Error| matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock);
        Some(answer).filter(|answer| !answer.as_ref().is_err_and(is_late))
    }

    fn exchange(&mut self) -> io::Result<u8> {
        while !self.unsent.is_empty() {
            match self.stream.get_mut().write(&self.unsent) {
                Ok(sent) => drop(self.unsent.drain(..sent)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let mut letter = [0];
        self.stream.read_exact(&mut letter)?;
        Ok(letter[0])
    }

    /// Reads the next view, or `None` once the engine has closed the connection, which is how a game ends.
    pub(super) fn view(&mut self) -> anyhow::Result<Option<WireView>> {
        let mut bytes = Vec::new();
        match (&mut self.stream).take(size_of::<WireView>() as u64).read_to_end(&mut bytes) {
            Err(error) if error.kind() != ErrorKind::ConnectionReset => {
                bail!("the connection failed: {error}")
            }
            _ if bytes.is_empty() => return Ok(None),
            _ => {}
        }
        let cut =
            |_| anyhow!("the engine closed the connection in mid-view, after {} of 24 bytes", bytes.len());
        bytes[..].try_into().map(Some).map_err(cut)
    }

    pub(super) fn answer(&mut self, letter: u8) {
        // If the engine has gone, the next view says so.
        let _ = self.stream.get_mut().write_all(&[letter]);
    }
}

impl Drop for BountyConnection {
    fn drop(&mut self) {
        // Closing with actions unread would reset the connection before the peer saw its end.
        let _ = self.stream.get_ref().shutdown(Shutdown::Write);
    }
}
