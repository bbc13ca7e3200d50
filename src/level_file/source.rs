//! A level's text, and where it came from.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    CodeError, Finding, LevelError, PACK_FILE, PackFile, Shared, board, built_in_pieces, descent, map,
    node::{Node, Reading, RonRecord},
    problem::{Problem, Problems},
    raid,
    tokens::{Token, nested_tokens},
    typography,
};
use crate::{
    files,
    level::{AnyLevel, Level, Raid, descent::Descent, limits, printable},
    pieces::Tile,
};

/// Every RON format is at this version.
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "SourceText", try_from = "SourceText")]
pub struct Source {
    path: String,
    text: String,
    /// The `pack.ron` whose pieces it may use.
    pack: Option<PackFile>,
}

/// A source as it is sent to a worker or a peer, and as it is in a code. It is checked again when it arrives.
#[derive(Serialize, Deserialize)]
pub(super) struct SourceText {
    pub path: String,
    pub text: String,
    pub pack: Option<String>,
}

impl From<Source> for SourceText {
    fn from(Source { path, text, pack }: Source) -> Self {
        Self { path, text, pack: pack.map(|pack| pack.source().text.clone()) }
    }
}

impl TryFrom<SourceText> for Source {
    type Error = LevelError;

    fn try_from(SourceText { path, text, pack }: SourceText) -> Result<Self, LevelError> {
        let pack = pack.map(|text| Self::decode(PACK_FILE, text.as_bytes())).transpose()?;
        // Like a name, a path may be shown to the player.
        let path: String = path.chars().take(limits::TEXT).collect();
        Ok(Self::decode(&path, text.as_bytes())?.in_pack(pack.map(PackFile::new)))
    }
}

impl Source {
    pub fn new(path: &str, text: String) -> Self {
        Self { path: printable(path), text, pack: None }
    }

    pub fn in_pack(self, pack: Option<PackFile>) -> Self {
        Self { pack, ..self }
    }

    pub fn with_text(&self, text: String) -> Self {
        Self { path: self.path.clone(), text, pack: self.pack.clone() }
    }

    pub fn with_path(self, path: &str) -> Self {
        Self { path: printable(path), ..self }
    }

    pub fn read(file: &Path) -> Result<Self, LevelError> {
        Self::decode(&file.to_string_lossy(), &read_bytes(file)?)
    }

