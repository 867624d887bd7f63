//! Rebuilds classes, methods and blocks from the loose pieces that the parser leaves in an error node.

use super::grammar::{Kind, Role, Token};
use super::tree::{Entry, Tree};
use crate::ir::Span;
use crate::kit::ExtractError;

/// A brace that has not been closed yet.
struct Opening {
    /// What comes before the brace, back to the last whole statement or member.
    header: Vec<Entry>,
    brace: Entry,
    /// Where the items after the brace start.
    start: usize,
}

impl Tree<'_> {
    /// Takes the error nodes out of the children of a `parent`, which are `finished[start..]`. A list of statements or
    /// members gets their contents. Any other parent has no place for those, so they are returned to move up a level.
    pub(super) fn settle_errors(
        &mut self,
        parent: Kind,
        start: usize,
        finished: &mut Vec<Entry>,
    ) -> Result<Vec<Entry>, ExtractError> {
        let is_error = |entry: &Entry| entry.kind == Kind::Error;
        if !finished[start..].iter().any(is_error) {
            return Ok(Vec::new());
        }
        if !matches!(parent, Kind::Program | Kind::ClassBody | Kind::Block | Kind::SwitchGroup | Kind::Error) {
            return Ok(finished.extract_if(start.., |entry| is_error(entry)).collect());
        }
        for child in finished.split_off(start) {
            if is_error(&child) {
                finished.extend(self.regroup(self.children(&child).to_vec())?);
            } else {
                finished.push(child);
            }
            if let Some(method) = self.misread_method(&finished[start..])? {
                finished.truncate(finished.len() - 3);
                finished.push(method);
            }
        }
        Ok(Vec::new())
    }

    /// The method that the last three items are. After a missing brace, the parser reads each further method as a
    /// local variable, stray parameters and a block.
    fn misread_method(&mut self, items: &[Entry]) -> Result<Option<Entry>, ExtractError> {
        let [.., variable, parameters, body] = items else { return Ok(None) };
        if (variable.kind, parameters.kind, body.kind) != (Kind::Variables, Kind::Parameters, Kind::Block) {
            return Ok(None);
        }
        let Some((declarator, before)) = self.children(variable).split_last() else { return Ok(None) };
        let [name] = self.children(declarator) else { return Ok(None) };
        let mut body = body.clone();
        body.role = Role::Body;
        let method = covering(Kind::Method, variable, &body);
        let parts = [before, &[name.clone(), parameters.clone(), body]].concat();
        self.adopt(method, parts).map(Some)
    }

    fn regroup(&mut self, pieces: Vec<Entry>) -> Result<Vec<Entry>, ExtractError> {
        let (mut items, mut openings) = (Vec::<Entry>::new(), Vec::<Opening>::new());
        for mut piece in pieces {
            piece.role = Role::Other;
            match (piece.kind, piece.token) {
                (Kind::Token, Token::OpenBrace) => {
                    let floor = openings.last().map_or(0, |opening| opening.start);
                    let loose = items[floor..].iter().rev().take_while(|item| !item.kind.is_item()).count();
                    let header = items.split_off(items.len() - loose);
                    openings.push(Opening { header, brace: piece, start: items.len() });
                }
                (Kind::Token, Token::CloseBrace) => {
                    if let Some(opening) = openings.pop() {
                        self.close_brace(opening, &mut items)?;
                    }
                }
                _ => items.push(piece),
            }
        }
        while let Some(opening) = openings.pop() {
            self.close_brace(opening, &mut items)?;
        }
        Ok(items)
    }

    fn close_brace(&mut self, opening: Opening, items: &mut Vec<Entry>) -> Result<(), ExtractError> {
        let Opening { mut header, brace, start } = opening;
        let declared = recognise(&mut header);
        let kind = if declared.is_some_and(Kind::is_class) { Kind::ClassBody } else { Kind::Block };
        let body = covering(kind, &brace, items[start..].last().unwrap_or(&brace));
        let mut body = self.adopt(body, items.drain(start..))?;
        if let Some(kind) = declared {
            let declaration = covering(kind, &header[0], &body);
            body.role = Role::Body;
            items.push(self.adopt(declaration, header.into_iter().chain([body]))?);
        } else {
            items.extend(header.into_iter().chain([body]));
        }
        Ok(())
    }
}

/// Finds out what a header declares, and gives its name and type their roles.
fn recognise(header: &mut [Entry]) -> Option<Kind> {
    let (name, kind) = (0..header.len()).filter(|&at| header[at].kind == Kind::Identifier).find_map(|at| {
        let before = header[..at].last().map(|before| (before.kind, before.token));
        let has_parameters = header.get(at + 1).is_some_and(|after| after.kind == Kind::Parameters);
        let kind = match before {
            Some((Kind::Token, Token::Class)) => Kind::Class,
            Some((Kind::Token, Token::Interface)) => Kind::Interface,
            Some((Kind::Token, Token::Enum)) => Kind::Enum,
            Some((Kind::Token, Token::Record)) => Kind::Record,
            Some((before, _)) if has_parameters && before.is_type() => Kind::Method,
            _ if has_parameters => Kind::Constructor,
            _ => return None,
        };
        Some((at, kind))
    })?;
    header[name].role = Role::Name;
    if kind == Kind::Method {
        header[name - 1].role = Role::Type;
    }
    Some(kind)
}

fn covering(kind: Kind, first: &Entry, last: &Entry) -> Entry {
    let span = Span { end_line: last.span.end_line, end_column: last.span.end_column, ..first.span };
    Entry::leaf(kind, Role::Other, Token::Other, span, first.bytes.start..last.bytes.end)
}
