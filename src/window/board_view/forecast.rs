//! A forecast on the board. The heroes' paths, wounds and deaths come first, then whoever will hurt them, and
//! then whatever else is not [quiet](QuietJourneys) or is being pointed at.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    CELL, Layer, centre, despawn_all,
    labels::{BoardLabel, TAG_HEIGHT, Tag},
    numerals::brief,
    offset,
    paths::{PathStyle, stops_of},
};
use crate::{
    analysis::forecast::{Forecast, Journey},
    board::{Cause, CurrentLevel, Fate, Progress},
    grid::Cell,
    pieces::Side,
    window::{
        art::{Art, Ink, kind_sprite},
        session::{Aim, Clock, QuietJourneys, ShownForecast, Staging},
        state::FrameSet,
    },
};

/// More paths than this would be a tangle.
const MOST_JOURNEYS: usize = 32;
/// The size of the likeness that tells whose a tag is.
const LIKENESS: f32 = 10.0;
const HEROS_DEATH: Ink = Ink::RED;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<ShownForecast>
        .or_eager(resource_changed::<Progress>)
        .or_eager(resource_changed::<Staging>)
        .or_eager(|aim: Single<Ref<Aim>>, quiet: Res<QuietJourneys>| aim.is_changed() && !quiet.is_empty());
    // What comes next would only be in the way of a single turn that is playing out.
    let is_wanted = |staging: Res<Staging>, clock: Res<Clock>| clock.is_playing() || !staging.is_under_way();
    let systems = (despawn_all::<ForecastMarker>, draw_forecast.run_if(is_wanted));
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw).run_if(is_stale));
}

#[derive(Component)]
struct ForecastMarker;

#[derive(SystemParam)]
struct ForecastPainter<'w, 's> {
    art: Res<'w, Art>,
    level: Res<'w, CurrentLevel>,
    progress: Res<'w, Progress>,
    commands: Commands<'w, 's>,
}

/// The tags of each cell, which are stacked from its foot upward so that none hides another.
type Stacks = BTreeMap<Cell, Vec<Tag>>;

fn draw_forecast(
    (forecast, quiet): (Res<ShownForecast>, Res<QuietJourneys>),
    aim: Single<&Aim>,
    mut painter: ForecastPainter,
) {
    let now = painter.progress.turn;
    let attackers = attackers_of_heroes(&forecast, now);
    let mut stacks = Stacks::new();
    let journeys = forecast.journeys_of(Side::Heroes).chain(forecast.journeys_of(Side::Monsters));
    for (nth, journey) in journeys.take(MOST_JOURNEYS).enumerate() {
        let stops = stops_of(journey, &painter.level);
        let cells: Vec<_> = stops.iter().filter(|&&(turn, _)| turn >= now).map(|&(_, cell)| cell).collect();
        let [start, .., end] = cells[..] else { continue };
        let is_in_full = !quiet.contains(&journey.who.id) || aim.cell == Some(start);
        let is_an_attacker = attackers.contains(&journey.who.id);
        if is_in_full || is_an_attacker {
            painter.draw_path(journey, &cells, nth, is_an_attacker);
        }
        if is_an_attacker {
            let sword = Some(painter.art.sprite("sword", 0));
            let tag = Tag { picture: sword, fill: Ink::RED, ..Tag::new("", Ink::NIGHT) };
            painter.draw_tag(tag, centre(start) + vec2(5.5, -3.0));
        }
        // A few turns of a crowd are read from each monster itself, and a whole puzzle along its paths.
        if journey.who.side == Side::Monsters && painter.level.deck.is_some() {
            painter.mark_a_monster(journey, start, is_in_full);
        } else {
            painter.tag_the_wounds(journey, &mut stacks);
            painter.tag_the_end(journey, end, &mut stacks);
        }
    }
    painter.draw_stacks(stacks);
    painter.frame_what_is_unleashed(&forecast);
}

fn attackers_of_heroes(forecast: &Forecast, now: u32) -> BTreeSet<u32> {
    let wounds = forecast.journeys_of(Side::Heroes).flat_map(|hero| &hero.wounds);
    let attackers = wounds.filter(|wound| wound.turn > now).filter_map(|wound| match wound.by {
        Cause::Blow(who) | Cause::Reaction(who) if who.side == Side::Monsters => Some(who.id),
        _ => None,
    });
    attackers.collect()
}

impl ForecastPainter<'_, '_> {
    fn ink_of(&self, journey: &Journey) -> Ink {
        Ink::of(&self.level.pieces[journey.who.kind].appearance)
    }

    fn draw_path(&mut self, journey: &Journey, cells: &[Cell], nth: usize, is_an_attacker: bool) {
        let ink = if is_an_attacker { Ink::RED } else { self.ink_of(journey) };
        let width = if journey.who.side == Side::Heroes { 1.2 } else { 0.8 };
        for sprite in (PathStyle { nth, ink, width }).sprites(&self.art, cells, &self.level) {
            self.commands.spawn((ForecastMarker, sprite));
        }
    }

    fn draw_tag(&mut self, tag: Tag, point: Vec2) {
        self.commands.spawn((ForecastMarker, BoardLabel, tag.sprites(&self.art), Layer::Numbers.at(point)));
    }

