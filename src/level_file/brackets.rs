//! Adding to and taking from what stands between two brackets, in the author's own layout.

use super::Outline;

pub(super) fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// Adds items after the last thing inside. They get lines of their own if the closing bracket has one.
pub(super) fn append(text: &mut String, container: &Outline, items: &[String]) {
    let close = container.value.end - 1;
    let newline = line_end(text);
    let end = text[..close].trim_end().len();
    let last = container.entries().last();
    let on_lines =
        |indent: &str| items.iter().map(|item| format!("{newline}{indent}{item},")).collect::<String>();
    let outer = indent(text, container.start);
    match last {
        _ if text[end..close].contains('\n') => {
            text.insert_str(
                end,
                &on_lines(&last.map_or(format!("{outer}    "), |last| indent(text, last.start))),
            );
            if let Some(last) = last.filter(|last| comma_after(text, last.value.end).is_none()) {
                text.insert(last.value.end, ',');
            }
        }
        Some(last) => {
            let gap = gap_before(text, last.start);
            text.insert_str(
                last.value.end,
                &items.iter().map(|item| format!(",{gap}{item}")).collect::<String>(),
            );
        }
        None if items[0].starts_with('(') && items[0].contains(':') => {
            text.insert_str(end, &format!("{}{newline}{outer}", on_lines(&format!("{outer}    "))));
        }
        None => text.insert_str(end, &items.join(", ")),
    }
}

/// Removes an item with its comma, and with its line if nothing else is on it. Comments around it stay.
pub(super) fn remove(text: &mut String, item: &Outline) {
    let (mut start, mut end) = (item.start, item.value.end);
    let comma = comma_after(text, end);
    if let Some(comma) = comma {
        text.remove(comma);
    }
    let before = text[..start].trim_end_matches([' ', '\t']);
    let after = text[end..].trim_start_matches([' ', '\t', '\r']);
    if before.ends_with('\n') && after.starts_with('\n') {
        start = before.len();
        end = text.len() - after.len() + 1;
    } else if comma.is_none() && before.ends_with(',') {
        start = before.len() - 1;
    } else if after.starts_with('\n') {
        start = before.len();
    } else {
        end = text.len() - after.len();
    }
    text.replace_range(start..end, "");
}

/// Returns what sets the item at this offset apart from the one before: a new line if it begins one, or a space.
pub(super) fn gap_before(text: &str, offset: usize) -> String {
    let starts_a_line = text[..offset].trim_end_matches([' ', '\t']).ends_with('\n');
    if starts_a_line { format!("{}{}", line_end(text), indent(text, offset)) } else { " ".into() }
}

fn indent(text: &str, offset: usize) -> String {
    let line = &text[text[..offset].rfind('\n').map_or(0, |newline| newline + 1)..];
    line.chars().take_while(|c| matches!(c, ' ' | '\t')).collect()
}

/// Finds the comma after a value. Only white space and comments, which nest, can come between them.
fn comma_after(text: &str, mut offset: usize) -> Option<usize> {
    let mut depth = 0;
    loop {
        let rest = &text[offset..];
        let next = rest.chars().next()?;
        offset += match next {
            _ if rest.starts_with("/*") || rest.starts_with("*/") => {
                depth += if next == '/' { 1 } else { -1 };
                2
            }
            _ if depth > 0 || next.is_whitespace() => next.len_utf8(),
            _ if rest.starts_with("//") => rest.find('\n')?,
            _ => return (next == ',').then_some(offset),
        };
    }
}
