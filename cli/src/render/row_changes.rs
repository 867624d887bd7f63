//! The rows that a change adds and removes, as tables or as JSON.

use std::io::{self, Write};

use hornbeam_analysis::{Project, RowChanges};
use serde_json::json;

use super::{findings, rows};
use crate::wording::counted;

pub fn text(changes: &[RowChanges], out: &mut dyn Write) -> io::Result<()> {
    for RowChanges { name, added, removed, .. } in changes {
        for (verb, found) in [("added", added), ("removed", removed)] {
            writeln!(out, "{name}: {} {verb}", counted(found.len(), "row"))?;
            if !found.is_empty() {
                rows::table(found, out)?;
                writeln!(out)?;
            }
        }
    }
    Ok(())
}

pub fn json(
    changes: &[RowChanges],
    head: &Project,
    incomplete_reasons: &[String],
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, r#"{{"relations": {{"#)?;
    for (index, RowChanges { name, added, removed, .. }) in changes.iter().enumerate() {
        write!(out, r#"{}{}: {{"added": "#, if index == 0 { "" } else { ", " }, json!(name))?;
        rows::json(added, out)?;
        write!(out, r#", "removed": "#)?;
        rows::json(removed, out)?;
        write!(out, "}}")?;
    }
    let is_complete = incomplete_reasons.is_empty();
    write!(out, r#"}}, "unread": {}"#, findings::json::unread(head))?;
    writeln!(out, r#", "complete": {is_complete}, "incomplete_reasons": {}}}"#, json!(incomplete_reasons))
}
