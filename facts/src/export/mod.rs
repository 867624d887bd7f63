//! Relations as other tools read them: sorted rows of text and numbers, CSV, and the scripts that load it.

mod delimited;
mod rows;
mod scripts;

pub use delimited::Delimited;
pub use rows::{Cell, Column, Rows};
pub use scripts::{Exported, load_sql, schema_dl, souffle_dl};
