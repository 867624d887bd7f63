//! Adds parsed files to a set of models, checking their types and effects.

use std::collections::BTreeSet;
use std::sync::Arc;

use hornbeam_extractor::ir::Trait;
use hornbeam_facts::library::{OutsideType, Signature, TypeTerm};

use super::effect::EffectKind;
use super::error::{Fault, ModelError};
use super::language::{Language, only_with};
use super::lexer::CONSTRUCTOR;
use super::parser::{File, Methods, Section, SectionKind, parse};
use super::program::{Body, compile};
use super::scope::{DeclaredTypes, Scope, erasure};
use super::security::{FLOWS, PlacedMark};
use super::selector::{Range, UNBOUNDED};
use super::{Model, Models};

impl Models {
    /// Adds files, by name and text, that may use each other's types.
    pub(super) fn add_files(&mut self, texts: &[(&str, &str)]) -> Result<(), ModelError> {
        let mut declared: DeclaredTypes =
            self.types.values().map(|known| (known.name.clone(), known.type_parameters.len())).collect();
        let mut files = Vec::new();
        for (name, text) in texts {
            let file = parse(text).map_err(|fault| fault.in_file(name))?;
            for section in file.sections.iter().filter(|section| matches!(section.kind, SectionKind::Type { .. })) {
                for owner in &section.owners {
                    let count = declared.entry(owner.name.clone()).or_default();
                    *count = owner.type_parameters.len().max(*count);
                }
            }
            file.checks
                .iter()
                .try_for_each(|check| self.security.add_check(check))
                .map_err(|fault| fault.in_file(name))?;
            file.lists.iter().try_for_each(|list| self.lists.add(list)).map_err(|fault| fault.in_file(name))?;
            for section in &file.sections {
                let is_typed = file.language.has(Trait::DispatchesByType);
                let root = file.language.family.object_type;
                for owner in &section.owners {
                    self.security.add_owner(
                        &owner.name,
                        section.supertypes.iter().filter(|_| !is_typed).map(|it| erasure(it, root)),
                    );
                    self.headings.extend((!is_typed).then(|| (file.language.family.name, owner.name.clone())));
                }
            }
            files.push((name, file));
        }
        for (name, file) in &files {
            for section in &file.sections {
                self.add_section(name, file, section, &declared).map_err(|fault| fault.in_file(name))?;
            }
        }
        Ok(())
    }

    fn add_section(
        &mut self,
        name: &str,
        file: &File,
        section: &Section,
        declared: &DeclaredTypes,
    ) -> Result<(), Fault> {
        for owner in &section.owners {
            let (imports, package) = (&file.imports, &section.package);
            let scope = Scope {
                family: file.language.family,
                declared,
                imports,
                package,
                owner,
                method_type_parameters: &[],
                line: section.line,
            };
            if let SectionKind::Type { is_merged } = section.kind {
                self.add_type(section, scope)?;
                if is_merged {
                    self.merged_types.insert(owner.name.clone());
                }
            }
            for methods in &section.methods {
                let scope = Scope { method_type_parameters: &methods.type_parameters, line: methods.line, ..scope };
                let origin = Arc::from(format!("{name}:{}", methods.line));
                self.add_marks(&origin, file.language, section.kind, methods, scope)?;
                self.add_models(&origin, file.language, section.kind, methods, scope)?;
            }
        }
        Ok(())
    }

