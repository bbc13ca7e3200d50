//! The book of all that the player has met. It opens over the gate, or over a run.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    book_entries::BookEntries,
    pages::{ROW_HEIGHT, add_sprite, draw_a_piece, list_and_pane, list_row},
};
use crate::{
    grid::Heading,
    pieces::PieceId,
    window::{
        art::{Art, Ink},
        input::{AddActions, Control, ScreenAction},
        state::{Overlay, Screen},
        ui::{
            Canvas, Containers, Cutting, Kit, Painting, UiLayer, highlighted_list, key_button, text,
            wrap_round,
        },
    },
};

const LIST_WIDTH: f32 = 190.0;
/// Left and right move the highlight by this many rows.
const A_LEAF: i32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Overlay::Book), open);
    app.add_actions::<BookAction, _>(in_state(Overlay::Book)).add_observer(carry_out);
    let close = |mut commands: Commands| commands.set_state(Overlay::None);
    app.add_systems(OnExit(Screen::Descent), close.run_if(in_state(Overlay::Book)));
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiLayer::Help));
}

#[derive(Component)]
struct Book {
    met: Vec<PieceId>,
    highlight: usize,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
enum BookAction {
    Move(i32),
    Highlight(usize),
    Close,
}

impl ScreenAction for BookAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::North), Self::Move(-1)),
        (Control::Arrow(Heading::South), Self::Move(1)),
        (Control::Arrow(Heading::West), Self::Move(-A_LEAF)),
        (Control::Arrow(Heading::East), Self::Move(A_LEAF)),
        (Control::Back, Self::Close),
        (Control::Confirm, Self::Close),
    ];
}

fn open(entries: BookEntries, mut commands: Commands) {
    commands.spawn((
        Name::new("Book"),
        Book { met: entries.met(), highlight: 0 },
        DespawnOnExit(Overlay::Book),
    ));
    // The gate may be showing a run of an earlier release, which has other pictures.
    let pieces = Arc::new(entries.pieces().clone());
    commands.queue(move |world: &mut World| Art::load_pieces(world, &pieces));
}

fn carry_out(action: On<BookAction>, mut book: Single<&mut Book>, mut commands: Commands) {
    match *action {
        BookAction::Move(steps) => book.highlight = wrap_round(book.highlight, steps, book.met.len()),
        BookAction::Highlight(place) => book.highlight = place,
        BookAction::Close => commands.set_state(Overlay::None),
    }
}

fn draw(mut canvas: Canvas, book: Single<&Book>, entries: BookEntries) {
    let (layout, pieces) = (*canvas.layout, entries.pieces());
    let mut ui = canvas.modal("book", 0.6);
    ui.fill(layout.window, Ink::NIGHT);
    let [list, mut pane] = list_and_pane(&layout, layout.window, LIST_WIDTH);
    let mut list = ui.inside(list).panel(&format!("The book: {} met", book.met.len()));
    highlighted_list(&mut list, book.met.len(), ROW_HEIGHT, book.highlight, |row, place| {
        let (mut face, ink) = list_row(row, place == book.highlight, BookAction::Highlight(place), None);
        add_sprite(&mut face, book.met[place], pieces, ROW_HEIGHT - 4.0);
        face.add(text(pieces.name_of(book.met[place]).shown(), ink));
    });
    let foot = pane.cut_bottom(ui.tappable(ROW_HEIGHT) + 4.0).shrink2([4.0, 2.0].into());
    ui.inside(foot).leftward().add(key_button("Close", BookAction::Close).at_least(80.0, 20.0));
    if let Some(&piece) = book.met.get(book.highlight) {
        draw_a_piece(
            &mut ui.inside(pane).panel("Its rule, and your record"),
            piece,
            pieces,
            &entries.on(piece),
            &entries.cards_of(piece),
        );
    }
}
