//! What was not read, for the formats that people read: each path, or each kind where there are many.

use std::collections::BTreeMap;

use hornbeam_analysis::{Project, Unread};

use crate::wording::counted;

/// More paths of one kind than this are told together.
const MOST_NAMED: usize = 5;

/// One path, or many of one kind. They are all losses, or none is.
pub struct Group {
    pub first: Unread,
    pub others: Vec<Unread>,
}

impl Group {
    /// The losses come first.
    pub fn all(project: &Project) -> Vec<Group> {
        let mut kinds: BTreeMap<(bool, String), Vec<Unread>> = BTreeMap::new();
        for unread in project.unread() {
            kinds.entry((!unread.is_loss, unread.kind.clone())).or_default().push(unread);
        }
        let mut groups = Vec::new();
        for mut all in kinds.into_values() {
            let others = all.split_off(if all.len() > MOST_NAMED { 1 } else { all.len() });
            let mut others = Some(others);
            groups.extend(all.into_iter().map(|first| Group { first, others: others.take().unwrap_or_default() }));
        }
        groups
    }

    pub fn len(&self) -> usize {
        1 + self.others.len()
    }

    /// It is not escaped.
    pub fn sentence(&self) -> String {
        let Unread { file, reason, kind, .. } = &self.first;
        if self.others.is_empty() {
            format!("Not read: {file}: {reason}")
        } else {
            format!("Not read: {}, such as {file}: {reason}", counted(self.len(), kind))
        }
    }
}
