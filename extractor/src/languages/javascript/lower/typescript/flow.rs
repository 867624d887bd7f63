//! Respells Flow's types until TypeScript's parser accepts them, with every offset and line as it was.
//!
//! Most of Flow is valid TypeScript. The rest is found by where the parser stops, which needs no second lexer.

/// How far a type is looked for on either side of an error.
const REACH: usize = 20_000;

/// Stands for a whole type.
const PLACEHOLDER: u8 = b'_';

pub struct Respelling {
    text: Vec<u8>,
    placeholders: Vec<usize>,
}

impl Respelling {
    pub fn new(source: &str) -> Respelling {
        Respelling { text: source.as_bytes().to_vec(), placeholders: Vec::new() }
    }

    pub fn text(&self) -> Option<&str> {
        str::from_utf8(&self.text).ok()
    }

    /// Whether the parser agreed that all that was replaced is a type. If not, it was code.
    pub fn replaced_only_types(&self, erased: &str) -> bool {
        self.placeholders.iter().all(|&offset| erased.as_bytes()[offset] != PLACEHOLDER)
    }

    /// Removes what Flow may mean by the token at `error`, if anything.
    pub fn mend(&mut self, error: usize) -> Option<()> {
        let text = self.around(error);
        let mut error = text.token_from(error);
        // An arrow function whose result does not parse is reported at its parameters.
        if text.at(error) == b'(' {
            let after = text.group_end(error).map(|end| text.token_from(end));
            error = after.filter(|&after| text.at(after) == b':').unwrap_or(error);
        }
        self.remove_declaration(error)
            .or_else(|| self.remove_false_tag(error))
            .or_else(|| self.remove_sign(error))
            .or_else(|| self.remove_cast(error))
            .or_else(|| self.replace_type(error))
    }

    fn blank(&mut self, start: usize, end: usize) {
        self.text[start..end].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }

    fn around(&self, error: usize) -> Scanner<'_> {
        Scanner(&self.text[..self.text.len().min(error + REACH)])
    }

    fn remove_declaration(&mut self, error: usize) -> Option<()> {
        let text = self.around(error);
        let lines = (error.saturating_sub(REACH)..=error).rev().filter(|&at| at == 0 || text.at(at - 1) == b'\n');
        let mut starts = lines.map(|line| (line..).find(|&at| !b" \t".contains(&text.at(at))).unwrap_or(line));
        let start = starts.find(|&start| start <= error && text.declares_type(start))?;
        let end = text.declaration_end(start).filter(|&end| end > error)?;
        self.blank(start, end);
        self.text[start] = b';';
        Some(())
    }

    /// With JSX, the `<T>` before an arrow function reads as a tag, and its arrow as text that needs an escape.
    fn remove_false_tag(&mut self, error: usize) -> Option<()> {
        let text = self.around(error);
        if !text.rest(error.checked_sub(1)?).starts_with(b"=>") {
            return None;
        }
        let openings = (error.saturating_sub(REACH)..error).rev().filter(|&offset| text.at(offset) == b'<');
        let mut tags = openings.map(|start| (start, text.token_end(start + 1) + 1));
        let (start, end) = tags.find(|&(_, end)| text.rest(end - 1).starts_with(b">("))?;
        self.blank(start, end);
        Some(())
    }

    /// Variance, `%checks`, and the colon of a cast or a bound whose type has been replaced.
    fn remove_sign(&mut self, error: usize) -> Option<()> {
        let text = self.around(error);
        let next = text.token_from(error + 1);
        let end = match text.at(error) {
            b'+' | b'-' if is_word(text.at(error + 1)) || text.at(error + 1) == b'[' => error + 1,
            b'%' if text.word(next) == b"checks" => next + "checks".len(),
            b':' if text.at(next) == b'%' => error + 1,
            b':' if text.is_placeholder(next) && b")],>=".contains(&text.at(text.token_from(next + 1))) => next + 1,
            _ => return None,
        };
        self.blank(error, end);
        Some(())
    }

    /// The parser takes `(value: Type)` for parameters, and stops where it misses the arrow.
    fn remove_cast(&mut self, error: usize) -> Option<()> {
        let text = self.around(error);
        let is_cast = |end: usize| text.at(text.token_from(end)) == b')';
        if text.at(error) == b':' && text.type_end(error, error).is_some_and(is_cast) {
            return None;
        }
        // In `a ? (b: Type) : c` it has taken `c` for their result too.
        let result = text.annotations(error).find(|&(_, end)| text.token_from(end) == error);
        let ends_before = |token: usize| {
            text.annotations(token).find(|&(_, end)| is_cast(end) && text.token_from(text.token_from(end) + 1) == token)
        };
        let (colon, end) = result
            .and_then(|(colon, _)| ends_before(colon))
            .or(result.filter(|_| text.at(error) == b')'))
            .or_else(|| ends_before(error))?;
        self.blank(colon, end);
        Some(())
    }

    /// Replaces the innermost annotation or list of type arguments around `error`.
    fn replace_type(&mut self, error: usize) -> Option<()> {
        let text = self.around(error);
        let (opening, start, end) = (error.saturating_sub(REACH)..=error).rev().find_map(|opening| {
            let end = match text.at(opening) {
                b':' => text.type_end(opening, error)?,
                b'<' if opening > 0 && is_word(text.at(opening - 1)) => text.group_end(opening)? - 1,
                _ => return None,
            };
            let start = text.token_from(opening + 1);
            let is_replaced = text.is_placeholder(start) && text.token_from(start + 1) >= end;
            (end >= error && !is_replaced).then_some((opening, start, end))
        })?;
        if start >= end {
            self.blank(opening, end + 1);
        } else {
            self.blank(start, end);
            self.text[start] = PLACEHOLDER;
            self.placeholders.push(start);
        }
        Some(())
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_$".contains(&byte)
}

