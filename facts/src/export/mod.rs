//! Relations as other tools read them: sorted rows of text and numbers, CSV, and the scripts that load it.

mod delimited;
mod guard;
mod rows;
mod scripts;

pub use delimited::Delimited;
pub use guard::unguarded;
pub use rows::{Cell, Column, Rows};
pub use scripts::{Exported, SCHEMA_OPENING, SQL_OPENING, load_sql, schema_dl, souffle_dl};
