//! Draws the lobby: the mode's title over a preview, and the form or how the call is going.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{LobbyAction, LobbyView, is_waiting, rows::LobbyRow};
use crate::{
    board::tale::capitalised,
    net::link::{HostAddress, Link, LinkEnd},
    window::{
        art::Ink,
        input::{Control, ScreenAction},
        navigation::LobbyForm,
        platform::InAPage,
        state::{FrameSet, Screen},
        ui::{
            AddPanels, Button, Canvas, Containers, Layout, Mood, Painting, Stage, button, button_row, footer,
            form_label, help_page, icon, key_button, segments,
            shared_keys::{ANYWHERE, CHOOSING},
            text, text_field,
        },
    },
};

/// The title and the panel are centred as if they were this tall together, so that they stay put as rows come
/// and go.
const NOMINAL_HEIGHT: f32 = 320.0;
const TITLE_HEIGHT: f32 = 22.0;
const PANEL_WIDTH: f32 = 380.0;
const LABEL_WIDTH: f32 = 62.0;
const ROW_HEIGHT: f32 = 19.0;
const BETWEEN_ROWS: f32 = 3.0;
const STORY_ROWS: usize = 4;
const GAMES_AT_ONCE: usize = 3;
const MORE_WIDTH: f32 = 36.0;
const HELP: &str = "To play over a network, one of you chooses Host and the other Join. If you are on the same network, \
                    the host can choose Listed and the guest can find the game there. Otherwise the host's screen shows \
                    the address to type. Over the internet, the host's router must forward that UDP port.";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, lay_out.in_set(FrameSet::Layout).run_if(in_state(Screen::Lobby)));
    app.add_panels(Screen::Lobby, lobby_panel);
    app.add_help(Screen::Lobby, |mut canvas: Canvas| help_page(&mut canvas, HELP, &[CHOOSING], &[ANYWHERE]));
}

/// The form floats over the level, which has all of the window but the footer.
fn lay_out(layout: Res<Layout>, mut stage: ResMut<Stage>) {
    *stage = Stage::for_show(layout.top_bar.union(layout.middle));
}

fn lobby_panel(
    mut canvas: Canvas,
    lobby: Single<(&mut LobbyForm, &mut LobbyView)>,
    stage: Res<Stage>,
    link: Res<Link>,
    page: Option<Res<InAPage>>,
    host_address: Option<Res<HostAddress>>,
) {
    let (mut form, mut view) = lobby.into_inner();
    let window = canvas.layout.window;
    let mut ui = canvas.region("lobby", stage.rect);
    ui.dim(stage.rect, 0.45);
    // Rows for fingers leave a short window little room for the title.
    let is_cramped = canvas.layout.is_for_fingers() && !canvas.layout.is_upright;
    let title_scale = if is_cramped { 1.0 } else { 3.0 };
    ui.add_space(((window.height() - NOMINAL_HEIGHT) / if is_cramped { 8.0 } else { 2.0 }).round());
    ui.row(TITLE_HEIGHT * title_scale).downward().add(icon(form.mode).scaled(title_scale));

    // In a text field, the letter that starts the game is only a letter.
    let is_typing = LobbyRow::all(&form).get(view.highlight).is_some_and(|row| row.is_a_text_field());
    let start = if is_typing { LobbyAction::Submit } else { LobbyAction::Start };
    let title = if form.end() == Some(LinkEnd::Guest) {
        "The host chooses the level".into()
    } else {
        form.level_name.clone()
    };
    ui.fitted_panel(PANEL_WIDTH, &title, |ui| {
        if form.end().is_none() && !form.story.is_empty() {
            ui.add(text(form.story.as_str(), Ink::SILVER).rows(STORY_ROWS));
            ui.add_space(2.0 * BETWEEN_ROWS);
        }
        let main_button = match host_address.filter(|_| is_waiting(&link)) {
            Some(address) => waiting_words(ui, &link, &address),
            None => form_rows(ui, &mut form, &mut view, start),
        };
        ui.vertical_centered(|ui| {
            if page.is_some() {
                ui.add(text("To host or join a game, get the desktop version.", Ink::STEEL));
            }
            if let Some(failure) = &view.failure {
                ui.add_space(BETWEEN_ROWS);
                ui.add(text(capitalised(failure.clone()), Ink::PINK));
                ui.add_space(BETWEEN_ROWS);
            }
            ui.add_space(BETWEEN_ROWS);
            ui.add(main_button.at_least(170.0, 22.0));
        });
    });

    let advice = match start.control().filter(|_| !is_waiting(&link)) {
        Some(key) => {
            format!("{} {} to start.", canvas.device.how_to_choose(), canvas.press(key, "the gold button"))
        }
        None => "The game starts when you are both here.".into(),
    };
    footer(&mut canvas, &advice, &[(Control::QuitLobby, "Quit")]);
}

