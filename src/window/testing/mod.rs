//! The whole window in a test, with no display: keys and clicks go in, and the world and its panels can be
//! read.

mod layout_faults;

use std::{
    fs,
    path::{Path, PathBuf},
    rc::Rc,
    time::{Duration, Instant},
};

use bevy::{
    input::{
        ButtonState::{self, Pressed, Released},
        InputPlugin,
        keyboard::{Key, NativeKey},
        mouse::MouseButtonInput,
        touch::TouchPhase,
    },
    prelude::*,
    state::app::StatesPlugin,
    time::TimeUpdateStrategy,
    window::{WindowEvent, WindowResolution},
};
use bevy_egui::{EguiContext, EguiPrimaryContextPass, EguiUserTextures, egui, input::EguiWantsInput};
use tempfile::TempDir;

use super::{
    EditTarget, Opening,
    camera::Lens,
    input::{InputDevice, key_event},
    navigation::LevelLibrary,
    platform::Storage,
    state::Screen,
    ui::Layout,
};
use crate::{
    board::Progress,
    grid::Cell,
    level_file::{Library, Shared, SharedGame, Source},
    window::{
        platform::{AskForPaste, CodeCopied, CopyCode, Pasted, StorageChanged},
        playback::Playback,
    },
};

/// Each frame counts for this long, however long it really takes.
const FRAME: Duration = Duration::from_millis(50);
/// Only work in the background takes real time, and a test fails rather than wait longer than this for it.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Deref, DerefMut)]
pub struct TestWindow {
    #[deref]
    app: App,
    /// It holds the settings, the progress, the drafts and the player's own levels.
    home: Rc<TempDir>,
    /// Each piece of text that the panels drew in the last frame, with its place in points.
    drawn: Vec<(String, egui::Rect)>,
    /// All that the panels drew in the last frame, from back to front.
    shapes: Vec<egui::epaint::ClippedShape>,
    /// What the panels will be told of the pointer in the next frame.
    panel_events: Vec<egui::Event>,
}

#[derive(Resource, Default)]
struct TestClipboard(String);

impl TestWindow {
    pub fn on_the_menu() -> Self {
        Self::open(TempDir::new().unwrap(), Opening::Menu { offline: false })
    }

    /// Plays a level of any kind, from its text.
    pub fn playing(text: &str) -> Self {
        let home = TempDir::new().unwrap();
        let name = home.path().join("a.ron");
        fs::write(&name, text).unwrap();
        let game = SharedGame { seed: Some(1), ..Source::read(&name).unwrap().into() };
        Self::open(home, Opening::Level { name, shared: Shared::Game(game), record: None })
    }

    /// Edits a file that has this name and text.
    pub fn editing(name: &str, text: &str) -> Self {
        let home = TempDir::new().unwrap();
        let file = home.path().join(name);
        fs::write(&file, text).unwrap();
        Self::open(home, Opening::Editor(EditTarget::Existing(file)))
    }

    /// Closes the window, and opens another for the same player.
    pub fn reopen(self, opening: Opening) -> Self {
        drop(self.app);
        Self::open(self.home, opening)
    }

    /// Opens a second window for the same player.
    pub fn beside(&self, opening: Opening) -> Self {
        Self::open(self.home.clone(), opening)
    }

    /// Brings the player back from another window.
    pub fn come_back(&mut self) {
        self.app.world_mut().write_message(StorageChanged);
        self.frame();
    }

    pub fn lose_the_clipboard(&mut self) {
        self.app.world_mut().remove_resource::<TestClipboard>();
    }

