//! Opening a PNG as a piece's sprite.

use std::{io::Cursor, path::Path};

use anyhow::{Context, ensure};
use bevy::prelude::*;
use image::{ImageFormat, ImageReader, Limits, Rgba, RgbaImage, imageops::FilterType};

use super::{
    EditedLevel, EditorFocus, Tools,
    sketch::{Sketch, SketchFrame},
};
use crate::{
    files,
    grid::{Cell, Grid},
    level::{limits, printable},
    pieces::palette,
    window::{art::Ink, navigation::DroppedPicture, notices::Notices},
};

const MOST_BYTES: u64 = 16 << 20;
const LONGEST_SIDE: u32 = 4096;
const OPAQUE_ENOUGH: u8 = 128;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_the_picture);
}

/// The picture goes onto the easel, where it can be touched up or undone.
fn take_the_picture(
    picture: On<DroppedPicture>,
    editor: Single<(Entity, &EditedLevel, &Tools, Option<&Sketch>)>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (entity, edited, tools, open) = *editor;
    let sketch = open.cloned().or_else(|| Sketch::open(edited, tools.selection?, "sprite"));
    let Some(mut sketch) = sketch.filter(Sketch::is_a_sprite) else {
        return notices.tell("Choose one of your pieces first, and the picture becomes its sprite.");
    };
    match frames_of(&picture.0, sketch.frame().width().max(sketch.frame().height()) as u32) {
        Ok(frames) => sketch.replace_all(frames),
        Err(error) => return notices.complain(error),
    }
    commands.entity(entity).insert(sketch);
    commands.set_state_if_neq(EditorFocus::Sketch);
}

/// A row of small squares is so many frames. Any other picture that is too large is shrunk to fit this side.
fn frames_of(file: &Path, side: u32) -> anyhow::Result<Vec<SketchFrame>> {
    let cannot = || format!("cannot open {} as a PNG", printable(&file.to_string_lossy()));
    let bytes = files::read(file, MOST_BYTES + 1).with_context(cannot)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "a picture may have at most {} MB", MOST_BYTES >> 20);
    let (mut reader, mut most) =
        (ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png), Limits::default());
    (most.max_image_width, most.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    reader.limits(most);
    let whole = reader.decode().with_context(cannot)?;
    let (width, height, largest) = (whole.width(), whole.height(), limits::SPRITE_SIDE as u32);
    let is_a_strip = height <= largest && width % height == 0 && width / height <= limits::FRAMES as u32;
    let parts = if is_a_strip && width > height {
        (0..width / height).map(|nth| whole.crop_imm(nth * height, 0, height, height)).collect()
    } else if width.max(height) > largest {
        vec![whole.resize(side, side, FilterType::Nearest)]
    } else {
        vec![whole]
    };
    Ok(parts.iter().map(|part| in_our_colours(&part.to_rgba8())).collect())
}

fn in_our_colours(picture: &RgbaImage) -> SketchFrame {
    let mut frame = Grid::filled(picture.width() as i32, picture.height() as i32, None);
    for (x, y, &Rgba([red, green, blue, alpha])) in picture.enumerate_pixels() {
        let distance = |&letter: &u8| -> u32 {
            let channels = Ink::of_letter(letter).rgb().into_iter().zip([red, green, blue]);
            channels.map(|(ours, theirs)| u32::from(ours.abs_diff(theirs)).pow(2)).sum()
        };
        let nearest = palette().map(|(letter, _)| letter).min_by_key(distance);
        frame[Cell::new(x as i32, y as i32)] = nearest.filter(|_| alpha >= OPAQUE_ENOUGH);
    }
    frame
}
