//! Declares the public relations of one program, and its types, for another that is to be linked with it.

use std::io;
use std::path::Path;

use crate::syntax::{self, tree::Item};
use crate::{Column, FileId, Program, Sources, TypeDefinition};

/// What diagnostics call the file.
const NAME: &str = "<built-in>";

/// Goes before the name of a type that the other program has taken for one of its own.
pub const DISPLACED: &str = "BuiltIn";

impl Program {
    /// Adds to `sources` a file that declares whatever they and their includes do not declare themselves.
    pub fn add_interface(&self, sources: &mut Sources, read: &mut dyn FnMut(&Path) -> io::Result<String>) -> FileId {
        let (mut types, mut relations, mut text) = (Vec::new(), Vec::new(), String::new());
        // If they do not parse, compiling them reports it.
        for item in syntax::parse_all(&mut sources.clone(), read).unwrap_or_default() {
            match item {
                Item::Type(declared) => types.push(declared.name.text),
                Item::Relation(declared) if !declared.is_private => relations.push(declared.name.text),
                _ => {}
            }
        }
        let spell = |name: &String| format!("{}{name}", if types.contains(name) { DISPLACED } else { "" });
        let fields = |columns: &[Column]| {
            let fields = columns.iter().map(|column| format!("{}: {}", column.name, spell(&column.type_name)));
            Vec::from_iter(fields).join(", ")
        };
        // A component's types are its own business.
        for declared in self.types.iter().filter(|declared| !declared.name.contains('.')) {
            let definition = match &declared.definition {
                TypeDefinition::Subtype(parent) => format!("<: {}", spell(parent)),
                TypeDefinition::Union(members) => {
                    format!("= {}", Vec::from_iter(members.iter().map(spell)).join(" | "))
                }
                TypeDefinition::Record(columns) => format!("= [{}]", fields(columns)),
            };
            text += &format!(".type {} {definition}\n", spell(&declared.name));
        }
        for relation in self.relations.iter().filter(|relation| relation.public && !relations.contains(&relation.name))
        {
            // Without `.input` the planner would take the other program's facts for all the rows that there are.
            text += &format!(".decl {0}({1})\n.input {0}\n", relation.name, fields(&relation.columns));
        }
        sources.add(NAME, text)
    }
}
