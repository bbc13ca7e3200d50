use super::{LobbyView, call_for};
use crate::{
    net::link::{Link, LinkEnd, ListedGame},
    window::{Opening, navigation::LobbyForm, state::Screen, testing::TestWindow, ui::Layout},
};

#[test]
fn an_address_may_be_typed_with_its_port() {
    for (typed, address, port) in [(" 10.0.0.2:77 ", "10.0.0.2", 77), ("den", "den", 9876)] {
        let mut form = LobbyForm::new("Chess", "", "", &[]);
        form.address = typed.into();
        let call = call_for(&form, LinkEnd::Guest).unwrap();
        assert_eq!((call.address.as_str(), call.port), (address, port));
    }
}

#[test]
fn esc_first_stops_the_waiting_and_then_closes_the_lobby() {
    let mut window = TestWindow::playing("Saucer()");
    let mut form = window.single_mut::<LobbyForm>();
    form.bind = "127.0.0.1".into();
    form.port = "0".into();
    window.press("ArrowLeft ArrowLeft KeyP");
    assert!(*window.resource::<Link>() == Link::Listening && window.shows("127.0.0.1:"));
    window.press("Escape");
    assert_eq!((window.screen(), window.resource::<Link>()), (Screen::Lobby, &Link::Closed));
    window.press("Escape");
    assert_eq!((window.screen(), window.count::<LobbyForm>()), (Screen::Menu, 0));
}

#[test]
fn the_panel_grows_to_hold_a_reason_of_any_length() {
    let mut window = TestWindow::playing("Saucer()");
    window.press("ArrowLeft KeyP");
    assert!(window.shows("Type the address"));
    window.single_mut::<LobbyView>().failure = Some("a very long reason, ".repeat(20) + "and its end");
    window.frame();
    let reason = window.place_of("and its end").unwrap();
    let button = window.place_of("Call the host").unwrap();
    assert!(window.place_of("Password").unwrap().bottom() < reason.top() && reason.bottom() < button.top());
    assert!(window.resource::<Layout>().middle.contains_rect(button));
}

#[test]
fn offline_it_offers_no_hosting_or_joining() {
    for offline in [false, true] {
        let mut window = TestWindow::on_the_menu().reopen(Opening::Menu { offline });
        window.press("ArrowDown Enter ArrowDown ArrowDown Enter Enter");
        assert_eq!((window.screen(), window.shows("Join")), (Screen::Lobby, !offline));
    }
}

#[test]
fn a_game_is_listed_only_if_its_host_chooses_and_a_guest_calls_the_one_that_it_picks() {
    let mut form = LobbyForm::new("Chess", "Endgame", "", &[]);
    assert_eq!(call_for(&form, LinkEnd::Host).unwrap().listed_as, None);
    form = form.on_the_network(true);
    assert_eq!(call_for(&form, LinkEnd::Host).unwrap().listed_as.as_deref(), Some("Endgame"));
    form.way = 1;
    assert!(!form.is_looking());
    form = form.on_the_network(true);
    assert!(call_for(&form, LinkEnd::Guest).is_err());
    let game = |port| ListedGame {
        address: ([127, 0, 0, 1], port).into(),
        mode: "".into(),
        level: "".into(),
        is_locked: false,
    };
    (form.found, form.chosen_game) = (vec![game(1), game(2)], 1);
    assert_eq!(call_for(&form, LinkEnd::Guest).unwrap().port, 2);
}