/// Says where the host is, and returns the button that goes below.
fn waiting_words(ui: &mut Ui, link: &Link, HostAddress(address): &HostAddress) -> Button<LobbyAction> {
    let words = if *link == Link::Listening {
        "Waiting for a friend. Give them this address:"
    } else {
        "Calling the host at"
    };
    let mut lines = ui.row(3.0 * (ROW_HEIGHT + BETWEEN_ROWS)).downward().with_gap(9.0);
    lines.add_space(BETWEEN_ROWS);
    lines.add(text(words, Ink::SILVER));
    lines.add(text(address.to_string(), Ink::GOLD).large());
    key_button("Cancel", LobbyAction::Back)
}

/// Adds the form's rows, and returns the button that goes below.
fn form_rows(
    ui: &mut Ui,
    form: &mut LobbyForm,
    view: &mut LobbyView,
    start: LobbyAction,
) -> Button<LobbyAction> {
    for (place, kind) in LobbyRow::all(form).into_iter().enumerate() {
        let mut row = ui.control_row(ROW_HEIGHT);
        ui.add_space(BETWEEN_ROWS);
        let is_highlighted = place == view.highlight;
        let choose = |answer| LobbyAction::Choose { row: place, answer };
        let (label, typed, hint) = match kind {
            LobbyRow::WayToPlay => {
                form_label(&mut row, LABEL_WIDTH, "Play", is_highlighted);
                segments(&mut row, &form.ways(), form.way, choose);
                continue;
            }
            LobbyRow::Question(_) | LobbyRow::Listing | LobbyRow::Finding => {
                let question = kind.question(form).expect("these rows ask one");
                form_label(&mut row, LABEL_WIDTH, question.label, is_highlighted);
                segments(&mut row, question.answers, question.chosen, choose);
                continue;
            }
            LobbyRow::Games => {
                form_label(&mut row, LABEL_WIDTH, "Games", is_highlighted);
                list_the_games(ui, row, form, choose);
                continue;
            }
            LobbyRow::Address => ("Address", &mut form.address, "as on your friend's screen"),
            LobbyRow::Port => ("Port", &mut form.port, "a number, such as 9876"),
            LobbyRow::Password => ("Password", &mut form.password, "none"),
        };
        form_label(&mut row, LABEL_WIDTH, label, is_highlighted);
        // The keyboard is in whichever field is highlighted.
        let field = text_field(&mut row, label, typed, hint);
        if field.is_pointer_button_down_on() || field.clicked() {
            view.highlight = place;
        } else if !is_highlighted {
            field.surrender_focus();
        }
        if is_highlighted && !field.has_focus() {
            field.request_focus();
        }
    }
    let label = match form.end() {
        None => "Start",
        Some(LinkEnd::Host) => "Wait for a friend",
        Some(LinkEnd::Guest) => "Call the host",
    };
    key_button(label, start).mood(Mood::Lit)
}

/// Lists the games from the chosen one's page, the first in the row that is given and the rest below it.
fn list_the_games(ui: &mut Ui, mut row: Ui, form: &LobbyForm, choose: impl Fn(usize) -> LobbyAction) {
    if form.found.is_empty() {
        row.middle().add(text("Looking... The host must choose Listed.", Ink::STEEL));
    }
    let first = form.chosen_game / GAMES_AT_ONCE * GAMES_AT_ONCE;
    for (nth, game) in form.found.iter().enumerate().skip(first).take(GAMES_AT_ONCE) {
        if nth > first {
            row = ui.control_row(ROW_HEIGHT);
            ui.add_space(BETWEEN_ROWS);
            form_label(&mut row, LABEL_WIDTH, "", false);
        }
        if nth == first && form.found.len() > GAMES_AT_ONCE {
            let next_page = Some(first + GAMES_AT_ONCE).filter(|&next| next < form.found.len()).unwrap_or(0);
            row.leftward()
                .add(button("More", choose(next_page)).at_least(MORE_WIDTH - 1.0, row.available_height()));
            row = row.column(row.available_width() - MORE_WIDTH);
        }
        button_row(
            &mut row,
            0.0,
            [button(game.to_string(), choose(nth)).mood(Mood::lit_if(nth == form.chosen_game))],
        );
    }
}
