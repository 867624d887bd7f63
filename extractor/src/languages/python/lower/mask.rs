//! Overwrites the valid code that the grammar rejects with code of the same length that it accepts.
//!
//! Names, strings and positions are still read from the original, so only the shape of the tree is at stake.

/// A text to parse in place of the original.
pub struct Masked {
    pub bytes: Vec<u8>,
    /// The offset of each operand whose star was blanked, with that of the star, in order.
    pub stars: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Open<'source> {
    Bracket(u8),
    TypeParameters,
    String { quote: &'source [u8], is_formatted: bool, is_raw: bool },
    Interpolation,
    Format,
}

struct Scanner<'source> {
    source: &'source [u8],
    masked: Masked,
    at: usize,
    open: Vec<Open<'source>>,
    /// The last two tokens, the latest first.
    previous: [&'source [u8]; 2],
    /// Line breaks and comments in brackets. They are blanked only if the brackets close, so that a real mistake does
    /// not spread.
    breaks: Vec<std::ops::Range<usize>>,
}

pub fn mask(source: &str) -> Masked {
    let source = source.as_bytes();
    let masked = Masked { bytes: source.to_vec(), stars: Vec::new() };
    let mut scanner = Scanner { source, masked, at: 0, open: Vec::new(), previous: [b"\n"; 2], breaks: Vec::new() };
    while scanner.at < source.len() {
        match scanner.open.last() {
            Some(&Open::String { quote, is_formatted, is_raw }) => scanner.string(quote, is_formatted, is_raw),
            Some(Open::Format) => scanner.format(),
            _ => scanner.code(),
        }
    }
    scanner.masked
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

impl<'source> Scanner<'source> {
    fn rest(&self) -> &'source [u8] {
        &self.source[self.at..]
    }

    /// The first offset from `from` on whose byte `skips` refuses.
    fn skip(&self, from: usize, skips: impl Fn(u8) -> bool) -> usize {
        from + self.source[from..].iter().take_while(|&&byte| skips(byte)).count()
    }

    /// The first offset from `from` on that holds no space, with its byte.
    fn peek(&self, from: usize) -> (usize, u8) {
        let offset = self.skip(from, |byte| byte.is_ascii_whitespace());
        (offset, self.source.get(offset).copied().unwrap_or(b'\n'))
    }

    fn blank(&mut self, length: usize) {
        let end = self.source.len().min(self.at + length);
        self.masked.bytes[self.at..end].fill(b' ');
        self.at = end;
    }

    /// The grammar knows only some escapes, so all text is blanked.
    fn string(&mut self, quote: &[u8], is_formatted: bool, is_raw: bool) {
        match self.rest() {
            rest if rest.starts_with(quote) => {
                self.at += quote.len();
                self.close();
            }
            [b'\n', ..] if quote.len() == 1 => self.close(),
            [b'\\', b'N', b'{', ..] if is_formatted && !is_raw => self.blank(3),
            [b'\\', b'{', ..] => self.blank(1),
            [b'\\', b'\r', b'\n', ..] => self.blank(3),
            [b'\\', ..] | [b'{', b'{', ..] => self.blank(2),
            [b'{', ..] if is_formatted => self.interpolation(),
            [b'\n', ..] => self.at += 1,
            _ => self.blank(1),
        }
    }

    fn interpolation(&mut self) {
        self.at += 1;
        self.open.push(Open::Interpolation);
        self.previous[0] = b"{";
    }

    fn format(&mut self) {
        match self.rest()[0] {
            b'{' => self.interpolation(),
            b'}' => {
                self.at += 1;
                self.close();
            }
            _ => self.blank(1),
        }
    }

    fn close(&mut self) {
        self.open.pop();
        self.previous[0] = b")";
        if self.open.is_empty() {
            // The grammar ends a block at a line in brackets that is indented less than the block.
            self.breaks.drain(..).for_each(|range| self.masked.bytes[range].fill(b' '));
        }
    }

    fn code(&mut self) {
        let (start, byte) = (self.at, self.rest()[0]);
        let innermost = self.open.last().copied();
        self.at += 1;
        match byte {
            b'#' | b'\n' | b'\\' => {
                if byte != b'\n' {
                    self.at =
                        self.source.len().min(self.skip(start, |byte| byte != b'\n') + usize::from(byte == b'\\'));
                }
                match innermost {
                    Some(_) => self.breaks.push(start..self.at),
                    None if byte == b'\n' => self.previous[0] = b"\n",
                    None => {}
                }
                return;
            }
            b' ' | b'\t' | b'\r' | b'\x0c' => return,
            b'"' | b'\'' => return self.open_string(start),
            b')' | b']' | b'}' => return self.close(),
            b'[' if matches!(self.previous[1], b"def" | b"class" | b"type") && is_word(self.previous[0][0]) => {
                self.open.push(Open::TypeParameters);
            }
            b'(' | b'[' | b'{' => self.open.push(Open::Bracket(byte)),
            // A type parameter's default becomes one more bound.
            b'=' if innermost == Some(Open::TypeParameters) => self.masked.bytes[start] = b':',
            b':' if innermost == Some(Open::Interpolation) => {
                self.open.pop();
                self.open.push(Open::Format);
            }
            b'*' if self.rest().starts_with(b"*") => self.at += 1,
            b'*' => self.star(start),
            _ if is_word(byte) => self.word(start),
            _ => {}
        }
        self.previous = [&self.source[start..self.at], self.previous[0]];
    }

    fn open_string(&mut self, start: usize) {
        let is_triple = self.rest().starts_with(&[self.source[start]; 2]);
        self.at += if is_triple { 2 } else { 0 };
        let prefix = self.previous[0];
        let is_prefix = self.source[..start].ends_with(prefix) && prefix.iter().all(|byte| b"fFrRtTbB".contains(byte));
        let has = |letter: u8| is_prefix && prefix.iter().any(|byte| byte.eq_ignore_ascii_case(&letter));
        let quote = &self.source[start..self.at];
        self.open.push(Open::String { quote, is_formatted: has(b'f') || has(b't'), is_raw: has(b'r') });
    }

    /// The grammar reads an annotation that opens with `name[` as a type, which cannot hold a slice as in `float[:]`
    /// or go on with an operator. With a number in place of the name, it reads an expression.
    fn word(&mut self, start: usize) {
        self.at = self.skip(start, is_word);
        let is_keyword = matches!(
            &self.source[start..self.at],
            b"assert" | b"await" | b"del" | b"not" | b"raise" | b"return" | b"yield"
        );
        if matches!(self.previous[0], b":" | b">") && self.rest().starts_with(b"[") && !is_keyword {
            self.masked.bytes[start..self.at].fill(b'0');
        }
    }

    /// Outside displays and arguments, the grammar takes a star before little but a name.
    fn star(&mut self, start: usize) {
        let (operand, first) = self.peek(self.at);
        let name_end = self.skip(operand, is_word);
        let is_name = name_end > operand && !first.is_ascii_digit() && !b"[.(\"'".contains(&self.peek(name_end).1);
        let is_prefix =
            matches!(self.previous[0], b"," | b"=" | b":" | b"[" | b"(" | b"{" | b"return" | b"yield" | b"in" | b"for");
        if is_prefix && !is_name && !b",#\\".contains(&first) {
            self.masked.bytes[start] = b' ';
            self.masked.stars.push((operand as u32, start as u32));
        } else if self.previous[0] == b"\n" && b"([".contains(&first) {
            // A blank would change the indentation, so the bracket takes the star's place.
            (self.masked.bytes[start], self.masked.bytes[operand]) = (first, b' ');
            self.masked.stars.push((start as u32, start as u32));
        }
    }
}
