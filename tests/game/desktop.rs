//! The real window on a display of its own, driven by real clicks and keys.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
};

use serde_json::Value;

use crate::support::{Running, Scratch, command, json_lines, wait_for};

/// Drawing in software takes every core, so windows take turns.
static SCREEN: Mutex<()> = Mutex::new(());

pub struct Desktop {
    pub game: Running,
    _server: Running,
    display: String,
    scratch: Scratch,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// `RECORD` in the arguments stands for a file that [`Self::record`] reads.
    pub fn open(arguments: &str) -> Self {
        let turn = SCREEN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = Running::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, scratch) = (format!(":{number}"), Scratch::new());

        let mut game = command(&arguments.replace("RECORD", &scratch.path("record")));
        game.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1");
        for folder in ["HOME", "XDG_RUNTIME_DIR", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"] {
            game.env(folder, scratch.path(""));
        }
        let game = Running::start(game.stdout(Stdio::null()));
        let mut desktop = Self { game, _server: server, display, scratch, _turn: turn };
        wait_for("the first frame", || {
            assert_eq!(desktop.game.0.try_wait().unwrap(), None, "the game has exited");
            desktop.colours() > 100
        });
        desktop.xdotool("search --name Hollow windowfocus --sync");
        desktop
    }

    pub fn xdotool(&self, arguments: &str) {
        self.tool("xdotool", arguments);
    }

    pub fn click(&self, (x, y): (i32, i32)) {
        self.xdotool(&format!("mousemove {x} {y} click 1"));
    }

    /// The whole lines written so far.
    pub fn record(&self) -> String {
        let text = fs::read_to_string(self.scratch.path("record")).unwrap();
        text[..text.rfind('\n').map_or(0, |end| end + 1)].into()
    }

    /// Returns the record once its last line passes the test.
    pub fn wait_for_line(&self, what: &str, test: impl Fn(&Value) -> bool) -> String {
        wait_for(what, || json_lines(&self.record()).last().is_some_and(&test));
        self.record()
    }

    fn colours(&self) -> u32 {
        self.tool("import", "-window root -format %k info:").trim().parse().unwrap()
    }

    fn tool(&self, name: &str, arguments: &str) -> String {
        let output =
            Command::new(name).args(arguments.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "{name} {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}
