//! Generates a typed method of `Facts` for each relation of the schema.

use hornbeam_datalog::{Column, Primitive, Relation, parse_declarations};
use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let schema = parse_declarations(hornbeam_schema::NAME, hornbeam_schema::TEXT).unwrap_or_else(|errors| {
        eprintln!("{errors}");
        std::process::exit(1)
    });
    let row = |relation: &Relation| format!("({:?}, {}), ", relation.name, relation.columns.len());
    let relations: String = schema.relations.iter().map(row).collect();
    let methods: String = schema.relations.iter().enumerate().map(method).collect();
    let code = format!("const RELATIONS: &[(&str, usize)] = &[{relations}];\nimpl Facts<'_> {{\n{methods}}}\n");
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("cargo sets OUT_DIR"))?;
    fs::write(Path::new(&out).join("tables.rs"), code)
}

fn method((index, relation): (usize, &Relation)) -> String {
    let (parameters, values): (String, String) = relation.columns.iter().map(parameter).unzip();
    format!(
        "#[inline]\npub fn {}(&mut self{parameters}) {{
            if let Some(table) = &mut self.tables[{index}] {{ table.push(&[{values}]) }}
        }}\n",
        relation.name
    )
}

/// A column as a parameter, and the expression that turns that into a value.
fn parameter(Column { name, primitive, .. }: &Column) -> (String, String) {
    let (ty, conversion) = match primitive {
        Primitive::Number => ("i32", " as Value"),
        Primitive::Entity => ("Entity", ".0"),
        _ => ("impl Text", ".intern(&mut self.symbols)"),
    };
    (format!(", r#{name}: {ty}"), format!("r#{name}{conversion}, "))
}
