//! RON values that remember their place. ron's derive stops at the first error, minds letter case
//! and keeps no positions, so a file is taken apart into slices of itself and each is read alone.

use std::{
    fmt,
    ops::{Range, RangeInclusive},
};

use serde::{Deserialize, de::IgnoredAny};

use super::{
    problem::{Problem, Problems, advice},
    tokens::{Token, nested_tokens},
    typography,
};
use crate::{
    grid::Cell,
    level::{limits, printable},
};

/// A value that was read from the level's text, or the problem with it.
pub(super) type Reading<'a, T> = Result<T, Problem<'a>>;

/// This names the built-in descent after `like`. In a list, it stands for all that the model has in that list.
pub const THE_DESCENT: &str = "TheDescent";

/// One value, known to be well-formed RON.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(&'a str);

impl<'a> Node<'a> {
    pub fn root(text: &'a str) -> Reading<'a, Self> {
        if let Some((.., bracket)) = nested_tokens(text).find(|&(depth, ..)| depth > limits::NESTING) {
            return Err(Problem::new(&text[bracket], "brackets are nested too deeply"));
        }
        ron::from_str::<IgnoredAny>(text).map_err(|error| syntax_problem(text, &error))?;
        Ok(Self::of_valid(text))
    }

    /// Returns the value of a text that is known to be well-formed, without the comments around it.
    pub fn of_valid(text: &'a str) -> Self {
        let mut outermost = nested_tokens(text).filter(|&(depth, ..)| depth == 0).map(|(.., span)| span);
        let mut first = outermost.next().unwrap_or(0..0);
        // A file may begin with attributes, such as `#![enable(implicit_some)]`.
        while text[first.clone()].starts_with(['#', '!', '[', ']']) && text[..first.end].contains('#') {
            let Some(next) = outermost.next() else { break };
            first = next;
        }
        Self(&text[first.start..outermost.last().map_or(first.end, |last| last.end)])
    }

    /// Lists what stands between this value's brackets, from comma to comma, with the name before each colon.
    fn items(self) -> impl Iterator<Item = (Option<&'a str>, Self)> {
        let mut inside = nested_tokens(self.0).filter(|&(depth, ..)| depth == 1);
        std::iter::from_fn(move || {
            let mut name = None;
            let mut value: Option<Range<usize>> = None;
            for (_, token, span) in inside.by_ref().take_while(|&(_, token, _)| token != Token::Comma) {
                match token {
                    Token::Colon => name = value.take().map(|name| self.0[name].trim_start_matches("r#")),
                    _ => value = Some(value.map_or(span.start, |value| value.start)..span.end),
                }
            }
            Some((name, Self(&self.0[value?])))
        })
    }

    pub fn source(self) -> &'a str {
        self.0
    }

    /// Returns where this value lies in the text that it was read from.
    pub fn place_in(self, text: &str) -> Range<usize> {
        let start = self.0.as_ptr().addr() - text.as_ptr().addr();
        start..start + self.0.len()
    }

