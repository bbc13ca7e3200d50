//! One thing that the player may take, as a tile with a picture, and a grid of those.

use bevy_egui::egui::{self, Align2, Rect, Sense, Ui};

use super::{
    book_entries::rule_of_a_card,
    choices::{ChoiceAction, ChoiceEntry},
};
use crate::{
    descent::{Decision, DeckChange, Reward, Run},
    pieces::{Catalogue, Hazard},
    window::{
        art::{Ink, font, kind_sprite, relic_sprite},
        hud::draw_card,
        input::InputDevice,
        ui::{Containers, Kit, Painting, highlighted_list, icon, text},
    },
};

const CARD_SIZE: egui::Vec2 = egui::vec2(94.0, 80.0);
const BETWEEN_TILES: f32 = 3.0;
/// A tile with no words has room for its title, its picture and its price.
const SMALLEST: egui::Vec2 = egui::vec2(98.0, CARD_SIZE.y + 2.0 * font::SIZE + 7.0);
const LARGEST: egui::Vec2 = egui::vec2(180.0, SMALLEST.y + 6.0 * font::SIZE);

pub(super) struct OfferTile {
    title: String,
    picture: TilePicture,
    /// All that taking it does.
    pub words: String,
    price: u32,
    is_open: bool,
}

enum TilePicture {
    Card(Hazard),
    /// A sprite, perhaps with a lesser one in its corner.
    Sprite(String, Option<&'static str>),
}

impl OfferTile {
    /// Returns `None` for an entry that takes nothing.
    pub fn of(entry: ChoiceEntry, run: &Run) -> Option<Self> {
        match entry {
            ChoiceEntry::Offer(place) => Some(Self::of_an_offer(place, run)),
            ChoiceEntry::Decision(Decision::Take { change: Some(change), .. }) => {
                Some(Self::of_a_change(change, run))
            }
            ChoiceEntry::Decision(_) | ChoiceEntry::Back => None,
        }
    }

    /// An offer is shown by the first good thing in it.
    fn of_an_offer(place: usize, run: &Run) -> Self {
        let (offer, pieces) = (&run.offers()[place], run.pieces());
        let first_good = offer.rewards.iter().find(|reward| !matches!(reward, Reward::Wound(_)));
        let plain = |name: &str| TilePicture::Sprite(name.into(), None);
        let of_a_hero = |hero, gain| TilePicture::Sprite(kind_sprite(&pieces[hero]), Some(gain));
        let (title, picture) = match *first_good.unwrap_or(&offer.rewards[0]) {
            Reward::Card(card) => ("A new card", TilePicture::Card(card)),
            Reward::Relic(relic) => (pieces[relic].name.shown(), plain(&relic_sprite(&pieces[relic]))),
            Reward::Upgrade => ("A better card", plain("upgrade")),
            Reward::Removal => ("A lighter deck", plain("cross")),
            Reward::Copy => ("A copy", plain("copy")),
            Reward::Rest(_) => ("Rest", plain("heart")),
            Reward::Wound(_) => ("A wound", plain("heart_lost")),
            Reward::Training(hero, _) => ("Training", of_a_hero(hero, "sword")),
            Reward::Vigour(hero, _) => ("Vigour", of_a_hero(hero, "heart")),
            Reward::Revival(hero, _) => ("A return", of_a_hero(hero, "heart")),
            Reward::Gold(_) => ("Gold", plain("coin")),
        };
        let rule =
            if let TilePicture::Card(card) = picture { Some(rule_of_a_card(card, pieces)) } else { None };
        let obstacle = offer.obstacle(&run.descent, &run.party);
        Self {
            title: offer.words.clone().unwrap_or(title.into()),
            picture,
            words: [offer.explain(pieces)]
                .into_iter()
                .chain(rule)
                .chain(obstacle.map(String::from))
                .collect::<Vec<_>>()
                .join(" "),
            price: offer.price,
            is_open: obstacle.is_none(),
        }
    }

    fn of_a_change(change: DeckChange, run: &Run) -> Self {
        let (pieces, card) = (run.pieces(), change.card());
        let name = &pieces[card].name;
        let copies = run.party.deck.iter().filter(|&&held| held == card).count();
        let (title, shown, words) = match change {
            DeckChange::Upgrade { to, .. } => {
                let [new, old] = [to, card].map(|card| rule_of_a_card(card, pieces));
                (format!("{name} →"), to, format!("{}: {new} It was: {old}", pieces[to].name))
            }
            DeckChange::Removal(_) => {
                ("Lose one".into(), card, format!("Lose one {name}, of the {copies} in your deck."))
            }
            DeckChange::Copy(_) => {
                ("Copy it".into(), card, format!("Add one more {name} to the {copies} in your deck."))
            }
        };
        Self { title, picture: TilePicture::Card(shown), words, price: 0, is_open: true }
    }

