//! What brings a player back: heroes to earn, the day's run, a friend's score, the history and the book.

use super::*;
use crate::{
    descent::bots::DescentBot,
    level::descent::RunStart,
    level_file::Shared,
    window::{platform::today, playback::Playback},
};

/// Harold is earned by getting through a hall unhurt.
fn with_a_hero_to_earn() -> Opening {
    let heroes = r#"party: 1, heroes: [Timmy, (kind: Harold, cards: [Keg], feat: (words: "Stay whole", deed: CleanHalls, needs: 2))]"#;
    Opening::Descent { descent: descent(&STROLL.replace("heroes: [Timmy]", heroes)), start: None }
}

/// Plays a run of `STROLL` from its first hall to its ending.
fn stroll(window: &mut TestWindow) {
    wait_for(window, DescentMode::Hall);
    pass_through(window);
    window.press("Enter");
    wait_for(window, DescentMode::Hall);
    pass_through(window);
    wait_for(window, DescentMode::Ending);
}

fn start(window: &mut TestWindow) -> RunStart {
    window.single::<Playing>().run().unwrap().start.clone()
}

/// Returns a window on the ending of a run that passed on every turn.
fn after_losing(start: RunStart) -> TestWindow {
    let (mut run, mut player) = (Run::begin(built_in_descent().clone(), start), DescentBot::Idle.player(0));
    loop {
        let mut next = run.clone();
        next.decide(player.decide(&run)).unwrap();
        if next.is_over() {
            break;
        }
        run = next;
    }
    let mut window = TestWindow::continuing(run);
    window.until("the ending", |window| {
        window.press("Space");
        mode(window) == DescentMode::Ending
    });
    window
}

#[test]
fn a_hero_is_refused_until_a_run_has_done_the_feat_that_is_shown() {
    let mut window = TestWindow::on_the_menu().reopen(with_a_hero_to_earn());
    window.press("ArrowDown Enter ArrowDown Enter");
    assert!(window.shows("To earn: Stay whole. Your best is 0.") && window.shows("Not yet"));
    window.press("Escape");
    assert!(window.shows("Party: Timmy"));
    window.press("Enter");
    stroll(&mut window);
    assert!(window.shows("You have earned Harold!"));
    window.press("Enter ArrowDown Enter ArrowDown Enter Escape Enter");
    wait_for(&mut window, DescentMode::Hall);
    let run = window.single::<Playing>().run().unwrap().clone();
    assert_eq!((run.start.heroes, run.party.deck.len()), (vec!["Harold".into()], 5));
}

#[test]
fn only_the_first_try_at_the_days_run_counts() {
    let mut window = TestWindow::on_the_menu().reopen(opening(None));
    for (words, result) in [("and it counts", "Stroll, seed"), ("This was try 2", ", try 2")] {
        window.click_on("Today's run");
        stroll(&mut window);
        assert!(window.shows(words) && window.copy().contains(result), "{words}");
        window.press("Enter");
    }
}

#[test]
fn a_result_is_short_and_its_code_gives_a_friend_the_same_run_and_a_score_to_beat() {
    let daily = RunStart::of_the_day(today(), built_in_descent());
    let mut window = after_losing(daily.clone());
    let (result, run) = (window.copy(), window.single::<Playing>().run().unwrap().clone());
    assert!(result.contains(&format!("fell: {} points", run.score())) && result.contains('💀'), "{result}");

    for mut friend in [TestWindow::on_the_menu(), in_the_first_hall()] {
        friend.paste(&result);
        friend.frame();
        assert!(friend.shows(&format!("Beat {} points", run.score())));
        friend.press("Enter");
        wait_for(&mut friend, DescentMode::Hall);
        assert_eq!(start(&mut friend), RunStart { score_to_beat: Some(run.score()), ..daily.clone() });
        assert_eq!(*friend.single::<Playing>().hall().text, run.played[0].text);
    }
}

#[test]
fn the_longest_result_leaves_room_for_an_address_within_280_characters() {
    let heroes = vec!["Timmy".into(), "Harold".into()];
    let mut window = after_losing(RunStart { heroes, rank: 10, ..u64::MAX.into() });
    let mut history = window.world_mut().resource_mut::<Stored<RunHistory>>();
    let summary = history.runs[0].summary.as_mut().unwrap();
    (summary.score, summary.squares) = (98_765, "🟨".repeat(12));
    let result = window.copy();
    assert!(result.contains("98765") && result.chars().count() <= 280 - 50, "{result}");
}

#[test]
fn a_run_that_was_given_up_is_read_and_watched_later_and_esc_leads_back_to_it() {
    let mut window = in_the_first_hall();
    window.press("Digit1");
    window.click(3, 3);
    window.press("Space Escape ArrowDown Enter ArrowLeft Enter");
    let mut window = window.reopen(opening(None));
    window.click_on("Past runs");
    assert!(window.shows("Timmy turned back in Porch") && window.shows("Deck: Ember ×2, Frost, Lure."));
    window.press("Enter");
    window.frame();
    assert_eq!(
        (window.screen(), window.resource::<Playback>().level.name.as_str()),
        (Screen::Replay, "Porch")
    );
    let Ok(Shared::Run(shared)) = Shared::from_code(&window.copy()) else { panic!("it is no run") };
    assert_eq!(shared.halls[0].plays.len(), 1);
    window.press("Escape");
    wait_for(&mut window, DescentMode::History);
    window.press("Escape Escape");
    assert_eq!(window.screen(), Screen::Menu);
}

#[test]
fn the_book_gains_what_a_run_meets() {
    let mut window = TestWindow::on_the_menu().reopen(opening(None));
    window.click_on("The book");
    assert!(window.shows("in no run of yours yet") && !window.shows("Statue"));
    window.press("Escape");
    window.click_on("New run");
    stroll(&mut window);
    window.press("Enter");
    window.click_on("The book");
    assert!(window.shows("In 1 run, 1 won.") && window.shows("Statue"));
}

#[test]
fn pointing_at_a_name_shows_its_rule_and_the_players_record() {
    let mut window = in_the_first_hall();
    assert!(!window.shows("Health 15, strength 3"));
    window.point_at_words("Timmy");
    assert!(window.shows("Health 15, strength 3") && window.shows("In 1 run, 0 won."));
}
