//! RON values that remember their place. ron's derive stops at the first error, minds letter case
//! and keeps no positions, so a file is taken apart into slices of itself and each is read alone.

use std::{fmt, ops::RangeInclusive};

use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor},
};

use super::{
    limits,
    problem::{Problem, Problems, advice, printable},
};
use crate::grid::Cell;

pub(super) type Reading<'a, T> = Result<T, Problem<'a>>;

/// One value, known to be well-formed RON.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(&'a str);

impl<'a> Node<'a> {
    pub fn root(text: &'a str) -> Reading<'a, Self> {
        // A raw value may not end in a line comment, as a file may, so its end is found first.
        let read = || {
            let mut reader = ron::Deserializer::from_str(text)?;
            let rest = IgnoredAny::deserialize(&mut reader).map(|_| reader.remainder().len());
            let rest = rest.and_then(|rest| reader.end().map(|()| rest));
            ron::from_str(&text[..text.len() - rest.map_err(|error| reader.span_error(error))?])
        };
        read().map(Self::new).map_err(|error| syntax_problem(text, &error))
    }

    fn new(raw: &'a RawValue) -> Self {
        Self(raw.trim().get_ron())
    }

    pub fn source(self) -> &'a str {
        self.0
    }

    pub fn problem(self, cause: impl Into<String>) -> Problem<'a> {
        Problem::new(self.0, cause)
    }

    /// The name before the bracket, as in `Board(…)`.
    pub fn tag(self) -> &'a str {
        &self.0[..self.0.find(|c: char| !c.is_alphanumeric()).unwrap_or(self.0.len())]
    }

    fn leaf<T: Deserialize<'a>>(self, expected: &str) -> Reading<'a, T> {
        ron::from_str(self.0).map_err(|_| self.problem(format!("expected {expected}")))
    }

    pub fn string(self) -> Reading<'a, String> {
        self.leaf("text in double quotes")
    }

    /// Words to show to a player.
    pub fn text(self) -> Reading<'a, String> {
        let text = printable(&self.string()?);
        if text.chars().count() > limits::TEXT {
            return Err(self.problem(format!("text may have at most {} characters", limits::TEXT)));
        }
        Ok(text)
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

    /// One of `choices`, by its Rust name in any letter case.
    pub fn name<T: Copy + fmt::Debug>(self, what: &str, choices: &[T]) -> Reading<'a, T> {
        let names: Vec<_> = choices.iter().map(|choice| format!("{choice:?}")).collect();
        let word = self.0.trim_matches('"');
        match names.iter().position(|name| name.eq_ignore_ascii_case(word)) {
            Some(position) => Ok(choices[position]),
            None => Err(self.problem(format!("unknown {what}")).help(advice(word, &names))),
        }
    }

    pub fn list(self) -> Reading<'a, Vec<Self>> {
        let entries: Vec<&RawValue> = self.leaf("a list in square brackets")?;
        if entries.len() > limits::LIST {
            return Err(self.problem(format!("a list may have at most {} entries", limits::LIST)));
        }
        Ok(entries.into_iter().map(Self::new).collect())
    }

    pub fn record(self) -> Reading<'a, Record<'a>> {
        let Fields(fields) = self.leaf("fields in round brackets, as in (name: value)")?;
        Ok(Record { whole: self, fields })
    }
}

fn syntax_problem<'a>(text: &'a str, error: &ron::error::SpannedError) -> Problem<'a> {
    let ron::error::Position { line, col } = error.span.end;
    let line = text.split('\n').nth(line - 1).unwrap_or(text);
    let at = &line[line.char_indices().nth(col - 1).map_or(line.len(), |(offset, _)| offset)..][..0];
    match &error.code {
        ron::Error::ExceededRecursionLimit => Problem::new(at, "brackets are nested too deeply"),
        _ if text.trim().is_empty() => Problem::new(at, "the file is empty"),
        code => Problem::new(at, format!("this is not valid RON: {code}")).help(remedy(line)),
    }
}

/// For a line that is not valid RON, which may have been pasted from a web page or a word processor.
fn remedy(line: &str) -> &'static str {
    if line.contains('\u{a0}') {
        "this line has a no-break space: type a plain one in its place"
    } else if line.contains(['“', '”']) {
        "this line has curly quotes: put text between straight ones, \"like this\""
    } else if line.trim_end().contains('\r') {
        "save the file with LF or CRLF line ends"
    } else {
        "look for a missing comma, quote or bracket here or just before"
    }
}

/// The fields between a pair of round brackets.
pub(super) struct Record<'a> {
    whole: Node<'a>,
    fields: Vec<(&'a str, Node<'a>)>,
}

impl<'a> Record<'a> {
    /// Notes each field that is not among `known`, or that is given twice.
    pub fn allow(&self, known: &[&str], problems: &mut Problems<'a>) {
        let mut seen = vec![false; known.len()];
        for &(written, _) in &self.fields {
            match known.iter().position(|name| is_named(written, name)) {
                None => problems.add(Problem::new(written, "unknown field").help(advice(written, known))),
                Some(field) if seen[field] => {
                    problems.add(Problem::new(written, format!("`{}` is given twice", known[field])));
                }
                Some(field) => seen[field] = true,
            }
        }
    }

    pub fn fields(&self) -> &[(&'a str, Node<'a>)] {
        &self.fields
    }

    pub fn get(&self, name: &str) -> Option<Node<'a>> {
        self.fields.iter().find(|(written, _)| is_named(written, name)).map(|&(_, node)| node)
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

    /// The readable entries of a list field, which may be left out.
    pub fn each<T>(
        &self,
        name: &str,
        problems: &mut Problems<'a>,
        read: impl Fn(Node<'a>, &mut Problems<'a>) -> Option<T>,
    ) -> Vec<T> {
        let entries = self.optional(name, problems, Node::list).unwrap_or_default();
        entries.into_iter().filter_map(|entry| read(entry, problems)).collect()
    }
}

pub(super) fn is_named(written: &str, name: &str) -> bool {
    written.eq_ignore_ascii_case(name) || (name == "armour" && written.eq_ignore_ascii_case("armor"))
}

struct Fields<'a>(Vec<(&'a str, Node<'a>)>);

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fields")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((FieldName(name), raw)) = map.next_entry()? {
            self.0.push((name, Node::new(raw)));
        }
        Ok(self)
    }

    /// `Name()` is taken for a tuple, but is as good as no fields.
    fn visit_seq<S: SeqAccess<'a>>(self, mut values: S) -> Result<Self, S::Error> {
        values
            .next_element::<IgnoredAny>()?
            .map_or(Ok(self), |_| Err(S::Error::custom("values without names")))
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }
}

struct FieldName<'a>(&'a str);

impl<'a> Deserialize<'a> for FieldName<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Self(""))
    }
}

impl<'a> Visitor<'a> for FieldName<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_borrowed_str<E>(self, name: &'a str) -> Result<Self, E> {
        Ok(Self(name))
    }
}
