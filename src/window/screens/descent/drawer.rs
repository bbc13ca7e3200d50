//! The pile and the log, which open over a hall when they are asked for.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Sense, Ui},
};

use super::{DescentMode, hand::on_the_next_draw, playing::Playing};
use crate::{
    descent::Hall,
    pieces::HazardDefinition,
    window::{
        art::{Ink, font, hazard_sprite},
        hud::draw_log,
        input::{AddActions, Control, ScreenAction},
        state::{Overlay, has_focus},
        ui::{Canvas, Containers, Kit, Painting, UiLayer, icon, key_button, prose, text},
    },
};

const WIDTH: f32 = 420.0;
const CARD_LINE: egui::Vec2 = egui::vec2(120.0, 17.0);
const LINES_OF_THE_LOG: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<OpenDrawer, _>(has_focus(DescentMode::Hall)).add_observer(open);
    app.add_actions::<CloseDrawer, _>(in_state(Overlay::Drawer));
    app.add_observer(|_: On<CloseDrawer>, mut commands: Commands| commands.set_state(Overlay::None));
    app.add_systems(OnExit(DescentMode::Hall), close.run_if(in_state(Overlay::Drawer)));
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiLayer::Help));
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) enum Drawer {
    Pile,
    Log,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) struct OpenDrawer(pub Drawer);

impl ScreenAction for OpenDrawer {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::ShowPile, Self(Drawer::Pile)),
        (Control::ShowLog, Self(Drawer::Log)),
        // A gamepad has no button to spare, so it uses two that mean nothing else in a hall.
        (Control::Hint, Self(Drawer::Pile)),
        (Control::TrueMap, Self(Drawer::Log)),
    ];
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct CloseDrawer;

impl ScreenAction for CloseDrawer {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Back, Self),
        (Control::Confirm, Self),
        (Control::ShowPile, Self),
        (Control::ShowLog, Self),
    ];
}

fn open(request: On<OpenDrawer>, mut commands: Commands) {
    commands.spawn((Name::new("Drawer"), request.0, DespawnOnExit(Overlay::Drawer)));
    commands.set_state(Overlay::Drawer);
}

fn close(mut commands: Commands) {
    commands.trigger(CloseDrawer);
}

fn draw(mut canvas: Canvas, drawer: Single<&Drawer>, playing: Single<&Playing>) {
    let mut ui = canvas.modal("drawer", 0.6);
    if ui.interact(ui.max_rect(), ui.id().with("outside"), Sense::CLICK).clicked() {
        ui.trigger(CloseDrawer);
    }
    let hall = playing.hall();
    let plan = playing.run().and_then(|run| run.descent.halls().nth(run.depth));
    ui.dialog(WIDTH, if **drawer == Drawer::Pile { "The pile" } else { "The tale so far" }, |ui| {
        match **drawer {
            Drawer::Pile => draw_pile(ui, hall),
            Drawer::Log => {
                ui.add(prose(plan.map_or("", |(_, plan)| &plan.story), Ink::BONE));
                ui.add_space(4.0);
                let lines = (hall.chronicle.lines.len() as f32).min(LINES_OF_THE_LOG);
                draw_log(&mut ui.row(lines * font::SIZE).padded(0), &hall.chronicle);
            }
        }
        ui.add_space(6.0);
        ui.control_row(20.0).leftward().add(key_button("Close", CloseDrawer).at_least(80.0, 20.0));
    });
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
    let scale = (CARD_LINE.y / icon(&name).size(row).max_elem()).min(1.0);
    icon(&name).scaled(scale).paint(row, room.center(), Align2::CENTER_CENTER);
    row.add(text(card.name.shown(), if number == 1 { Ink::GOLD } else { Ink::SILVER }));
}