    fn add_type(&mut self, section: &Section, scope: Scope<'_>) -> Result<(), Fault> {
        let owner = scope.owner;
        let supertypes = scope.resolve_all(&section.supertypes)?;
        supertypes.iter().try_for_each(|supertype| self.check_supertype(supertype, scope))?;
        let outside = self.types.entry(owner.name.clone()).or_default();
        outside.name.clone_from(&owner.name);
        if outside.type_parameters.is_empty() {
            outside.type_parameters.clone_from(&owner.type_parameters);
        } else if !owner.type_parameters.is_empty() && owner.type_parameters != outside.type_parameters {
            let cause = format!("`{}` is already declared with other type parameters", owner.name);
            let suggestion = format!("write `<{}>`, or leave them out", outside.type_parameters.join(", "));
            return Err(Fault::new(scope.line, cause, suggestion));
        }
        for supertype in supertypes {
            if !outside
                .supertypes
                .iter()
                .any(|known| erasure(known, scope.family.object_type) == erasure(&supertype, scope.family.object_type))
            {
                outside.supertypes.push(supertype);
            }
        }
        for fields in &section.fields {
            let field_type = Scope { line: fields.line, ..scope }.resolve(&fields.field_type)?;
            outside.fields.extend(fields.names.iter().map(|name| (name.clone(), field_type.clone())));
        }
        section.methods.iter().try_for_each(|methods| {
            let scope = Scope { method_type_parameters: &methods.type_parameters, line: methods.line, ..scope };
            add_signatures(outside, methods, scope)
        })
    }

    /// Refuses what would break a walk up the hierarchy.
    fn check_supertype(&self, supertype: &TypeTerm, scope: Scope<'_>) -> Result<(), Fault> {
        let TypeTerm::Named { name, .. } = supertype else {
            return Err(Fault::new(scope.line, "only a class or an interface can be a supertype", "name one"));
        };
        let (mut pending, mut seen) = (vec![name], BTreeSet::new());
        while let Some(ancestor) = pending.pop() {
            if *ancestor == scope.owner.name {
                let cause = format!("`{ancestor}` would be its own supertype");
                return Err(Fault::new(scope.line, cause, format!("remove `{name}` from its supertypes")));
            }
            for term in self.types.get(ancestor).iter().flat_map(|known| &known.supertypes) {
                if let TypeTerm::Named { name, .. } = term
                    && seen.insert(name)
                {
                    pending.push(name);
                }
            }
        }
        Ok(())
    }

    fn add_marks(
        &mut self,
        origin: &str,
        language: Language,
        kind: SectionKind,
        methods: &Methods,
        scope: Scope<'_>,
    ) -> Result<(), Fault> {
        let owner = if kind == SectionKind::ByName { "*" } else { scope.owner.name.as_str() };
        let api = |name: &String| if owner.is_empty() { name.clone() } else { [owner, name].join(".") };
        for mark in &methods.marks {
            let (mut mark, apis) = (mark.clone(), Vec::from_iter(methods.names.iter().map(api)));
            if language.has(Trait::DispatchesByType) {
                let tested = mark.conditions.iter_mut().filter(|condition| condition.test == "is");
                let given = mark.subjects.iter_mut().filter(|_| mark.effect == "gives");
                for name in tested.map(|condition| &mut condition.operand).chain(given) {
                    // The tests for patterns are in lower case.
                    if !name.contains('-') {
                        *name = scope.qualify(name)?;
                    }
                }
            }
            if mark.effect != "off" {
                self.supplied.insert(origin.to_owned());
            } else if mark.subjects.iter().any(|subject| subject == FLOWS) {
                let is_named = |model: &Model| match &model.method {
                    Some(name) => kind == SectionKind::ByName && methods.names.contains(name),
                    None => model.apis.iter().any(|api| apis.contains(api)),
                };
                self.models.retain(|_, model| model.language != language || !is_named(model));
            }
            let (mark, origin) = (Arc::new(mark), origin.to_owned());
            self.security.add_mark(PlacedMark { mark, origin, language, arity: methods.arity, apis })?;
        }
        Ok(())
    }

