//! What only a browser has: a page around the canvas, workers, and Web Audio. The other half of each file is the
//! script of the same name in `web/`.

mod engine;
mod page;
mod speaker;
mod workers;

use bevy::prelude::*;
pub use engine::engine;
pub(super) use page::conventions;
pub use page::show_panics_on_the_page;
pub use workers::JobServer;
pub(super) use workers::WorkerJob;

pub fn plugin(app: &mut App) {
    app.add_plugins((super::clock::plugin, super::rest::plugin, page::plugin, speaker::plugin));
}
