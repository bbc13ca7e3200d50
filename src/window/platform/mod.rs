//! All that differs from one kind of machine to another: storage, background work, waking and the clock.
//!
//! The rest of the window asks for things through the types here, and `desktop` or `browser` provides them.

#[cfg(target_family = "wasm")]
pub mod browser;
mod clock;
mod conventions;
#[cfg(not(target_family = "wasm"))]
pub mod desktop;
mod rest;
mod storage;
mod stored;
mod task;
mod waker;

use std::{path::PathBuf, sync::Arc};

use bevy::{prelude::*, window::WindowFocused};
use bevy_egui::egui::FontData;
pub use clock::{date_of, since_1970, today};
pub use conventions::Conventions;
pub use storage::Storage;
pub use stored::{Format, Stored, decode, encode};
pub use task::{BackgroundTask, Job};
pub use waker::{Waker, keep_awake};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Waker>().init_resource::<LoopedSound>();
    app.add_message::<FileChanged>().add_message::<PlaySound>().add_message::<KeyboardLayout>();
    app.add_message::<LeftFullScreen>().add_message::<StorageChanged>();
    app.add_systems(PreUpdate, expect_changes_on_return);
}

/// The player can have used another window only while this one was left.
fn expect_changes_on_return(
    mut focus: MessageReader<WindowFocused>,
    mut pointer: MessageReader<CursorEntered>,
    mut changes: MessageWriter<StorageChanged>,
) {
    if focus.read().filter(|window| window.focused).count() + pointer.read().count() > 0 {
        changes.write(StorageChanged);
    }
}

/// Something other than this window may have changed the player's files.
#[derive(Message)]
pub struct StorageChanged;

/// Asks for one zip of all the player's files.
#[derive(Event)]
pub struct SaveEverything;

/// While this exists, the game is part of a web page. It cannot quit, and the player reaches its files only
/// through [`ShowFiles`] and [`Download`].
#[derive(Resource)]
pub struct InAPage;

/// Asks the page to list the stored files, for the player to download them or to open others.
#[derive(Event)]
pub struct ShowFiles;

/// Asks the page to hand this file to the player.
#[derive(Event)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page reads it"))]
pub struct Download {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Asks for a code to be put on the clipboard, and then for a [`CodeCopied`]. A page makes it a link to itself.
#[derive(Event)]
pub struct CopyCode {
    /// These words come before the code.
    pub preface: String,
    pub code: Option<String>,
}

#[cfg(not(target_family = "wasm"))]
impl CopyCode {
    pub fn as_text(&self) -> String {
        [&self.preface, self.code.as_deref().unwrap_or_default()].concat()
    }
}

/// What has come of the last [`CopyCode`].
#[derive(Event)]
pub struct CodeCopied {
    pub is_on_the_clipboard: bool,
}

/// Asks for a [`Pasted`] with the clipboard's text.
#[derive(Event)]
pub struct AskForPaste;

/// The player has pasted this text, or followed a link to the page that ends in it.
#[derive(Event)]
pub struct Pasted(pub String);

/// The window does not fill the screen, whatever the game has asked for.
#[derive(Message)]
pub struct LeftFullScreen;

/// Asks for a [`FileChanged`] whenever this file, or a `pack.ron` beside it, is saved. Any earlier file is no longer watched.
#[derive(Event)]
pub struct WatchFile(pub Option<PathBuf>);

/// The file that was named in the last [`WatchFile`] has been saved.
#[derive(Message)]
pub struct FileChanged;

/// Asks for a sound to be played. With no audio device, nothing is heard.
#[derive(Message)]
pub struct PlaySound {
    /// One channel, at [`Self::RATE`].
    pub samples: Arc<[f32]>,
    /// It runs from 0 to 1.
    pub volume: f32,
}

impl PlaySound {
    /// The number of samples in a second.
    pub const RATE: u32 = 22_050;
}

/// The sound that is played again and again, if there is one. It is otherwise as a [`PlaySound`] is.
#[derive(Resource, Default)]
pub struct LoopedSound {
    pub samples: Option<Arc<[f32]>>,
    pub volume: f32,
}

/// The system has told what each of these keys types.
#[derive(Message)]
pub struct KeyboardLayout(pub Vec<(KeyCode, char)>);

/// The picture that the desktop shows for the window.
#[derive(Resource)]
pub struct WindowIcon(pub Image);

/// The way to the system's fonts, on a platform that has any.
#[derive(Resource, Clone, Copy)]
pub struct SystemFonts {
    /// Returns up to that many fonts that draw as many of the letters as can be. It is slow.
    pub find: fn(letters: Vec<char>, most: usize) -> Vec<NamedFont>,
}

pub struct NamedFont {
    pub name: String,
    pub data: FontData,
}