    fn add_models(
        &mut self,
        origin: &Arc<str>,
        language: Language,
        kind: SectionKind,
        methods: &Methods,
        scope: Scope<'_>,
    ) -> Result<(), Fault> {
        let Some(body) = body(language, methods, scope)? else { return Ok(()) };
        compile([&body].into_iter())?;
        self.supplied.insert(origin.to_string());
        let (body, arity, owner) = (Arc::new(body), methods.arity, scope.owner.name.as_str());
        let suffix = if arity == Range::ANY { String::new() } else { format!("/{arity}") };
        for name in &methods.names {
            let method = (kind == SectionKind::ByName).then(|| name.clone());
            let api = match &method {
                Some(_) if language.has(Trait::InheritsByPrototype) => [owner, "prototype", name].join("."),
                None if owner.is_empty() => name.clone(),
                _ => [owner, name].join("."),
            };
            // Methods that apply by name always apply together, so they are one model and share temporaries.
            let identifier = match &method {
                Some(_) => [language.family.name, ":*.", name, &suffix].concat(),
                None => [language.family.name, ":", &api, &suffix].concat(),
            };
            let empty =
                || Model { language, arity, apis: BTreeSet::new(), method, bodies: Vec::new(), origins: Vec::new() };
            let model = self.models.entry(identifier).or_insert_with(empty);
            model.apis.insert(api);
            model.bodies.push(Arc::clone(&body));
            model.origins.push(Arc::clone(origin));
        }
        Ok(())
    }
}

fn add_signatures(outside: &mut OutsideType, methods: &Methods, scope: Scope<'_>) -> Result<(), Fault> {
    if methods.is_functional {
        let name = outside.functional_method.get_or_insert_with(|| methods.names[0].clone());
        if *name != methods.names[0] {
            let cause = format!("`{}` already has the functional method `{name}`", outside.name);
            return Err(Fault::new(scope.line, cause, "mark only the method that a lambda implements"));
        }
    }
    let returns = match &methods.returns {
        Some(returns) => scope.resolve(returns)?,
        None if methods.parameters.is_none() => return Ok(()),
        None if methods.names[0] == CONSTRUCTOR => scope.own_type(),
        None => TypeTerm::Unknown,
    };
    let Range { first, last } = methods.arity;
    let unknown = |count: i32| (0..count).map(|_| TypeTerm::Unknown).collect();
    let is_variadic = last == UNBOUNDED && (first > 0 || methods.parameters.is_some());
    let overloads: Vec<Option<Vec<TypeTerm>>> = match &methods.parameters {
        Some(parameters) => vec![Some(scope.resolve_all(parameters)?)],
        None if is_variadic => vec![Some(unknown(first + 1))],
        None if last == UNBOUNDED => vec![None],
        None => (first..=last).map(|count| Some(unknown(count))).collect(),
    };
    for name in &methods.names {
        outside.methods.extend(overloads.iter().map(|parameters| Signature {
            name: name.clone(),
            type_parameters: methods.type_parameters.clone(),
            parameters: parameters.clone(),
            is_variadic,
            returns: returns.clone(),
        }));
    }
    Ok(())
}

fn body(language: Language, methods: &Methods, scope: Scope<'_>) -> Result<Option<Body>, Fault> {
    let is_constructor = methods.names.iter().any(|name| name == CONSTRUCTOR);
    if is_constructor && !language.has(Trait::DispatchesByType) {
        let suggestion = "model `new X()` as the function `X`, with `new X -> Return`";
        return Err(Fault::new(scope.line, only_with(Trait::DispatchesByType, "`<init>`"), suggestion));
    }
    if is_constructor && methods.names.len() > 1 {
        return Err(Fault::new(scope.line, "`<init>` is listed with other methods", "give it a line of its own"));
    }
    let Some(mut effects) = methods.effects.clone() else { return Ok(None) };
    for effect in &mut effects {
        if let EffectKind::New { type_name: Some(name), .. } = &mut effect.kind
            && language.has(Trait::DispatchesByType)
        {
            *name = Scope { line: effect.line, ..scope }.qualify(name)?;
        }
    }
    let returns = methods.returns.as_ref().map(|returns| scope.resolve(returns)).transpose()?;
    let returns = returns.as_ref().map(|returns| erasure(returns, language.family.object_type));
    Ok(Some(Body { language, arity: methods.arity, is_constructor, returns, effects }))
}
