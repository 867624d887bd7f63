//! Turns a linked program into the base facts of the schema.

mod blocks;
mod calls;
mod declarations;
mod entities;
mod instructions;
mod names;
mod numbering;
mod variables;

pub use entities::Entities;
pub use numbering::Numbering;

use crate::flow::{FunctionFlow, Node, Sharing};
use crate::ir::*;
use crate::link::Program;
use hornbeam_facts::library::{Library, TypeTerm};
use hornbeam_facts::{Entity, Facts};
use hornbeam_runtime::Interner;
use names::Names;
use rayon::prelude::*;

/// The rows of the `wanted` relations, and the stable keys of the entities in them.
pub fn emit<'interner>(
    program: &Program,
    library: &Library,
    interner: &'interner Interner,
    wanted: &dyn Fn(&str) -> bool,
    numbering: &mut Numbering,
) -> (Facts<'interner>, Entities) {
    let (orders_uses, has_blocks) = (wanted("previous_user"), blocks::RELATIONS.into_iter().any(wanted));
    let analysed: Vec<(Sharing, Vec<FunctionFlow>)> = (program.units.par_iter().zip(global_uses(program)).enumerate())
        .map(|(index, (unit, global_uses))| {
            let sharing = Sharing::new(unit, &global_uses);
            let functions =
                (0..unit.functions.len() as u32).map(|id| FunctionRef(UnitId(index as u32), FunctionId(id)));
            let flows = functions.map(|function| FunctionFlow::new(function, unit, &sharing, orders_uses)).collect();
            (sharing, flows)
        })
        .collect();
    let names = Names::new(program);
    let entities = Entities::new(program, analysed.iter().map(|(_, flows)| flows.as_slice()), numbering);

    let mut facts = Facts::new(interner, wanted);
    let parts: Vec<Facts> = (analysed.into_par_iter().enumerate())
        .fold(
            || facts.fork(),
            |mut facts, (index, (sharing, flows))| {
                let id = UnitId(index as u32);
                let path = Name::from(&program.paths[index]);
                let file = File { program, names: &names, entities: &entities, id, unit: program.unit(id), path };
                file.emit_declarations(&mut facts, &sharing);
                for (function, flow) in (0..).map(FunctionId).zip(&flows) {
                    Body::new(file, function, flow, &sharing, &mut facts).emit(has_blocks);
                }
                facts
            },
        )
        .collect();
    parts.into_iter().for_each(|part| facts.append(part));

    for order in &program.method_orders {
        for (index, &ancestor) in (0..).zip(order) {
            facts.method_order(entities.class(order[0]), index, entities.class(ancestor));
        }
    }
    facts.direct_supertype(names::ARRAY, "java.lang.Object");
    facts.ambient_scope(Entities::AMBIENT);
    for outside in &library.types {
        if let Some(method) = &outside.functional_method {
            facts.functional_method(&outside.name, method);
        }
        for supertype in outside.supertypes.iter().filter(|_| !names.declares(&outside.name)) {
            if let TypeTerm::Named { name, .. } = supertype {
                facts.direct_supertype(&outside.name, name);
            }
        }
    }
    (facts, entities)
}

/// For each file, the variables that are reached as globals, and whether they are assigned that way.
fn global_uses(program: &Program) -> Vec<Vec<(VariableId, bool)>> {
    let instructions = program.units.par_iter().flat_map_iter(|unit| &unit.functions).flat_map_iter(|f| &f.body);
    let found: Vec<_> = instructions
        .filter_map(|instruction| match instruction.op {
            Op::LoadGlobal(Global::Variable(unit, variable)) => Some((unit, variable, false)),
            Op::StoreGlobal { global: Global::Variable(unit, variable), .. } => Some((unit, variable, true)),
            _ => None,
        })
        .collect();
    let mut uses = vec![Vec::new(); program.units.len()];
    for (unit, variable, assigns) in found {
        uses[unit.index()].push((variable, assigns));
    }
    uses
}

/// The file whose facts are being emitted.
#[derive(Clone, Copy)]
struct File<'a> {
    program: &'a Program,
    names: &'a Names,
    entities: &'a Entities,
    id: UnitId,
    unit: &'a Unit,
    path: Name,
}

impl File<'_> {
    fn emit_position(&self, facts: &mut Facts, entity: Entity, span: Span) {
        let Span { line, column, end_line, end_column } = span;
        facts.position(entity, self.path, line as i32, column as i32, end_line as i32, end_column as i32);
    }

    fn emit_type(&self, facts: &mut Facts, node: Entity, ty: Option<TypeRef>) {
        match ty {
            Some(TypeRef::Primitive(primitive)) => {
                facts.primitive(node);
                if matches!(primitive.as_str(), "char" | "byte") {
                    facts.text_unit(node);
                }
            }
            Some(ty) => facts.static_type(node, self.names.of_type(ty)),
            None => {}
        }
    }

    fn field(&self, facts: &mut Facts, FieldRef(class, index): FieldRef) -> Entity {
        facts.child(self.entities.class(class), self.program.class(class).fields[index as usize].name)
    }
}

/// The function whose facts are being emitted.
struct Body<'a, 'interner> {
    file: File<'a>,
    function: &'a Function,
    entity: Entity,
    first_node: Entity,
    flow: &'a FunctionFlow,
    sharing: &'a Sharing,
    facts: &'a mut Facts<'interner>,
}

impl<'a, 'interner> Body<'a, 'interner> {
    fn new(
        file: File<'a>,
        id: FunctionId,
        flow: &'a FunctionFlow,
        sharing: &'a Sharing,
        facts: &'a mut Facts<'interner>,
    ) -> Self {
        let reference = FunctionRef(file.id, id);
        let (entity, first_node) = (file.entities.function(reference), file.entities.first_node(reference));
        Body { file, function: file.program.function(reference), entity, first_node, flow, sharing, facts }
    }

    fn emit(mut self, has_blocks: bool) {
        self.emit_boundary();
        self.emit_variables();
        if has_blocks {
            self.emit_blocks();
        }
        for (node, instruction) in (0..).zip(&self.function.body) {
            self.emit_instruction(node, instruction);
        }
    }

    fn node(&self, node: Node) -> Entity {
        match node.checked_sub(self.flow.node_count) {
            None => Entity(self.first_node.0 + node),
            Some(index) => self.file.entities.use_merge(self.entity, index),
        }
    }

    fn value(&self, register: Register) -> Entity {
        self.node(self.flow.value(register))
    }

    fn variable(&self, variable: VariableId) -> Entity {
        self.file.entities.variable(self.file.id, variable)
    }

    fn emit_node(&mut self, node: Node, kind: &str, span: Span) -> Entity {
        let node = self.node(node);
        self.facts.node(node, self.entity, kind);
        self.file.emit_position(self.facts, node, span);
        node
    }
}
