//! A copy of the source that is overwritten in place, so that all offsets and lines stay as they are.

use crate::languages::javascript::lower::literal::skip_trivia;
use oxc_span::Span;

pub struct Text<'source> {
    source: &'source str,
    bytes: Vec<u8>,
}

impl<'source> Text<'source> {
    pub fn new(source: &'source str) -> Self {
        Text { source, bytes: source.as_bytes().to_vec() }
    }

    pub fn finish(self) -> String {
        String::from_utf8(self.bytes).unwrap_or_else(|_| self.source.to_owned())
    }

    /// The original text from `offset` on.
    pub fn after(&self, offset: u32) -> &'source str {
        self.source.get(offset as usize..).unwrap_or_default()
    }

    pub fn blank(&mut self, span: Span) {
        let bytes = self.bytes.get_mut(span.start as usize..span.end as usize).unwrap_or_default();
        bytes.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }

    pub fn write(&mut self, offset: u32, text: &str) {
        self.bytes.iter_mut().skip(offset as usize).zip(text.bytes()).for_each(|(byte, new)| *byte = new);
    }

    /// Blanks a statement or a member. What stands before it must not run on into what follows.
    pub fn remove(&mut self, span: Span) {
        self.blank(span);
        self.write(span.start, ";");
    }

    /// Ends a statement or a member whose last token is gone, so that it does not run on into the next line.
    pub fn terminate(&mut self, span: Span) {
        if span.end.checked_sub(1).is_some_and(|last| self.bytes.get(last as usize) == Some(&b' ')) {
            self.write(span.end - 1, ";");
        }
    }

    /// The offset of the first token at or after `offset`.
    pub fn next_token(&self, offset: u32) -> u32 {
        (self.source.len() - skip_trivia(self.after(offset)).len()) as u32
    }

    /// Blanks the token after `offset` if it is one of `signs`.
    pub fn blank_sign(&mut self, offset: u32, signs: &[char]) {
        let start = self.next_token(offset);
        if self.after(start).starts_with(signs) {
            self.blank(Span::sized(start, 1));
        }
    }

    /// Blanks those of the words at the start of `span` that are among `words`.
    pub fn blank_words(&mut self, span: Span, words: &[&str]) {
        let mut start = self.next_token(span.start);
        while start < span.end {
            let length = self.after(start).bytes().take_while(u8::is_ascii_lowercase).count();
            if length == 0 {
                break;
            }
            if words.contains(&&self.after(start)[..length]) {
                self.blank(Span::sized(start, length as u32));
            }
            start = self.next_token(start + length as u32);
        }
    }

    /// The offset of the last `word` before `offset`.
    pub fn last_before(&self, offset: u32, word: &str) -> u32 {
        self.source.get(..offset as usize).and_then(|before| before.rfind(word)).map_or(offset, |start| start as u32)
    }

    /// Keeps the name at `offset` from reading as a keyword. Lowering reads names from the original.
    pub fn disguise(&mut self, offset: u32) {
        if self.bytes.get(offset as usize).is_some_and(u8::is_ascii_lowercase) {
            self.write(offset, "_");
        }
    }

    pub fn is_blank(&self, offset: u32) -> bool {
        self.bytes.get(offset as usize) == Some(&b' ')
    }
}
