//! Looking at a hall: the turns to come, the pile, and what a finger aims at.

use super::{board_matches_the_run, cards_down, descent, in_the_first_hall, play_to_the_end};
use crate::{
    board::Snapshot,
    descent::tests::STROLL,
    grid::Cell,
    window::{Opening, screens::descent::playing::Playing, session::Aim, testing::TestWindow},
};

#[test]
fn each_board_that_is_looked_ahead_to_is_the_one_that_comes() {
    let mut window = in_the_first_hall();
    window.press("Digit1");
    window.point_at(3, 2);
    let foreseen = [(); 3].map(|()| {
        window.press("Period");
        Snapshot::take(window.world())
    });
    assert!(window.shows("After 3 turns") && window.single::<Playing>().hall().plays.is_empty());
    window.press("Period");
    for board in foreseen {
        window.press("Space");
        assert!(Snapshot::take(window.world()) == board);
    }
    assert_eq!(cards_down(&mut window), [Cell::new(3, 2)]);
}

#[test]
fn coming_back_from_the_turns_ahead_keeps_the_card_where_it_was() {
    let mut window = in_the_first_hall();
    window.press("Digit1");
    window.click(3, 2);
    let present = Snapshot::take(window.world());
    for way_back in ["KeyZ", "Escape", "Space", "Period Period Period"] {
        window.click_on("In 1 turn");
        window.click(2, 2);
        assert_eq!(window.turn(), 1);
        window.press(way_back);
        assert!(Snapshot::take(window.world()) == present, "{way_back}");
    }
    window.press("Period KeyZ KeyZ");
    assert!(board_matches_the_run(&mut window));
}

#[test]
fn a_card_that_a_finger_picks_is_not_aimed_at_what_it_tapped_before() {
    let mut window = in_the_first_hall();
    window.tap(3, 2);
    let hall = window.single::<Playing>().hall().clone();
    window.click_on(hall.level.pieces[hall.hand()[0]].name.shown());
    let aim = *window.single::<Aim>();
    assert_eq!((aim.hazard, aim.cell), (Some(hall.hand()[0]), None));
}

#[test]
fn the_whole_of_a_long_pile_is_listed() {
    let text = STROLL.replacen("deck: [", &format!("deck: [{}", "Ember, ".repeat(13)), 1);
    let mut window =
        TestWindow::on_the_menu().reopen(Opening::Descent { descent: descent(&text), start: Some(1.into()) });
    window.until("the hall", |window| window.shows("Pass"));
    window.press("KeyP");
    let count = window.single::<Playing>().hall().pile().len();
    assert!(count >= 13 && window.shows(&format!("{count}.")));
    window.press("Escape Space");
    assert_eq!(window.turn(), 1);
}

#[test]
fn a_run_that_is_under_way_is_shared_by_a_button() {
    let mut window = in_the_first_hall();
    window.click_on("Pass");
    window.click_on("Share");
    assert!(window.shows("is copied"));
}

#[test]
fn slaying_the_boss_is_told_as_that() {
    let descent = descent(include_str!("../../../../../tests/fixtures/faults/boss-among-monsters.ron"));
    let mut window = TestWindow::on_the_menu().reopen(Opening::Descent { descent, start: Some(1.into()) });
    play_to_the_end(&mut window);
    assert!(window.shows("is slain!") && !window.shows("Hall cleared!"));
}
