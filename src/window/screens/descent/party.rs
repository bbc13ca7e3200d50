//! The page on which the player chooses the heroes, and sees what would earn the others.

use bevy::prelude::*;

use super::{
    DescentMode, OpenedDescent,
    book_entries::BookEntries,
    gate::Gate,
    pages::{ROW_HEIGHT, add_sprite, blank_page, draw_a_piece, list_and_pane, list_row},
    standing::counted,
};
use crate::{
    grid::Heading,
    level::descent::Unlock,
    pieces::PieceId,
    window::{
        art::{Art, Ink},
        input::{AddActions, Control},
        notices::Notices,
        platform::Stored,
        saves::RunHistory,
        sound::Cue,
        state::has_focus,
        ui::{AddPanels, Canvas, Containers, ListAction, banner, footer, highlighted_list, text, wrap_round},
    },
};

const LIST_WIDTH: f32 = 200.0;
const HERO_HEIGHT: f32 = ROW_HEIGHT + 15.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(DescentMode::Party), open);
    app.add_actions::<ListAction, _>(has_focus(DescentMode::Party));
    app.add_observer(carry_out.run_if(in_state(DescentMode::Party)));
    app.add_panels(DescentMode::Party, party_panel);
}

#[derive(Component)]
struct PartyPage {
    /// A place among the descent's heroes.
    highlight: usize,
}

fn open(opened: Single<&OpenedDescent>, mut commands: Commands) {
    commands.spawn((Name::new("Party"), PartyPage { highlight: 0 }, DespawnOnExit(DescentMode::Party)));
    let pieces = opened.descent.pieces.clone();
    commands.queue(move |world: &mut World| Art::load_pieces(world, &pieces));
}

/// A hero who is chosen takes the place of the one who has been in the party longest.
fn carry_out(
    action: On<ListAction>,
    screen: Single<(&OpenedDescent, &mut Gate)>,
    mut page: Single<&mut PartyPage>,
    history: Res<Stored<RunHistory>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (opened, mut gate) = screen.into_inner();
    let (heroes, highlight) = (&opened.descent.heroes, page.highlight);
    match *action {
        ListAction::Move(Heading::North | Heading::West) => {
            page.highlight = wrap_round(highlight, -1, heroes.len())
        }
        ListAction::Move(Heading::South | Heading::East) => {
            page.highlight = wrap_round(highlight, 1, heroes.len())
        }
        ListAction::Highlight(place) => page.highlight = place,
        ListAction::Choose
            if let Some(unlock) = &heroes[highlight].unlock
                && !history.has_earned(&opened.id, &heroes[highlight]) =>
        {
            return notices.tell(format!("Not yet. {}.", unlock.words));
        }
        ListAction::Choose => {
            let leaving = gate.party.iter().position(|&place| place == highlight).unwrap_or(0);
            gate.party.remove(leaving);
            gate.party.push(highlight);
        }
        ListAction::Back => return commands.set_state(DescentMode::Gate),
    }
    commands.trigger(Cue::Tick);
}

fn party_panel(
    mut canvas: Canvas,
    screen: Single<(&OpenedDescent, &Gate)>,
    page: Single<&PartyPage>,
    history: Res<Stored<RunHistory>>,
    entries: BookEntries,
) {
    let (opened, gate) = *screen;
    let (heroes, pieces) = (&opened.descent.heroes, &*opened.descent.pieces);
    let mut ui = blank_page(&mut canvas, "party");
    let [list, pane] = list_and_pane(&canvas.layout, ui.max_rect(), LIST_WIDTH);
    let mut list = ui.inside(list).panel(&format!("Pick {}", opened.descent.party_size));
    highlighted_list(&mut list, heroes.len(), HERO_HEIGHT, page.highlight, |row, place| {
        let (mut face, ink) =
            list_row(row, place == page.highlight, ListAction::Highlight(place), Some(ListAction::Choose));
        add_sprite(&mut face, PieceId::Kind(heroes[place].kind), pieces, 34.0);
        face.add(text(pieces[heroes[place].kind].name.shown(), ink));
        let (standing, own_ink) = match history.has_earned(&opened.id, &heroes[place]) {
            _ if gate.party.contains(&place) => ("Going down ", Ink::GLINT),
            true => ("", ink),
            false => ("Not earned ", Ink::STEEL),
        };
        face.leftward().add(text(standing, if place == page.highlight { ink } else { own_ink }));
    });

    let hero = &heroes[page.highlight];
    let mut paragraphs = entries.on(PieceId::Kind(hero.kind));
    let unlock = hero.unlock.as_ref().filter(|_| !history.has_earned(&opened.id, hero));
    if let Some(Unlock { words, deed, .. }) = unlock {
        let best = history.deeds_in(&opened.id, *deed).max().unwrap_or(0);
        paragraphs.insert(0, (format!("To earn: {words}. Your best is {best}."), Ink::GLINT));
    }
    let cards = counted(hero.cards.iter().map(|&card| pieces[card].name.shown()));
    paragraphs.extend((!cards.is_empty()).then(|| (format!("Brings: {cards}."), Ink::SILVER)));
    draw_a_piece(
        &mut ui.inside(pane).panel("The hero"),
        PieceId::Kind(hero.kind),
        pieces,
        &paragraphs,
        &hero.cards,
    );

    banner(&mut canvas, "The party");
    let leaving = &pieces[heroes[gate.party[0]].kind].name;
    footer(
        &mut canvas,
        &format!("A new hero takes the place of {leaving}."),
        &[(Control::Confirm, "Take along")],
    );
}
