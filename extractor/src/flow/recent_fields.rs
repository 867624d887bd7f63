//! Recognises a read of a field whose value is already at hand, so that a store through one read is seen through the
//! next. It looks back only within straight-line code without calls.

use super::Node;
use crate::ir::{FieldName, Global, Op, Register};
use std::collections::VecDeque;

const REMEMBERED: usize = 16;

/// The object, or none for a static field, and the field.
type Place = (Option<Node>, FieldName);

#[derive(Default)]
pub struct RecentFields(VecDeque<(Place, Node)>);

impl RecentFields {
    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// The value that the instruction `node` stands for. Instructions must come in order.
    pub fn value(&mut self, node: Node, op: &Op, value_of: impl Fn(Register) -> Node) -> Node {
        match *op {
            Op::LoadField { object, field } => return self.read((Some(value_of(object)), field), node),
            Op::LoadGlobal(Global::StaticField(field)) => return self.read((None, FieldName::Declared(field)), node),
            // The value is not remembered, since a setter may stand behind the field.
            Op::StoreField { field, .. } => self.0.retain(|(place, _)| place.1 != field),
            Op::StoreGlobal { global: Global::StaticField(field), value } => {
                let place = (None, FieldName::Declared(field));
                self.0.retain(|(known, _)| *known != place);
                self.read(place, value_of(value));
            }
            Op::StoreIndex { .. } | Op::CopyProperties { .. } | Op::Call(_) | Op::Await(_) | Op::Yield { .. } => {
                self.forget()
            }
            _ => {}
        }
        node
    }

    fn read(&mut self, place: Place, otherwise: Node) -> Node {
        if let Some(&(_, value)) = self.0.iter().find(|(known, _)| *known == place) {
            return value;
        }
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front((place, otherwise));
        otherwise
    }
}
