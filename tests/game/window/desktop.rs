//! The real window on a display of its own, driven by real clicks and keys.

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::fs::symlink,
    process::{Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
};

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::support::{Running, Scratch, command, json_lines, wait_for};

/// Drawing in software takes every core, so windows take turns.
static SCREEN: Mutex<()> = Mutex::new(());

pub const USUAL: Monitor = Monitor { size: (1280, 720), scale: 1.0, backend: "vulkan", wayland: false };

#[derive(Clone, Copy)]
pub struct Monitor {
    pub size: (u32, u32),
    pub scale: f32,
    pub backend: &'static str,
    /// Whether the game runs under a Wayland compositor, which itself fills the X display.
    pub wayland: bool,
}

pub struct Desktop {
    monitor: Monitor,
    pub game: Running,
    _compositor: Option<Running>,
    _server: Running,
    display: String,
    /// Also its home folder.
    pub scratch: Scratch,
    _turn: Option<MutexGuard<'static, ()>>,
}

impl Desktop {
    /// `RECORD` in the arguments stands for a file that [`Self::record`] reads.
    pub fn open(arguments: &str) -> Self {
        Self::open_in(Scratch::new(), arguments)
    }

    pub fn open_in(scratch: Scratch, arguments: &str) -> Self {
        Self::open_on(USUAL, scratch, arguments)
    }

    pub fn open_on(monitor: Monitor, scratch: Scratch, arguments: &str) -> Self {
        Self::start(Some(SCREEN.lock().unwrap_or_else(PoisonError::into_inner)), scratch, monitor, arguments)
    }

    /// A second machine, in the same turn.
    pub fn beside(&self, arguments: &str) -> Self {
        Self::start(None, Scratch::new(), USUAL, arguments)
    }

    /// A second window of the same player's, on a display of its own.
    pub fn second_window(&self, arguments: &str) -> Self {
        let scratch = Scratch::new();
        fs::create_dir_all(self.scratch.path("dragons-hollow")).unwrap();
        symlink(self.scratch.path("dragons-hollow"), scratch.path("dragons-hollow")).unwrap();
        Self::start(None, scratch, USUAL, arguments)
    }

    fn start(
        turn: Option<MutexGuard<'static, ()>>,
        scratch: Scratch,
        monitor: Monitor,
        arguments: &str,
    ) -> Self {
        let screen = &format!("{}x{}x24", monitor.size.0, monitor.size.1);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"]);
        let mut server = Running::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let compositor = monitor.wayland.then(|| start_compositor(&display, &scratch));
        let game = launch(&display, monitor, &scratch, arguments);
        let mut desktop =
            Self { monitor, game, _compositor: compositor, _server: server, display, scratch, _turn: turn };
        desktop.wait_for_window();
        desktop
    }

    /// Ends the program, and starts it again in the same home.
    pub fn reopen(&mut self, arguments: &str) {
        self.game.0.kill().unwrap();
        wait_for("the window to close", || self.colours() == 1);
        self.game = launch(&self.display, self.monitor, &self.scratch, arguments);
        self.wait_for_window();
    }

    /// Ends the program, and starts it again with a graphics backend that may not let it open.
    pub fn retry_with(&mut self, backend: &'static str) {
        self.game = launch(&self.display, Monitor { backend, ..self.monitor }, &self.scratch, "");
    }

    fn wait_for_window(&mut self) {
        wait_for("the first frame", || {
            assert_eq!(self.game.0.try_wait().unwrap(), None, "the game has exited: {}", self.read("stderr"));
            self.colours() > 15 && self.count(": landmarks ") > 0
        });
        let window = if self.monitor.wayland { "--class weston" } else { "--name Hollow" };
        self.xdotool(&format!("search {window} windowfocus --sync"));
    }

    /// The whole lines so far of a file in its home, such as `stdout` or `stderr`.
    pub fn read(&self, name: &str) -> String {
        let text = fs::read_to_string(self.scratch.path(name)).unwrap_or_default();
        text[..text.rfind('\n').map_or(0, |end| end + 1)].into()
    }

    /// The rest of the first line that begins so, once there is one.
    pub fn printed(&self, name: &str, beginning: &str) -> String {
        let find = || self.read(name).lines().find_map(|line| Some(line.strip_prefix(beginning)?.to_owned()));
        wait_for(beginning, || find().is_some());
        find().unwrap()
    }

    /// Waits until a pixel has this colour, written as `FFCB47`.
    pub fn wait_for_colour(&self, (x, y): (i32, i32), colour: &str) {
        let probe = format!("-window root -crop 1x1+{x}+{y} -depth 8 -format %[hex:p{{0,0}}] info:");
        wait_for(&format!("{colour} at ({x}, {y})"), || self.tool("import", &probe).starts_with(colour));
    }

    pub fn xdotool(&self, arguments: &str) {
        self.tool("xdotool", arguments);
    }

    /// Waits until the press has been taken in, since egui looks for a widget where a frame leaves the pointer.
    pub fn click(&self, (x, y): (i32, i32)) {
        let before = self.count("took in a mouse event");
        self.xdotool(&format!("mousemove {x} {y} click 1"));
        wait_for("the click", || self.count("took in a mouse event") >= before + 2);
    }

