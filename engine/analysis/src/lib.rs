//! Hornbeam as a library: a project in; relations, findings and traces out.
