//! The grammar of `.lattice`.

use super::parser::{Parsed, Parser};
use super::tree::{ExpressionKind, LatticeDeclaration};
use crate::plan::{Constant, Functor, Lattice, Lub};
use crate::{Diagnostic, Span};

const PARTS: [&str; 4] = ["Bottom", "Top", "Lub", "Glb"];

#[derive(Default)]
struct Parts {
    bottom: Option<Constant>,
    top: Option<Constant>,
    lub: Option<Lub>,
    glb: Option<(Lub, Span)>,
}

impl Parser<'_> {
    pub fn lattice(&mut self) -> Parsed<LatticeDeclaration> {
        let (type_name, mut parts) = (self.name("a type")?, Parts::default());
        self.expect("<")?;
        self.expect(">")?;
        self.bracketed("{", "}", |parser| parser.lattice_part(&mut parts))?;
        let lacks = |part: &str| Diagnostic::error(type_name.span, format!("this lattice needs a `{part}`"));
        let lub = parts.lub.ok_or_else(|| lacks("Lub"))?;
        if lub == Lub::Flat && parts.top.is_none() {
            return Err(lacks("Top").with_help("it is what two different values join to"));
        }
        if let Some((_, span)) = parts.glb.filter(|&(glb, _)| glb != lub.dual()) {
            return Err(Diagnostic::error(span, "this is not the dual of `Lub`").with_help("`Glb` may be left out"));
        }
        Ok(LatticeDeclaration { type_name, lattice: Lattice { lub, bottom: parts.bottom, top: parts.top } })
    }

    fn lattice_part(&mut self, parts: &mut Parts) -> Parsed<()> {
        let name = self.name("`Bottom`, `Top`, `Lub` or `Glb`")?;
        if !(self.eat("-") && self.eat(">")) {
            return Err(self.expected("`->`"));
        }
        let is_repeated = match name.text.as_str() {
            "Bottom" => parts.bottom.replace(self.bound()?).is_some(),
            "Top" => parts.top.replace(self.bound()?).is_some(),
            "Lub" => parts.lub.replace(self.operation()?.0).is_some(),
            "Glb" => parts.glb.replace(self.operation()?).is_some(),
            other => {
                let error = Diagnostic::error(name.span, format!("a lattice has no `{other}`"));
                return Err(error.with_suggestion(other, PARTS));
            }
        };
        if is_repeated { Err(Diagnostic::error(name.span, format!("`{}` is given twice", name.text))) } else { Ok(()) }
    }

    fn bound(&mut self) -> Parsed<Constant> {
        let expression = self.expression()?;
        let ExpressionKind::Constant(constant) = expression.kind else {
            return Err(Diagnostic::error(expression.span, "expected a number, a string or `nil`"));
        };
        Ok(constant)
    }

    /// Only these are offered, since the back ends agree only where the laws of a lattice hold.
    fn operation(&mut self) -> Parsed<(Lub, Span)> {
        let start = self.peek().span;
        if self.eat("flat") {
            ["(", "_", ",", "_", ")"].into_iter().try_for_each(|text| self.expect(text))?;
            return Ok((Lub::Flat, self.since(start)));
        }
        let expression = self.expression()?;
        if let ExpressionKind::Apply(functor, operands) = &expression.kind
            && operands.len() == 2
            && operands.iter().all(|operand| matches!(operand.kind, ExpressionKind::Wildcard))
        {
            match functor {
                Functor::Min => return Ok((Lub::Min, expression.span)),
                Functor::Max => return Ok((Lub::Max, expression.span)),
                Functor::BitOr => return Ok((Lub::BitOr, expression.span)),
                Functor::BitAnd => return Ok((Lub::BitAnd, expression.span)),
                _ => {}
            }
        }
        Err(Diagnostic::error(
            expression.span,
            "expected `min(_, _)`, `max(_, _)`, `_ bor _`, `_ band _` or `flat(_, _)`",
        ))
    }
}
