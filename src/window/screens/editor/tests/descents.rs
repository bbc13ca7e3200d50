//! From a new descent to a friend's run of it.

use super::{
    focus, highlight,
    making::{choose, give_a_name, pick, press_the_row, type_into},
    text,
};
use crate::{
    board::{CurrentLevel, Hand},
    level_file::Source,
    window::{
        EditTarget, Opening,
        navigation::TEMPLATES,
        screens::editor::{EditedLevel, EditorFocus, Inspector, filing::FileAction},
        state::Screen,
        testing::TestWindow,
    },
};

/// The rats kill whoever meets them, so the bot's runs are short.
const BRIEF: &str = r#"Descent(name: "Brief", like: TheDescent, cards: [Dud], heroes: [Timmy], deck: [Bones],
    define: (kinds: [(name: "Rat", like: Rat, gait: Hunt, health: 99, strength: 99)], hazards: [(name: "Dud", like: Ember)]),
    acts: [(name: "Above", monsters: [Rat], halls: [(name: "The Yard", monsters: 6, width: 8, goals: [])])])"#;

fn new_descent() -> TestWindow {
    let mut window = TestWindow::on_the_menu().reopen(Opening::Editor(EditTarget::New(TEMPLATES[4])));
    window.frame();
    window
}

fn press_the_rows(window: &mut TestWindow, labels: &[&str]) {
    labels.iter().for_each(|label| press_the_row(window, label));
}

fn add(window: &mut TestWindow, sort: &str, name: &str) {
    press_the_row(window, sort);
    window.single_mut::<Inspector>().typing.as_mut().unwrap().text = name.into();
    window.press("Enter");
}

fn on_the_stage(window: &TestWindow) -> &CurrentLevel {
    window.resource()
}

#[test]
fn a_card_with_a_trigger_is_made_exported_and_offered_to_a_friend_in_a_run() {
    let mut maker = new_descent();
    add(&mut maker, "New card", "Sting");
    press_the_rows(&mut maker, &["behaviours", "+ Add a behaviour"]);
    pick(&mut maker, "When Touches(Monsters)");
    pick(&mut maker, "Push(North)");
    maker.press("Escape Escape");
    press_the_rows(&mut maker, &["cards", "All of the Descent's"]);
    pick(&mut maker, "× Drop them all");
    maker.press("Escape");
    press_the_rows(&mut maker, &["rewards", "All of the Descent's"]);
    pick(&mut maker, "× Drop them all");
    press_the_row(&mut maker, "+ Add one");
    pick(&mut maker, "Card");
    maker.press("F2");
    give_a_name(&mut maker, "bees", "Bees");
    choose(&mut maker, FileAction::Export);
    maker.press("Enter");

    let mut friend = TestWindow::on_the_menu();
    friend.drop_file(&maker.file("exports/bees.zip"));
    assert!(friend.shows("1. My Descent"));
    friend.press("Enter Enter");
    friend.until("the rewards", |friend| {
        friend.press("Space");
        friend.shows("Take one")
    });
    assert!(friend.shows("Add a Sting card to the deck") && friend.shows("north"));
}

#[test]
fn a_new_relic_hero_and_card_join_ours_under_the_names_that_they_are_given() {
    let mut window = new_descent();
    for (sort, name) in [("New relic", "Smoker"), ("New hero", "Bea"), ("New card", "Sting")] {
        add(&mut window, sort, name);
        window.press("Escape");
    }
    let text = text(&mut window);
    for list in
        ["relics: [TheDescent, Smoker]", "heroes: [TheDescent, (kind: Bea)]", "cards: [TheDescent, Sting]"]
    {
        assert!(text.contains(list), "{text}");
    }
    assert_eq!(Source::new("a.ron", text).parse_descent().unwrap().heroes.len(), 7);
}

#[test]
fn one_of_our_entries_is_removed_once_they_are_listed() {
    let mut window = new_descent();
    press_the_rows(&mut window, &["deck", "All of the Descent's"]);
    pick(&mut window, "List each of them");
    press_the_row(&mut window, "ArrowWall");
    pick(&mut window, "× Remove it");
    assert!(text(&mut window).contains("deck: [Fireball, Ember]"));
}

#[test]
fn any_hall_is_shown_on_any_seed_and_played_with_a_chosen_deck() {
    let mut window = new_descent();
    press_the_rows(&mut window, &["Try a hall →", "hall"]);
    pick(&mut window, "The Crevasses");
    let first = on_the_stage(&window).level.clone();
    window.press("KeyA");
    window.frame();
    assert!(on_the_stage(&window).name == "The Crevasses" && on_the_stage(&window).level != first);
    for _ in 0..7 {
        press_the_row(&mut window, "card");
        pick(&mut window, "× Remove it");
    }
    press_the_row(&mut window, "+ Add a card");
    pick(&mut window, "Meteor");
    press_the_row(&mut window, "Play this hall");
    window.frame();
    assert!(window.screen() == Screen::Descent && window.shows("The Crevasses") && window.shows("Meteor"));
    assert_eq!(window.resource::<Hand>().len(), 1);
    window.press("Escape");
    window.frame();
    assert!(window.screen() == Screen::Editor && highlight(&mut window, "card") == "Meteor");
    assert!(!window.file("run.ron").exists());
}

#[test]
fn a_hall_is_added_to_one_of_our_acts_and_drawn_as_a_level() {
    let mut window = new_descent();
    press_the_rows(&mut window, &["acts", "+ Add one"]);
    pick(&mut window, "Change The Mossy Caves");
    press_the_rows(&mut window, &["The Mossy Caves →", "halls", "+ Add one"]);
    pick(&mut window, "One that you draw");
    press_the_rows(&mut window, &["A Drawn Hall →", "Draw it"]);
    window.frame();
    window.click(4, 3);
    type_into(&mut window, "name", "The Pillar");
    window.press("Escape Escape");
    window.frame();
    let descent = window.single::<EditedLevel>().document.source().parse_descent().unwrap();
    assert!(descent.acts.len() == 3 && descent.acts[0].halls.iter().any(|hall| hall.name == "The Pillar"));
    assert!(text(&mut window).contains("\"*   *      *\"") && focus(&window) == EditorFocus::Inspector);
}

#[test]
fn the_whole_descent_is_played_from_the_editor_and_esc_comes_back() {
    let mut window = new_descent();
    window.press("F5");
    assert!(window.screen() == Screen::Descent && window.shows("New run"));
    window.press("Escape");
    assert_eq!(window.screen(), Screen::Editor);
}

#[test]
fn a_bot_tells_where_runs_end_what_kills_and_which_cards_go_unplayed() {
    let mut window = TestWindow::editing("brief.ron", BRIEF);
    window.until("the runs", |window| window.shows("won 0 of 30 runs"));
    for line in
        ["Runs end in: The Yard ×30.", "Heroes fall to: Rat ×30.", "in hand: Bones", "Never in hand: Dud."]
    {
        assert!(window.shows(line), "{line}");
    }
}

#[test]
fn a_new_relic_may_answer_to_heroes_and_is_listed_in_the_sample_hall() {
    let mut window = new_descent();
    add(&mut window, "New relic", "Knapsack");
    press_the_rows(&mut window, &["behaviours", "+ Add a behaviour"]);
    pick(&mut window, "When Takes(Heroes)");
    pick(&mut window, "Gold(2)");
    window.press("Escape Escape KeyP");
    window.frame();
    window.click_on("Pile");
    assert!(window.shows("Knapsack"));
}
