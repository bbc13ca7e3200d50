//! From a new level to a pack that someone else wins.

use std::fs;

use super::{focus, highlight, text};
use crate::{
    board::{Outcome, Progress},
    level_file::Source,
    window::{
        EditTarget, Opening,
        navigation::TEMPLATES,
        playback::Playback,
        screens::editor::{
            EditorFocus, Inspector,
            export::PackDetails,
            filing::FileAction,
            prompt::{Prompt, PromptKind, TypedName},
        },
        state::Screen,
        testing::TestWindow,
    },
};

pub(super) fn new_puzzle() -> TestWindow {
    TestWindow::on_the_menu().reopen(Opening::Editor(EditTarget::New(TEMPLATES[1])))
}

pub(super) fn press_the_row(window: &mut TestWindow, label: &str) {
    highlight(window, label);
    window.press("Enter");
}

pub(super) fn type_into(window: &mut TestWindow, label: &str, typed: &str) {
    press_the_row(window, label);
    window.single_mut::<Inspector>().typing.as_mut().unwrap().text = typed.into();
    window.press("Enter");
}

/// Chooses an entry of the file menu by the keys.
pub(super) fn choose(window: &mut TestWindow, action: FileAction) {
    if let FileAction::New(_) = action {
        choose(window, FileAction::ShowTemplates);
    } else {
        window.press("KeyM");
    }
    window.until("the entry", |window| {
        window.press("ArrowDown");
        let prompt = window.single::<Prompt>();
        matches!(&prompt.kind, PromptKind::FileMenu(entries) if entries[prompt.highlight].1 == action)
    });
    window.press("Enter");
}

/// Picks the entry that has this label from the list that is up.
pub(super) fn pick(window: &mut TestWindow, label: &str) {
    let mut prompt = window.single_mut::<Prompt>();
    let PromptKind::Picks { picks, .. } = &prompt.kind else { panic!("no list is up") };
    prompt.highlight = picks.iter().position(|pick| pick.label == label).expect(label);
    window.press("Enter");
    window.frame();
}

pub(super) fn give_a_name(window: &mut TestWindow, name: &str, pack: &str) {
    let (PromptKind::SaveAs(typed) | PromptKind::Rename(typed)) =
        &mut window.single_mut::<Prompt>().into_inner().kind
    else {
        panic!("no name is asked for");
    };
    *typed = TypedName { name: name.into(), pack: pack.into() };
    window.press("Enter");
}

#[test]
fn a_level_with_its_own_monster_is_made_exported_and_won_by_a_friend() {
    let mut maker = new_puzzle();
    maker.right_click(7, 3);
    press_the_row(&mut maker, "New monster or hero");
    type_into(&mut maker, "strength", "9");
    press_the_row(&mut maker, "Draw its sprite");
    maker.press("ArrowRight Enter Escape");
    maker.click(7, 3);
    maker.press("Escape");
    press_the_row(&mut maker, "Edit Monster");
    type_into(&mut maker, "name", "snow man");
    press_the_row(&mut maker, "← The whole level");
    let level = Source::new("a.ron", text(&mut maker)).parse().unwrap();
    let own = &level.pieces[level.cast[1].kind];
    assert_eq!(
        (own.name.written(), own.appearance.sprite.0[0].iter().nth(1).unwrap().1),
        ("SnowMan", &Some(b'w'))
    );

    maker.until("the solver", |maker| maker.shows("Set the par to 1"));
    maker.press("KeyA");
    let answer = maker.resource::<Playback>().placements()[0].placement.cell;
    maker.press("KeyP F2");
    give_a_name(&mut maker, "first", "Winter");
    choose(&mut maker, FileAction::Export);
    let details = PackDetails {
        name: "Winter".into(),
        author: "A \"maker\"".into(),
        closing: "It thaws.".into(),
        story: String::new(),
    };
    maker.single_mut::<Prompt>().kind = PromptKind::Export(details);
    maker.press("Enter");
    let zip = maker.file("exports/winter.zip");
    let exported = fs::read(&zip).unwrap();
    choose(&mut maker, FileAction::Export);
    maker.press("Enter");
    assert!(maker.shows("That zip is there already") && fs::read(&zip).unwrap() == exported);

    let mut friend = TestWindow::on_the_menu();
    friend.drop_file(&zip);
    assert!(friend.shows("Winter, by A \"maker\"") && friend.shows("0 of 1 won") && friend.shows("Locked"));
    friend.press("Enter");
    friend.click(answer.x, answer.y);
    friend.press("Space");
    friend.until("the win", |friend| friend.resource::<Progress>().outcome == Some(Outcome::Won));
    friend.press("Enter");
    assert!(friend.screen() == Screen::Menu && friend.shows("It thaws.") && friend.shows("1 of 1 won"));
    assert_eq!(fs::read(friend.file("levels/winter.zip")).unwrap(), exported);
}

