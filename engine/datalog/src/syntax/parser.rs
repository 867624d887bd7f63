//! The parser's position in the tokens, and the moves that all of the grammar uses.

use super::lexer::{Kind, Token, tokenize};
use super::tree::Name;
use crate::{Diagnostic, FileId, Sources, Span};

pub type Parsed<T> = Result<T, Diagnostic>;

/// Later passes recurse over the tree, so its depth is bounded to keep them within the stack.
const MAX_DEPTH: usize = 128;

pub struct Parser<'a> {
    pub tokens: Vec<Token<'a>>,
    pub position: usize,
    pub depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(sources: &'a Sources, file: FileId) -> Parsed<Self> {
        Ok(Self { tokens: tokenize(file, sources.text(file))?, position: 0, depth: 0 })
    }

    pub fn ahead(&self, distance: usize) -> &Token<'a> {
        &self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> &Token<'a> {
        self.ahead(0)
    }

    pub fn at(&self, text: &str) -> bool {
        self.peek().text == text
    }

    pub fn at_end(&self) -> bool {
        self.peek().kind == Kind::End
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek().clone();
        self.position += usize::from(!self.at_end());
        token
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.position += usize::from(found);
        found
    }

    /// From `start` to the last token read.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.position - 1].span)
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = if self.at_end() { "the end of the text".to_owned() } else { format!("`{}`", self.peek().text) };
        Diagnostic::error(self.peek().span, format!("expected {what}, found {found}"))
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn name(&mut self, what: &str) -> Parsed<Name> {
        if self.peek().kind != Kind::Name {
            return Err(self.expected(what));
        }
        let token = self.advance();
        Ok(Name { text: token.text.to_owned(), span: token.span })
    }

    pub fn separated<T>(&mut self, separator: &str, mut one: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut list = vec![one(self)?];
        while self.eat(separator) {
            list.push(one(self)?);
        }
        Ok(list)
    }

    /// A list with commas between two brackets, which may be empty.
    pub fn bracketed<T>(&mut self, open: &str, close: &str, one: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.expect(open)?;
        let list = if self.at(close) { Vec::new() } else { self.separated(",", one)? };
        if self.eat(close) { Ok(list) } else { Err(self.expected(&format!("`,` or `{close}`"))) }
    }

    pub fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Diagnostic::error(self.peek().span, format!("this is nested more than {MAX_DEPTH} deep")));
        }
        Ok(())
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        let parsed = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    /// For the `(` that is `distance` ahead: whether it holds a comma of its own, and the token after its `)`.
    pub fn look_past_parentheses(&self, distance: usize) -> (bool, &Token<'a>) {
        let (mut open, mut has_comma) = (0, false);
        for (offset, token) in self.tokens[self.position..].iter().enumerate().skip(distance) {
            match token.text {
                "(" | "[" | "{" => open += 1,
                ")" | "]" | "}" => open -= 1,
                "," if open == 1 => has_comma = true,
                _ => {}
            }
            if open == 0 {
                return (has_comma, self.ahead(offset + 1));
            }
        }
        (has_comma, self.ahead(self.tokens.len()))
    }
}
