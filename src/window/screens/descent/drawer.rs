//! The pile, the map and the log, which open over a run when they are asked for.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Sense, Ui},
};
use strum::VariantArray;

use super::{
    DescentMode,
    hand::on_the_next_draw,
    playing::Playing,
    route_map::{MAP_HEIGHT, draw_map, on_a_stop},
    standing::{deck_in_words, on_a_relic, on_the_act},
};
use crate::{
    descent::{Hall, Run},
    grid::Heading,
    pieces::HazardDefinition,
    window::{
        art::{Ink, font, hazard_sprite, relic_sprite},
        hud::draw_log,
        input::{AddActions, Control, ScreenAction},
        state::{Overlay, has_focus},
        ui::{
            Canvas, Containers, Kit, Mood, Painting, UiLayer, button, icon, key_button, prose, text,
            wrap_round,
        },
    },
};

const WIDTH: f32 = 420.0;
const CARD_LINE: egui::Vec2 = egui::vec2(120.0, 17.0);
const RELIC_ROOM: egui::Vec2 = egui::vec2(20.0, 15.0);
const LINES_OF_THE_LOG: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    let can_open = has_focus(DescentMode::Hall).or_else(has_focus(DescentMode::Choosing));
    app.add_actions::<OpenDrawer, _>(can_open).add_observer(open);
    app.add_actions::<DrawerAction, _>(in_state(Overlay::Drawer)).add_observer(carry_out);
    for mode in [DescentMode::Hall, DescentMode::Choosing] {
        app.add_systems(OnExit(mode), close.run_if(in_state(Overlay::Drawer)));
    }
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiLayer::Help));
}

#[derive(Component, Clone, Copy, Debug, PartialEq, VariantArray)]
pub(super) enum Drawer {
    Pile,
    Map,
    Log,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) struct OpenDrawer(pub Drawer);

impl ScreenAction for OpenDrawer {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::ShowPile, Self(Drawer::Pile)),
        (Control::ShowLog, Self(Drawer::Log)),
        (Control::TrueMap, Self(Drawer::Map)),
        // A gamepad has no button to spare, so it uses one that means nothing else here, and turns to the log.
        (Control::Hint, Self(Drawer::Pile)),
    ];
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
enum DrawerAction {
    Show(Drawer),
    /// Shows the page that is this many to the right.
    Turn(i32),
    OpenBook,
    Close,
}

impl ScreenAction for DrawerAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Back, Self::Close),
        (Control::Confirm, Self::Close),
        (Control::ShowPile, Self::Close),
        (Control::TrueMap, Self::Close),
        (Control::ShowLog, Self::Close),
        (Control::Arrow(Heading::West), Self::Turn(-1)),
        (Control::Arrow(Heading::East), Self::Turn(1)),
        (Control::Arrow(Heading::South), Self::OpenBook),
    ];
}

fn open(request: On<OpenDrawer>, mut commands: Commands) {
    commands.spawn((Name::new("Drawer"), request.0, DespawnOnExit(Overlay::Drawer)));
    commands.set_state(Overlay::Drawer);
}

fn carry_out(action: On<DrawerAction>, mut drawer: Single<&mut Drawer>, mut commands: Commands) {
    match *action {
        DrawerAction::Show(page) => **drawer = page,
        DrawerAction::Turn(steps) => {
            **drawer = Drawer::VARIANTS[wrap_round(**drawer as usize, steps, Drawer::VARIANTS.len())]
        }
        DrawerAction::OpenBook => commands.set_state(Overlay::Book),
        DrawerAction::Close => commands.set_state(Overlay::None),
    }
}

fn close(mut commands: Commands) {
    commands.trigger(DrawerAction::Close);
}