    pub fn problem(self, cause: impl Into<String>) -> Problem<'a> {
        Problem::new(self.0, cause)
    }

    /// Returns the name before the bracket, as in `Board(…)`.
    pub fn tag(self) -> &'a str {
        &self.0[..self.0.find(|c: char| !c.is_alphanumeric()).unwrap_or(self.0.len())]
    }

    fn leaf<T: Deserialize<'a>>(self, expected: &str) -> Reading<'a, T> {
        ron::from_str(self.0).map_err(|_| self.problem(format!("expected {expected}")))
    }

    pub fn string(self) -> Reading<'a, String> {
        self.leaf("text in double quotes")
    }

    /// Reads words that will be shown to a player, so they are made printable and limited in length.
    pub fn text(self) -> Reading<'a, String> {
        self.text_of_at_most(limits::TEXT)
    }

    pub fn text_of_at_most(self, most: usize) -> Reading<'a, String> {
        let text = printable(&self.string()?);
        if text.chars().count() > most {
            return Err(self.problem(format!("text may have at most {most} characters")));
        }
        Ok(text)
    }

    /// Returns a name, which may be written with or without quotes.
    pub fn word(self) -> &'a str {
        self.0.trim_matches('"')
    }

    /// Returns the first few values in round brackets, as in `(1, 2)` or `Casts(Ember, 2)`. A value that has
    /// no such brackets has none.
    pub fn arguments(self) -> Vec<Self> {
        const MOST: usize = 8;
        let values = self.items().map(|(_, value)| value).take(MOST);
        if self.0.ends_with(')') { values.collect() } else { Vec::new() }
    }

    pub fn number<T>(self, range: RangeInclusive<T>) -> Reading<'a, T>
    where
        T: Deserialize<'a> + PartialOrd + fmt::Display,
    {
        let expected = || format!("expected a number from {} to {}", range.start(), range.end());
        let number = ron::from_str(self.0).ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.problem(expected()))
    }

    pub fn flag(self) -> Reading<'a, bool> {
        self.name("answer", &[true, false])
    }

    pub fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn cell(self) -> Reading<'a, Cell> {
        let (x, y) = self.leaf("a cell, such as (3, 1)")?;
        Ok(Cell::new(x, y))
    }

    /// Reads one of `choices`, by its Rust name in any letter case.
    pub fn name<T: Copy + fmt::Debug>(self, what: &str, choices: &[T]) -> Reading<'a, T> {
        let names: Vec<_> = choices.iter().map(|choice| format!("{choice:?}")).collect();
        let word = self.word();
        match names.iter().position(|name| name.eq_ignore_ascii_case(word)) {
            Some(position) => Ok(choices[position]),
            None => Err(self.problem(format!("unknown {what}")).help(advice(word, &names))),
        }
    }

    pub fn list(self) -> Reading<'a, Vec<Self>> {
        self.list_of_at_most(limits::LIST)
    }

    pub fn list_of_at_most(self, most: usize) -> Reading<'a, Vec<Self>> {
        if !self.is_list() {
            return Err(self.problem("expected a list in square brackets"));
        }
        let entries: Vec<_> = self.items().map(|(_, entry)| entry).take(most + 1).collect();
        if entries.len() > most {
            return Err(self.problem(format!("a list may have at most {most} entries here")));
        }
        Ok(entries)
    }

    pub fn record(self) -> Reading<'a, RonRecord<'a>> {
        let fields =
            self.0.ends_with(')').then(|| self.items().map(|(name, value)| Some((name?, value))).collect());
        let fields = fields
            .flatten()
            .ok_or_else(|| self.problem("expected fields in round brackets, as in (name: value)"))?;
        Ok(RonRecord { whole: self, fields, inherited: None })
    }
}

fn syntax_problem<'a>(text: &'a str, error: &ron::error::SpannedError) -> Problem<'a> {
    let ron::error::Position { line, col } = error.span.end;
    let line = text.split('\n').nth(line - 1).unwrap_or(text);
    let at = &line[line.char_indices().nth(col - 1).map_or(line.len(), |(offset, _)| offset)..][..0];
    let unclosed = typography::unclosed_string(text, at.as_ptr().addr() - text.as_ptr().addr());
    let advise = |line, usual: &str| typography::remedy(line).unwrap_or(usual.into());
    match (&error.code, unclosed) {
        _ if text.trim().is_empty() => Problem::new(at, "the file is empty"),
        (_, Some(string)) => Problem::new(string, "this text has no closing quote on its line")
            .help(advise(string, "end it with a straight quote, and then a comma")),
        (code, None) => Problem::new(at, format!("this is not valid RON: {code}"))
            .help(advise(line, "look for a missing comma, quote or bracket here or just before")),
    }
}

/// The fields between a pair of round brackets.
pub(super) struct RonRecord<'a> {
    whole: Node<'a>,
    fields: RonFields<'a>,
    /// The fields of the record that it is `like`, if it is like any.
    inherited: Option<RonFields<'a>>,
}