    fn draw(&self, ui: &mut Ui, rect: Rect, is_highlighted: bool, run: &Run, pieces: &Catalogue) -> Ui {
        ui.plate(rect, Ink::MORTAR, Ink::STONE);
        let mut face = ui.inside(rect.shrink(2.0)).downward().with_gap(1.0);
        face.add(text(&self.title, if is_highlighted { Ink::GOLD } else { Ink::BONE }).rows(1));
        let picture = face.take_room(CARD_SIZE);
        match &self.picture {
            &TilePicture::Card(card) => draw_card(&mut face.inside(picture), &pieces[card], pieces, None, 1),
            TilePicture::Sprite(name, corner) => {
                face.plate(picture, Ink::PANEL, Ink::NIGHT);
                icon(name).fitted(&face, egui::Vec2::splat(64.0)).paint(
                    &face,
                    picture.center(),
                    Align2::CENTER_CENTER,
                );
                if let Some(corner) = corner {
                    icon(corner).scaled(3.0).paint(
                        &face,
                        picture.shrink(3.0).right_bottom(),
                        Align2::RIGHT_BOTTOM,
                    );
                }
            }
        }
        if !self.is_open {
            face.dim(picture, 0.65);
        }
        if self.price > 0 {
            face.add(text(
                format!("{} gold", self.price),
                if self.price > run.party.gold { Ink::PINK } else { Ink::GOLD },
            ));
        }
        if is_highlighted {
            ui.outline(rect, 2.0, Ink::GOLD);
        }
        face
    }
}

/// Fills the room with tiles, in rows that scroll if they must. Returns whether each has had room for its own words.
pub(super) fn draw_tiles(ui: &mut Ui, tiles: &[OfferTile], highlight: usize, run: &Run) -> bool {
    // A card is shown with the numbers that the party's relics give it.
    let pieces = run.descent.pieces.clone().holding(&run.relics_in_force());
    let room = ui.available_size();
    let most_columns = (((room.x + BETWEEN_TILES) / (SMALLEST.x + BETWEEN_TILES)) as usize).max(1);
    let rows = tiles.len().div_ceil(most_columns).max(1);
    let columns = tiles.len().div_ceil(rows).max(1);
    let pitch = ((room + egui::vec2(BETWEEN_TILES, 0.0)) / egui::vec2(columns as f32, rows as f32)).floor();
    let size = (pitch - egui::Vec2::splat(BETWEEN_TILES)).clamp(SMALLEST, LARGEST);
    let words_of = |tile: &OfferTile| text(&tile.words, Ink::BONE).within(size.x - 4.0);
    let height_of = |tile: &OfferTile| {
        SMALLEST.y + words_of(tile).size(ui).y - if tile.price > 0 { 0.0 } else { font::SIZE }
    };
    let tallest = tiles.iter().map(height_of).fold(0.0, f32::max) + 2.0;
    let has_words = tallest <= size.y;
    let size = egui::vec2(size.x, if has_words { tallest } else { SMALLEST.y });

    let row_height = size.y + BETWEEN_TILES;
    ui.add_space(((room.y - rows as f32 * row_height) / 2.0).max(0.0).floor());
    highlighted_list(&mut ui.padded(0), rows, row_height, (highlight / columns).min(rows - 1), |row, nth| {
        let own: Vec<_> = tiles.iter().enumerate().skip(nth * columns).take(columns).collect();
        row.add_space(((room.x + BETWEEN_TILES - own.len() as f32 * (size.x + BETWEEN_TILES)) / 2.0).floor());
        for (place, tile) in own {
            let rect = row.take_room(size);
            row.add_space(BETWEEN_TILES);
            let mut face = tile.draw(row, rect, place == highlight, run, &pieces);
            if has_words {
                face.add(words_of(tile));
            }
            follow_the_pointer(row, rect, place, place == highlight, has_words);
        }
    });
    has_words
}

/// A finger cannot point, so its first tap on a tile that has no words of its own only shows them.
fn follow_the_pointer(ui: &Ui, rect: Rect, place: usize, is_highlighted: bool, has_words: bool) {
    let response = ui.interact(rect, ui.id().with(place), Sense::CLICK);
    let is_a_finger = ui.device() == InputDevice::Touch;
    // The second click of a pair must not take something of the next choice unseen.
    let is_taken = response.clicked()
        && if is_a_finger && !has_words { is_highlighted } else { !response.double_clicked() };
    if is_taken {
        ui.trigger(ChoiceAction::TakeAt(place));
    } else if !is_highlighted && if is_a_finger { response.clicked() } else { ui.is_drawn_to(&response) } {
        ui.trigger(ChoiceAction::Highlight(place));
    }
}
