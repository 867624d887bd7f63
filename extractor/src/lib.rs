//! Internal to Hornbeam: lowers source code to one IR, links it and emits facts.
