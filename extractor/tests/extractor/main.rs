//! The extractor's tests, in one binary.

mod growth;
mod java;
mod javascript;
mod python;
mod python_linking;
