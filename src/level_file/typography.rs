//! What other programs do to a level's text: old line ends, typographic spaces and curly quotes.

use super::tokens::{Token, tokens};

/// Whether this is a space other than the plain one, such as the no-break space of a web page.
pub(super) fn is_odd_space(letter: char) -> bool {
    letter.is_whitespace() && !letter.is_ascii()
}

/// Turns each CR that ends a line by itself into LF. CRLF stays, so that saving can keep it.
pub(super) fn without_lone_returns(text: &str) -> String {
    let convert = |line: &str| {
        let ending =
            if line.ends_with('\n') { line.trim_end_matches(['\r', '\n']).len() } else { line.len() };
        line[..ending].replace('\r', "\n") + &line[ending..]
    };
    text.split_inclusive('\n').map(convert).collect()
}

/// Turns the odd spaces between RON's values into plain ones. Strings and comments stay as typed.
pub(super) fn with_plain_spaces(ron: &str) -> String {
    let mut plain = String::with_capacity(ron.len());
    let mut done = 0;
    for (_, span) in tokens(ron).filter(|(token, _)| matches!(token, Token::Quoted | Token::Comment)) {
        plain += &ron[done..span.start].replace(is_odd_space, " ");
        plain += &ron[span.clone()];
        done = span.end;
    }
    plain + &ron[done..].replace(is_odd_space, " ")
}

/// Returns the first line of a string that lost its closing quote, if that explains an error at this offset.
///
/// Such a string runs on to the next quote, and the parser stumbles only on what follows that.
pub(super) fn unclosed_string(ron: &str, error: usize) -> Option<&str> {
    let strings = tokens(ron).filter(|(token, _)| *token == Token::Quoted);
    let (_, last) = strings.take_while(|(_, span)| span.start < error).last()?;
    let is_just_before = last.end >= error || ron[last.end..error].trim().is_empty();
    let (first_line, _) = ron[last].split_once('\n')?;
    is_just_before.then_some(first_line.trim_end())
}

/// Says what to do about a line that is not valid RON, if it seems to have come from a word processor.
pub(super) fn remedy(line: &str) -> Option<String> {
    if line.contains(['“', '”', '„', '‘']) {
        return Some("this line has curly quotes: put text between straight ones, \"like this\"".into());
    }
    let invisible = line.chars().find(|&letter| is_invisible(letter))?;
    Some(format!("this line has {}: delete it", describe(invisible)))
}

/// Describes a character in words that make sense even if it cannot be seen.
pub(super) fn describe(letter: char) -> String {
    if is_invisible(letter) {
        format!("an invisible character (U+{:04X})", u32::from(letter))
    } else {
        format!("{letter:?}")
    }
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_return_that_stands_alone_becomes_a_line_feed() {
        assert_eq!(without_lone_returns("a\rb\r\rc\r\nd\r\r\ne\r"), "a\nb\n\nc\r\nd\r\r\ne\n");
    }

    #[test]
    fn odd_spaces_stay_in_strings_and_comments() {
        let ron = r##"(_a:_"_\"_",_/*_/*"*/_*/_r#"_"_"#_/_//_""##.replace('_', "\u{a0}");
        let plain = r##"( a: "_\"_", /*_/*"*/_*/ r#"_"_"# / //_""##.replace('_', "\u{a0}");
        assert_eq!(with_plain_spaces(&ron), plain);
    }
}
