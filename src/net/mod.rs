//! Everything that crosses a socket.

pub mod bounty;
