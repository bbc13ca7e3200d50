use std::fs;

use super::LookAhead;
use crate::{
    analysis::Monitor,
    board::{Outcome, Progress, Roster},
    descent::{Decision, Run},
    level_file::{Library, Shared, SharedGame, WrittenOrders, built_in_descent},
    window::{
        Opening,
        hud::{ClockAction, TurnMark},
        playback::Playback,
        state::Screen,
        testing::TestWindow,
    },
};

const PUZZLE: &str = r#"Board(name: "Lane", map: ["    E", "    E"], par: 1, hand: [Ember],
    cast: [(kind: Timmy, at: (0, 0), health: 1, gait: Wary), (kind: Borc, at: (2, 0), strength: 9, gait: Guard)])"#;

fn outcome(window: &mut TestWindow) -> Outcome {
    window.until("the end", |window| window.resource::<Progress>().outcome.is_some());
    window.resource::<Progress>().outcome.unwrap()
}

#[test]
fn an_untouched_level_is_copied_to_be_played_and_a_game_to_be_watched() {
    let mut maker = TestWindow::playing(PUZZLE);
    let level = maker.copy();
    maker.click(1, 0);
    let game = maker.copy();

    let mut friend = TestWindow::on_the_menu();
    friend.paste(&game[..game.len() / 2]);
    assert!(friend.screen() == Screen::Menu && friend.shows("That code is cut short"));
    friend.paste(&level);
    assert!(friend.screen() == Screen::Play && friend.placed().is_empty() && friend.shows("Lane"));
    friend.paste(&game);
    assert_eq!((friend.screen(), friend.placed()), (Screen::Replay, maker.placed()));
    assert_eq!(friend.copy(), game);
    friend.press("F5");
    assert_eq!(friend.screen(), Screen::Editor);
}

#[test]
fn a_watched_game_can_be_sought_and_earns_no_stars_until_it_is_played() {
    let name = "campaign/01-a-warm-welcome";
    let source = Library::default().source(name.as_ref()).unwrap();
    let level = std::sync::Arc::new(source.parse().unwrap());
    let answer =
        crate::analysis::solver::solve(&level, 1, 1, &mut Monitor::default().allow(1_000_000)).answers[0][0];
    let orders =
        Some(WrittenOrders { placements: vec![answer.spell(&level.pieces)], ..WrittenOrders::default() });
    let shared = Shared::Game(SharedGame { source, seed: None, orders });
    let mut window =
        TestWindow::on_the_menu().reopen(Opening::Level { name: name.into(), shared, record: None });
    assert_eq!(outcome(&mut window), Outcome::Won);
    assert_eq!(window.single::<LookAhead>().marks.len() as u32, window.turn() + 1);
    window.world_mut().trigger(ClockAction::Seek(2));
    window.press("KeyZ");
    assert_eq!((window.turn(), window.placed().len()), (1, 1));
    assert!(!fs::read_to_string(window.file("progress.ron")).is_ok_and(|progress| progress.contains(name)));

    window.press("Tab");
    assert!(window.screen() == Screen::Play && window.placed().is_empty());
    window.click(answer.placement.cell.x, answer.placement.cell.y);
    window.press("Space");
    assert_eq!(outcome(&mut window), Outcome::Won);
    window.frame();
    assert!(fs::read_to_string(window.file("progress.ron")).unwrap().contains(name));
}

#[test]
fn a_hunt_that_the_player_led_with_borrowed_hazards_is_watched_as_it_went() {
    let mut player = TestWindow::playing(r#"Board(map: ["*******", "*>   g*", "*    ~*", "*******"])"#);
    player.press("KeyG");
    player.click(1, 2);
    player.press("Tab KeyW KeyW KeyD KeyW KeyA KeyW KeyW");
    assert_eq!(outcome(&mut player), Outcome::TooFewHeroes);

    let mut friend = TestWindow::on_the_menu();
    friend.paste(&player.copy());
    assert_eq!(
        (outcome(&mut friend), friend.turn(), friend.placed().len()),
        (Outcome::TooFewHeroes, player.turn(), 1)
    );
}

#[test]
fn a_finished_run_is_watched_hall_by_hall_and_its_seed_can_be_played() {
    let mut run = Run::begin(built_in_descent().clone(), 3.into());
    while !run.is_over() {
        let first: Decision = run.decisions()[0];
        run.decide(first).unwrap();
    }
    let mut window = TestWindow::on_the_menu();
    window.paste(&Shared::Run(run.shared()).to_code().unwrap());
    for record in &run.records {
        assert_eq!(window.resource::<Playback>().level.name, record.name);
        assert_eq!((outcome(&mut window) == Outcome::Won, window.turn()), (record.is_won, record.turns));
        window.press("ArrowRight");
    }
    window.press("Tab");
    window.until("the first hall", |window| window.shows("Pass"));
    let Ok(Shared::Run(own)) = Shared::from_code(&window.copy()) else { panic!("it is no run") };
    assert_eq!((own.start.seed, &own.halls[0].text), (3, &run.played[0].text));
}

#[test]
fn the_timeline_marks_a_heros_death_before_a_monsters() {
    let level = r#"Board(map: ["      E"], cast: [(kind: Harold, at: (0, 0), health: 1), (kind: Porc, at: (4, 0), health: 1)],
        hazards: [(kind: Fireball, at: (1, 0)), (kind: Fireball, at: (3, 0))])"#;
    let mut window = TestWindow::playing(level);
    window.press("Period");
    assert!(window.resource::<Roster>().actors().is_empty());
    let code = window.copy();
    window.paste(&code);
    outcome(&mut window);
    assert!(matches!(window.single::<LookAhead>().marks[1], Some(TurnMark::HeroKilled(_))));
}
