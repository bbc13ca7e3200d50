//! The choices between halls, and the way that a hall's stairs lead.

use super::*;
use crate::descent::{RunStage, tests::touring_to};

fn run(window: &mut TestWindow) -> Run {
    window.single::<Playing>().run().unwrap().clone()
}

#[test]
fn a_shop_stays_open_after_a_sale_and_says_why_a_ware_cannot_be_had() {
    let mut window = TestWindow::continuing(touring_to("Stall"));
    let gold = run(&mut window).party.gold;
    window.press("Digit3 Enter");
    assert!(window.shows("too little gold") && run(&mut window).party.gold == gold);
    window.click_on("A new card");
    assert!(window.shows("Buy what you can") && !window.shows("A new card"));
    assert_eq!((run(&mut window).party.gold, run(&mut window).party.deck.len()), (gold - 3, 5));
}

#[test]
fn nothing_is_paid_for_a_removal_until_its_card_is_chosen() {
    let mut window = TestWindow::continuing(touring_to("Stall"));
    let before = run(&mut window).party;
    window.press("Digit2 Enter");
    assert!(window.shows("Which card?"));
    window.press("Escape");
    assert!(window.shows("Buy what you can") && run(&mut window).party == before);
    window.press("Enter");
    window.click_on("Frost");
    let after = run(&mut window);
    let frost = after.pieces().hazard("Frost").unwrap().id;
    assert!(!after.party.deck.contains(&frost) && after.party.gold == before.gold - 4);
}

#[test]
fn walking_on_leads_to_a_fork_whose_exit_the_keys_can_choose() {
    let mut window = TestWindow::continuing(touring_to("Altar"));
    window.press("ArrowLeft Enter");
    let fork = run(&mut window);
    assert!(*fork.stage() == RunStage::AtAFork && fork.party.relics.is_empty() && window.shows("Which way?"));
    window.press("ArrowDown Enter");
    assert_eq!(run(&mut window).stop(), fork.exits()[1]);
}

#[test]
fn the_stairs_have_signs_and_the_forecast_says_which_is_taken() {
    let mut window = TestWindow::continuing(touring_to("Porch"));
    assert!(window.shows("Shop") && window.shows("Event"));
    window.until("the stairs", |window| {
        window.press("Space");
        window.shows("On to the")
    });
    let kind = if window.shows("On to the Shop") { "Stall" } else { "Altar" };
    pass_through(&mut window);
    window.click_on("Take nothing");
    let run = run(&mut window);
    assert_eq!(run.stop().name(&run.descent), kind);
}

#[test]
fn the_heroes_walk_out_of_an_empty_hall_with_no_more_keys() {
    let mut window = TestWindow::continuing(touring_to("Cellar"));
    window.press("Space");
    window.until("the walk", |window| window.shows("the heroes walk out"));
    window.until("the hall's end", |window| window.shows("Onward"));
    assert!(run(&mut window).is_won());
}
