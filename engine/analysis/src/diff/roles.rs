//! Keeps a change from hiding findings by giving their files another role.

use std::collections::BTreeMap;

use crate::Role;
use crate::check::Checked;

/// A file is main code unless it had another role before the change. Of new files, only tests keep theirs.
pub fn distrust_roles(checked: &mut Checked, earlier: impl Fn(&str) -> Option<Role>) {
    let roles: &mut BTreeMap<String, Role> = &mut checked.roles;
    for (file, role) in roles.iter_mut() {
        match earlier(file) {
            None if *role == Role::Test => {}
            None | Some(Role::Main) => *role = Role::Main,
            Some(earlier) if *role != Role::Main => *role = earlier,
            Some(_) => {}
        }
    }
    for finding in &mut checked.findings {
        finding.role = roles.get(&finding.place.file).copied().unwrap_or(Role::Main);
    }
}
