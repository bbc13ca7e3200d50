//! Where each value of a RON level lies in its text, whether or not the value makes sense.

use std::ops::Range;

use super::{
    Source,
    node::{Node, is_named},
};
use crate::grid::Cell;

/// One step of the way down to a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathStep {
    Field(&'static str),
    Entry(usize),
}

#[derive(Clone, Debug)]
pub struct Outline {
    /// A field's name as it was written. It is empty for an entry of a list.
    name: String,
    /// The offset where the field's name begins or, if there is no name, where the value does.
    pub(super) start: usize,
    pub(super) value: Range<usize>,
    /// The values inside this one, if it is a list, has fields, or has arguments as `Hurt(2)` does.
    pub(super) inside: Option<Vec<Self>>,
}

impl Outline {
    /// Outlines a source. Returns `None` for a `.in` map, or for text that is not RON.
    pub fn of(source: &Source) -> Option<Self> {
        let root = source.is_ron().then(|| Node::root(source.text()).ok())??;
        Some(Self::trace(source.text(), None, root))
    }

    fn trace(text: &str, name: Option<&str>, node: Node) -> Self {
        let offset = |slice: &str| slice.as_ptr().addr() - text.as_ptr().addr();
        let unnamed =
            |values: Vec<Node>| values.into_iter().map(|value| Self::trace(text, None, value)).collect();
        let inside = match node.record() {
            _ if node.is_list() => node.list().ok().map(unnamed),
            Ok(record) => Some(
                record.fields().iter().map(|&(name, value)| Self::trace(text, Some(name), value)).collect(),
            ),
            Err(_) => Some(node.arguments()).filter(|arguments| !arguments.is_empty()).map(unnamed),
        };
        let value = node.place_in(text);
        Self { name: name.unwrap_or_default().into(), start: name.map_or(value.start, offset), value, inside }
    }

    pub fn find(&self, path: &[PathStep]) -> Option<&Self> {
        path.iter().try_fold(self, |outer, &step| match step {
            PathStep::Field(name) => outer.entries().iter().find(|inner| is_named(&inner.name, name)),
            PathStep::Entry(nth) => outer.entries().get(nth),
        })
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is written as fields in round brackets.
    pub fn is_a_record(&self, source: &Source) -> bool {
        self.text(source).ends_with(')') && self.entries().iter().all(|entry| !entry.name.is_empty())
    }

    pub fn is_a_list(&self, source: &Source) -> bool {
        self.text(source).starts_with('[')
    }

    /// Returns the word that it is or that it begins with, such as `Hurt` of `Hurt(2)`.
    pub fn word<'a>(&self, source: &'a Source) -> &'a str {
        let node = Node::of_valid(self.text(source));
        if node.tag().is_empty() { node.word() } else { node.tag() }
    }

    pub fn entries(&self) -> &[Self] {
        self.inside.as_deref().unwrap_or_default()
    }

    /// Returns this value's text. `source` must be the one that was outlined.
    pub fn text<'a>(&self, source: &'a Source) -> &'a str {
        &source.text()[self.value.clone()]
    }

    pub fn string(&self, source: &Source) -> Option<String> {
        ron::from_str(self.text(source)).ok()
    }

    pub fn cell(&self, source: &Source) -> Option<Cell> {
        ron::from_str::<(i16, i16)>(self.text(source)).ok().map(|(x, y)| Cell::new(x.into(), y.into()))
    }
}