    pub fn decode(path: &str, bytes: &[u8]) -> Result<Self, LevelError> {
        if let Some(what) = name_of_format(bytes) {
            return Err(LevelError::NotText { path: printable(path), what });
        }
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(LevelError::TooLarge { path: printable(path) });
        }
        match Self::decode_leniently(path, bytes) {
            (source, None) => Ok(source),
            (_, Some(bad_text)) => Err(LevelError::Invalid(bad_text.report)),
        }
    }

    /// Also returns the first place where the bytes are not text, which is then marked in the source.
    pub(super) fn decode_leniently(path: &str, bytes: &[u8]) -> (Self, Option<Finding>) {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let mut source = Self::new(path, typography::without_lone_returns(&text));
        if source.is_ron() {
            source.text = typography::with_plain_spaces(&source.text);
        }
        let problem = |at| Problem::new(at, "this is not valid text").help("save the file as UTF-8");
        let place = source.text.matches(char::REPLACEMENT_CHARACTER).next().filter(|_| malformed);
        let bad_text = place.map(|at| problem(at).finding(&source, true));
        (source, bad_text)
    }

    /// Parses a board, a raid or a descent.
    pub fn parse_any(&self) -> Result<AnyLevel, LevelError> {
        self.pack.iter().try_for_each(PackFile::check)?;
        let (level, problems) = self.read_level();
        level.filter(|_| problems.count() == 0).ok_or_else(|| problems.into_error(self))
    }

    /// Returns as much of the level as can be made out, with its errors. It is fit to draw, but fit to play
    /// only if there are none.
    pub fn examine(&self) -> (Option<AnyLevel>, Vec<Finding>) {
        let (level, mut problems) = self.read_level();
        let in_the_pack = |error: &Finding| Finding {
            summary: format!("in {PACK_FILE}, {}", error.summary),
            ..error.clone()
        };
        let errors = self.pack.iter().flat_map(PackFile::errors).map(in_the_pack);
        (level, errors.chain(problems.findings(self)).collect())
    }

    /// Makes a warning about a valid level, shown at one of its fields or else at its first line.
    pub fn warning(&self, field: &'static str, cause: &str, help: &str) -> Finding {
        let record = self.is_ron().then(|| Node::of_valid(&self.text).record().ok()).flatten();
        let value = record.and_then(|record| record.get(field));
        let at = value.map_or(self.text.trim_start_matches(['\r', '\n']), Node::source);
        Problem::new(at, cause).help(help).finding(self, false)
    }

    fn read_level(&self) -> (Option<AnyLevel>, Problems<'_>) {
        let name = Path::new(&self.path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut problems = Problems::default();
        let level = if self.is_ron() {
            read_ron(self, name, &mut problems)
        } else {
            map::read_bounty(&self.text, name, &mut problems).map(Arc::new).map(AnyLevel::Board)
        };
        (level, problems)
    }

    pub fn parse(&self) -> Result<Level, LevelError> {
        match self.parse_any()? {
            AnyLevel::Board(level) => Ok(Arc::unwrap_or_clone(level)),
            AnyLevel::Saucer(_) => Err(LevelError::NotABoard { path: self.path.clone() }),
            AnyLevel::Descent(_) => Err(LevelError::IsADescent { path: self.path.clone() }),
        }
    }

    pub fn parse_raid(&self) -> Result<Arc<Raid>, LevelError> {
        match self.parse_any()? {
            AnyLevel::Saucer(raid) => Ok(raid),
            AnyLevel::Board(_) => Err(LevelError::NotARaid { path: self.path.clone() }),
            AnyLevel::Descent(_) => Err(LevelError::IsADescent { path: self.path.clone() }),
        }
    }

    pub fn parse_descent(&self) -> Result<Arc<Descent>, LevelError> {
        match self.parse_any()? {
            AnyLevel::Descent(descent) => Ok(descent),
            AnyLevel::Board(_) | AnyLevel::Saucer(_) => {
                Err(LevelError::NotADescent { path: self.path.clone() })
            }
        }
    }

    /// Fails with the first mistake of syntax, if the text cannot even be taken apart.
    pub(super) fn check_syntax(&self) -> Result<(), Finding> {
        let root = self.is_ron().then(|| Node::root(&self.text)).transpose();
        root.map(drop).map_err(|problem| problem.finding(self, true))
    }

    /// Opens the code in the text, if this is a message that holds one and not a level that mentions one.
    pub fn code(&self) -> Option<Result<Shared, CodeError>> {
        if begins_as_a_level(&self.text) || Node::root(&self.text).and_then(Node::record).is_ok() {
            return None;
        }
        Some(Shared::from_code(&self.text)).filter(|opened| *opened != Err(CodeError::Missing))
    }

    /// Whether this word comes before the first bracket, whatever mistakes the text has.
    pub(super) fn has_tag(&self, tag: &str) -> bool {
        let tokens = nested_tokens(&self.text).filter(|&(depth, ..)| depth == 0);
        let before_the_fields =
            tokens.map(|(_, token, at)| (token, &self.text[at])).take_while(|&(_, written)| written != "(");
        before_the_fields
            .last()
            .is_some_and(|(token, word)| token == Token::Word && word.eq_ignore_ascii_case(tag))
    }

    pub fn is_ron(&self) -> bool {
        match Path::new(&self.path).extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "ron" => self.text.contains('(') || !begins_as_a_map(&self.text),
            Some(extension) if extension == "in" => begins_as_a_level(&self.text),
            // The course's engine takes a map under any name, and no map has a bracket.
            _ => self.text.contains('('),
        }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn pack(&self) -> Option<&PackFile> {
        self.pack.as_ref()
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

/// Whether a text begins with a tag of ours, a bracket and a field, as in `Board(name:`. It may have mistakes.
pub(super) fn begins_as_a_level(text: &str) -> bool {
    let mut words = nested_tokens(text).map(|(_, _, at)| &text[at]);
    let [tag, bracket, _field, colon] = [(); 4].map(|()| words.next().unwrap_or_default());
    ["Board", "Saucer", "Descent", "Pack"].iter().any(|own| own.eq_ignore_ascii_case(tag))
        && (bracket, colon) == ("(", ":")
}

fn begins_as_a_map(text: &str) -> bool {
    let is_a_symbol = |symbol| Tile::from_symbol(symbol).is_some() || "^>v<".contains(symbol);
    text.trim_start().lines().next().is_some_and(|row| row.chars().all(is_a_symbol))
}

/// Names the kind of file that these bytes are, as in "a .png picture", if they are not text.
pub(super) fn name_of_format(bytes: &[u8]) -> Option<String> {
    // Some formats are known by two letters, with which a text may begin too.
    let is_binary = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(1024)]).0.contains('\0');
    let format = infer::get(bytes).filter(|_| is_binary)?;
    let noun = if format.matcher_type() == infer::MatcherType::Image { "picture" } else { "file" };
    Some(format!("a .{} {noun}", format.extension()))
}

