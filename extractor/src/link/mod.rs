//! Resolves names across files, by having each family rewrite the unlinked forms of its IR into linked ones.

mod again;

pub use crate::kit::link::Program;
pub use again::Relinker;

use crate::ir::Unit;
use crate::kit::link::Linking;
use crate::registry::families;
use crate::source_tree::SourceTree;
use hornbeam_facts::library::Library;
use std::sync::Arc;

/// Links `files`. `tree` gives the manifests that steer module resolution, and `library` what is known of absent code.
pub fn link(mut files: Vec<(String, Unit)>, tree: &Arc<dyn SourceTree>, library: &Library) -> Program {
    files.sort_by(|left, right| left.0.cmp(&right.0));
    let (paths, units) = files.into_iter().unzip();
    let mut program = Program { paths, units, method_orders: Vec::new() };
    for family in families() {
        match family.linking {
            _ if !program.units.iter().any(|unit| family.includes(unit)) => {}
            Linking::Whole(link) => link(&mut program, tree, library),
            Linking::ByFile { declare, .. } => {
                let all = vec![true; program.units.len()];
                declare(&program.paths, &program.units, library).link(&mut program.units, &all);
            }
        }
    }
    program
}
