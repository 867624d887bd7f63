//! Writes models as the facts that the rules read.

use std::sync::Arc;

use hornbeam_facts::Facts;

use super::Models;
use super::program::{Operation, compile};

impl Models {
    /// Adds the rows of the schema's relations about models.
    pub fn emit(&self, facts: &mut Facts) {
        self.security.emit(facts);
        self.lists.emit(facts);
        for origin in &self.supplied {
            facts.supplied_model(origin);
        }
        for merged in &self.merged_types {
            facts.merged_type(merged);
        }
        for (identifier, model) in &self.models {
            for api in &model.apis {
                facts.model(identifier, model.language.family.name, api, model.arity.first, model.arity.last);
            }
            for origin in &model.origins {
                facts.declared_at(identifier, &**origin);
            }
            if let Some(name) = &model.method {
                facts.model_method(identifier, name);
            }
            let program = compile(model.bodies.iter().map(Arc::as_ref)).expect("each body compiled when it was added");
            for operation in &program {
                emit_operation(identifier, operation, facts);
            }
        }
    }
}

fn emit_operation(model: &str, operation: &Operation, facts: &mut Facts) {
    match operation {
        Operation::Argument { slot, first, last } => facts.model_argument(model, slot, *first, *last),
        Operation::Keyword { slot, name } => facts.model_keyword(model, slot, name),
        Operation::Temporary { slot } => facts.model_temporary(model, slot),
        Operation::Allocate { slot, type_name } => facts.model_allocate(model, slot, type_name),
        Operation::Load { base, field, to } => facts.model_load(model, base, field, to),
        Operation::KeyedLoad { base, key, to } => facts.model_keyed_load(model, base, key, to),
        Operation::Copy { from, to } => facts.model_copy(model, from, to),
        Operation::Derive { from, to } => facts.model_derive(model, from, to),
        Operation::Store { base, field, from } => facts.model_store(model, base, field, from),
        Operation::KeyedStore { base, key, from } => facts.model_keyed_store(model, base, key, from),
        Operation::Inherit { object, from, how } => facts.model_inherit(model, object, from, *how),
        Operation::Call { call, callee } => facts.model_call(model, call, callee),
        Operation::CallArgument { call, index, from } => facts.model_call_argument(model, call, *index, from),
        Operation::CallSpread { call, from } => facts.model_call_spread(model, call, from),
        Operation::CallForward { call, first } => facts.model_call_forward(model, call, *first),
    }
}
