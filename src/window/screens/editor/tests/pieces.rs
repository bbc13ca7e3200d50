//! Triggers that are picked from lists, the sprite's tools, entrances, and the pieces of a pack.

use std::fs;

use image::{Rgba, RgbaImage};

use super::{
    focus,
    making::{give_a_name, new_puzzle, pick, press_the_row, type_into},
    text,
};
use crate::{
    level_file::Source,
    window::{
        art::Ink,
        screens::editor::{EditedLevel, EditorFocus, Tools, paints::Paint, sketch::Sketch},
        testing::TestWindow,
    },
};

fn on_a_new(sort: &str) -> TestWindow {
    let mut window = new_puzzle();
    press_the_row(&mut window, sort);
    window.press("Enter");
    window
}

fn pixels(window: &mut TestWindow) -> String {
    window.single::<Sketch>().frame().iter().map(|(_, pixel)| pixel.map_or('.', char::from)).collect()
}

#[test]
fn an_effect_that_has_no_one_to_work_on_asks_for_a_target() {
    let mut window = on_a_new("New relic");
    press_the_row(&mut window, "behaviours");
    press_the_row(&mut window, "+ Add a behaviour");
    for label in ["When Every(2)", "Heal(2)", "Everyone(Monsters)"] {
        pick(&mut window, label);
    }
    press_the_row(&mut window, "whom");
    pick(&mut window, "Heroes");
    assert!(text(&mut window).contains("behaviours: [When(Every(2), On(Everyone(Heroes), Heal(2)))]"));
    assert!(window.shows("Charm: Every 2 turns, each hero gets 2 health back."));
    assert_eq!(Source::new("a.ron", text(&mut window)).parse().unwrap().pieces.held.len(), 1);
}

#[test]
fn effects_are_added_under_a_condition_and_removed_again() {
    let mut window = on_a_new("New monster or hero");
    press_the_row(&mut window, "behaviours");
    press_the_row(&mut window, "+ Add a behaviour");
    for label in ["When Wounded", "Heal(2)"] {
        pick(&mut window, label);
    }
    press_the_row(&mut window, "+ Add an effect");
    for label in ["If...", "InFire", "Push(North)"] {
        pick(&mut window, label);
    }
    assert!(text(&mut window).contains("[When(Wounded, [Heal(2), If(InFire, Push(North))])]"));
    press_the_row(&mut window, "Do");
    pick(&mut window, "× Remove it");
    assert!(text(&mut window).contains("[When(Wounded, [If(InFire, Push(North))])]"));
}

#[test]
fn the_behaviours_of_a_pieces_model_are_kept_when_one_is_added() {
    let level = r#"Board(map: [">g"], define: (hazards: [(name: "Drum", like: Keg)]))"#;
    let mut window = TestWindow::editing("a.ron", level);
    for label in ["Edit Drum", "behaviours", "+ Add a behaviour"] {
        press_the_row(&mut window, label);
    }
    pick(&mut window, "Rolls");
    assert!(text(&mut window).contains("behaviours: [Kindles(Blast), Rolls]"), "{}", text(&mut window));
}

#[test]
fn a_sprite_is_filled_mirrored_and_cleared() {
    let level = r#"Board(map: [">g"], define: (relics: [(name: "Ring", sprite: ["..k.", "..k."])]))"#;
    let mut window = TestWindow::editing("a.ron", level);
    press_the_row(&mut window, "Edit Ring");
    press_the_row(&mut window, "Draw its sprite");
    for (keys, expected) in [
        ("Digit4 Enter", "wwk.wwk."),
        ("Digit6", ".kww.kww"),
        ("Digit5", "........"),
        ("ControlLeft+KeyZ", ".kww.kww"),
    ] {
        window.press(keys);
        assert_eq!(pixels(&mut window), expected, "{keys}");
    }
}

#[test]
fn a_png_becomes_the_sprite_in_the_nearest_of_our_colours() {
    let mut window = on_a_new("New relic");
    let ([red, green, blue], file) = (Ink::GOLD.rgb(), window.file("ring.png"));
    let pixel = |x, _| Rgba([red - 3, green + 2, blue, if x % 2 == 0 { 255 } else { 0 }]);
    RgbaImage::from_fn(4, 2, pixel).save(&file).unwrap();
    window.drop_file(&file);
    window.frame();
    assert_eq!((pixels(&mut window).as_str(), window.single::<Sketch>().frames.len()), ("y.y.", 2));

    RgbaImage::from_fn(200, 100, pixel).save(&file).unwrap();
    window.drop_file(&file);
    assert_eq!(pixels(&mut window).len(), 2);
}

#[test]
fn a_png_that_is_cut_short_says_so_and_changes_nothing() {
    let mut window = on_a_new("New relic");
    let (before, file) = (text(&mut window), window.file("ring.png"));
    RgbaImage::new(9, 9).save(&file).unwrap();
    fs::write(&file, &fs::read(&file).unwrap()[..30]).unwrap();
    window.drop_file(&file);
    assert!(
        window.shows("as a PNG") && text(&mut window) == before && focus(&window) == EditorFocus::Inspector
    );
}

#[test]
fn an_entrance_is_painted_and_given_its_turn() {
    let mut window = new_puzzle();
    window.single_mut::<Tools>().choose_paint(Paint::Entrance);
    window.click(5, 2);
    type_into(&mut window, "turn", "6");
    let level = Source::new("a.ron", text(&mut window)).parse().unwrap();
    assert_eq!((level.entrances[0].turn, level.entrances[0].role.area.min.x), (6, 5));
}

#[test]
fn a_piece_is_given_to_the_pack_and_edited_there() {
    let mut window = on_a_new("New monster or hero");
    window.click(6, 2);
    window.press("Escape F2");
    give_a_name(&mut window, "first", "Winter");
    for label in ["Edit Monster", "Give it to the pack"] {
        press_the_row(&mut window, label);
    }
    assert!(!text(&mut window).contains("like: Borc") && window.single::<EditedLevel>().errors.is_empty());
    window.press("F2");
    for label in ["Edit the pack's pieces", "Edit Monster"] {
        press_the_row(&mut window, label);
    }
    type_into(&mut window, "health", "44");
    window.press("F2");
    let level = crate::level_file::Library::default().open(&window.file("levels/Winter/first.ron")).unwrap();
    assert_eq!(level.cast.last().unwrap().stats.health, 44);
}
