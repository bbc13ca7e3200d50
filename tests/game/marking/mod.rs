//! `hollow tournament`. Every agent here is our own, and reaches only for files and ports that its test made.

mod causes;
mod class;
mod confinement;
mod keeping;
mod languages;
mod marks;
mod tournament;

use std::{
    fs::{self, File},
    io::Write,
    os::unix::fs::PermissionsExt,
    path::Path,
};

use serde_json::Value;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::{Scratch, hollow, json_lines};

const CONNECT: &str = "import os, socket, sys, time\n\
                       link = socket.create_connection(('127.0.0.1', int(sys.argv[2])))\nlink.recv(24)\n";
/// This wins the map that [`marking`] makes.
const WIN: &str = "link.send(b'FFFLLFFF'); link.makefile().read()";

/// Writes a file, and the folders above it.
fn put(scratch: &Scratch, name: &str, contents: impl AsRef<[u8]>) -> String {
    fs::create_dir_all(Path::new(&scratch.path(name)).parent().unwrap()).unwrap();
    scratch.write(name, contents)
}

fn put_a_program(scratch: &Scratch, name: &str, contents: &str) -> String {
    let file = put(scratch, name, contents);
    fs::set_permissions(&file, fs::Permissions::from_mode(0o755)).unwrap();
    file
}

fn put_a_zip(scratch: &Scratch, name: &str, files: &[(&str, &[u8])]) -> String {
    let path = put(scratch, name, "");
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap();
    path
}

/// Gives a student an `agent.py` that connects, reads a view, and goes on with that Python.
fn enrol(scratch: &Scratch, student: &str, then: &str) {
    put(scratch, &format!("class/{student}/agent.py"), format!("{CONNECT}{then}"));
}

/// Makes a folder with one map, and returns the arguments that mark the class on that folder.
fn marking(scratch: &Scratch, more: &str) -> String {
    put(scratch, "maps/map.in", " >  g");
    let [maps, class, report] = ["maps", "class", "report"].map(|name| scratch.path(name));
    format!("tournament {maps} --class {class} --report {report} {more}")
}

fn mark(scratch: &Scratch, more: &str) -> Vec<Value> {
    json_lines(&hollow(&marking(scratch, &format!("--json {more}"))))
}

fn fields(game: &Value, names: &[&str]) -> Value {
    names.iter().map(|name| game[name].clone()).collect()
}

/// Lists one field of each game, as text.
fn column<'a>(games: &'a [Value], name: &str) -> Vec<&'a str> {
    games.iter().map(|game| game[name].as_str().unwrap()).collect()
}

fn read(scratch: &Scratch, name: &str) -> String {
    fs::read_to_string(scratch.path(name)).unwrap()
}

fn rows_of(scratch: &Scratch, sheet: &str) -> Vec<Vec<String>> {
    let mut sheet = csv::Reader::from_path(scratch.path(sheet)).unwrap();
    sheet.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

/// Whether any process on the machine has this in its command line.
fn is_running(word: &str) -> bool {
    let command_line = |entry: fs::DirEntry| fs::read_to_string(entry.path().join("cmdline")).ok();
    fs::read_dir("/proc").unwrap().flatten().filter_map(command_line).any(|line| line.contains(word))
}

/// Makes a word that no other test's processes have.
fn own_word(scratch: &Scratch) -> String {
    scratch.path("word").replace('/', "_")
}
