//! Links JavaScript.

pub fn link(_program: &mut super::Program, _tree: &dyn crate::source_tree::SourceTree) {}
