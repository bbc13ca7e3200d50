//! Text from a file or a peer, made fit to show.

/// Makes someone else's text into one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let harmless = |c: char| match c {
        '\n' | '\t' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().filter(|&c| c != '\r').map(harmless).collect()
}
