//! What the built-in analyses find, through the real executable.

mod call_graph;
mod cases;
mod contexts;
mod correctness;
mod definitions;
mod engines;
mod equivalence;
mod graphs;
mod growth;
mod limits;
mod maintained;
mod project;
mod routes;
mod security;
mod stability;
mod standard_methods;
mod traces;
mod vocabulary;
mod widening;
