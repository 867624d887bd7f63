//! The types of constants, operators, casts and allocations.

use super::Linker;
use crate::ir::*;
use crate::link::java::apis::reach;
use crate::link::java::types::{Primitive, Ty};

impl Linker<'_> {
    /// The type of an instruction that involves no names but those of types, which this resolves.
    pub(super) fn operator_type(&mut self, op: &mut Op) -> Ty {
        match op {
            Op::Constant(constant) => self.constant_type(*constant),
            Op::LoadIndex { object, .. } => self.item_type(*object),
            Op::NewObject(ObjectKind::Instance(declared)) | Op::NewArray { ty: declared, .. } => self.resolve(declared),
            Op::Cast { value, ty } => {
                let ty = self.resolve(ty);
                self.check(*value, &ty);
                ty
            }
            Op::TypeTest { ty, .. } => {
                self.resolve(ty);
                Ty::BOOLEAN
            }
            Op::Unary {
                operator: UnaryOperator::Negate | UnaryOperator::Plus | UnaryOperator::Complement,
                operand,
            } => Ty::Primitive(self.primitive(*operand).promote(Primitive::Int)),
            Op::Unary { .. } => Ty::BOOLEAN,
            Op::Binary { operator, left, right } => self.binary_type(*operator, left, right),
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

    fn binary_type(&mut self, operator: BinaryOperator, left: &mut Register, right: &mut Register) -> Ty {
        use BinaryOperator::*;
        if matches!(operator, Add | Concatenate) {
            let types = [self.type_of(*left), self.type_of(*right)];
            // Nothing but a string can be added to an object that is not a box.
            if types
                .iter()
                .any(|ty| !ty.is_unknown() && self.table.unboxed(ty).is_none_or(|it| it == Primitive::Boolean))
            {
                (*left, *right) = (self.stringify(*left), self.stringify(*right));
                return self.table.string();
            }
            if types.iter().any(Ty::is_unknown) {
                return Ty::Unknown;
            }
        }
        match operator {
            Add | Concatenate | Subtract | Multiply | Divide | Remainder | Power | BitAnd | BitOr | BitXor => {
                Ty::Primitive(self.primitive(*left).promote(self.primitive(*right)))
            }
            ShiftLeft | ShiftRight | ShiftRightUnsigned => Ty::Primitive(self.primitive(*left).promote(Primitive::Int)),
            _ => Ty::BOOLEAN,
        }
    }
}
