//! A message is two digits counting its parts. A part is two digits of length, then that many bytes.

use crate::grid::Cell;

const MOST_PARTS: usize = 99;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    Join,
    Steer(i32),
    Fire(Cell),
    Nuke,
    Place(Cell),
    Leave,
}

pub(super) fn frame(parts: &[String]) -> String {
    let message = |parts: &[String]| {
        parts.iter().fold(format!("{:02}", parts.len()), |message, part| {
            message + &format!("{:02}{part}", part.len())
        })
    };
    parts.chunks(MOST_PARTS).map(message).collect()
}

/// Reads requests out of bytes that arrive in pieces of any size.
#[derive(Default)]
pub(super) struct RequestParser {
    bytes: Vec<u8>,
    read: usize,
    parts_left: usize,
}

impl RequestParser {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.read));
        self.bytes.extend(bytes);
    }

    /// Returns the next request, or `None` until more bytes have come.
    pub fn next_request(&mut self) -> Result<Option<Request>, String> {
        loop {
            let is_padding = |byte: &&u8| **byte == b',' || byte.is_ascii_whitespace();
            self.read += self.bytes[self.read..].iter().take_while(is_padding).count();
            let (number, rest) = match &self.bytes[self.read..] {
                [tens @ b'0'..=b'9', units @ b'0'..=b'9', rest @ ..] => {
                    (usize::from((tens - b'0') * 10 + units - b'0'), rest)
                }
                [] | [b'0'..=b'9'] => return Ok(None),
                other => {
                    return Err(format!(
                        "expected two digits, not \"{}\"",
                        other[..other.len().min(12)].escape_ascii()
                    ));
                }
            };
            if self.parts_left == 0 {
                self.parts_left = number;
                self.read += 2;
                continue;
            }
            let Some(part) = rest.get(..number) else { return Ok(None) };
            self.parts_left -= 1;
            self.read += 2 + number;
            return request(part).map(Some).ok_or_else(|| format!("\"{}\" is no order", part.escape_ascii()));
        }
    }
}

/// Reads one part. Fields that a request has no use for, such as the original's `id`, are passed over.
fn request(part: &[u8]) -> Option<Request> {
    let mut fields = str::from_utf8(part).ok()?.split(',');
    let name = fields.next()?;
    let number = |name| fields.clone().find_map(|field| field.trim().strip_prefix(name))?.trim().parse().ok();
    Some(match name {
        "NEWH" => Request::Join,
        "UPDATEH" => Request::Steer(number("y:")?),
        "NEWB" => Request::Fire(Cell::new(number("x:")?, number("y:")?)),
        "NUKE" => Request::Nuke,
        "PLACE" => Request::Place(Cell::new(number("x:")?, number("y:")?)),
        "DELETEH" => Request::Leave,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::{Request::*, *};

    fn read(text: &str, piece: usize) -> Result<Vec<Request>, String> {
        let mut parser = RequestParser::default();
        let mut requests = Vec::new();
        for bytes in text.as_bytes().chunks(piece) {
            parser.feed(bytes);
            while let Some(request) = parser.next_request()? {
                requests.push(request);
            }
        }
        Ok(requests)
    }

    #[test]
    fn messages_read_alike_however_they_are_cut_or_padded() {
        let text = "0104NEWH,\r\n0213UPDATEH,y:12,05NUKE, 00 02 18NEWB,id:4,y:-3,x:9\n07DELETEH";
        for piece in [1, 2, 7, 100] {
            assert_eq!(read(text, piece), Ok(vec![Join, Steer(12), Nuke, Fire(Cell::new(9, -3)), Leave]));
        }
    }

    #[test]
    fn a_malformed_message_is_named_in_harmless_text() {
        for (text, why) in
            [("GET /", "not \"GET /\""), ("0104FLY\x1b", "FLY\\x1b"), ("0111UPDATEH,y:x", "is no order")]
        {
            assert!(read(text, 100).unwrap_err().contains(why), "{text}");
        }
    }

    #[test]
    fn more_than_99_parts_go_as_several_messages() {
        let framed = frame(&vec!["NUKE,".to_owned(); 100]);
        assert!(framed.starts_with("9905NUKE,") && framed.ends_with("NUKE,0105NUKE,"));
        assert_eq!(read(&framed, 64), Ok(vec![Nuke; 100]));
    }
}