    /// Puts a skull on a monster that will die, or else the health that it will lose if that is wanted.
    fn mark_a_monster(&mut self, journey: &Journey, cell: Cell, is_in_full: bool) {
        let damage = journey.damage_after(self.progress.turn);
        let point = centre(cell) + vec2(5.5, 2.5);
        if journey.death().is_some() {
            let skull = self.art.tinted("forecast_death", Ink::GOLD);
            self.commands.spawn((ForecastMarker, BoardLabel, skull, Layer::Numbers.at(point)));
        } else if is_in_full && damage > 0 {
            self.draw_tag(Tag { edge: Ink::NIGHT, ..Tag::new(brief(-damage), Ink::PINK) }, point);
        }
    }

    /// Tags each cell with the health that will be lost there, but for the one where the actor dies.
    fn tag_the_wounds(&self, journey: &Journey, stacks: &mut Stacks) {
        let mut damage_by_cell = BTreeMap::<_, i32>::new();
        for wound in journey.wounds.iter().filter(|wound| wound.turn > self.progress.turn) {
            let total = damage_by_cell.entry(wound.cell).or_default();
            *total = total.saturating_add(wound.damage);
        }
        if let Some((_, last)) = journey.stops.last().filter(|_| journey.death().is_some()) {
            damage_by_cell.remove(last);
        }
        // Where a hero dies, a monster's wounds would only hide that.
        let is_fatal = |tags: &Vec<Tag>| tags.iter().any(|tag| tag.fill == HEROS_DEATH);
        damage_by_cell
            .retain(|cell, _| journey.who.side == Side::Heroes || !stacks.get(cell).is_some_and(is_fatal));
        for (cell, damage) in damage_by_cell {
            let picture = (journey.who.side == Side::Heroes).then(|| self.likeness_of(journey));
            let tag = Tag { picture, ..Tag::new(format!("{}♥", brief(-damage)), self.ink_of(journey)) };
            stacks.entry(cell).or_default().push(tag);
        }
    }

    fn likeness_of(&self, journey: &Journey) -> Sprite {
        let likeness = self.art.sprite(&kind_sprite(&self.level.pieces[journey.who.kind]), 0);
        let size = likeness.rect.unwrap_or_default().size();
        Sprite { custom_size: Some(size * LIKENESS / size.max_element()), ..likeness }
    }

    /// Tags the cell where an actor dies or is saved with its likeness. A hero's death also lights the whole cell.
    fn tag_the_end(&mut self, journey: &Journey, cell: Cell, stacks: &mut Stacks) {
        let is_a_hero = journey.who.side == Side::Heroes;
        let (sign, edge, fill) = match journey.fate {
            Some(Fate::Saved) => ("✓", Ink::GLINT, Ink::MOSS),
            Some(Fate::Killed(_) | Fate::Perished(_)) if is_a_hero => ("☠", Ink::BONE, HEROS_DEATH),
            Some(Fate::Killed(_) | Fate::Perished(_)) => ("☠", Ink::STEEL, Ink::NIGHT),
            Some(Fate::WanderedOff) | None => return,
        };
        let picture = Some(self.likeness_of(journey));
        stacks.entry(cell).or_default().push(Tag { picture, edge, fill, ..Tag::new(sign, Ink::BONE) });
        if is_a_hero && journey.death().is_some() {
            let pall = self.art.block(Vec2::splat(CELL as f32), Ink::BLOOD.faded(0.9));
            let skull =
                Sprite { custom_size: Some(Vec2::splat(13.0)), ..self.art.sprite("forecast_death", 0) };
            let place = |layer: Layer| (ForecastMarker, layer.at(centre(cell)));
            self.commands.spawn((place(Layer::Hazards), pall, children![(skull, offset(0.0, -2.0, 2.0))]));
            // The frame is in front of whoever stands there now.
            for (side, ink, depth) in [(20.0, Ink::RED, 0.0), (18.0, Ink::BONE, 1.0)] {
                let frame =
                    Sprite { custom_size: Some(Vec2::splat(side)), ..self.art.tinted("cell_frame", ink) };
                self.commands.spawn((
                    place(Layer::Numbers),
                    Visibility::Inherited,
                    children![(frame, offset(0.0, 0.0, depth))],
                ));
            }
        }
    }

    fn draw_stacks(&mut self, stacks: Stacks) {
        for (cell, tags) in stacks {
            let place = Layer::Preview.at(centre(cell) + vec2(-1.0, 5.0)) * offset(0.0, 0.0, 1_000.0);
            let mut stack = self.commands.spawn((ForecastMarker, BoardLabel, place));
            for (nth, tag) in tags.into_iter().enumerate() {
                stack.with_child((tag.sprites(&self.art), offset(0.0, -TAG_HEIGHT * nth as f32, 0.0)));
            }
        }
    }

    /// A puzzle's forecast runs to its end, and all that other pieces bring on by then would fill the board.
    fn frame_what_is_unleashed(&mut self, forecast: &Forecast) {
        let level = &self.level;
        let coming =
            forecast.unleashed.iter().filter(|&&(turn, _)| turn > self.progress.turn && level.deck.is_some());
        let touches = coming.flat_map(|&(_, placement)| level.pieces.exposed(placement, &level.map));
        for touch in touches.filter(|touch| touch.damage > 0) {
            let frame = self.art.tinted("cell_frame", Ink::RED.faded(0.5));
            self.commands.spawn((ForecastMarker, frame, Layer::Glow.at(centre(touch.cell))));
        }
    }
}
