//! What the scripts in `web/` may call.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

use super::Opening;
use crate::{
    board::{Game, Script, Timed, transcript},
    level_file::{Library, Source},
    window::{
        navigation::LevelLibrary,
        platform::{
            Storage,
            browser::{self, JobServer},
        },
        screens::{editor, menu, play},
        sound,
    },
};

/// Every job must be listed here, for a worker to know it by its name.
const JOBS: [JobServer; 7] = [
    JobServer::of::<editor::BalanceJob>(),
    JobServer::of::<editor::AppraisalJob>(),
    JobServer::of::<menu::PuzzleJob>(),
    JobServer::of::<play::HintJob>(),
    JobServer::of::<play::OddsJob>(),
    JobServer::of::<play::ParJob>(),
    JobServer::of::<sound::MusicJob>(),
];

/// Starts the game in the page's canvas. `log` is a filter, as `RUST_LOG` is on a desktop.
#[wasm_bindgen(js_name = openWindow)]
pub fn open_window(log: &str) -> Result<(), String> {
    let mut app = browser::engine(log);
    app.insert_resource(LevelLibrary(Library::default())).insert_resource(Storage::in_folder("".as_ref()));
    app.add_plugins((crate::window::plugin, browser::plugin));
    Opening::Menu { offline: true }.begin(&mut app).map_err(|error| error.to_string())?;
    // It returns at once, and the browser calls for each frame.
    app.run();
    Ok(())
}

/// Does a job in a worker.
#[wasm_bindgen(js_name = serveJob)]
pub fn serve_job(name: &str, job: &[u8]) {
    let server = JOBS.iter().find(|server| (server.name)() == name);
    (server.unwrap_or_else(|| panic!("there is no job called {name}")).serve)(job);
}

/// Returns what `hollow run --json` prints, so that a browser's games can be held against a desktop's.
#[wasm_bindgen]
pub fn transcript(name: &str, text: String, seed: u64, placements: Vec<String>) -> Result<String, JsError> {
    let level = Arc::new(Source::new(name, text).parse()?);
    let placements: Result<_, _> = placements.iter().map(|text| Timed::read(text, &level.pieces)).collect();
    let script = Script::new(&level, placements.map_err(|why| JsError::new(&why))?)?;
    let mut game = Game::new(&level, seed);
    let mut lines = transcript::catch_up(&mut game);
    while game.outcome().is_none() {
        script.step(&mut game)?;
        lines += &transcript::catch_up(&mut game);
    }
    Ok(lines)
}
