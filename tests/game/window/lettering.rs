//! Text that the game's own lettering or panels are too small for.

use super::Desktop;
use crate::support::{Scratch, wait_for};

#[test]
fn a_script_that_the_game_lacks_is_drawn_in_a_font_of_the_systems() {
    let scratch = Scratch::new();
    scratch.write("a.ron", include_str!("../../fixtures/faults/other-scripts.ron"));
    let desktop = Desktop::open_in(scratch, "play a.ron");
    wait_for("a font", || desktop.count("borrowed the font") > 0);
}

#[test]
fn a_long_story_is_read_a_page_at_a_time() {
    let scratch = Scratch::new();
    let story = "Once upon a time. ".repeat(27);
    scratch.write(
        "a.ron",
        format!(
            r#"Board(story: {story:?}, map: ["                    E"], cast: [(kind: Timmy, at: (0, 0))])"#
        ),
    );
    let desktop = Desktop::open_in(scratch, "play a.ron");
    desktop.xdotool("key Next");
    desktop.find("Read on (2 of");
}
