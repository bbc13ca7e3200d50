//! Games on the local network, through mDNS. Nothing is sent unless a [`Listing`] or a [`Lookout`] exists.

use std::{
    collections::BTreeMap,
    net::{IpAddr, SocketAddr},
};

use bevy::prelude::*;
use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::{Link, ListedGame, Terms};

const SERVICE: &str = "_dragons-hollow._udp.local.";
const MOST_GAMES: usize = 32;
const MOST_EVENTS_A_FRAME: usize = 64;

pub(super) fn plugin(app: &mut App) {
    let is_taken = not(resource_equals(Link::Listening)).or_else(resource_exists::<super::Occupied>);
    let unlist = |mut commands: Commands| commands.remove_resource::<Listing>();
    app.add_systems(Last, unlist.run_if(resource_exists::<Listing>).run_if(is_taken));
    app.add_systems(
        First,
        (|mut lookout: ResMut<Lookout>| lookout.listen()).run_if(resource_exists::<Lookout>),
    );
}

/// The thread that speaks mDNS, which stops when this is dropped.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

/// A host's game is listed for as long as this exists, which is until its seat is taken.
#[derive(Resource)]
pub(super) struct Listing {
    daemon: Daemon,
    name: String,
}

impl Listing {
    pub fn new(bound: SocketAddr, terms: &Terms, level: &str) -> anyhow::Result<Self> {
        let daemon = Daemon(ServiceDaemon::new()?);
        daemon.0.disable_interface(IfKind::All)?;
        daemon.0.enable_interface(match bound.ip() {
            IpAddr::V4(address) if address.is_unspecified() => IfKind::IPv4,
            address if address.is_unspecified() => IfKind::All,
            address => IfKind::Addr(address),
        })?;
        // A name that is made up tells nothing of the machine or its owner.
        let name = format!("hollow-{:08x}", rand::random::<u32>());
        let locked = if terms.password.is_empty() { "no" } else { "yes" };
        let facts = [("mode", terms.mode.as_str()), ("level", &ListedGame::brief(level)), ("locked", locked)];
        let mut service =
            ServiceInfo::new(SERVICE, &name, &format!("{name}.local."), (), bound.port(), &facts[..])?;
        service.set_requires_probe(false);
        let name = service.get_fullname().into();
        daemon.0.register(service.enable_addr_auto())?;
        Ok(Self { daemon, name })
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        let _ = self.daemon.0.unregister(&self.name);
    }
}

/// A guest looks for games for as long as this exists.
#[derive(Resource)]
pub struct Lookout {
    _daemon: Daemon,
    events: Receiver<ServiceEvent>,
    games: BTreeMap<String, ListedGame>,
}

impl Lookout {
    pub fn new() -> anyhow::Result<Self> {
        let daemon = Daemon(ServiceDaemon::new()?);
        Ok(Self { events: daemon.0.browse(SERVICE)?, _daemon: daemon, games: BTreeMap::new() })
    }

    /// Takes in what has been heard since it last did.
    pub fn listen(&mut self) {
        for event in self.events.try_iter().take(MOST_EVENTS_A_FRAME) {
            match event {
                ServiceEvent::ServiceResolved(service) if self.games.len() < MOST_GAMES => {
                    self.games.extend(game_of(&service).map(|game| (service.fullname, game)));
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(self.games.remove(&name)),
                _ => {}
            }
        }
    }

    pub fn games(&self) -> impl Iterator<Item = &ListedGame> {
        self.games.values()
    }
}

fn game_of(service: &ResolvedService) -> Option<ListedGame> {
    let addresses = service.get_addresses().iter().map(|address| address.to_ip_addr());
    let address = addresses.min_by_key(|address| (address.is_ipv6(), address.is_loopback(), *address))?;
    let fact = |name| ListedGame::brief(service.get_property_val_str(name).unwrap_or_default());
    Some(ListedGame {
        address: SocketAddr::new(address, service.get_port()),
        mode: fact("mode"),
        level: fact("level"),
        is_locked: fact("locked") == "yes",
    })
}
