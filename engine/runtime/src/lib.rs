//! Internal to Hornbeam: the values, tables and functors that evaluated rules use.
