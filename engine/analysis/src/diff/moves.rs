//! Whether equal code on the two sides of a change is the same code, or a twin in another route or function.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::Edits;
use crate::Project;
use crate::check::Routes;
use crate::code::Code;
use crate::finding::Anchor;

/// One state of the project. Its files are read only if code has left its function.
pub struct Side<'a> {
    project: &'a Project,
    routes: Arc<Routes>,
    files: RefCell<BTreeMap<String, Option<Arc<Code>>>>,
}

impl Side<'_> {
    pub fn new<'a>(project: &'a Project, routes: &Arc<Routes>) -> Side<'a> {
        Side { project, routes: routes.clone(), files: RefCell::default() }
    }

    fn code(&self, file: &str) -> Option<Arc<Code>> {
        self.files.borrow_mut().entry(file.to_owned()).or_insert_with(|| self.project.code(file)).clone()
    }

    fn has_scope(&self, file: &str, scope: &str) -> bool {
        self.code(file).is_some_and(|code| code.has_scope(scope))
    }

    /// The places in its own file that name the function which `helper` is in.
    fn users_of(&self, helper: &Anchor) -> Vec<Anchor> {
        let Some(code) = self.code(&helper.file) else { return Vec::new() };
        let mentions = code.mentions(helper.scope.rsplit('.').next().unwrap_or_default()).into_iter();
        let users =
            mentions.map(|mention| code.anchor(&helper.file, mention, self.routes.around(&helper.file, mention)));
        users.filter(|user| user.scope != helper.scope).collect()
    }
}

pub struct Moves<'a> {
    pub base: &'a Side<'a>,
    pub head: &'a Side<'a>,
    pub edits: &'a Edits,
}

impl Moves<'_> {
    /// Whether the head's code at `new` can be what has become of the equal code at `old`.
    pub fn lead_from(&self, old: &Anchor, new: &Anchor) -> bool {
        let is_same_file = self.edits.new_path(&old.file) == new.file;
        if is_same_file && old.scope == new.scope {
            return new.serves_only(&old.routes);
        }
        let is_gone = !self.head.has_scope(self.edits.new_path(&old.file), &old.scope);
        let is_fresh = !self.base.has_scope(self.edits.old_path(&new.file), &new.scope);
        if !old.routes.is_empty() && !new.routes.is_empty() {
            let has_left_its_function = !(is_gone || is_fresh || old.is_in_lambda || new.is_in_lambda);
            return new.routes.is_subset(&old.routes) && !has_left_its_function;
        }
        if old.scope.is_empty() && new.scope.is_empty() {
            // Two files have been joined, or one has been split.
            return (is_gone || is_fresh) && new.serves_only(&old.routes);
        }
        let is_at = |user: &Anchor, home: &Anchor| {
            user.scope == home.scope && (user.routes == home.routes || !user.is_in_lambda)
        };
        let is_extracted = || {
            let users = self.head.users_of(new);
            users.iter().any(|user| is_at(user, old)) && users.iter().all(|user| user.routes.is_subset(&old.routes))
        };
        let is_inlined = || self.base.users_of(old).iter().any(|user| is_at(user, new));
        is_gone && is_fresh && new.serves_only(&old.routes)
            || is_same_file && is_fresh && new.routes.is_empty() && is_extracted()
            || is_same_file && is_gone && is_inlined()
    }
}
