//! Explosions, and a nuke's flash.

use bevy::prelude::*;

use super::{Depth, DrawSky, FIELD_SIZE, SKY, as_vec2, field_point};
use crate::{
    pieces::craft::TICKS_A_SECOND,
    window::{
        art::{Art, Ink},
        platform::Stored,
        saves::Settings,
        session::{SkyNews, SkyOnShow},
        state::FrameSet,
    },
};

const SECONDS: f32 = 8.0 / TICKS_A_SECOND as f32;
const FRAMES: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (ignite.in_set(DrawSky), burn_out.in_set(FrameSet::Animate)).chain());
}

/// An explosion, or a nuke's flash. Its age is a share of its life, and it waits unseen while that is below
/// 0.
#[derive(Component)]
#[require(Visibility::Hidden)]
struct Blast {
    age: f32,
    is_flash: bool,
}

fn ignite(
    mut news: MessageReader<SkyNews>,
    art: Res<Art>,
    shown: Res<SkyOnShow>,
    settings: Res<Stored<Settings>>,
    mut commands: Commands,
) {
    for &news in news.read() {
        let mut blast = |point, age| {
            commands.spawn((
                Blast { age, is_flash: false },
                art.sprite("blast", 0),
                Depth::Blasts.at(point),
                SKY,
            ));
        };
        match news {
            SkyNews::Killed(boss) if boss.is_boss => {
                for nth in 0..16 {
                    let aside = Vec2::from_angle(nth as f32 * 2.4) * vec2(3.0, 1.5) * nth as f32;
                    blast(field_point(boss.point(shown.time) + 0.5) + aside, -0.3 * nth as f32);
                }
            }
            // A wound shows as the last of a blast.
            SkyNews::Wounded(saucer) => blast(field_point(saucer.point(shown.time) + vec2(-2.0, 0.5)), 0.6),
            SkyNews::Hurt(ship) => blast(field_point(as_vec2(ship.cell())), 0.0),
            SkyNews::Killed(saucer) => blast(field_point(saucer.point(shown.time) + 0.5), 0.0),
            SkyNews::Lost(ship) if shown.sky.tally.over => {
                for nth in 0..9 {
                    let aside = Vec2::from_angle(nth as f32 * 2.4) * 3.0 * nth as f32;
                    blast(field_point(as_vec2(ship.cell())) + aside, -0.45 * nth as f32);
                }
            }
            SkyNews::Nuked if !settings.reduced_motion => {
                let flash = (art.block(FIELD_SIZE * 3.0, Ink::BONE), Depth::Blasts.at(FIELD_SIZE / 2.0));
                commands.spawn((Blast { age: 0.0, is_flash: true }, flash, SKY));
            }
            _ => {}
        }
    }
}

fn burn_out(
    art: Res<Art>,
    time: Res<Time>,
    mut blasts: Query<(Entity, &mut Blast, &mut Sprite, &mut Visibility)>,
    mut commands: Commands,
) {
    for (entity, mut blast, mut sprite, mut visibility) in &mut blasts {
        match blast.age {
            ..0.0 => {}
            1.0.. => commands.entity(entity).despawn(),
            age if blast.is_flash => sprite.color.set_alpha(0.6 * (1.0 - age)),
            age => sprite.rect = Some(art.frame("blast", (age * FRAMES) as usize)),
        }
        visibility.set_if_neq(if blast.age < 0.0 { Visibility::Hidden } else { Visibility::Inherited });
        blast.age += time.delta_secs() / SECONDS;
    }
}
