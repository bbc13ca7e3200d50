//! What the hazards do to each cell: its glow and flames, its total heat, and whether it is marked.
//!
//! Heat is a tint. With a forecast on show, a cell's numbers are written only where a walker weighs it or stands.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;

use super::{
    CELL, Layer, centre, despawn_all,
    labels::BoardLabel,
    motion::flipbook,
    numerals::{brief, small_numeral},
    offset,
};
use crate::{
    board::{AllHazards, CurrentLevel, Progress, Roster, Terrain},
    grid::Cell,
    pieces::{HazardDefinition, Span},
    window::{
        art::{Art, Ink, cover_sprite, noise::hash},
        session::{QuietJourneys, ShownForecast},
        state::FrameSet,
    },
};

/// A board with more cells in reach than this gets only their glow, since each detail is a sprite.
const MOST_DETAILED: usize = 3_000;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Roster>.or_else(resource_changed::<Terrain>);
    let reach = (despawn_all::<ReachMarker>, draw_reach).chain().run_if(is_stale);
    let is_weighed_anew = resource_changed::<ShownForecast>.or_eager(any_match_filter::<Added<CellNumber>>);
    app.add_systems(
        Update,
        (reach, show_the_numbers_that_matter.run_if(is_weighed_anew)).chain().in_set(FrameSet::Draw),
    );
}

#[derive(Component)]
#[require(Visibility)]
struct ReachMarker;

/// A number that tells this cell's heat, or the damage that is coming to it.
#[derive(Component)]
struct CellNumber(Cell);

/// What reaches one cell.
#[derive(Default)]
struct Reached<'a> {
    /// The newest of the lit hazards that act on it, whose look it takes.
    newest: Option<&'a HazardDefinition>,
    /// Whether a hazard's own sprite stands on it.
    is_taken: bool,
    /// The damage from sudden hazards, and from those that are only marks. It is no part of the heat.
    unheeded: i32,
    is_marked: bool,
}

fn draw_reach(
    art: Res<Art>,
    level: Res<CurrentLevel>,
    terrain: Res<Terrain>,
    progress: Res<Progress>,
    roster: Res<Roster>,
    hazards: AllHazards,
    mut commands: Commands,
) {
    let mut cells = BTreeMap::<_, Reached>::new();
    for (placement, fuse) in hazards.iter() {
        let hazard = &level.pieces[placement.hazard];
        let is_lit = fuse.is_lit(progress.turn);
        // A fire's zeros only carry it to what kindles, and flames there would promise harm.
        let acts = |touch: &_| !hazard.is_fire || hazard.heat_of(*touch) != 0 || touch.damage > 0;
        for touch in level.pieces.exposed(placement, &terrain).filter(acts) {
            let reached = cells.entry(touch.cell).or_default();
            reached.newest = is_lit.then_some(hazard).or(reached.newest);
            reached.is_taken |= is_lit && hazard.span == Span::Cell && touch.cell == placement.cell;
            reached.is_marked |= !is_lit || hazard.is_sudden;
            reached.unheeded += if !is_lit || hazard.is_sudden { touch.damage } else { 0 };
        }
    }
    let is_detailed = cells.len() <= MOST_DETAILED;
    for (cell, reached) in cells {
        let exposure = roster.exposure(cell);
        let glow = match reached.newest {
            _ if reached.is_marked => Ink::RED.faded(0.3),
            Some(hazard) => {
                let ink = if exposure.heat > 0 { Ink::FLAME } else { Ink::of(&hazard.appearance) };
                ink.faded((0.08 + 0.05 * exposure.damage as f32).min(0.45))
            }
            None => Color::NONE,
        };
        commands.spawn((
            ReachMarker,
            art.block(Vec2::splat(CELL as f32), glow),
            Layer::Glow.at(centre(cell)),
        ));
        if is_detailed {
            strew_cover(&art, cell, &reached, &mut commands);
            write_numbers(&art, cell, exposure.heat, &reached, &mut commands);
        }
    }
}

fn strew_cover(art: &Art, cell: Cell, reached: &Reached, commands: &mut Commands) {
    let at = |shift: Vec2| Layer::Glow.at(centre(cell) + shift) * offset(0.0, 0.0, 500.0);
    if reached.is_marked {
        commands.spawn((ReachMarker, art.tinted("cell_frame", Ink::RED), at(Vec2::ZERO)));
    }
    match reached.newest {
        Some(hazard) if hazard.span == Span::Column => {
            commands.spawn((ReachMarker, art.sprite("lane", 0), at(Vec2::ZERO)));
        }
        Some(hazard) if let Some(cover) = cover_sprite(hazard).filter(|_| !reached.is_taken) => {
            for (salt, shift) in [(0, vec2(3.5, -2.0)), (1, vec2(-2.5, 4.0))] {
                commands.spawn((ReachMarker, flipbook(art, &cover, 6.5, hash(cell, salt)), at(shift)));
            }
        }
        _ => {}
    }
}

/// The heat goes in the cell's top left corner. Damage that no one heeds goes in the bottom left, after a `!`.
fn write_numbers(art: &Art, cell: Cell, heat: i32, reached: &Reached, commands: &mut Commands) {
    let number = |text: String, shift: Vec2, ink| {
        (ReachMarker, BoardLabel, small_numeral(art, &text, ink), Layer::Numbers.at(centre(cell) + shift))
    };
    if heat != 0 {
        let ink = if heat > 0 { Ink::GOLD } else { Ink::PINK };
        commands.spawn((number(brief(heat), vec2(-5.0, -4.0), ink), CellNumber(cell)));
    }
    if reached.unheeded > 0 {
        let damage = format!("!{}", brief(reached.unheeded));
        commands.spawn((number(damage, vec2(-4.0, 4.0), Ink::BONE), CellNumber(cell)));
    }
}

fn show_the_numbers_that_matter(
    (forecast, quiet): (Res<ShownForecast>, Res<QuietJourneys>),
    progress: Res<Progress>,
    mut numbers: Query<(&CellNumber, &mut Visibility)>,
) {
    let journeys = forecast.journeys.values().filter(|journey| !quiet.contains(&journey.who.id));
    let ahead = journeys
        .flat_map(|journey| journey.weighed.iter().chain(&journey.stops))
        .filter(|&&(turn, _)| turn > progress.turn);
    let weighed: BTreeSet<_> = ahead.map(|&(_, cell)| cell).collect();
    for (CellNumber(cell), mut visibility) in &mut numbers {
        let is_shown = forecast.journeys.is_empty() || weighed.contains(cell);
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        pieces::Tile,
        window::{board_view::motion::Flipbook, testing::TestWindow},
    };

    #[test]
    fn no_flames_are_drawn_on_an_obstacle_until_it_is_cleared() {
        for kind in ["Fireball", "RollingFireball"] {
            let level = format!(r#"Board(map: ["> T g"], hazards: [(kind: {kind}, at: (3, 0))])"#);
            let mut window = TestWindow::playing(&level);
            let flames = |window: &mut TestWindow| {
                window.frame();
                let world = window.world_mut();
                world.query_filtered::<&Flipbook, With<ReachMarker>>().iter(world).count()
            };
            assert_eq!(flames(&mut window), 2);
            window.world_mut().resource_mut::<Terrain>()[Cell::new(2, 0)] = Tile::Floor;
            assert_eq!(flames(&mut window), 4);
        }
    }
}
