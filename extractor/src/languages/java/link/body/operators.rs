//! The types of constants, operators, casts and allocations.

use super::Linker;
use crate::ir::*;
use crate::languages::java::link::apis::reach;
use crate::languages::java::link::types::{Primitive, Ty};

impl Linker<'_> {
    /// The type of an instruction that involves no names but those of types, which this resolves.
    pub(super) fn operator_type(&mut self, op: &mut Op) -> Ty {
        match op {
            Op::Constant(constant) => self.constant_type(*constant),
            Op::LoadIndex { object, .. } => self.item_type(*object),
            Op::NewObject(ObjectKind::Instance(declared)) | Op::NewArray { ty: declared, .. } => self.resolve(declared),
            Op::Cast { value, ty, .. } => {
                let (value, ty) = (*value, self.resolve(ty));
                let from = self.table.unboxed(&self.check(value, &ty));
                if let (Some(_), Ty::Primitive(to)) = (from, &ty) {
                    *op = Op::Convert { value, to: to.arithmetic() };
                }
                ty
            }
            Op::TypeTest { ty, .. } => {
                self.resolve(ty);
                Ty::BOOLEAN
            }
            Op::Unary {
                operator: UnaryOperator::Negate | UnaryOperator::Plus | UnaryOperator::Complement,
                arithmetic,
                operand,
            } => {
                let promoted = self.primitive(*operand).promote(Primitive::Int);
                *arithmetic = promoted.arithmetic();
                Ty::Primitive(promoted)
            }
            Op::Unary { arithmetic, .. } => {
                *arithmetic = Arithmetic::Boolean;
                Ty::BOOLEAN
            }
            Op::Binary { operator, arithmetic, left, right, .. } => {
                let ty;
                (*arithmetic, ty) = self.binary_type(*operator, *arithmetic, left, right);
                ty
            }
            _ => Ty::Unknown,
        }
    }

    fn resolve(&self, declared: &mut Declared) -> Ty {
        let ty = self.table.resolve(self.frame.scope, &declared.written);
        declared.resolved = self.table.type_ref(&ty);
        ty
    }

    fn constant_type(&self, constant: Constant) -> Ty {
        match constant {
            Constant::Null => Ty::Null,
            Constant::Boolean(_) => Ty::BOOLEAN,
            Constant::Int(_) => Ty::INT,
            Constant::Long(_) => Ty::Primitive(Primitive::Long),
            Constant::Float(_) => Ty::Primitive(Primitive::Float),
            Constant::Double(_) => Ty::Primitive(Primitive::Double),
            Constant::Char(_) => Ty::Primitive(Primitive::Char),
            Constant::String(_) => self.table.string(),
            Constant::Class(written) => {
                let name = written.trim_end_matches(['[', ']', ' ']);
                let item = Primitive::named(name)
                    .map_or_else(|| self.table.resolve_name(self.frame.scope, name.into()), Ty::Primitive);
                let ty = written.matches('[').fold(item, |item, _| Ty::array(item));
                Ty::class(self.table.known.class, std::iter::once(self.table.boxed(ty)))
            }
            _ => Ty::Unknown,
        }
    }

    /// The type of the items of an array.
    pub(super) fn item_type(&mut self, array: Register) -> Ty {
        match self.type_of(array) {
            Ty::Array(item) => self.table.upper((*item).clone()),
            Ty::Reached(path, steps) => reach(path, steps, "[]"),
            _ => Ty::Unknown,
        }
    }

    fn primitive(&mut self, operand: Register) -> Primitive {
        self.table.unboxed(&self.type_of(operand)).unwrap_or(Primitive::Unknown)
    }

    /// What an operator computes in, and the type of its result. Lowering may have `proposed` to compare text.
    fn binary_type(
        &mut self,
        operator: BinaryOperator,
        proposed: Arithmetic,
        left: &mut Register,
        right: &mut Register,
    ) -> (Arithmetic, Ty) {
        use BinaryOperator::*;
        let types = [self.type_of(*left), self.type_of(*right)];
        if matches!(operator, Add | Concatenate) {
            // Nothing but a string can be added to an object that is not a box.
            if types
                .iter()
                .any(|ty| !ty.is_unknown() && self.table.unboxed(ty).is_none_or(|it| it == Primitive::Boolean))
            {
                (*left, *right) = (self.stringify(*left), self.stringify(*right));
                return (Arithmetic::Text, self.table.string());
            }
            if types.iter().any(Ty::is_unknown) {
                return (Arithmetic::Unknown, Ty::Unknown);
            }
        }
        let is_shift = matches!(operator, ShiftLeft | ShiftRight | ShiftRightUnsigned);
        let promoted = self.primitive(*left).promote(if is_shift { Primitive::Int } else { self.primitive(*right) });
        let is_string = |ty: &Ty| ty.head() == Some(self.table.known.string);
        match operator {
            Equal if proposed == Arithmetic::Text && types.iter().all(is_string) => (proposed, Ty::BOOLEAN),
            Equal | NotEqual if types.contains(&Ty::Null) => (Arithmetic::Identity, Ty::BOOLEAN),
            Equal | NotEqual if !types.iter().any(|ty| ty.is_unknown() || matches!(ty, Ty::Primitive(_))) => {
                (Arithmetic::Identity, Ty::BOOLEAN)
            }
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => (promoted.arithmetic(), Ty::BOOLEAN),
            _ => (promoted.arithmetic(), Ty::Primitive(promoted)),
        }
    }
}