/// Finds where types end. They hold no templates, regular expressions or JSX.
#[derive(Clone, Copy)]
struct Scanner<'text>(&'text [u8]);

impl<'text> Scanner<'text> {
    fn at(self, offset: usize) -> u8 {
        self.0.get(offset).copied().unwrap_or(0)
    }

    fn rest(self, offset: usize) -> &'text [u8] {
        self.0.get(offset..).unwrap_or_default()
    }

    fn word(self, start: usize) -> &'text [u8] {
        let rest = self.rest(start);
        &rest[..rest.iter().take_while(|&&byte| is_word(byte)).count()]
    }

    fn is_placeholder(self, start: usize) -> bool {
        self.word(start) == [PLACEHOLDER]
    }

    fn past(self, start: usize, closing: &[u8]) -> usize {
        let found = self.rest(start).windows(closing.len()).position(|bytes| bytes == closing);
        found.map_or(self.0.len(), |length| start + length + closing.len())
    }

    /// The start of the first token at or after `offset`.
    fn token_from(self, mut offset: usize) -> usize {
        loop {
            offset = match self.rest(offset) {
                [b'/', b'/', ..] => self.past(offset, b"\n"),
                [b'/', b'*', ..] => self.past(offset + 2, b"*/"),
                [space, ..] if space.is_ascii_whitespace() => offset + 1,
                _ => return offset,
            };
        }
    }

    fn token_end(self, start: usize) -> usize {
        match self.rest(start) {
            [b'=', b'>', ..] => start + 2,
            &[quote @ (b'"' | b'\''), ..] => {
                let mut offset = start + 1;
                while ![quote, b'\n', 0].contains(&self.at(offset)) {
                    offset += if self.at(offset) == b'\\' { 2 } else { 1 };
                }
                self.0.len().min(offset + 1)
            }
            _ => start + self.word(start).len().max(1),
        }
    }

    /// The end of the token at `start`, or of all up to its partner if it is an opening bracket.
    fn group_end(self, mut start: usize) -> Option<usize> {
        let mut depth = 0_usize;
        loop {
            match self.0.get(start)? {
                b'(' | b'[' | b'{' | b'<' => depth += 1,
                b')' | b']' | b'}' | b'>' => depth = depth.checked_sub(1)?,
                _ => {}
            }
            let end = self.token_end(start);
            if depth == 0 {
                return Some(end);
            }
            start = self.token_from(end);
        }
    }

    /// The end of the type that follows `colon`.
    fn type_end(self, colon: usize, error: usize) -> Option<usize> {
        // After a function's result, `=>` leads to its body, unless the parser has stopped there.
        let is_result = self.0[..colon].trim_ascii_end().ends_with(b")");
        let (mut end, mut wants_operand) = (colon + 1, true);
        loop {
            let start = self.token_from(end);
            wants_operand = match (wants_operand, self.rest(start)) {
                (true, [b'?' | b'|' | b'&' | b'-' | b'<', ..]) => true,
                (true, [b'(' | b'[' | b'{' | b'"' | b'\'' | b'*', ..]) => false,
                (true, &[first, ..]) if is_word(first) => matches!(self.word(start), b"typeof" | b"interface"),
                (true, _) => return None,
                (false, [b'|' | b'&' | b'.', second, ..]) if !b"|&.}".contains(second) => true,
                (false, [b'=', b'>', ..]) if !is_result || start == error || self.at(end - 1) == b')' => true,
                (false, [b'<' | b'[', ..]) if start == end => false,
                (false, _) => return Some(end),
            };
            end = self.group_end(start)?;
        }
    }

    /// Each colon before `error` that a type may follow, with that type's end, the nearest first.
    fn annotations(self, error: usize) -> impl Iterator<Item = (usize, usize)> {
        let colons = (error.saturating_sub(REACH)..error).rev().filter(move |&offset| self.at(offset) == b':');
        colons.filter_map(move |colon| Some((colon, self.type_end(colon, error)?)))
    }

    fn declares_type(self, mut start: usize) -> bool {
        if self.word(start) == b"export" {
            start = self.token_from(self.token_end(start));
        }
        let name = self.token_from(self.token_end(start));
        let after_name = self.token_from(self.token_end(name));
        let is_on_one_line = self.0.get(start..name).is_some_and(|text| !text.contains(&b'\n'));
        is_on_one_line
            && match (self.word(start), self.word(name)) {
                (b"import", b"typeof") | (b"opaque", b"type") | (b"declare" | b"interface", [_, ..]) => true,
                (b"type", [_, ..]) => b"=<".contains(&self.at(after_name)),
                _ => false,
            }
    }

    fn declaration_end(self, mut start: usize) -> Option<usize> {
        loop {
            let end = self.group_end(start)?;
            let next = self.token_from(end);
            let ends_line = self.0.get(end..next).is_none_or(|gap| gap.contains(&b'\n'));
            let goes_on =
                b"=|&:,".contains(&self.at(start)) || b"=|&{".contains(&self.at(next)) || self.word(next) == b"extends";
            if self.at(start) == b';' || next >= self.0.len() || self.at(next) == b'}' || ends_line && !goes_on {
                return Some(end);
            }
            start = next;
        }
    }
}