type RonFields<'a> = Vec<(&'a str, Node<'a>)>;

fn find<'a>(fields: &RonFields<'a>, name: &str) -> Option<Node<'a>> {
    fields.iter().find(|(written, _)| is_named(written, name)).map(|&(_, node)| node)
}

impl<'a> RonRecord<'a> {
    /// Makes it take from the model whatever it does not say, but for the fields that are `personal`.
    pub fn like(self, model: Self, personal: &[&str]) -> Self {
        let mut inherited = model.fields;
        inherited.retain(|(written, _)| !personal.iter().any(|name| is_named(written, name)));
        Self { inherited: Some(inherited), ..self }
    }

    /// Notes each field that is not among `known`, or that is given twice.
    pub fn allow(&self, known: &[impl AsRef<str>], problems: &mut Problems<'a>) {
        let mut seen = vec![false; known.len()];
        for &(written, _) in &self.fields {
            if problems.are_too_many() {
                return;
            }
            match known.iter().position(|field| is_named(written, field.as_ref())) {
                None => problems.add(Problem::new(written, "unknown field").help(advice(written, known))),
                Some(field) if seen[field] => {
                    problems
                        .add(Problem::new(written, format!("`{}` is given twice", known[field].as_ref())));
                }
                Some(field) => seen[field] = true,
            }
        }
    }

    pub fn fields(&self) -> &[(&'a str, Node<'a>)] {
        &self.fields
    }

    pub fn get(&self, name: &str) -> Option<Node<'a>> {
        self.own(name).or_else(|| self.of_its_model(name))
    }

    /// Returns a field only if it is written here.
    pub fn own(&self, name: &str) -> Option<Node<'a>> {
        find(&self.fields, name)
    }

    pub fn of_its_model(&self, name: &str) -> Option<Node<'a>> {
        find(self.inherited.as_ref()?, name)
    }

    /// Returns the entries of a list field, which may be left out, with the model's in place of [`THE_DESCENT`].
    pub fn entries(&self, name: &str, most: usize) -> Reading<'a, Vec<Node<'a>>> {
        let Some(list) = self.get(name) else { return Ok(Vec::new()) };
        let mut entries = Vec::new();
        for entry in list.list_of_at_most(most)? {
            if self.inherited.is_some() && entry.word().eq_ignore_ascii_case(THE_DESCENT) {
                entries.extend(self.of_its_model(name).map_or(Ok(Vec::new()), Node::list)?);
            } else {
                entries.push(entry);
            }
            if entries.len() > most {
                let cause = format!("with those of {THE_DESCENT}, this list has more than {most} entries");
                return Err(list.problem(cause));
            }
        }
        Ok(entries)
    }

    pub fn required(&self, name: &str) -> Reading<'a, Node<'a>> {
        self.get(name).ok_or_else(|| self.whole.problem(format!("the field `{name}` is missing")))
    }

    pub fn optional<T>(
        &self,
        name: &str,
        problems: &mut Problems<'a>,
        read: impl FnOnce(Node<'a>) -> Reading<'a, T>,
    ) -> Option<T> {
        problems.note(read(self.get(name)?))
    }

    /// Returns the readable entries of a list field, which may be left out.
    pub fn each<T>(
        &self,
        name: &str,
        problems: &mut Problems<'a>,
        read: impl Fn(Node<'a>, &mut Problems<'a>) -> Option<T>,
    ) -> Vec<T> {
        let entries = problems.note(self.entries(name, limits::LIST)).unwrap_or_default();
        let read = |entry| if problems.are_too_many() { None } else { read(entry, problems) };
        entries.into_iter().filter_map(read).collect()
    }
}

pub(super) fn is_named(written: &str, name: &str) -> bool {
    // American spellings are welcome too.
    let is_american = || name.contains("our") && written.eq_ignore_ascii_case(&name.replace("our", "or"));
    written.eq_ignore_ascii_case(name) || is_american()
}
