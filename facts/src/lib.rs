//! Internal to Hornbeam: the fact schema, its tables and the store.
