//! What sets one underground look apart from another: the colours of its stone, and its light.

use bevy::prelude::*;

use crate::{level::Scenery, window::art::Rgb};

pub struct Style {
    /// The stone's colour where it is darkest, middling and lightest. With `None`, it is as it was drawn.
    floor: Option<[Rgb; 3]>,
    walls: Option<[Rgb; 3]>,
    /// What creeps out from the walls, from its edge to its heart.
    pub growth: [Rgb; 3],
    /// The larger this is, the more of the floor is overgrown.
    pub damp: f32,
    pub ambient: Vec3,
    pub torchlight: Vec3,
    /// The dressing of the walls, and of the floor.
    pub wall_dressing: [&'static str; 3],
    pub floor_dressing: [&'static str; 2],
}

impl Style {
    pub fn of(scenery: Scenery) -> Self {
        let cavern = Self {
            floor: None,
            walls: None,
            growth: [[46, 112, 71], [23, 80, 63], [63, 138, 76]],
            damp: 0.0,
            ambient: vec3(0.8, 0.82, 0.95),
            torchlight: vec3(1.35, 0.72, 0.05),
            wall_dressing: ["stalagmite", "mushrooms", "rubble"],
            floor_dressing: ["bone", "tuft"],
        };
        match scenery {
            Scenery::Cavern | Scenery::Meadow => cavern,
            Scenery::Ice => Self {
                floor: Some([[30, 48, 86], [62, 96, 138], [112, 152, 190]]),
                walls: Some([[16, 26, 58], [84, 136, 186], [196, 228, 250]]),
                growth: [[112, 146, 184], [150, 180, 210], [218, 232, 246]],
                damp: 0.08,
                ambient: vec3(0.88, 0.92, 0.95),
                torchlight: vec3(0.9, 0.5, 0.0),
                wall_dressing: ["icicles", "icicles", "rubble"],
                floor_dressing: ["bone", "crack"],
            },
            Scenery::Ruins => Self {
                floor: Some([[50, 44, 40], [96, 86, 70], [134, 122, 96]]),
                walls: Some([[30, 22, 22], [128, 98, 66], [204, 170, 118]]),
                damp: 0.22,
                ambient: vec3(0.9, 0.9, 0.86),
                torchlight: vec3(0.7, 0.42, 0.05),
                wall_dressing: ["broken_column", "tuft", "rubble"],
                floor_dressing: ["crack", "tuft"],
                ..cavern
            },
            Scenery::Forge => Self {
                floor: Some([[30, 20, 26], [62, 48, 54], [92, 72, 74]]),
                walls: Some([[40, 14, 16], [70, 46, 50], [140, 104, 96]]),
                growth: [[44, 30, 34], [34, 24, 28], [150, 54, 28]],
                ambient: vec3(1.05, 0.88, 0.85),
                wall_dressing: ["stalagmite", "vent", "rubble"],
                floor_dressing: ["bone", "crack"],
                ..cavern
            },
        }
    }

    pub fn floor(&self, drawn: Rgb) -> Rgb {
        self.floor.map_or(drawn, |ramp| along(ramp, drawn))
    }

    pub fn wall(&self, drawn: Rgb) -> Rgb {
        self.walls.map_or(drawn, |ramp| along(ramp, drawn))
    }
}

/// Returns the colour on a ramp that stands for a shade of the palette's stone.
fn along(ramp: [Rgb; 3], [_, green, _]: Rgb) -> Rgb {
    let [dark, middling, light] = ramp.map(|colour| Vec3::from(colour.map(f32::from)));
    // The palette's stone has a green of 26 where it is deepest, 66 in the middle and 106 where it is lit.
    let shade = (f32::from(green) - 66.0) / 40.0;
    let colour = if shade < 0.0 { middling.lerp(dark, -shade) } else { middling.lerp(light, shade.min(1.3)) };
    colour.to_array().map(|channel| channel as u8)
}
