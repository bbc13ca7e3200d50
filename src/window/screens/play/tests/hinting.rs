//! Tests of a puzzle's hints, and of what they cost.

use super::*;

fn follow_the_exact_hint(window: &mut TestWindow) {
    window.until("the exact hint", |window| {
        window.press("KeyH");
        window.shows("exactly here")
    });
    let playback = window.resource::<Playback>().clone();
    let hint = window.single::<Hints>().current(&playback);
    let card = cards(&playback.level)
        .into_iter()
        .find(|&card| hint.words.contains(playback.level.pieces[card].name.shown()));
    window.single_mut::<Aim>().hazard = card;
    let Cell { x, y } = hint.area.unwrap().min;
    window.click(x, y);
}

fn play_to_the_win(window: &mut TestWindow) {
    window.press("Space");
    window.until("the win", |window| window.resource::<Progress>().outcome == Some(Outcome::Won));
}

#[test]
fn starting_again_or_lifting_a_hazard_shows_no_hint_that_was_not_asked_for() {
    let level = Library::default().names().into_iter().find(|name| name.starts_with("campaign/05")).unwrap();
    let source = Library::default().source(level.as_ref()).unwrap();
    let answer =
        solve(&source.parse().unwrap().into(), 1, 1, &mut Effort::of(USUAL_EFFORT)).answers.remove(0);
    for undo in ["KeyR", "KeyZ"] {
        let mut window = TestWindow::playing(source.text());
        let Cell { x, y } = answer[0].placement.cell;
        window.click(x, y);
        window.press("KeyH KeyH KeyH");
        window.until("the rough hint", |window| window.shows("inside the green frame"));
        window.press(undo);
        window.frame();
        let playback = window.resource::<Playback>().clone();
        assert!(window.placed().is_empty() && !window.shows("exactly here"));
        assert!(!window.single::<Hints>().has_given_it_away(&playback));
    }
}

#[test]
fn a_hint_that_gave_it_away_is_remembered_through_the_menu() {
    let mut window = TestWindow::playing(PUZZLE);
    follow_the_exact_hint(&mut window);
    window.press("Escape");
    window.press("Enter");
    play_to_the_win(&mut window);
    assert!(window.shows("earns no stars"));
}

#[test]
fn an_endless_puzzle_that_was_given_away_is_not_counted_by_the_next() {
    let mut window = TestWindow::on_the_menu();
    window.press("ArrowRight Enter ArrowUp Enter");
    window.until("the puzzle", |window| window.screen() == Screen::Play);
    let first = window.resource::<Playback>().level.clone();
    follow_the_exact_hint(&mut window);
    play_to_the_win(&mut window);
    window.press("Enter");
    window.until("the next", |window| window.resource::<Playback>().level != first);
    let playback = window.resource::<Playback>().clone();
    assert_eq!(playback.level.name, "Endless 1");
    let answer = solve(&playback.level, playback.seed, 1, &mut Effort::of(USUAL_EFFORT)).answers.remove(0);
    give_order(window.world_mut(), Order::Place(answer[0].placement)).unwrap();
    play_to_the_win(&mut window);
    assert_eq!(window.resource::<Stored<Achievements>>().endless, 1);
}

#[test]
fn following_the_hints_wins_the_puzzle_and_earns_no_stars() {
    let mut window = TestWindow::playing(PUZZLE);
    window.until("the forecast", |window| window.shows("Defeat"));
    window.press("KeyH");
    assert!(window.shows("Steer him."));
    follow_the_exact_hint(&mut window);
    window.until("a winning forecast", |window| {
        window.resource::<ShownForecast>().outcome == Some(Outcome::Won)
    });
    window.press("Space");
    window.until("the win", |window| window.resource::<Progress>().outcome == Some(Outcome::Won));
    assert!(window.shows("earns no stars"));
    assert_eq!(**window.resource::<Stored<Achievements>>(), Achievements::default());
    window.press("Escape");
    window.drop_file(&window.file("a.ron"));
    assert_eq!(window.count::<Hints>(), 0, "a puzzle that is opened afresh has had no hints");
}
