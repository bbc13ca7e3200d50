//! One row of the inspector: a value as it reads, and the edits that make it read otherwise.

use super::{
    Desk, Selection,
    schema::{Field, Form},
};
use crate::level::{Edit, Outline, PathStep, printable};

#[derive(Clone, PartialEq)]
pub struct Row {
    pub label: String,
    /// Empty if the level leaves it out.
    pub value: String,
    pub usual: String,
    pub help: &'static str,
    pub control: Control,
}

#[derive(Clone, PartialEq)]
pub enum Control {
    Value(Vec<PathStep>, Form),
    /// How often this name is in that list.
    Count(Vec<PathStep>, &'static str),
    Width,
    Height,
    /// The rest are buttons.
    Open(Option<Selection>),
    Remove,
    AddWave,
}

impl Row {
    pub fn is_button(&self) -> bool {
        matches!(self.control, Control::Open(_) | Control::Remove | Control::AddWave)
    }

    pub fn turns(&self) -> bool {
        !self.is_button() && !matches!(self.control, Control::Value(_, Form::Text | Form::Cell))
    }

    pub(super) fn new(label: &str, value: String, help: &'static str, control: Control) -> Self {
        Self { label: label.into(), value, usual: String::new(), help, control }
    }

    /// What it would read after one step up or down.
    pub(super) fn turned(&self, up: bool) -> String {
        let shown = if self.value.is_empty() { &self.usual } else { &self.value };
        let step = match self.control {
            Control::Value(_, Form::OneOf(names)) => {
                let now = names.iter().position(|name| name.eq_ignore_ascii_case(shown)).unwrap_or(0);
                return names[(now + if up { 1 } else { names.len() - 1 }) % names.len()].into();
            }
            Control::Value(_, Form::Number(step)) => step,
            _ => 1.0,
        };
        let number = shown.parse().unwrap_or(0.0) + if up { step } else { -step };
        if number < 0.0 { String::new() } else { ((number * 100.0).round() / 100.0).to_string() }
    }

    /// Fails with what should have been typed.
    pub(super) fn edits(&self, desk: &Desk, typed: &str) -> Result<Vec<Edit>, &'static str> {
        let (typed, size) = (typed.trim(), desk.area().max);
        let count = || typed.parse::<usize>().map_err(|_| "a whole number");
        let (path, written) = match &self.control {
            Control::Width => return Ok(vec![Edit::Resize { width: count()?, height: size.y as usize + 1 }]),
            Control::Height => {
                return Ok(vec![Edit::Resize { width: size.x as usize + 1, height: count()? }]);
            }
            Control::Count(list, name) => {
                let (places, wanted) = (places_of(desk, list, name), count()?.min(99));
                let entry = |nth| [&list[..], &[PathStep::Entry(nth)]].concat();
                let removed = places.iter().skip(wanted).rev().map(|&nth| Edit::Remove(entry(nth)));
                return Ok(removed
                    .chain((places.len()..wanted).map(|_| Edit::Set(entry(usize::MAX), (*name).into())))
                    .collect());
            }
            Control::Value(path, _) if typed.is_empty() => return Ok(vec![Edit::Remove(path.clone())]),
            Control::Value(path, Form::Text) => {
                (path, ron::to_string(typed).map_err(|_| "text")?.replace("\\'", "'"))
            }
            Control::Value(path, Form::OneOf(names)) => (
                path,
                (*names
                    .iter()
                    .find(|name| name.eq_ignore_ascii_case(typed))
                    .ok_or("one of the names that the arrows offer")?)
                .into(),
            ),
            Control::Value(path, Form::Cell) => {
                let numbers =
                    typed.split(['(', ')', ',', ' ']).filter(|it| !it.is_empty()).map(str::parse::<i16>);
                match numbers.collect::<Vec<_>>()[..] {
                    [Ok(x), Ok(y)] => (path, format!("({x}, {y})")),
                    _ => return Err("a column and a row, such as 3, 1"),
                }
            }
            Control::Value(path, _) => {
                let number = typed.replace(',', ".");
                let whole = number.parse::<u64>().map(|whole| whole.to_string());
                let part = || {
                    number.parse::<f64>().ok().filter(|it| (0.0..1e6).contains(it)).map(|it| it.to_string())
                };
                (path, whole.ok().or_else(part).ok_or("a number")?)
            }
            Control::Open(_) | Control::Remove | Control::AddWave => return Ok(Vec::new()),
        };
        Ok(vec![Edit::Set(path.clone(), written)])
    }
}

pub(super) fn find<'a>(desk: &'a Desk, path: &[PathStep]) -> Option<&'a Outline> {
    desk.outline.as_ref()?.find(path)
}

fn places_of(desk: &Desk, list: &[PathStep], name: &str) -> Vec<usize> {
    let entries = find(desk, list).map_or(&[][..], Outline::entries).iter().enumerate();
    let is_it =
        |entry: &Outline| entry.text(desk.document.source()).trim_matches('"').eq_ignore_ascii_case(name);
    entries.filter(|(_, entry)| is_it(entry)).map(|(nth, _)| nth).collect()
}

pub(super) fn rows_of(desk: &Desk, record: &[PathStep], fields: &[Field]) -> Vec<Row> {
    let rows = |field: &Field| {
        let (path, source) = ([record, &[PathStep::Field(field.name)]].concat(), desk.document.source());
        let count = |&name: &&'static str| {
            Row::new(
                &name.replace("RollingFireball", "Rolling"),
                places_of(desk, &path, name).len().to_string(),
                field.help,
                Control::Count(path.clone(), name),
            )
        };
        if let Form::Counts(names) = field.form {
            return names.iter().map(count).collect();
        }
        let plain = |it: &Outline| {
            it.string(source).unwrap_or_else(|| it.text(source).trim_matches(['(', ')']).into())
        };
        let value = printable(&find(desk, &path).map(plain).unwrap_or_default());
        vec![Row {
            usual: field.usual.into(),
            ..Row::new(field.name, value, field.help, Control::Value(path, field.form))
        }]
    };
    fields.iter().flat_map(rows).collect()
}
