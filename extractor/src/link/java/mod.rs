//! Links Java.

pub fn link(_program: &mut super::Program, _library: &hornbeam_facts::library::Library) {}
