//! Generates a typed method of `Facts` for each relation of `schema.dl`.

use std::fmt::Write;
use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=schema.dl");
    let schema = fs::read_to_string("schema.dl")?;
    let (mut relations, mut methods) = (String::new(), String::new());
    for (index, line) in schema.lines().filter_map(|line| line.strip_prefix(".decl ")).enumerate() {
        let (name, columns) = line.trim_end_matches(')').split_once('(').expect("a declaration");
        let (mut parameters, mut values) = (String::new(), String::new());
        for column in columns.split(", ") {
            let (column, ty) = column.split_once(": ").expect("a column");
            let (ty, value) = match ty {
                "number" => ("i32", format!("r#{column} as Value")),
                "Function" | "Class" | "Node" | "Entity" => ("Entity", format!("r#{column}.0")),
                _ => ("impl Text", format!("r#{column}.intern(&mut self.symbols)")),
            };
            write!(parameters, ", r#{column}: {ty}").expect("a string grows");
            write!(values, "{value}, ").expect("a string grows");
        }
        write!(relations, "({name:?}, {}), ", columns.split(", ").count()).expect("a string grows");
        writeln!(
            methods,
            "#[inline] pub fn {name}(&mut self{parameters}) {{
                if let Some(table) = &mut self.tables[{index}] {{ table.push(&[{values}]) }}
            }}"
        )
        .expect("a string grows");
    }
    let code = format!("const RELATIONS: &[(&str, usize)] = &[{relations}];\nimpl Facts<'_> {{\n{methods}}}\n");
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("tables.rs"), code)
}
