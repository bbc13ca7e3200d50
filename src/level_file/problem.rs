//! What is wrong with a level, told as a compiler would: the place, the line, and what to do.

use std::io;

use annotate_snippets::{AnnotationKind, Level as Severity, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use super::Source;
use crate::level::{limits, printable};

#[derive(Debug, thiserror::Error)]
pub enum LevelError {
    #[error("cannot read {path}: {cause}")]
    Unreadable { path: String, cause: io::Error },
    #[error("cannot read {path}: it is a link to {target}, which is not there")]
    BrokenLink { path: String, target: String },
    #[error("{path} is too large: a level may have at most {} MB", limits::FILE_BYTES >> 20)]
    TooLarge { path: String },
    #[error(
        "{path} is {what}, and neither a level nor a pack: a level is text, and a pack is a folder or a zip"
    )]
    NotText { path: String, what: String },
    #[error("there is no file or built-in level named `{name}`: {advice}")]
    Missing { name: String, advice: String },
    #[error("{path} is a Saucer Shoot level: play it with `hollow saucer`")]
    NotABoard { path: String },
    #[error("{path} is a descent, and not one level: `hollow descent` plays it, and with --bot measures it")]
    IsADescent { path: String },
    #[error("{path} is a level, not a descent: open it with `hollow play`")]
    NotADescent { path: String },
    #[error("{path} is a folder, and a file is needed here")]
    IsAFolder { path: String },
    #[error("there is no .ron or .in file in {path}")]
    EmptyFolder { path: String },
    #[error("that code is a whole pack: `hollow play` adds it to your levels, where each can be named")]
    IsAPacksCode,
    #[error("{path} is a board level, not one of Saucer Shoot: open it with `hollow play`")]
    NotARaid { path: String },
    #[error("cannot open {path}: {cause}")]
    BadZip { path: String, cause: String },
    #[error("that is a whole pack: name one of its levels, such as {first}")]
    IsAPack { first: String },
    #[error("its own piece {piece} has the name of one that it needs from its pack: rename that piece first")]
    TiedToItsPack { piece: String },
    #[error(transparent)]
    BadCode(#[from] super::CodeError),
    #[error("that code is a run of a descent: `hollow play` shows it, and `hollow descent` plays its seed")]
    IsARun,
    #[error("{0}")]
    BadOrders(String),
    #[error("cannot replay {path}: {cause}")]
    BadRecord { path: String, cause: String },
    /// This holds every problem in the file, ready to show.
    #[error("{0}")]
    Invalid(String),
}

/// A problem or a warning, put into words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub is_error: bool,
    pub line: usize,
    /// This gives the cause and what to do, on one line.
    pub summary: String,
    /// This gives the cause and what to do, with the place and the marked line of the source.
    pub report: String,
}

/// One mistake. `at` is a slice of the source's text, which is how its place is known.
#[derive(Debug)]
pub(super) struct Problem<'a> {
    at: &'a str,
    cause: String,
    help: Option<String>,
}

impl<'a> Problem<'a> {
    pub fn new(at: &'a str, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into(), help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn lies_in(&self, text: &str) -> bool {
        let (start, within) = (self.at.as_ptr(), text.as_bytes().as_ptr_range());
        (within.start..=within.end).contains(&start)
    }

    pub fn is_of_an_unknown_name(&self) -> bool {
        self.cause.starts_with("unknown ")
    }

    /// Returns the part of the text that is wrong.
    pub fn written(&self) -> &'a str {
        self.at
    }

    /// Shows it at another place, with some words before its cause.
    pub fn moved_to(self, at: &'a str, preface: &str) -> Self {
        Self { at, cause: format!("{preface}: {}", self.cause), help: self.help }
    }

    pub fn finding(&self, source: &Source, is_error: bool) -> Finding {
        let text = source.text();
        let start = self.at.as_ptr().addr() - text.as_ptr().addr();
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let within_line = |offset: usize| (offset - line_start).min(line.len());
        let marker = within_line(start)..within_line(start + self.at.len());
        let number = text[..start].matches('\n').count() + 1;
        let snippet = Snippet::source(line)
            .line_start(number)
            .path(source.path())
            .annotation(AnnotationKind::Primary.span(marker));
        let severity = if is_error { Severity::ERROR } else { Severity::WARNING };
        let report = severity
            .primary_title(&self.cause)
            .element(snippet)
            .elements(self.help.iter().map(|help| Severity::HELP.message(help)));
        let report: Vec<_> = Renderer::plain().render(&[report]).lines().map(printable).collect();
        let summary = self.help.iter().fold(self.cause.clone(), |cause, help| format!("{cause}: {help}"));
        Finding { is_error, line: number, summary: printable(&summary), report: report.join("\n") }
    }
}

/// Collects mistakes, so that an author sees them all at once.
#[derive(Default)]
pub(super) struct Problems<'a>(Vec<Problem<'a>>);

impl<'a> Problems<'a> {
    const MOST_SHOWN: usize = 100;
    /// Showing a problem may take a reading of the whole text, so fewer are shown of a very long one.
    const MOST_BYTES_READ: usize = 5 * limits::FILE_BYTES as usize;

    pub fn add(&mut self, problem: Problem<'a>) {
        if !self.are_too_many() {
            self.0.push(problem);
        }
    }

    /// Returns the value, or else notes its problem and returns `None`.
    pub fn note<T>(&mut self, result: Result<T, Problem<'a>>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    pub fn rewrite(&mut self, rewrite: impl Fn(Problem<'a>) -> Problem<'a>) {
        self.0 = std::mem::take(&mut self.0).into_iter().map(rewrite).collect();
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether there are more problems than will be shown, so that looking for others is wasted work.
    pub fn are_too_many(&self) -> bool {
        self.0.len() > Self::MOST_SHOWN
    }

    pub fn findings(&mut self, source: &Source) -> Vec<Finding> {
        self.0.sort_by_key(|problem| problem.at.as_ptr());
        let shown = Self::MOST_SHOWN.min(Self::MOST_BYTES_READ / (source.text().len() + 1));
        self.0.iter().take(shown).map(|problem| problem.finding(source, true)).collect()
    }

    pub fn into_error(mut self, source: &Source) -> LevelError {
        let reports = self.findings(source).into_iter().map(|finding| finding.report);
        let rest = (reports.len() < self.count()).then(|| "and there are more".into());
        LevelError::Invalid(reports.chain(rest).collect::<Vec<_>>().join("\n\n"))
    }
}

/// Suggests the nearest of `known` to a misspelt name, or else lists all of them.
pub(super) fn advice(name: &str, known: &[impl AsRef<str>]) -> String {
    let name: String = name.chars().take(40).collect::<String>().to_lowercase();
    let known = known.iter().map(AsRef::as_ref);
    let distance = |word: &str| strsim::damerau_levenshtein(&name, &word.to_lowercase());
    match known.clone().min_by_key(|word| distance(word)) {
        Some(word) if distance(word) <= word.len().div_ceil(3) => format!("did you mean `{word}`?"),
        _ => format!("choose from {}", known.collect::<Vec<_>>().join(", ")),
    }
}
