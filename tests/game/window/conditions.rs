//! Odd screens, odd windows and damaged files.

use std::fs;

use super::{
    Desktop,
    desktop::{Monitor, USUAL},
};
use crate::support::{Scratch, wait_for};

#[test]
fn a_click_lands_on_its_cell_at_any_size_and_scale_even_after_a_window_of_one_pixel() {
    // These pixels are fixed, because asking the camera where the cell is would prove nothing here.
    for (size, scale, far_corner) in
        [((800, 600), 1.0, (744, 325)), ((1920, 1080), 1.5, (1693, 581)), ((2560, 1440), 2.0, (2378, 802))]
    {
        let mut desktop = Desktop::open_on(
            Monitor { size, scale, ..USUAL },
            Scratch::new(),
            "play classic --record RECORD",
        );
        desktop.resize((1, 1));
        desktop.xdotool("key period");
        desktop.wait_for_line("a step", |line| line["turn"] == 1);
        desktop.resize(size);
        desktop.settle();
        desktop.click(far_corner);
        desktop.xdotool("key period");
        let record = desktop.wait_for_line("another", |line| line["turn"] == 2);
        assert!(record.contains("fireball:25,5"), "{size:?}: {record}");
    }
}

#[test]
fn damaged_settings_are_set_aside_and_a_rebound_key_is_kept() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("dragons-hollow")).unwrap();
    let file = scratch.write("dragons-hollow/settings.ron", "(volume:");
    let mut desktop = Desktop::open_in(scratch, "");
    assert_eq!(fs::read_to_string(file.replace(".ron", ".damaged-1")).unwrap(), "(volume:");

    desktop.go_to("Settings", "key Left Left Return");
    desktop.xdotool(&format!("key{} Return", " Down".repeat(13)));
    desktop.settle();
    desktop.xdotool("key j");
    wait_for("the settings", || fs::read_to_string(&file).is_ok_and(|text| text.contains("KeyJ")));

    desktop.reopen("play classic --record RECORD");
    desktop.xdotool("key j");
    desktop.wait_for_line("a step", |line| line["turn"] == 1);
}

#[test]
fn opengl_serves_as_well_as_vulkan_and_with_neither_the_game_says_so() {
    let mut desktop = Desktop::open_on(Monitor { backend: "gl", ..USUAL }, Scratch::new(), "play classic");
    let (x, y) = desktop.find("Heroes");
    // The red of the panel's ribbon shows just above its title.
    desktop.wait_for_colour((x, y - 10), "74172F");
    desktop.retry_with("metal");
    assert_eq!(desktop.game.exit_code(), Some(2));
    assert!(desktop.read("stderr").contains("there is no graphics adapter"), "{}", desktop.read("stderr"));
}
