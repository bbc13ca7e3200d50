//! The page around the game: its messages, its list of files, and what it has to tell.

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use crate::window::platform::{
    AskForPaste, CodeCopied, Conventions, CopyCode, Download, InAPage, LeftFullScreen, Pasted,
    SaveEverything, ShowFiles, StorageChanged, Waker,
};

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = onWake)]
    fn on_wake(wake: JsValue);
    #[wasm_bindgen(js_name = frameDrawn)]
    fn frame_drawn();
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
    #[wasm_bindgen(js_name = isApple)]
    fn is_apple() -> bool;
    #[wasm_bindgen(js_name = hasFullScreen)]
    fn has_full_screen() -> bool;
    #[wasm_bindgen(js_name = isATouchScreen)]
    fn is_a_touch_screen() -> bool;
    #[wasm_bindgen(js_name = takeLeftFullScreen)]
    fn take_left_full_screen() -> bool;
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = showFiles)]
    fn show_files();
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = takeOpenedFiles)]
    fn take_opened_files() -> Vec<String>;
    #[wasm_bindgen(js_name = takeWishToSave)]
    fn take_wish_to_save() -> bool;
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeChange)]
    fn take_change() -> bool;
}

#[wasm_bindgen(raw_module = "./codes.js")]
extern "C" {
    #[wasm_bindgen(js_name = copyCode)]
    fn copy_code(preface: &str, code: Option<String>);
    #[wasm_bindgen(js_name = askForPaste)]
    fn ask_for_paste();
    #[wasm_bindgen(js_name = takePasted)]
    fn take_pasted() -> Option<String>;
    #[wasm_bindgen(js_name = takeCopied)]
    fn take_copied() -> bool;
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(InAPage).add_systems(Startup, lend_the_waker).add_systems(PreUpdate, hear_the_page);
    app.add_systems(Last, frame_drawn);
    app.add_observer(|_: On<ShowFiles>| show_files());
    app.add_observer(|file: On<Download>| download(&file.name, &file.bytes));
    app.add_observer(|copy: On<CopyCode>| copy_code(&copy.preface, copy.code.clone()));
    app.add_observer(|_: On<AskForPaste>| ask_for_paste());
}

pub fn show_panics_on_the_page() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

pub(in crate::window::platform) fn conventions() -> Conventions {
    use KeyCode::*;
    let reserved_keys = &[F1, F5, F11, AltLeft, AltRight];
    Conventions {
        has_command_key: is_apple(),
        reserved_keys,
        has_full_screen: has_full_screen(),
        is_a_touch_screen: is_a_touch_screen(),
    }
}

fn lend_the_waker(waker: Res<Waker>) {
    let waker = waker.clone();
    on_wake(Closure::<dyn Fn()>::new(move || waker.wake()).into_js_value());
}

/// The page holds a file that the player opens in memory, where it is read as one that is dropped on a desktop.
fn hear_the_page(
    window: Single<Entity, With<Window>>,
    mut drops: MessageWriter<FileDragAndDrop>,
    mut left_full_screen: MessageWriter<LeftFullScreen>,
    mut changes: MessageWriter<StorageChanged>,
    mut commands: Commands,
) {
    if let Some(text) = take_pasted() {
        commands.trigger(Pasted(text));
    }
    // A code that the clipboard will not take is shown by the page, for the player to copy.
    if take_copied() {
        commands.trigger(CodeCopied { is_on_the_clipboard: true });
    }
    for file in take_opened_files() {
        drops.write(FileDragAndDrop::DroppedFile { window: *window, path_buf: file.into() });
    }
    if take_wish_to_save() {
        commands.trigger(SaveEverything);
    }
    if take_change() {
        changes.write(StorageChanged);
    }
    if take_left_full_screen() {
        left_full_screen.write(LeftFullScreen);
    }
}
