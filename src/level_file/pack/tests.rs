use std::{
    fs,
    io::{Cursor, Write},
};

use tempfile::TempDir;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;
use crate::{
    level::limits,
    level_file::{Document, Library},
};

const MANIFEST: &str = r#"// Ours.
Pack(name: "Cold", levels: ["z", "more/b.ron"], define: (kinds: [(name: "Yeti", like: Borc, health: 12)]))"#;
const LEVEL: &str = r#"Board(map: ["  E"], cast: [(kind: Timmy, at: (0, 0)), (kind: Yeti, at: (1, 0))])"#;
const CLEAN: [(&str, &str); 4] =
    [("pack.ron", MANIFEST), ("a.ron", LEVEL), ("more/b.ron", LEVEL), ("z.ron", LEVEL)];

fn zipped(files: &[(impl AsRef<str>, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        crate::files::write_whole(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    folder
}

/// Returns a pack's title, and each level's name with its last actor's health.
fn contents(pack: Pack) -> (String, Vec<(String, i32)>) {
    assert!(pack.check().unwrap().is_empty());
    let title = pack.title();
    let levels = pack.into_sources().map(|(_, source)| source.unwrap().parse().unwrap());
    (title, levels.map(|level| (level.name.clone(), level.cast[1].stats.health)).collect())
}

#[test]
fn a_folder_and_any_systems_zip_of_it_open_alike() {
    let expected = ("Cold".into(), ["z", "b", "a"].map(|name| (name.into(), 12)).to_vec());
    let folder = folder_of(&CLEAN);
    assert_eq!(contents(Pack::open(folder.path()).unwrap()), expected);

    let windows = CLEAN
        .map(|(name, text)| (format!("My Pack/{name}").replace('/', "\\").replace("pack.r", "Pack.r"), text));
    let litter =
        [("__MACOSX/Mön/._a.ron", "\0"), ("__MACOSX/x.ron", "\0"), ("Mön/.DS_Store", "\0"), ("Mön/", "")];
    let mac = [
        CLEAN.map(|(name, text)| (format!("Mön/{name}"), text)),
        litter.map(|(name, text)| (name.into(), text)),
    ];
    let exported = Pack::open(folder.path()).unwrap().into_zip().unwrap();
    for bytes in [zipped(&CLEAN), zipped(&windows), zipped(&mac.concat()), exported] {
        let zip = folder.path().join("x.ZIP");
        fs::write(&zip, bytes).unwrap();
        assert_eq!(contents(Pack::open(&zip).unwrap()), expected);
        assert_eq!(Library::default().open(&zip.join("more/b.ron")).unwrap().cast[1].stats.health, 12);
    }
}

#[test]
fn a_bad_zip_is_refused_with_its_cause() {
    let clean = zipped(&CLEAN);
    let (large, largest) =
        (" ".repeat(limits::FILE_BYTES as usize), " ".repeat(limits::FILE_BYTES as usize + 1));
    let several =
        |count, text| zipped(&(0..count).map(|nth| (format!("{nth}.ron"), text)).collect::<Vec<_>>());
    for (bytes, cause) in [
        (clean[..clean.len() - 30].to_vec(), "cut short"),
        (zipped(&[("a.ron", largest.as_str())]), "too large when unpacked: a.ron"),
        (several(5, &large), "too large when unpacked: its levels"),
        (several(limits::ZIP_FILES + 1, ""), "too many files"),
        (zipped(&[("x/../../a.ron", LEVEL)]), "outside the pack"),
        (zipped(&[("/etc/a.ron", LEVEL)]), "outside the pack"),
        (zipped(&[("C:\\a.ron", LEVEL)]), "outside the pack"),
        (zipped(&[("x/".repeat(limits::ZIP_DEPTH + 1) + "a.ron", LEVEL)]), "path in it is too long"),
        (zipped(&[("x".repeat(limits::ZIP_PATH) + ".ron", LEVEL)]), "path in it is too long"),
        (zipped(&[("x/a.ron", LEVEL), ("x\\a.ron", LEVEL)]), "two files called x/a.ron"),
        (zipped(&[("notes.txt", "")]), "no .ron or .in file"),
        (zipped(&[("pack.ron", "Pack(version: 2, new: 1)"), ("a.ron", LEVEL)]), "needs a newer one"),
    ] {
        let refusal =
            Pack::unzip("x.zip".as_ref(), &bytes).and_then(|pack| pack.check()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_level_that_is_named_pack_ron_is_still_a_level() {
    let walkover = r#"Board(map: [" E"], cast: [(kind: Timmy, at: (0, 0))])"#;
    let folder = folder_of(&[("pack.ron", walkover), ("z.ron", walkover)]);
    let levels = Pack::open(folder.path()).unwrap().into_sources();
    assert_eq!(
        levels.map(|(_, source)| source.unwrap().parse().unwrap().name).collect::<Vec<_>>(),
        ["pack", "z"]
    );
}

#[test]
fn a_mistake_in_the_pack_is_shown_there_and_a_missing_level_is_only_a_warning() {
    let folder = folder_of(&[("pack.ron", &MANIFEST.replace("Borc", "Bork")), ("a.ron", LEVEL)]);
    let error = Library::default().open(&folder.path().join("a.ron")).unwrap_err().to_string();
    assert!(error.contains("pack.ron:2") && error.contains("did you mean `Borc`"), "{error}");
    let folder = folder_of(&CLEAN[..3]);
    assert!(Pack::open(folder.path()).unwrap().check().unwrap()[0].summary.contains("no level `z`"));
}

#[test]
fn a_level_that_leaves_its_pack_takes_its_pieces_along_or_says_why_it_cannot() {
    let own = LEVEL.replace("map:", r#"define: (kinds: [(name: "Yeti", like: Yeti, strength: 1)]), map:"#);
    let folder = folder_of(&[("in/pack.ron", MANIFEST), ("in/a.ron", LEVEL), ("in/own.ron", &own)]);
    let open = |name| Document::open(&folder.path().join(name)).unwrap();

    open("in/a.ron").save_as(folder.path().join("in/b.ron")).unwrap();
    assert_eq!(open("in/b.ron").source().text(), LEVEL);
    open("in/a.ron").rename(folder.path().join("out.ron")).unwrap();
    assert_eq!(open("out.ron").source().parse().unwrap().cast[1].stats.health, 12);
    assert!(!folder.path().join("in/a.ron").exists());

    let refusal = open("in/own.ron").rename(folder.path().join("own.ron")).unwrap_err();
    assert!(refusal.to_string().contains("rename that piece") && folder.path().join("in/own.ron").exists());
}

fn names_in(bytes: &[u8]) -> Vec<String> {
    let pack = Pack::unzip("x.zip".as_ref(), bytes).unwrap();
    assert_eq!(pack.check().unwrap(), []);
    pack.into_sources().map(|(_, source)| source.unwrap().parse().unwrap().name).collect()
}

#[test]
fn every_level_of_a_zip_is_listed_however_its_name_is_spelt() {
    let names = names_in(include_bytes!("../../../tests/fixtures/faults/shift-jis.zip"));
    assert_eq!(names, ["One", "Two", "Three"]);
    assert_eq!(names_in(include_bytes!("../../../tests/fixtures/faults/colon.zip")), ["Start", "End"]);
}

#[test]
fn a_level_with_a_colon_in_its_name_is_exported() {
    let folder = folder_of(&[
        ("pack.ron", "Pack(define: (kinds: [(name: Yeti, like: Borc)]))"),
        ("A: Start.ron", LEVEL),
    ]);
    assert_eq!(names_in(&Pack::open(folder.path()).unwrap().into_zip().unwrap()), ["A: Start"]);
}

#[test]
fn the_order_of_levels_holds_whatever_their_case_slashes_or_accents() {
    assert_eq!(names_in(include_bytes!("../../../tests/fixtures/faults/nfd-order.zip")), ["First", "Second"]);
    let manifest = MANIFEST.replace(r#"["z", "more/b.ron"]"#, r#"["./Z", "More\\B.RON"]"#);
    let files = [("pack.ron", manifest.as_str()), CLEAN[1], CLEAN[2], CLEAN[3]];
    assert_eq!(names_in(&zipped(&files)), ["z", "b", "a"]);
}

#[test]
fn a_pack_file_that_is_not_utf_8_is_blamed_and_not_the_level_that_uses_its_pieces() {
    let folder = folder_of(&[("a.ron", LEVEL)]);
    fs::write(
        folder.path().join("pack.ron"),
        b"Pack(name: \"For\xeat\", define: (kinds: [(name: Yeti, like: Borc)]))",
    )
    .unwrap();
    let of_the_pack = Pack::open(folder.path()).unwrap().check().unwrap_err().to_string();
    let of_the_level = Library::default().open(&folder.path().join("a.ron")).unwrap_err().to_string();
    for error in [of_the_pack, of_the_level] {
        assert!(
            error.contains("pack.ron:1") && error.contains("UTF-8") && !error.contains("unknown kind"),
            "{error}"
        );
    }
}

#[test]
fn a_file_of_another_format_is_named_as_what_it_is() {
    let picture = include_bytes!("../../../assets/icon.png").to_vec();
    let seven_zip = b"7z\xbc\xaf\x27\x1c\0\x04\x8d\x9b\xd5\x0f".to_vec();
    let mut deflate64 = zipped(&CLEAN[1..2]);
    let directory = deflate64.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    (deflate64[8], deflate64[directory + 10]) = (9, 9);
    let folder = TempDir::new().unwrap();
    for (name, bytes, words) in [
        ("a.png", &picture, "is a .png picture"),
        ("a.ron", &picture, "is a .png picture"),
        ("a.7z", &seven_zip, "is a .7z file"),
        ("a.zip", &seven_zip, "is a .7z file, and not a zip"),
        ("a.zip", &deflate64, "packed with Deflate64"),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
        let error = Library::default().source(&folder.path().join(name)).unwrap_err().to_string();
        assert!(error.contains(words) && !error.contains("UTF-8"), "{error}");
    }
}

#[test]
fn a_zip_is_a_pack_whatever_it_is_called() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("cold.zip.download");
    fs::write(&file, zipped(&CLEAN)).unwrap();
    assert_eq!(Library::default().pack(&file).unwrap().unwrap().title(), "Cold");
}

#[test]
fn a_level_or_a_map_opens_under_the_extension_of_another_kind() {
    let level = r#"Board(map: [">  g"])"#;
    let files = [("a.in", level), ("a.zip", level), ("a.ron", ">  g\n")];
    let folder = folder_of(&files);
    for (name, _) in files {
        assert_eq!(Library::default().open(&folder.path().join(name)).unwrap().map.width(), 4, "{name}");
    }
}