    /// The JSON after the last time that its log said this.
    fn last_logged<T: DeserializeOwned>(&self, words: &str) -> Option<T> {
        let log = self.read("stderr");
        let (_, rest) = log.rsplit_once(words)?;
        serde_json::from_str(rest.lines().next()?).ok()
    }

    /// The middle of each piece of text or picture on the screen whose name begins so.
    pub fn find_all(&self, name: &str) -> Vec<(i32, i32)> {
        let landmarks: Vec<(String, (i32, i32))> = self.last_logged(": landmarks ").unwrap_or_default();
        landmarks.into_iter().filter(|(own, _)| own.starts_with(name)).map(|(_, middle)| middle).collect()
    }

    /// Waits for some text or a picture to be on the screen, and returns the middle of the frontmost.
    pub fn find(&self, name: &str) -> (i32, i32) {
        let mut found = None;
        wait_for(name, || {
            found = self.find_all(name).pop();
            found.is_some()
        });
        found.unwrap()
    }

    pub fn click_on(&self, name: &str) {
        self.click(self.find(name));
    }

    /// The middle of a cell of the board, as the camera last showed it.
    pub fn cell(&self, x: i32, y: i32) -> (i32, i32) {
        let [[left, top], [right, bottom]]: [[f32; 2]; 2] =
            self.last_logged("the first cell spans ").unwrap();
        let along =
            |first: f32, second: f32, cells: i32| (first + (second - first) * (cells as f32 + 0.5)) as i32;
        (along(left, right, x), along(top, bottom, y))
    }

    /// How often its log has said this.
    pub fn count(&self, words: &str) -> usize {
        self.read("stderr").matches(words).count()
    }

    /// Does this, and waits for a screen, such as `Editor`, to come up because of it.
    pub fn go_to(&self, screen: &str, xdotool: &str) {
        let words = format!("showing {screen}");
        let before = self.count(&words);
        self.xdotool(xdotool);
        wait_for(&words, || self.count(&words) > before);
    }

    /// Waits until all input so far has had a frame, or the game has exited. The pointer is left at the top
    /// left.
    pub fn settle(&mut self) {
        for x in [1, 2] {
            let before = self.count("took in a mouse event");
            self.xdotool(&format!("mousemove {x} 0"));
            wait_for("a frame", || {
                self.game.0.try_wait().unwrap().is_some() || self.count("took in a mouse event") > before
            });
        }
    }

    pub fn resize(&self, (width, height): (u32, u32)) {
        self.xdotool(&format!("search --name Hollow windowsize --sync {width} {height}"));
    }

    pub fn record(&self) -> String {
        self.read("record")
    }

    /// Returns the record once its last line passes the test.
    pub fn wait_for_line(&self, what: &str, test: impl Fn(&Value) -> bool) -> String {
        wait_for(what, || json_lines(&self.record()).last().is_some_and(&test));
        self.record()
    }

    /// How many there are on the screen.
    pub fn colours(&self) -> u32 {
        self.tool("import", "-window root -format %k info:").trim().parse().unwrap()
    }

    /// Runs a program on this display, and returns what it prints.
    pub fn tool(&self, name: &str, arguments: &str) -> String {
        let output =
            Command::new(name).args(arguments.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "{name} {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

fn start_compositor(display: &str, scratch: &Scratch) -> Running {
    let mut weston = Command::new("weston");
    weston.args([
        "--backend=x11-backend.so",
        "--use-pixman",
        "--socket=wayland",
        "--width=1280",
        "--height=720",
    ]);
    weston.arg(format!(
        "--config={}",
        scratch.write(
            "weston.ini",
            "[shell]\npanel-position=none\nnum-workspaces=2\nbackground-color=0xff000000"
        )
    ));
    weston.env("DISPLAY", display).env("XDG_RUNTIME_DIR", scratch.path("")).env_remove("WAYLAND_DISPLAY");
    let weston = Running::start(weston.stderr(Stdio::null()));
    wait_for("the compositor", || fs::exists(scratch.path("wayland")).unwrap());
    weston
}

fn launch(display: &str, monitor: Monitor, scratch: &Scratch, arguments: &str) -> Running {
    let mut game = command(&arguments.replace("RECORD", &scratch.path("record")));
    game.env("DISPLAY", display).env("WINIT_X11_SCALE_FACTOR", monitor.scale.to_string());
    game.envs(monitor.wayland.then_some(("WAYLAND_DISPLAY", "wayland")));
    game.env("WGPU_BACKEND", monitor.backend);
    game.env("RUST_LOG", "error,dragons_hollow=debug").env("NO_COLOR", "1");
    for folder in ["HOME", "XDG_RUNTIME_DIR", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"] {
        game.env(folder, scratch.path(""));
    }
    let file = |name| fs::File::create(scratch.path(name)).unwrap();
    Running::start(game.current_dir(scratch.path("")).stdout(file("stdout")).stderr(file("stderr")))
}
