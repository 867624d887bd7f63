//! Expands component instances into one flat list of items, each with the scope in which its names are looked up.

use std::rc::Rc;

use crate::Diagnostic;
use crate::diagnostic::unless_errors;
use crate::plan::Constant;
use crate::syntax::tree::{Atom, Component, ComponentUse, Directive, Item, Name};
use crate::syntax::tree::{LatticeDeclaration, RelationDeclaration, Rule, TypeDeclaration};

#[derive(Debug, Default)]
pub struct Scope {
    /// The enclosing instances, each followed by a dot.
    prefix: String,
    /// The argument of each type parameter, innermost first.
    bindings: Vec<(String, String)>,
}

impl Scope {
    pub fn qualify(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// Looks `name` up in this instance, then in each one around it.
    pub fn resolve<T>(&self, name: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let ends = self.prefix.rmatch_indices('.').map(|(dot, _)| dot + 1).chain([0]);
        ends.into_iter().find_map(|end| find(&format!("{}{name}", &self.prefix[..end])))
    }

    /// The argument of the type parameter `name`, or else `name` itself.
    pub fn substitute<'a>(&'a self, name: &'a str) -> &'a str {
        self.bindings.iter().find(|(parameter, _)| parameter == name).map_or(name, |(_, argument)| argument)
    }
}

#[derive(Default)]
pub struct Expanded<'a> {
    pub types: Vec<(Rc<Scope>, &'a TypeDeclaration)>,
    pub lattices: Vec<(Rc<Scope>, &'a LatticeDeclaration)>,
    pub defines: Vec<(&'a Name, &'a Constant)>,
    pub relations: Vec<(Rc<Scope>, &'a RelationDeclaration)>,
    pub directives: Vec<(Rc<Scope>, &'a Directive)>,
    /// One entry for each head of a rule.
    pub rules: Vec<(Rc<Scope>, &'a Atom, &'a Rule)>,
}

pub fn expand(items: &[Item]) -> Result<Expanded<'_>, Vec<Diagnostic>> {
    let mut expander = Expander::default();
    expander.declare_components(items);
    expander.items(items, &Rc::default(), &[], 0);
    unless_errors(expander.expanded, expander.errors)
}

#[derive(Default)]
struct Expander<'a> {
    expanded: Expanded<'a>,
    /// The components that can be named here, innermost last.
    visible: Vec<&'a Component>,
    /// The components being expanded, with their arguments.
    active: Vec<(&'a Component, Vec<String>)>,
    errors: Vec<Diagnostic>,
}

impl<'a> Expander<'a> {
    fn declare_components(&mut self, items: &'a [Item]) {
        let first = self.visible.len();
        for item in items {
            let Item::Component(component) = item else { continue };
            if let Some(earlier) = self.visible[first..].iter().find(|other| other.name.text == component.name.text) {
                self.errors.push(declared_twice("component", &component.name, earlier.name.span));
            }
            self.visible.push(component);
        }
    }

    /// The relations from `inherited` on come from the bases of the component that `items` belong to.
    fn items(&mut self, items: &'a [Item], scope: &Rc<Scope>, overridden: &[&str], inherited: usize) {
        let inherited = inherited..self.expanded.relations.len();
        for item in items {
            match item {
                Item::Type(declaration) => self.expanded.types.push((scope.clone(), declaration)),
                Item::Lattice(declaration) => self.expanded.lattices.push((scope.clone(), declaration)),
                Item::Define(name, constant) => self.expanded.defines.push((name, constant)),
                Item::Relation(declaration) => self.expanded.relations.push((scope.clone(), declaration)),
                Item::Directive(directive) => self.expanded.directives.push((scope.clone(), directive)),
                Item::Rule(rule) => {
                    let heads = rule.heads.iter().filter(|head| !overridden.contains(&head.relation.text.as_str()));
                    self.expanded.rules.extend(heads.map(|head| (scope.clone(), head, rule)));
                }
                Item::Instance { name, component } => {
                    let visible = self.visible.len();
                    self.instantiate(component, scope, &scope.qualify(&format!("{}.", name.text)), &[]);
                    self.visible.truncate(visible);
                }
                Item::Override(name) => {
                    let mut relations = self.expanded.relations[inherited.clone()].iter();
                    if !relations.any(|(_, relation)| relation.name.text == name.text && relation.overridable) {
                        let message = format!("no base component declares `{}` as `overridable`", name.text);
                        self.errors.push(Diagnostic::error(name.span, message));
                    }
                }
                Item::Component(_) | Item::Include(_) | Item::MagicTransform => {}
            }
        }
    }

    fn instantiate(&mut self, used: &ComponentUse, outer: &Scope, prefix: &str, overridden: &[&str]) {
        let arguments: Vec<String> = used.arguments.iter().map(|name| outer.substitute(&name.text).into()).collect();
        let component = match self.find(outer.substitute(&used.name.text), used, &arguments) {
            Ok(component) => component,
            Err(error) => return self.errors.push(error),
        };
        let parameters = component.parameters.iter().map(|parameter| parameter.text.clone());
        let bindings = parameters.zip(arguments.clone()).chain(outer.bindings.clone()).collect();
        let scope = Rc::new(Scope { prefix: prefix.to_owned(), bindings });
        let overrides = component.items.iter().filter_map(|item| match item {
            Item::Override(name) => Some(name.text.as_str()),
            _ => None,
        });
        let overridden_in_bases: Vec<&str> = overrides.chain(overridden.iter().copied()).collect();

        self.active.push((component, arguments));
        let inherited = self.expanded.relations.len();
        for base in &component.bases {
            self.instantiate(base, &scope, prefix, &overridden_in_bases);
        }
        self.declare_components(&component.items);
        self.items(&component.items, &scope, overridden, inherited);
        self.active.pop();
    }

    fn find(&self, name: &str, used: &ComponentUse, arguments: &[String]) -> Result<&'a Component, Diagnostic> {
        let error = |message: String| Diagnostic::error(used.name.span, message);
        let Some(&component) = self.visible.iter().rfind(|component| component.name.text == name) else {
            let names = self.visible.iter().map(|component| component.name.text.as_str());
            return Err(error(format!("unknown component `{name}`")).with_suggestion(name, names));
        };
        let (wanted, given) = (component.parameters.len(), arguments.len());
        if wanted != given {
            let error = error(format!("`{name}` takes {wanted} type arguments, but has {given}"));
            return Err(error.with_label(component.name.span, "declared here"));
        }
        if self
            .active
            .iter()
            .any(|(other, its_arguments)| std::ptr::eq(*other, component) && its_arguments == arguments)
        {
            return Err(error(format!("component `{name}` contains or inherits from itself")));
        }
        Ok(component)
    }
}

pub fn declared_twice(what: &str, name: &Name, first: crate::Span) -> Diagnostic {
    Diagnostic::error(name.span, format!("{what} `{}` is declared twice", name.text)).with_label(first, "first here")
}
