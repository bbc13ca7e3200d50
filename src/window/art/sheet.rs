//! The text grids under `assets/`: a `[heading]`, then rows of palette letters, with a space
//! between one frame and the next.

use std::{collections::BTreeMap, sync::LazyLock};

use bevy::prelude::*;
use include_dir::{Dir, include_dir};

use super::{Ink, Picture};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sprites");

static SPRITES: LazyLock<BTreeMap<&str, Vec<Picture>>> =
    LazyLock::new(|| FOLDER.files().filter_map(|file| file.contents_utf8()).flat_map(read).collect());

pub fn sprites() -> impl Iterator<Item = (&'static str, &'static [Picture])> {
    SPRITES.iter().map(|(&name, frames)| (name, frames.as_slice()))
}

pub fn frames(name: &str) -> &'static [Picture] {
    &SPRITES[name]
}

/// Frames count round, so any number names one.
pub fn picture(name: &str, frame: usize) -> &'static Picture {
    let frames = frames(name);
    &frames[frame % frames.len()]
}

/// A sheet whose headings list the characters that their frames draw.
pub fn letters(sheet: &str) -> BTreeMap<char, Picture> {
    read(sheet).into_iter().flat_map(|(heading, frames)| heading.chars().zip(frames)).collect()
}

fn read(sheet: &str) -> Vec<(&str, Vec<Picture>)> {
    let mut entries: Vec<(&str, Vec<Vec<&str>>)> = Vec::new();
    for line in sheet.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
        match line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(heading) => entries.push((heading, Vec::new())),
            None => {
                let (_, rows) = entries.last_mut().expect("a heading comes first");
                rows.push(line.split(' ').collect());
            }
        }
    }
    let frames = |rows: &[Vec<&str>]| (0..rows[0].len()).map(|nth| frame(rows, nth)).collect();
    entries.iter().map(|(heading, rows)| (*heading, frames(rows))).collect()
}

fn frame(rows: &[Vec<&str>], nth: usize) -> Picture {
    let width = rows[0][nth].len();
    assert!(rows.iter().all(|row| row[nth].len() == width), "ragged rows after {:?}", rows[0]);
    Picture::paint(IVec2::new(width as i32, rows.len() as i32), |point| {
        let letter = rows[point.y as usize][nth].as_bytes()[point.x as usize];
        (letter != b'.').then(|| Ink(letter).rgb())
    })
}
