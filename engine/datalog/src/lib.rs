//! Internal to Hornbeam: the rule language and its compiler.
