//! A level's text, and where it came from.

use std::{fs::File, io::Read, path::Path};

use super::{
    Level, LevelError, board, limits, map,
    problem::{Problem, Problems, printable},
};

pub struct Source {
    path: String,
    text: String,
}

impl Source {
    pub fn new(path: &str, text: String) -> Self {
        Self { path: printable(path), text }
    }

    pub fn read(file: &Path) -> Result<Self, LevelError> {
        let path = printable(&file.to_string_lossy());
        let mut bytes = Vec::new();
        match File::open(file).and_then(|f| f.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)) {
            Err(cause) => Err(LevelError::Unreadable { path, cause }),
            Ok(length) if length as u64 > limits::FILE_BYTES => Err(LevelError::TooLarge { path }),
            Ok(_) => Self::decode(&path, &bytes),
        }
    }

    pub(super) fn decode(path: &str, bytes: &[u8]) -> Result<Self, LevelError> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(path, text.into_owned());
        match source.text.matches(char::REPLACEMENT_CHARACTER).next() {
            Some(at) if malformed => {
                let mut problems = Problems::default();
                problems.add(Problem::new(at, "this is not valid text").help("save the file as UTF-8"));
                Err(problems.into_error(&source))
            }
            _ => Ok(source),
        }
    }

    pub fn parse(&self) -> Result<Level, LevelError> {
        let path = Path::new(&self.path);
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_ron = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "ron" => true,
            Some(extension) if extension == "in" => false,
            // The course's engine takes a map under any name, and no map has a bracket.
            _ => self.text.contains('('),
        };
        let read = if is_ron { board::read } else { map::read_bounty };
        let mut problems = Problems::default();
        match read(&self.text, name, &mut problems) {
            Some(level) if problems.count() == 0 => Ok(level),
            _ => Err(problems.into_error(self)),
        }
    }

    pub(super) fn path(&self) -> &str {
        &self.path
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }
}
