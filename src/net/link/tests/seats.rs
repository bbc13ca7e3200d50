//! A seat that is being kept is its player's.

use super::*;

fn terms() -> Terms {
    Terms::new("Chess", "")
}

fn patient_host() -> App {
    let mut host = app();
    host.world_mut().resource_mut::<Patience>().own = Some(Duration::MAX);
    dial(&mut host, None, terms());
    host
}

/// Calls as a new program of the user who has this folder.
fn call_as(user: &tempfile::TempDir, host: &mut App) -> App {
    let mut guest = app();
    guest.insert_resource(SeatKeys::in_folder(user.path().into()));
    dial(&mut guest, Some(host), terms());
    until([host, &mut guest], |[_, guest]| link(guest) != Link::Calling);
    guest
}

#[test]
fn only_the_same_user_gets_it_back_and_only_once_their_first_program_has_gone() {
    let [ada, bo] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut host = patient_host();
    let first = call_as(&ada, &mut host);
    until([&mut host], |[host]| link(host) == Link::Dropped);
    for user in [&bo, &ada] {
        assert!(refusal(&call_as(user, &mut host)).contains("being kept for the player"));
    }
    drop(first);
    // A process that another test is starting may hold the key's file for a moment longer.
    until([&mut host], |[host]| link(&call_as(&ada, host)) == Link::Joined);
}

#[test]
fn the_host_may_give_it_to_another_and_its_player_is_then_told_so() {
    #[derive(Resource)]
    struct Told(String);

    let mut host = patient_host();
    let mut first = call(&mut host, terms());
    first.add_observer(|lost: On<SeatLost>, mut commands: Commands| {
        commands.insert_resource(Told(lost.0.clone()))
    });
    until([&mut host, &mut first], |[_, first]| {
        first.world().resource::<Patience>().limit() > Duration::ZERO
    });
    until([&mut host], |[host]| link(host) == Link::Dropped);
    host.world_mut().resource_mut::<Absence>().is_seat_open = true;
    let mut second = call(&mut host, terms());
    until([&mut host, &mut first, &mut second], |[_, first, _]| link(first) == Link::PeerLeft);
    assert!(first.world().resource::<Told>().0.contains("given your seat to someone else"));
    assert_eq!((link(&host), link(&second)), (Link::Joined, Link::Joined));
}
