//! Other keyboards, a sound server that comes and goes, and Wayland.

use std::{
    fs,
    process::{Command, Stdio},
};

use super::{
    Desktop,
    desktop::{Monitor, USUAL},
};
use crate::{
    peers::Peer,
    support::{Running, Scratch, wait_for},
};

/// X11's numbers for some keys, which do not change with the layout.
const CAPS_LOCK: u8 = 66;
const LEFT_SHIFT: u8 = 50;

#[test]
fn a_caps_lock_that_was_made_an_esc_goes_back_and_a_shift_that_can_lock_does_not_stick() {
    let mut desktop = Desktop::open("edit");
    // The server takes up the layout of xdotool's keyboard when that is first used.
    desktop.xdotool("key F12");
    desktop.tool("setxkbmap", "-option caps:escape -option shift:both_capslock");
    desktop.xdotool(&format!("key {LEFT_SHIFT} ctrl+z"));
    desktop.settle();
    assert_eq!((desktop.count("means Undo"), desktop.count("means Redo")), (1, 0));
    desktop.go_to("Menu", &format!("key {CAPS_LOCK}"));
}

#[test]
fn keys_are_named_as_an_azerty_keyboard_prints_them() {
    let mut desktop = Desktop::open("");
    desktop.tool("setxkbmap", "fr");
    desktop.reopen("play hunts/1-first-steps");
    desktop.xdotool("key Tab");
    desktop.find("Z steps, Q and D turn");
}

/// Returns a command for one of PulseAudio's programs that leaves the user's folders alone.
fn pulse_command(program: &str, scratch: &Scratch) -> Command {
    let mut command = Command::new(program);
    command.envs(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|folder| (folder, scratch.path(""))));
    command.stderr(Stdio::null());
    command
}

fn sound_server(scratch: &Scratch) -> Running {
    let socket = scratch.path("sound");
    let _ = fs::remove_file(&socket);
    let mut server = pulse_command("pulseaudio", scratch);
    server.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--load=module-null-sink"]);
    server.arg(format!("--load=module-native-protocol-unix socket={socket} auth-anonymous=1"));
    let server = Running::start(&mut server);
    wait_for("the sound server", || fs::exists(&socket).unwrap());
    server
}

/// Writes the samples that the server plays to the file `heard`.
fn record_the_sound(scratch: &Scratch) -> Running {
    let mut recorder = pulse_command("parec", scratch);
    recorder.args(["--device=null.monitor", "--format=s16le", "--latency-msec=50"]);
    recorder.arg(format!("--server=unix:{}", scratch.path("sound")));
    Running::start(recorder.stdout(fs::File::create(scratch.path("heard")).unwrap()))
}

#[test]
fn a_sound_device_that_vanishes_is_let_go_and_one_that_returns_is_used() {
    let scratch = Scratch::new();
    scratch.write(
        ".asoundrc",
        format!("pcm.!default {{ type pulse server \"unix:{}\" }}", scratch.path("sound")),
    );
    let desktop = Desktop::open_in(scratch, "");
    let has_sound_thread = || {
        let threads = fs::read_dir(format!("/proc/{}/task", desktop.game.0.id())).unwrap().flatten();
        threads
            .flat_map(|thread| fs::read_to_string(thread.path().join("comm")))
            .any(|name| name.starts_with("cpal"))
    };
    for round in 1..=2 {
        let server = sound_server(&desktop.scratch);
        // An idle server is slow to answer, so that a new stream begins with errors that pass.
        wait_for("the device to be opened", || {
            desktop.xdotool("key Right");
            has_sound_thread()
        });
        let _recorder = record_the_sound(&desktop.scratch);
        wait_for("a tick to be heard", || {
            desktop.xdotool("key Right");
            fs::read(desktop.scratch.path("heard")).unwrap().iter().any(|&byte| byte != 0)
        });
        drop(server);
        wait_for("the device to be let go", || {
            desktop.count("closed the audio device") == round && !has_sound_thread()
        });
    }
    assert_eq!(desktop.count("ERROR"), 0, "{}", desktop.read("stderr"));
}

#[test]
fn a_host_that_is_out_of_sight_under_wayland_plays_on() {
    let arguments = "saucer saucer/practice --bind 127.0.0.1 -p 0 --ticks 60";
    let host = Desktop::open_on(Monitor { wayland: true, ..USUAL }, Scratch::new(), arguments);
    // The compositor's own pointer is colourful enough to pass for the first frame.
    host.wait_for_colour((640, 300), "211A30");
    // Nothing tells when the compositor has given the window the keyboard, and a second press is ignored. A click
    // beside the form makes it do so, if it missed the window's opening.
    wait_for("the lobby to start", || {
        host.xdotool("search --class weston windowfocus mousemove 640 620 click 1 key p");
        host.count("means Start") > 0
    });
    let port = host.printed("stderr", "listening on port ");
    // On another workspace, as when minimised, the compositor no longer asks it to draw.
    host.xdotool("key super+F2");
    host.wait_for_colour((640, 300), "000000");
    assert_eq!(Peer::guest("saucer", port).result()["outcome"], "stopped");
}
