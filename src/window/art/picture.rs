//! Pixels in memory, counted from the top left. Each is a colour or clear.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{Ink, ink::Rgb};

#[derive(Clone, Debug)]
pub struct Picture {
    size: IVec2,
    pixels: Vec<Option<Rgb>>,
}

impl Picture {
    pub fn paint(size: IVec2, colour: impl FnMut(IVec2) -> Option<Rgb>) -> Self {
        Self { size, pixels: points(size).map(colour).collect() }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The colour at a point. The picture is clear beyond its edges.
    pub fn at(&self, point: IVec2) -> Option<Rgb> {
        self.pixels[self.position(point)?]
    }

    /// The colour at a point, as if the picture were repeated in every direction.
    pub fn tiled_at(&self, point: IVec2) -> Option<Rgb> {
        self.at(point.rem_euclid(self.size))
    }

    pub fn stamp(&mut self, other: &Self, corner: IVec2) {
        for point in points(other.size) {
            if let Some((colour, position)) = other.at(point).zip(self.position(corner + point)) {
                self.pixels[position] = Some(colour);
            }
        }
    }

    /// A copy that is one pixel larger all round, with a dark line around whatever is drawn.
    pub fn outlined(&self) -> Self {
        let touches = |point| points(IVec2::splat(3)).any(|near| self.at(point - near).is_some());
        Self::paint(self.size + 2, |point| self.at(point - 1).or(touches(point).then(|| Ink::NIGHT.rgb())))
    }

    fn position(&self, IVec2 { x, y }: IVec2) -> Option<usize> {
        let inside = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&y);
        inside.then(|| (y * self.size.x + x) as usize)
    }
}

fn points(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.x * size.y).map(move |index| IVec2::new(index % size.x, index / size.x))
}

impl From<Picture> for Image {
    fn from(Picture { size, pixels }: Picture) -> Self {
        let rgba = |pixel: Option<Rgb>| pixel.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]);
        Image::new(
            Extent3d { width: size.x as u32, height: size.y as u32, ..default() },
            TextureDimension::D2,
            pixels.into_iter().map(rgba).collect::<Vec<_>>().into_flattened(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        )
    }
}
