//! What a compiler front end works out within a function: the CFG, SSA form, captures and the order of uses.

mod cfg;

pub use cfg::{Cfg, CfgText};
