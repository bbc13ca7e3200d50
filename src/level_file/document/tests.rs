use std::fs;

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::{grid::Cell, level_file::PathStep::*};

const COMMENTED: &str = "// Top.\nBoard( /* é, ) */ name: \"Ω\",\n\tmap: [\n\t\t\"***\", // North.\n\t\t\"  E\"\n\t],\n\
    \tcast: [(kind: Timmy, at: (0, 1)) /* Him. */, (kind: Dorc, at: (1, 1))], // Them.\n)\n// End.";

fn opened(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf, Document) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join(name);
    fs::write(&file, bytes).unwrap();
    let document = Document::open(&file).unwrap();
    (folder, file, document)
}

fn named(name: &str) -> Edit {
    Edit::Set(vec![Field("name")], format!("{name:?}"))
}

#[test]
fn a_save_changes_only_what_was_edited() {
    let windows = format!("\u{feff}{}", COMMENTED.replace('\n', "\r\n"));
    let (_folder, file, mut document) = opened("уровень.RON", &windows);
    assert_eq!(document.save(false).unwrap(), Saved::NothingToWrite);
    document.apply(&named("A"), false);
    assert_eq!(document.save(false).unwrap(), Saved::Written);
    assert_eq!(fs::read_to_string(file).unwrap(), windows.replace('Ω', "A"));
}

#[test]
fn utf16_is_converted_only_once_edited() {
    let utf16: Vec<_> = format!("\u{feff}{COMMENTED}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let (_folder, file, mut document) = opened("a.ron", &utf16);
    document.save(false).unwrap();
    assert_eq!(fs::read(&file).unwrap(), utf16);
    document.apply(&named("A"), false);
    assert_eq!(document.save(false).unwrap(), Saved::ConvertedFromUtf16);
    assert!(fs::read_to_string(file).unwrap().ends_with(&COMMENTED.replace('Ω', "A")));
}

#[test]
fn a_file_that_changed_on_disk_is_overwritten_only_when_asked() {
    let (_folder, file, mut document) = opened("a.ron", COMMENTED);
    document.apply(&named("Mine"), false);
    fs::write(&file, "theirs").unwrap();
    assert!(matches!(document.save(false), Err(SaveError::ChangedOnDisk)));

    for _crash in 0..2 {
        let draft = std::mem::replace(&mut document, Document::open(&file).unwrap());
        document.resume(draft.base(), draft.source().text().into());
        assert!(matches!(document.save(false), Err(SaveError::ChangedOnDisk)));
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), "theirs");
    document.save(true).unwrap();
    assert!(fs::read_to_string(&file).unwrap().contains("Mine"));
}

#[test]
fn a_failed_save_loses_neither_the_file_nor_the_edits() {
    let (_folder, file, mut document) = opened("a.ron", COMMENTED);
    document.apply(&named("Mine"), false);
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    assert!(document.save(false).unwrap_err().to_string().contains("read-only"));
    assert!(document.save_as(file.join("b.ron")).is_err() && document.file.as_ref() == Some(&file));
    assert_eq!((fs::read_to_string(file).unwrap().as_str(), document.is_edited()), (COMMENTED, true));
}

#[test]
fn lone_returns_stay_the_line_ends() {
    let old_mac = COMMENTED.replace('\n', "\r");
    let (_folder, file, mut document) = opened("a.ron", &old_mac);
    assert!(document.apply(&named("A"), false));
    document.save(false).unwrap();
    assert_eq!(fs::read_to_string(file).unwrap(), old_mac.replace('Ω', "A"));
}

#[test]
fn no_edit_breaks_the_syntax() {
    let (_folder, _, mut document) =
        opened("a.ron", include_str!("../../../tests/fixtures/faults/bare-word.ron"));
    assert!(!document.apply(&Edit::Set(vec![Field("duel"), Field("refill")], "13".into()), false));
    assert!(!document.apply(&Edit::Set(vec![Field("name")], "\"".into()), false));
    assert!(!document.is_edited());
}

#[test]
fn what_could_not_be_opened_again_is_not_saved() {
    let nearly_full =
        format!("{COMMENTED}{}", " ".repeat(crate::level::limits::FILE_BYTES as usize - COMMENTED.len()));
    for (draft, cause) in [("Board(duel: Yerefill: 13s)".into(), "line 1"), (nearly_full, "too large")] {
        let marked = format!("\u{feff}{COMMENTED}");
        let (_folder, file, mut document) = opened("a.ron", &marked);
        document.resume(COMMENTED, draft);
        assert!(document.save(false).unwrap_err().to_string().contains(cause));
        assert_eq!((fs::read_to_string(file).unwrap(), document.is_edited()), (marked, true));
    }
}

#[test]
fn merged_edits_are_undone_together() {
    let (_folder, _, mut document) = opened("a.ron", COMMENTED);
    for (name, merge) in [("A", false), ("B", false), ("C", true)] {
        document.apply(&named(name), merge);
    }
    document.undo();
    assert_eq!(document.source().parse().unwrap().name, "A");
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let stroke = (-1..6, -1..6, prop::sample::select(&[' ', '*', 'E', 'g', '>', '"', 'é'][..]));
    let list = || prop::sample::select(&["cast", "hazards"][..]).prop_map(Field);
    let field = || prop::sample::select(&["health", "armour", "kind"][..]).prop_map(Field);
    prop_oneof![
        prop::collection::vec(stroke.prop_map(|(x, y, symbol)| (Cell::new(x, y), symbol)), 1..4)
            .prop_map(Edit::Paint),
        (0..6_usize, 0..6_usize).prop_map(|(width, height)| Edit::Resize { width, height }),
        "[a-zé\"\\\\ ]{0,4}".prop_map(|name| named(&name)),
        list().prop_map(|list| Edit::Set(vec![list, Entry(99)], "(kind: Porc, at: (1, 1))".into())),
        (list(), 0..3_usize, field())
            .prop_map(|(list, nth, field)| Edit::Set(vec![list, Entry(nth), field], "7".into())),
        (list(), 0..3_usize, field()).prop_map(|(list, nth, field)| Edit::Remove(vec![
            list,
            Entry(nth),
            field
        ])),
        (list(), 0..3_usize).prop_map(|(list, nth)| Edit::Remove(vec![list, Entry(nth)])),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn edits_keep_comments_survive_saving_and_are_undone_to_the_byte(
        (name, text) in prop::sample::select(&[("a.ron", COMMENTED), ("a.in", "\n~~~\n>g\n\n// End.")][..]),
        windows: bool,
        edits in prop::collection::vec(any_edit(), 1..12),
    ) {
        let text = if windows { format!("\u{feff}{}", text.replace('\n', "\r\n")) } else { text.into() };
        let (_folder, file, mut document) = opened(name, &text);
        for edit in &edits {
            document.apply(edit, false);
        }
        let edited = document.source().clone();
        prop_assert!(name == "a.in" || crate::level_file::Outline::of(&edited).is_some(), "{}", edited.text());
        for comment in ["//", "/*"] {
            prop_assert_eq!(edited.text().matches(comment).count(), text.matches(comment).count());
        }
        prop_assert_eq!(edited.text().matches("\r\n").count() == edited.text().matches('\n').count(), windows);

        document.save(false).unwrap();
        prop_assert_eq!(Source::read(&file).unwrap().examine(), edited.examine());
        for _ in &edits {
            document.undo();
        }
        document.save(false).unwrap();
        prop_assert_eq!(fs::read_to_string(&file).unwrap(), text);
        for _ in &edits {
            document.redo();
        }
        prop_assert_eq!(document.source(), &edited);
    }
}