/// Reads a file, but no more than one byte past the most that a level may have.
pub(super) fn read_bytes(file: &Path) -> Result<Vec<u8>, LevelError> {
    files::read(file, limits::FILE_BYTES + 1).map_err(|cause| {
        let path = printable(&file.to_string_lossy());
        match file.read_link() {
            Ok(target) if !files::exists(file) => {
                LevelError::BrokenLink { path, target: printable(&target.to_string_lossy()) }
            }
            _ if files::is_folder(file) => LevelError::IsAFolder { path },
            _ => LevelError::Unreadable { path, cause },
        }
    })
}

fn read_ron<'a>(source: &'a Source, name: String, problems: &mut Problems<'a>) -> Option<AnyLevel> {
    let root = problems.note(Node::root(source.text()))?;
    let record = problems.note(open(root))?;
    if root.tag().eq_ignore_ascii_case("Descent") {
        let descent = descent::read(source, record, || descent::built_in_descent(), problems)?;
        Some(AnyLevel::Descent(Arc::new(descent)))
    } else if root.tag().eq_ignore_ascii_case("Saucer") {
        Some(AnyLevel::Saucer(Arc::new(raid::read(&record, name, problems))))
    } else {
        let pieces = source.pack().map_or(built_in_pieces(), |pack| &pack.manifest().pieces);
        Some(AnyLevel::Board(Arc::new(board::read(&record, name, pieces, problems)?)))
    }
}

fn open(root: Node) -> Reading<RonRecord> {
    if root.tag().eq_ignore_ascii_case("Pack") {
        let help = "it belongs in a file named pack.ron, and its folder is what is opened";
        return Err(root.problem("this describes a pack, and is not a level").help(help));
    }
    if !["", "Board", "Saucer", "Descent"].iter().any(|tag| root.tag().eq_ignore_ascii_case(tag)) {
        let help = "a level begins with `Board(`, `Saucer(` or `Descent(`";
        return Err(root.problem("this is not a level").help(help));
    }
    check_version(root.record()?)
}

/// The version is checked before any field, since a later one may have fields that this one does not know.
pub(super) fn check_version(record: RonRecord) -> Reading<RonRecord> {
    match record.get("version") {
        Some(node) if node.number(VERSION..=VERSION).is_err() => {
            let help = format!("this program reads version {VERSION}; a newer level needs a newer one");
            Err(node.problem("unknown level version").help(help))
        }
        _ => Ok(record),
    }
}
