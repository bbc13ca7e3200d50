//! What the report's pages share. Whatever came from a student or a map passes through [`text`].

use crate::{level::printable, marking::Score};

/// A folder whose index has this in it is a report, and may be written over.
pub const SIGNATURE: &str = r#"<meta name="generator" content="hollow tournament">"#;

pub fn text(words: &str) -> String {
    html_escape::encode_quoted_attribute(words).into()
}

pub fn page(title: &str, body: &str) -> String {
    let (title, style) = (text(&printable(title)), include_str!("style.css"));
    format!(
        r#"<!doctype html>
<html lang="en"><meta charset="utf-8">{SIGNATURE}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><style>{style}</style>
<h1>{title}</h1>
{body}
</html>
"#
    )
}

pub fn or_a_dash(number: Option<impl ToString>) -> String {
    number.map_or("–".into(), |number| number.to_string())
}

pub fn verdict(score: &Score) -> String {
    score.verdict().replace('-', " ")
}
