//! Internal to Hornbeam: the Rust that is generated from the built-in rules, with a module for each stratum that is not linear.
//!
//! A module is found by the hash of its plan. So this only makes rules faster, and may be stale or empty.

include!(concat!(env!("OUT_DIR"), "/built_in/modules.rs"));
