//! The dominator and post-dominator trees of a function's blocks.

use petgraph::algo::dominators::simple_fast;
use petgraph::graph::{DiGraph, NodeIndex};

use super::Cfg;

impl Cfg {
    /// Each block with its immediate dominator. The entry and the starts of unreachable code have none.
    pub fn dominators(&self) -> Vec<(u32, u32)> {
        let starts = self.order().iter().copied().filter(|&block| self.is_root(block));
        self.tree(self.edges(), starts)
    }

    /// Each block with its immediate post-dominator, unless its paths meet only outside the function.
    pub fn post_dominators(&self) -> Vec<(u32, u32)> {
        let mut goes_on = vec![false; self.block_count()];
        self.edges().for_each(|(from, _)| goes_on[from as usize] = true);
        // A loop without a way out is taken to end at its last block.
        let backwards = || self.order().iter().rev().copied();
        let (mut ends, mut is_seen) = (Vec::new(), vec![false; self.block_count()]);
        for end in backwards().filter(|&block| !goes_on[block as usize]).chain(backwards()) {
            ends.extend((!is_seen[end as usize]).then_some(end));
            let mut pending = vec![end];
            while let Some(block) = pending.pop() {
                if !std::mem::replace(&mut is_seen[block as usize], true) {
                    pending.extend(self.predecessors(block));
                }
            }
        }
        self.tree(self.edges().map(|(from, to)| (to, from)), ends.into_iter())
    }

    fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        self.order().iter().flat_map(|&to| self.predecessors(to).iter().map(move |&from| (from, to)))
    }

    fn tree(&self, edges: impl Iterator<Item = (u32, u32)>, starts: impl Iterator<Item = u32>) -> Vec<(u32, u32)> {
        let root = self.block_count() as u32;
        if root < 2 {
            return Vec::new();
        }
        let graph = DiGraph::<(), ()>::from_edges(edges.chain(starts.map(|start| (root, start))));
        let tree = simple_fast(&graph, NodeIndex::from(root));
        let parent = |block: u32| Some((block, tree.immediate_dominator(block.into())?.index() as u32));
        (0..root).filter_map(parent).filter(|&(_, parent)| parent != root).collect()
    }
}
