//! Opens the game on Windows with no console behind it.
//!
//! A Windows program either has a console or cannot print. So `hollow.exe` has one, for the command line, and
//! this program starts it with that console hidden. If the game cannot start, Notepad shows why.

#![windows_subsystem = "windows"]

use std::{env, fs, io, process::Command};

fn main() -> io::Result<()> {
    let Err(complaint) = play() else { return Ok(()) };
    let file = env::temp_dir().join("Dragon's Hollow has stopped.txt");
    fs::write(&file, complaint.to_string())?;
    Command::new("notepad").arg(file).spawn().map(drop)
}

fn play() -> io::Result<()> {
    let program = env::current_exe()?.with_file_name(format!("hollow{}", env::consts::EXE_SUFFIX));
    let mut game = Command::new(&program);
    // A level that is dropped on this program comes as its only argument.
    if let Some(level) = env::args_os().nth(1) {
        game.arg("play").arg(level);
    }
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut game, CREATE_NO_WINDOW);
    }
    let output = game.output().map_err(|cause| {
        io::Error::other(format!(
            "Cannot start {}: {cause}. Unpack the whole archive first.",
            program.display()
        ))
    })?;
    if output.status.success() {
        Ok(())
    } else {
        Err(io::Error::other(format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr))))
    }
}
