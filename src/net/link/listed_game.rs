//! What a guest is shown of a game that is listed on its network.

use std::{fmt, net::SocketAddr};

use crate::level::printable;

const MOST_CHARACTERS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct ListedGame {
    pub address: SocketAddr,
    pub mode: String,
    pub level: String,
    pub is_locked: bool,
}

impl ListedGame {
    /// Makes anyone's name for something into one short line.
    pub fn brief(name: &str) -> String {
        printable(&name.chars().take(MOST_CHARACTERS).collect::<String>().replace('\n', " "))
    }
}

impl fmt::Display for ListedGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}, {}", self.mode, self.level, if self.is_locked { "locked" } else { "open" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_from_the_network_is_one_short_harmless_line() {
        let name = ListedGame::brief(&format!("a\u{1b}[2J\nb{}", "é".repeat(999)));
        assert!(name.starts_with("a\u{fffd}[2J bé") && name.chars().count() == MOST_CHARACTERS, "{name}");
    }
}
