//! Facts about basic blocks: the edges between them, and the value that each merge takes on each edge.

use super::Body;
use crate::ir::*;
use hornbeam_facts::Entity;

pub(super) const RELATIONS: [&str; 5] = ["block", "block_input", "block_branch", "in_block", "merge_input"];

impl Body<'_, '_> {
    pub(super) fn emit_blocks(&mut self) {
        let cfg = &self.flow.cfg;
        let inputs: Vec<Vec<u32>> = (0..cfg.block_count() as u32).map(|block| self.inputs(block)).collect();
        for (block, inputs) in (0..).zip(&inputs) {
            let entity = self.block(block);
            // The way in from the caller has no row, so nothing is ever true of all the edges into a root.
            let unlisted = usize::from(cfg.is_root(block));
            let forward = inputs.iter().filter(|&&from| cfg.rank(from) < cfg.rank(block)).count();
            self.facts.block(entity, (forward + unlisted) as i32, (inputs.len() + unlisted) as i32);
            for (index, &from) in (unlisted as i32..).zip(inputs) {
                self.facts.block_input(entity, index, self.block(from));
            }
            self.emit_block_body(block);
        }
        for (_, merge) in self.flow.merges.iter().filter(|(_, merge)| !cfg.is_root(merge.block)) {
            let order = |from: u32| {
                inputs[merge.block as usize].binary_search_by_key(&cfg.rank(from), |&other| cfg.rank(other))
            };
            for &(from, version) in &merge.inputs {
                let index = order(from).expect("a merge's inputs are its block's predecessors");
                let value = self.node(self.flow.value_of(version));
                self.facts.merge_input(self.node(merge.version), self.block(merge.block), index as i32, value);
            }
        }
        self.emit_exit_block();
    }

    /// The predecessors of `block`, with those that close a loop last.
    fn inputs(&self, block: u32) -> Vec<u32> {
        let mut inputs = self.flow.cfg.predecessors(block).to_vec();
        inputs.sort_unstable_by_key(|&from| self.flow.cfg.rank(from));
        inputs.dedup();
        inputs
    }

    pub(super) fn block(&self, block: u32) -> Entity {
        self.node(self.flow.cfg.instructions(block).start)
    }

    fn emit_block_body(&mut self, block: u32) {
        for index in self.flow.cfg.instructions(block) {
            match self.function.body[index as usize].op {
                Op::BranchIf { condition, then, otherwise } if then != otherwise => {
                    for (outcome, label) in [(1, then), (0, otherwise)] {
                        let to = self.node(self.flow.cfg.place_of(label));
                        self.facts.block_branch(self.block(block), self.value(condition), outcome, to);
                    }
                }
                Op::Label(_) | Op::Branch(_) | Op::BranchIf { .. } | Op::Declare(_) | Op::Rebind(_) => {}
                Op::Constant(_) | Op::LoadVariable(_) => {}
                Op::StoreVariable { variable, .. } if !self.sharing.of(variable).is_shared => {}
                _ if block > 0 => self.facts.in_block(self.node(index), self.block(block)),
                _ => {}
            }
        }
    }

    /// A `return` without a value stands for its own result.
    fn emit_exit_block(&mut self) {
        let (cfg, exit) = (&self.flow.cfg, self.node(self.flow.layout.normal_exit()));
        let mut count = 0;
        // Unreachable code comes last, and each stretch of it starts with a root.
        for &block in cfg.order().iter().take_while(|&&block| block == 0 || !cfg.is_root(block)) {
            let last = cfg.instructions(block).end - 1;
            if let Op::Return(value) = self.function.body[last as usize].op {
                self.facts.block_input(exit, count, self.block(block));
                self.facts.merge_input(exit, exit, count, value.map_or(self.node(last), |value| self.value(value)));
                count += 1;
            }
        }
        self.facts.block(exit, count, count);
    }
}
