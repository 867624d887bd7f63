//! The control-flow graph of one function, in basic blocks, with exceptional edges.

use crate::ir::{Function, Label, Op};
use smallvec::SmallVec;
use std::ops::Range;

/// Most blocks have few neighbours, and these then need no allocation.
type Edges = SmallVec<[u32; 4]>;

/// Block 0 is the entry. An instruction that may throw to a handler ends its block.
pub struct Cfg {
    /// The first instruction of each block, and then the length of the body.
    starts: Vec<u32>,
    blocks_of_instructions: Vec<u32>,
    labels: Vec<u32>,
    successors: Vec<Edges>,
    predecessors: Vec<Edges>,
    /// Each block's place in reverse postorder. Unreachable code comes last.
    ranks: Vec<u32>,
    order: Vec<u32>,
    /// The entry, and the blocks at which unreachable code starts.
    is_root: Vec<bool>,
}

impl Cfg {
    pub fn new(function: &Function) -> Cfg {
        let body = &function.body;
        let mut starts = Vec::new();
        let mut blocks_of_instructions = Vec::with_capacity(body.len());
        let mut labels = vec![0; function.label_count as usize];
        let mut has_ended = true;
        for (index, instruction) in body.iter().enumerate() {
            if let Op::Label(label) = instruction.op {
                labels[label.index()] = index as u32;
                has_ended = true;
            }
            if has_ended {
                starts.push(index as u32);
            }
            blocks_of_instructions.push(starts.len() as u32 - 1);
            has_ended = instruction.op.is_terminator() || (instruction.handler.is_some() && instruction.op.may_throw());
        }
        let count = starts.len();
        starts.push(body.len() as u32);

        let successors = (0..count).map(|block| {
            let last = &body[starts[block + 1] as usize - 1];
            let targets = last.op.branch_targets().chain(last.handler.filter(|_| last.op.may_throw()));
            let following = (!last.op.is_terminator() && block + 1 < count).then_some(block as u32 + 1);
            following.into_iter().chain(targets.map(|label| blocks_of_instructions[labels[label.index()] as usize]))
        });
        let successors = successors.map(Iterator::collect).collect();
        let mut cfg = Cfg {
            starts,
            blocks_of_instructions,
            labels,
            successors,
            predecessors: vec![Edges::new(); count],
            ranks: vec![0; count],
            order: Vec::with_capacity(count),
            is_root: vec![false; count],
        };
        cfg.search();
        cfg
    }

    /// Orders the blocks and finds their predecessors. Unreachable code is searched too, since its calls are
    /// reported, but it is no predecessor of code found before it.
    fn search(&mut self) {
        let mut roots = vec![None; self.successors.len()];
        for root in 0..self.successors.len() {
            if roots[root].is_some() {
                continue;
            }
            (roots[root], self.is_root[root]) = (Some(root), true);
            let first = self.order.len();
            let mut stack = vec![(root, 0)];
            while let Some((block, next)) = stack.pop() {
                let Some(&successor) = self.successors[block].get(next) else {
                    self.order.push(block as u32);
                    continue;
                };
                stack.push((block, next + 1));
                let successor = successor as usize;
                if roots[successor].is_none() {
                    roots[successor] = Some(root);
                    stack.push((successor, 0));
                }
                if roots[successor] == Some(root) {
                    self.predecessors[successor].push(block as u32);
                }
            }
            self.order[first..].reverse();
        }
        for (rank, &block) in self.order.iter().enumerate() {
            self.ranks[block as usize] = rank as u32;
        }
    }

    pub fn block_count(&self) -> usize {
        self.successors.len()
    }

    /// The blocks in reverse postorder.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    pub fn rank(&self, block: u32) -> u32 {
        self.ranks[block as usize]
    }

    pub fn instructions(&self, block: u32) -> Range<u32> {
        self.starts[block as usize]..self.starts[block as usize + 1]
    }

    pub fn block_of(&self, instruction: u32) -> u32 {
        self.blocks_of_instructions[instruction as usize]
    }

    /// The instruction that places `label`.
    pub fn place_of(&self, label: Label) -> u32 {
        self.labels[label.index()]
    }

    pub fn successors(&self, block: u32) -> &[u32] {
        &self.successors[block as usize]
    }

    pub fn predecessors(&self, block: u32) -> &[u32] {
        &self.predecessors[block as usize]
    }

    pub fn is_root(&self, block: u32) -> bool {
        self.is_root[block as usize]
    }
}