#[test]
fn a_hazards_shape_is_drawn_around_its_middle() {
    let mut window = new_puzzle();
    press_the_row(&mut window, "New hazard");
    press_the_row(&mut window, "Draw its shape");
    window.press("Enter KeyE ArrowRight Enter ControlLeft+KeyZ ArrowDown Delete KeyC Escape");
    let rows = ["\" 3     \"", "\"   22  \"", "\"  242  \"", "\"  222  \"", "\"       \""];
    let text = text(&mut window);
    assert!(
        text.split_whitespace().collect::<String>().contains("shape:[")
            && rows.iter().all(|row| text.contains(row)),
        "{text}"
    );
    assert_eq!(focus(&window), EditorFocus::Inspector);
}

#[test]
fn a_story_is_written_in_a_box() {
    let mut window = new_puzzle();
    press_the_row(&mut window, "story");
    let PromptKind::Paragraph { text: typed, .. } = &mut window.single_mut::<Prompt>().into_inner().kind
    else {
        panic!("there is no box")
    };
    *typed = "It's \"cold\".\nC:\\ too.".into();
    window.press("Enter");
    let level = Source::new("a.ron", text(&mut window)).parse().unwrap();
    assert_eq!(level.story.unwrap(), "It's \"cold\". C:\\ too.");
}

#[test]
fn levels_are_renamed_opened_and_begun_without_losing_any() {
    let mut window = new_puzzle();
    window.press("F2");
    give_a_name(&mut window, "one", "");
    choose(&mut window, FileAction::Rename);
    give_a_name(&mut window, "v1.2", "Mine");
    assert!(!window.file("levels/one.ron").exists() && window.file("levels/Mine/v1.2.ron").exists());

    window.click(3, 1);
    let unsaved = text(&mut window);
    choose(&mut window, FileAction::New(TEMPLATES[2]));
    assert!(!text(&mut window).contains("Board"));
    window.press("KeyO");
    let PromptKind::Open { typed, .. } = &mut window.single_mut::<Prompt>().into_inner().kind else {
        panic!("nothing is offered")
    };
    *typed = "V1.".into();
    window.press("Enter");
    assert_eq!((text(&mut window), focus(&window)), (unsaved, EditorFocus::Map));
}

#[test]
fn the_hazards_of_one_try_are_there_for_the_next() {
    let mut window = new_puzzle();
    window.press("F5");
    window.click(4, 2);
    window.press("F5");
    window.click(1, 5);
    window.press("F5");
    assert_eq!(window.placed(), ["fireball:4,2"]);
}

#[test]
fn a_new_level_asks_before_it_takes_the_place_of_an_unsaved_one() {
    let mut window = new_puzzle();
    let blank = text(&mut window);
    window.click(3, 1);
    let drawn = text(&mut window);
    choose(&mut window, FileAction::New(TEMPLATES[1]));
    assert_eq!((text(&mut window), focus(&window)), (drawn.clone(), EditorFocus::Prompt));
    window.press("Enter");
    assert_eq!(text(&mut window), blank);
    window.press("ControlLeft+KeyZ");
    assert_eq!(text(&mut window), drawn);
}

#[test]
fn what_is_typed_after_adding_a_piece_is_its_name_and_no_shortcut() {
    let mut window = new_puzzle();
    highlight(&mut window, "New monster or hero");
    window.press("Enter KeyO KeyG KeyR KeyE");
    window.single_mut::<Inspector>().typing.as_mut().unwrap().text += "ogre";
    window.press("Enter");
    window.frame();
    assert!(focus(&window) == EditorFocus::Inspector && text(&mut window).contains("name: \"Ogre\""));
    window.press("KeyO");
    assert_eq!(focus(&window), EditorFocus::Prompt);
}