fn draw(mut canvas: Canvas, drawer: Single<&Drawer>, playing: Single<&Playing>) {
    let mut ui = canvas.modal("drawer", 0.6);
    if ui.interact(ui.max_rect(), ui.id().with("outside"), Sense::CLICK).clicked() {
        ui.trigger(DrawerAction::Close);
    }
    let (hall, run) = (playing.hall(), playing.run());
    let title = match **drawer {
        Drawer::Pile => "Your cards and relics",
        Drawer::Map => "The way down",
        Drawer::Log => "The tale so far",
    };
    ui.dialog(WIDTH, title, |ui| {
        match (**drawer, run) {
            (Drawer::Pile, _) => draw_belongings(ui, hall, run),
            (Drawer::Map, Some(run)) => draw_the_way(ui, run),
            (Drawer::Map, None) => drop(ui.add(text("A lesson leads nowhere. A run has a map.", Ink::STEEL))),
            (Drawer::Log, _) => {
                ui.add(prose(hall.level.story.as_deref().unwrap_or_default(), Ink::BONE));
                ui.add_space(4.0);
                let lines = (hall.chronicle.lines.len() as f32).min(LINES_OF_THE_LOG);
                draw_log(&mut ui.row(lines * font::SIZE).padded(0), &hall.chronicle);
            }
        }
        ui.add_space(6.0);
        let mut buttons = ui.control_row(20.0).with_gap(2.0);
        for &page in Drawer::VARIANTS {
            buttons.add(
                button(format!("{page:?}"), DrawerAction::Show(page)).mood(Mood::lit_if(page == **drawer)),
            );
        }
        buttons.add(key_button("Book", DrawerAction::OpenBook));
        buttons.leftward().add(key_button("Close", DrawerAction::Close).at_least(80.0, 20.0));
    });
}

fn draw_the_way(ui: &mut Ui, run: &Run) {
    ui.add(prose(&on_the_act(run), Ink::BONE));
    ui.add_space(4.0);
    draw_map(&mut ui.row(MAP_HEIGHT), run, None);
    if let [upper, lower] = run.exits()[..] {
        let words = format!(
            "The upper way leads to {}. The lower leads to {}.",
            on_a_stop(upper, run),
            on_a_stop(lower, run)
        );
        ui.add(text(words, Ink::SILVER));
    }
}

/// Between halls there is no pile, and the deck is listed instead.
fn draw_belongings(ui: &mut Ui, hall: &Hall, run: Option<&Run>) {
    match run {
        Some(run) if !run.is_in_a_hall() => drop(ui.add(text(deck_in_words(run), Ink::SILVER))),
        _ => draw_pile(ui, hall),
    }
    let pieces = &hall.level.pieces;
    for relic in run.map_or_else(|| pieces.held.clone(), Run::relics_in_force) {
        ui.add_space(2.0);
        let words =
            prose(&on_a_relic(relic, pieces), Ink::SILVER).within(ui.available_width() - RELIC_ROOM.x);
        let mut row = ui.row(words.size(ui).y.max(RELIC_ROOM.y));
        let room = row.take_room(RELIC_ROOM);
        icon(&relic_sprite(&pieces[relic])).fitted(&row, RELIC_ROOM).paint(
            &row,
            room.center(),
            Align2::CENTER_CENTER,
        );
        row.add_wrapped(words);
    }
}

/// Lists every card in the order of drawing, down each column in turn.
fn draw_pile(ui: &mut Ui, hall: &Hall) {
    let pile = hall.pile();
    ui.add(text(on_the_next_draw(hall), Ink::STEEL));
    ui.add_space(4.0);
    let rows = pile.len().div_ceil(((ui.available_width() / CARD_LINE.x) as usize).max(1)).max(1);
    let mut columns = ui.row(rows as f32 * CARD_LINE.y);
    for (first, cards) in (1..).step_by(rows).zip(pile.chunks(rows)) {
        let mut column = columns.column(CARD_LINE.x);
        for (number, &card) in (first..).zip(cards) {
            card_line(&mut column.row(CARD_LINE.y), number, &hall.level.pieces[card]);
        }
    }
}

/// Fills a row with a card's place in the pile, its sprite and its name.
fn card_line(row: &mut Ui, number: usize, card: &HazardDefinition) {
    row.column(16.0).leftward().add(text(format!("{number}."), Ink::STEEL));
    let name = hazard_sprite(card);
    let room = row.take_room(egui::vec2(CARD_LINE.y + 4.0, CARD_LINE.y));
    icon(&name).fitted(row, egui::Vec2::splat(CARD_LINE.y)).paint(row, room.center(), Align2::CENTER_CENTER);
    row.add(text(card.name.shown(), if number == 1 { Ink::GOLD } else { Ink::SILVER }));
}
