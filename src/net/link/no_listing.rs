//! Takes the place of `listing.rs` in a browser, which cannot speak mDNS.

use std::net::SocketAddr;

use anyhow::bail;
use bevy::prelude::*;

use super::{ListedGame, Terms};

pub(super) fn plugin(_: &mut App) {}

#[derive(Resource)]
pub(super) struct Listing;

impl Listing {
    pub fn new(_: SocketAddr, _: &Terms, _: &str) -> anyhow::Result<Self> {
        bail!("a browser cannot")
    }
}

#[derive(Resource)]
pub struct Lookout;

impl Lookout {
    pub fn new() -> anyhow::Result<Self> {
        bail!("a browser cannot")
    }

    pub fn games(&self) -> impl Iterator<Item = &ListedGame> {
        std::iter::empty()
    }
}
