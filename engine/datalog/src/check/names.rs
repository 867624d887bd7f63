//! Which relation a name means: one that is private to the file where it is written, or else one that all files share.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::components::Scope;
use crate::syntax::tree::{Name, RelationDeclaration};
use crate::{Diagnostic, FileId, Program, Relation, RelationId, Sources};

pub struct Names<'a> {
    sources: &'a Sources,
    /// For each name, its relations with their files, and whether each is private.
    declared: FxHashMap<String, Vec<(RelationId, FileId, bool)>>,
}

impl<'a> Names<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, declared: FxHashMap::default() }
    }

    /// Gives `name` to `id`, or else returns the relation that has it already.
    pub fn declare(&mut self, name: &str, declaration: &RelationDeclaration, id: RelationId) -> Option<RelationId> {
        let (file, is_private) = (declaration.name.span.file, declaration.is_private);
        let namesakes = self.declared.entry(name.to_owned()).or_default();
        let first = namesakes.iter().find(|other| other.1 == file || !other.2 && !is_private).map(|other| other.0);
        namesakes.extend(first.is_none().then_some((id, file, is_private)));
        first
    }

    /// Qualifies private relations by their files where that is needed to give each relation a name of its own.
    pub fn tell_apart(&self, relations: &mut [Relation]) {
        let shared = self.declared.values().filter(|namesakes| namesakes.len() > 1);
        let mut private = Vec::from_iter(shared.flatten().filter(|(.., is_private)| *is_private));
        private.sort();
        let mut made = FxHashSet::default();
        for &(id, file, _) in private {
            let stem = Path::new(self.sources.name(file)).file_stem().unwrap_or_default().to_string_lossy();
            let stem = stem.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
            let start = if stem.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" };
            let numbers = std::iter::once(String::new()).chain((2..).map(|number| number.to_string()));
            let mut names = numbers.map(|number| format!("{start}{stem}{number}.{}", relations[id.0].name));
            let name = names.find(|name| !self.declared.contains_key(name) && made.insert(name.clone()));
            relations[id.0].name = name.expect("the numbers do not end");
        }
    }

    pub fn resolve(&self, scope: &Scope, name: &Name, program: &Program) -> Result<RelationId, Diagnostic> {
        let visible = |text: &str| {
            let namesakes = self.declared.get(text)?.iter();
            let own = namesakes.clone().find(|(_, file, _)| *file == name.span.file);
            own.or(namesakes.clone().find(|(.., is_private)| !is_private)).map(|found| found.0)
        };
        scope.resolve(&name.text, visible).ok_or_else(|| {
            if let Some(&(id, file, _)) = scope.resolve(&name.text, |text| self.declared.get(text)?.first()) {
                let message = format!("`{}` is private to {}", name.text, self.sources.name(file));
                return Diagnostic::error(name.span, message).with_label(program.relation(id).span, "declared here");
            }
            let known = self.declared.keys().map(String::as_str).filter(|text| visible(text).is_some());
            Diagnostic::error(name.span, format!("unknown relation `{}`", name.text)).with_suggestion(&name.text, known)
        })
    }
}