    fn open(home: impl Into<Rc<TempDir>>, opening: Opening) -> Self {
        let home = home.into();
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            StatesPlugin,
            InputPlugin,
            WindowPlugin::default(),
            AssetPlugin::default(),
        ));
        app.init_asset::<Image>().init_resource::<EguiUserTextures>().init_resource::<EguiWantsInput>();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        app.insert_resource(LevelLibrary(Library::default()))
            .insert_resource(Storage::in_folder(home.path()));
        app.add_plugins(super::plugin);
        app.init_resource::<TestClipboard>();
        app.add_observer(
            |code: On<CopyCode>, clipboard: Option<ResMut<TestClipboard>>, mut commands: Commands| {
                commands.trigger(CodeCopied { is_on_the_clipboard: clipboard.is_some() });
                if let Some(mut clipboard) = clipboard {
                    clipboard.0 = code.as_text();
                }
            },
        );
        app.add_observer(|_: On<AskForPaste>, clipboard: Res<TestClipboard>, mut commands: Commands| {
            commands.trigger(Pasted(clipboard.0.clone()));
        });
        opening.begin(&mut app).unwrap();
        app.finish();
        let mut window = Self { app, home, drawn: Vec::new(), shapes: Vec::new(), panel_events: Vec::new() };
        window.frame();
        window
    }

    /// A file in the player's folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Runs one frame, and draws its panels.
    pub fn frame(&mut self) {
        self.app.update();
        let context = self.single_mut::<EguiContext>().get_mut().clone();
        let (world, events) = (self.app.world_mut(), std::mem::take(&mut self.panel_events));
        let input =
            egui::RawInput { screen_rect: Some(world.resource::<Layout>().window), events, ..default() };
        let mut output = context.run_ui(input, |_| world.run_schedule(EguiPrimaryContextPass));
        output.textures_delta.clear();
        self.drawn.clear();
        self.shapes = output.shapes;
        for clipped in &self.shapes {
            if let egui::Shape::Text(text) = &clipped.shape {
                let visible: String = text.galley.rows.iter().map(|row| row.text()).collect();
                self.drawn.push((visible, text.galley.rect.translate(text.pos.to_vec2())));
            }
        }
    }

    /// Gives the window this many logical pixels, with `density` of the screen's to each.
    pub fn resize(&mut self, size: Vec2, density: f32, device: InputDevice) {
        let pixels = (size * density).as_uvec2();
        self.single_mut::<Window>().resolution =
            WindowResolution::from(pixels).with_scale_factor_override(density);
        self.app.insert_resource(device);
        // A list settles at its new size only after a frame or two.
        (0..3).for_each(|_| self.frame());
    }

    /// Clicks the frontmost text that is just these words, or else the first that has them in it.
    pub fn click_on(&mut self, words: &str) {
        self.frame();
        let whole = self.drawn.iter().rfind(|(text, _)| text == words).map(|&(_, rect)| rect);
        let place = whole.or(self.place_of(words));
        let pos = place.unwrap_or_else(|| panic!("{words} is not among {:?}", self.drawn)).center();
        let button = |pressed| egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: default(),
        };
        for event in [egui::Event::PointerMoved(pos), button(true), button(false), egui::Event::PointerGone] {
            self.panel_events.push(event);
            self.frame();
        }
        self.frame();
    }

    /// Leaves the pointer on the middle of the frontmost text that is just these words.
    pub fn point_at_words(&mut self, words: &str) {
        self.frame();
        let &(_, rect) = self.drawn.iter().rfind(|(text, _)| text == words).expect("they are on show");
        self.panel_events.push(egui::Event::PointerMoved(rect.center()));
        self.frame();
        self.frame();
    }

    /// Runs frames until the condition holds.
    pub fn until(&mut self, what: &str, mut condition: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !condition(self) {
            assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}: {:?}", self.drawn);
            self.frame();
        }
    }

    /// Presses keys such as `KeyZ` or `ControlLeft+KeyS`, with spaces between them, all within one frame.
    pub fn press(&mut self, keys: &str) {
        for chord in keys.split(' ') {
            for state in [Pressed, Released] {
                for name in chord.split('+') {
                    self.send_key(ron::from_str(name).unwrap(), state);
                }
            }
        }
        self.frame();
    }

    /// Presses the keys that copy, and returns what is then on the clipboard.
    pub fn copy(&mut self) -> String {
        self.press("ControlLeft+KeyC");
        self.resource::<TestClipboard>().0.clone()
    }

    pub fn paste(&mut self, text: &str) {
        self.app.insert_resource(TestClipboard(text.into()));
        self.press("ControlLeft+KeyV");
    }

    pub fn drop_file(&mut self, file: &Path) {
        let drop = FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: file.into() };
        self.app.world_mut().write_message(drop);
        self.frame();
    }

    pub fn right_click(&mut self, x: i32, y: i32) {
        self.send_move(x, y);
        for state in [Pressed, Released] {
            let event = MouseButtonInput { button: MouseButton::Right, state, window: Entity::PLACEHOLDER };
            self.app.world_mut().write_message(WindowEvent::MouseButtonInput(event));
        }
        self.frame();
    }

    /// Sends a key's event, which the next frame will take.
    pub fn send_key(&mut self, key: KeyCode, state: ButtonState) {
        let event = key_event(key, Key::Unidentified(NativeKey::Unidentified), state);
        self.app.world_mut().write_message(WindowEvent::KeyboardInput(event));
    }

    pub fn point_at(&mut self, x: i32, y: i32) {
        self.send_move(x, y);
        self.frame();
    }

    fn middle_of(&mut self, x: i32, y: i32) -> Vec2 {
        let lens = *self.single::<Lens>();
        let pixel = lens.corner_of(Cell::new(x, y)).midpoint(lens.corner_of(Cell::new(x + 1, y + 1)));
        pixel / self.single::<Window>().scale_factor()
    }

    fn send_move(&mut self, x: i32, y: i32) {
        let position = self.middle_of(x, y);
        let event = CursorMoved { window: Entity::PLACEHOLDER, position, delta: None };
        self.app.world_mut().write_message(WindowEvent::CursorMoved(event));
    }

    pub fn click(&mut self, x: i32, y: i32) {
        self.drag((x, y), (x, y));
    }

    /// Drags the mouse from one cell to another, within one frame.
    pub fn drag(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.send_drag(from, to);
        self.frame();
    }

    /// Sends a drag's events, which the next frame will take.
    pub fn send_drag(&mut self, from: (i32, i32), to: (i32, i32)) {
        for ((x, y), state) in [(from, Pressed), (to, Released)] {
            self.send_move(x, y);
            let event = MouseButtonInput { button: MouseButton::Left, state, window: Entity::PLACEHOLDER };
            self.app.world_mut().write_message(WindowEvent::MouseButtonInput(event));
        }
    }

    /// Tells of a finger over a cell, which the next frame will take.
    pub fn send_touch(&mut self, id: u64, phase: TouchPhase, (x, y): (i32, i32)) {
        let position = self.middle_of(x, y);
        self.send_touch_at(id, phase, position);
    }

    /// The position is in logical pixels.
    pub fn send_touch_at(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        let event = TouchInput { id, phase, position, window: Entity::PLACEHOLDER, force: None };
        self.app.world_mut().write_message(event);
        self.app.world_mut().write_message(WindowEvent::TouchInput(event));
    }

    pub fn tap(&mut self, x: i32, y: i32) {
        self.send_touch(0, TouchPhase::Started, (x, y));
        self.send_touch(0, TouchPhase::Ended, (x, y));
        self.frame();
    }

    /// Whether any text that is on screen has these words in it, and is not cut short before them.
    pub fn shows(&self, words: &str) -> bool {
        self.place_of(words).is_some()
    }

    /// Where the first text that has these words in it was drawn.
    pub fn place_of(&self, words: &str) -> Option<egui::Rect> {
        self.drawn.iter().find(|(text, _)| text.contains(words)).map(|&(_, rect)| rect)
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    /// The component of this type, of which there must be just one.
    pub fn single<C: Component>(&mut self) -> &C {
        let world = self.app.world_mut();
        world.query::<&C>().single(world).unwrap()
    }

    pub fn single_mut<C: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> Mut<'_, C> {
        let world = self.app.world_mut();
        world.query::<&mut C>().single_mut(world).unwrap()
    }

    pub fn count<C: Component>(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query::<&C>().iter(world).count()
    }

    pub fn screen(&self) -> Screen {
        **self.resource::<State<Screen>>()
    }

    pub fn turn(&self) -> u32 {
        self.resource::<Progress>().turn
    }

    /// The hazards that the player has placed, as `--place` takes them.
    pub fn placed(&self) -> Vec<String> {
        let playback = self.resource::<Playback>();
        playback.placements().iter().map(|order| order.spell(&playback.level.pieces)).collect()
    }
}
