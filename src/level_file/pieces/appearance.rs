//! A definition's pictures, colour, symbol and sound.

use strum::VariantArray;

use crate::{
    grid::{Cell, Grid},
    level::{limits, printable},
    level_file::{
        map::plain,
        node::{Node, Reading, RonRecord},
        problem::Problems,
        schema, typography,
    },
    pieces::{Appearance, PixelArt, Tone, Voice, palette},
};

/// This stands between the frames of a picture.
const BETWEEN_FRAMES: char = '|';

/// The appearance of a built-in piece before it has been read.
pub(super) fn blank() -> Appearance {
    Appearance { sprite: PixelArt::default(), colour: b'w', symbol: '?', sound: Vec::new() }
}

/// The symbol is never the model's, since the two could then not be told apart.
pub(super) fn read<'a>(
    record: &RonRecord<'a>,
    model: &Appearance,
    usual_symbol: char,
    swaps: &[(u8, u8)],
    problems: &mut Problems<'a>,
) -> Appearance {
    let recoloured =
        swaps.iter().find(|&&(old, _)| old == model.colour).map_or(model.colour, |&(_, new)| new);
    let tones = record.optional("sound", problems, |node| node.list_of_at_most(limits::TONES));
    Appearance {
        sprite: picture(record, "sprite", model.sprite.clone(), swaps, problems),
        colour: record.optional("colour", problems, colour).unwrap_or(recoloured),
        symbol: record.optional("symbol", problems, symbol).unwrap_or(usual_symbol),
        sound: match tones {
            Some(tones) => tones.into_iter().filter_map(|node| tone(node, problems)).collect(),
            None => model.sound.clone(),
        },
    }
}

/// Returns the picture in that field, or else the inherited one, with its colours swapped.
pub(super) fn picture<'a>(
    record: &RonRecord<'a>,
    field: &str,
    inherited: PixelArt,
    swaps: &[(u8, u8)],
    problems: &mut Problems<'a>,
) -> PixelArt {
    let mut picture = record.optional(field, problems, pixel_art).unwrap_or(inherited);
    picture.recolour(swaps);
    picture
}

/// Reads `recolour`, as pairs of an old letter and a new one.
pub(super) fn swaps<'a>(record: &RonRecord<'a>, problems: &mut Problems<'a>) -> Vec<(u8, u8)> {
    let swap = |node: Node<'a>| match node.arguments()[..] {
        [old, new] => Ok((colour(old)?, colour(new)?)),
        _ => Err(node.problem("expected an old colour and a new one, as in (\"v\", \"6\")")),
    };
    let nodes = record.optional("recolour", problems, |node| node.list_of_at_most(palette().count()));
    nodes.into_iter().flatten().filter_map(|node| problems.note(swap(node))).collect()
}

pub(super) fn symbol(node: Node) -> Reading<char> {
    let letter = printable(&node.string()?).parse();
    letter.map_err(|_| node.problem("expected one character in double quotes"))
}

pub(super) fn colour(node: Node) -> Reading<u8> {
    in_palette(symbol(node)?, node)
}

fn in_palette(letter: char, node: Node) -> Reading<u8> {
    palette().map(|(known, _)| known).find(|&known| char::from(known) == letter).ok_or_else(|| {
        let letters: String = palette().map(|(known, _)| char::from(known)).collect();
        let cause = format!("{} is not a colour", typography::describe(letter));
        node.problem(cause).help(format!("the palette's letters are {letters}"))
    })
}

/// Reads a list of rows that are all of one length, and returns the letters of each. There is at least one.
pub(super) fn even_rows<'a>(
    node: Node<'a>,
    what: &str,
    most_columns: usize,
    most_rows: usize,
) -> Reading<'a, Vec<(Node<'a>, Vec<char>)>> {
    let mut rows: Vec<(Node, Vec<char>)> = Vec::new();
    for row in node.list()? {
        let letters: Vec<_> = row.string()?.chars().take(most_columns + 1).collect();
        if letters.len() > most_columns || rows.len() == most_rows {
            let cause = format!("this {what} is too large: at most {most_rows} rows of {most_columns}");
            return Err(row.problem(cause));
        } else if let Some((_, first)) = rows.first().filter(|(_, first)| first.len() != letters.len()) {
            let help = format!("this row is {} long, and the first is {}", letters.len(), first.len());
            return Err(row.problem(format!("this {what} is ragged")).help(help));
        }
        rows.push((row, letters));
    }
    if rows.first().is_none_or(|(_, first)| first.is_empty()) {
        return Err(node.problem(format!("this {what} is empty")));
    }
    Ok(rows)
}

fn pixel_art(node: Node) -> Reading<PixelArt> {
    let longest_row = (limits::SPRITE_SIDE + 1) * limits::FRAMES - 1;
    let rows = even_rows(node, "sprite", longest_row, limits::SPRITE_SIDE)?;
    let widths = |letters: &[char]| -> Vec<_> {
        letters.split(|&letter| letter == BETWEEN_FRAMES).map(<[char]>::len).collect()
    };
    let (first_row, first_widths) = (rows[0].0, widths(&rows[0].1));
    let width = first_widths[0];
    if width > limits::SPRITE_SIDE || first_widths.len() > limits::FRAMES {
        let (side, frames) = (limits::SPRITE_SIDE, limits::FRAMES);
        return Err(
            first_row.problem(format!("this sprite is too large: at most {frames} frames of {side}×{side}"))
        );
    }
    let mut frames = vec![Grid::filled(width as i32, rows.len() as i32, None); first_widths.len()];
    for (y, (row, letters)) in (0..).zip(&rows) {
        if width == 0 || widths(letters).iter().any(|&other| other != width) {
            let help = format!("its frames must all be of one width, with a {BETWEEN_FRAMES} between them");
            return Err(row.problem("this sprite is ragged").help(help));
        }
        for (frame, pixels) in frames.iter_mut().zip(letters.split(|&letter| letter == BETWEEN_FRAMES)) {
            for (x, &letter) in (0..).zip(pixels).filter(|&(_, &letter)| !matches!(plain(letter), '.' | ' '))
            {
                frame[Cell::new(x, y)] = Some(in_palette(letter, *row)?);
            }
        }
    }
    Ok(PixelArt(frames))
}

fn tone<'a>(node: Node<'a>, problems: &mut Problems<'a>) -> Option<Tone> {
    let record = problems.note(node.record())?;
    record.allow(&schema::TONE, problems);
    let [from, to] =
        ["from", "to"].map(|field| record.optional(field, problems, |node| node.number(20..=20_000)));
    let voice = record.optional("voice", problems, |node| node.name("voice", Voice::VARIANTS));
    Some(Tone {
        voice: voice.unwrap_or(Voice::Sine),
        after: record.optional("after", problems, |node| node.number(0..=1_000)).unwrap_or(0),
        lasts: record.optional("lasts", problems, |node| node.number(10..=1_000)).unwrap_or(200),
        from: from.unwrap_or(440),
        to: to.or(from).unwrap_or(440),
        loudness: record.optional("loudness", problems, |node| node.number(1..=60)).unwrap_or(30),
    })
}
