//! Generates the `ascent_run!` program of one stratum. Without recursion there is no fixpoint to find, and the same
//! loops are written out plainly, which compiles several times faster.
//!
//! The relations that the stratum derives are ascent's. Those that are already complete are read through indexes
//! that all strata share, which spares both rebuilding them and the code that would.

use super::sets::Sets;
use super::{MAX_ARITY, identifier, list};
use crate::plan::{
    Access, Constant, Constructor, Fold, Functor, Lattice, Lub, Merge, Operand, Rule, Step, Stratum, Table, Test,
    Variable,
};
use crate::{Program, RelationId};

pub struct Module {
    pub name: String,
    pub text: String,
    /// The indexes that its function takes: a relation, and a bit for each column of the key.
    pub indexes: Vec<(RelationId, u32)>,
}

pub fn generate(program: &Program, stratum: &Stratum) -> Module {
    let declared = stratum.relations.iter().map(|&id| (Table::Declared(id), program.relation(id).columns.len()));
    let intermediates =
        stratum.intermediates.iter().enumerate().map(|(index, &arity)| (Table::Intermediate(index), arity));
    let tables: Vec<(Table, usize)> = declared.chain(intermediates).collect();
    let is_merged = |table| matches!(table, Table::Declared(id) if stratum.merge(id).is_some());
    let has_room =
        |table| !is_merged(table) && tables.iter().any(|&(other, arity)| other == table && arity < MAX_ARITY);
    let sets = Sets::of(stratum, has_room);
    let (indexes, symbols, memos, borrowed, expanded) = Default::default();
    let mut writer = Writer { program, stratum, sets, indexes, symbols, memos, borrowed, expanded };

    let mut clauses: Vec<Clause> = stratum.relations.iter().filter_map(|&id| writer.initial_rows(id)).collect();
    clauses.extend(stratum.rules.iter().enumerate().map(|(number, rule)| writer.rule(number, rule)));
    let gates: String = stratum.relations.iter().filter_map(|&id| writer.gate(id)).collect();

    let mut text = "use hornbeam_runtime::{compiled, Interner, Table};\n\n\
        #[allow(unused, non_snake_case, clippy::all)]\n\
        pub fn run(interner: &Interner, indexes: &[compiled::Index], tables: &mut Vec<Table>) {\n    \
        use hornbeam_runtime::functors;\n"
        .to_owned();
    for (number, (relation, _)) in writer.indexes.iter().enumerate() {
        text +=
            &format!("    let i{number} = compiled::nth(indexes, {number}); // {}\n", program.relation(*relation).name);
    }
    for (number, symbol) in writer.symbols.iter().enumerate() {
        text += &format!("    let s{number} = interner.symbol({symbol:?});\n");
    }
    for (number, width) in writer.memos.iter().enumerate() {
        text += &format!("    let mut m{number} = compiled::Memo::new({width});\n");
    }
    text += &gates;
    text += &match &tables[..] {
        [(_, arity)] if !stratum.recursive => {
            let is_distinct = clauses.len() == 1 && stratum.rules.iter().all(Rule::derives_each_row_once);
            single_pass(if is_distinct { "DistinctRows" } else { "Rows" }, *arity, &clauses)
        }
        _ => writer.fixpoint(&tables, clauses),
    };
    text += "}\n";
    Module { name: writer.table(tables[0].0), text, indexes: writer.indexes }
}

/// A rule, with its parts as Rust text.
struct Clause {
    table: String,
    row: String,
    body: Vec<String>,
}

fn single_pass(storage: &str, arity: usize, clauses: &[Clause]) -> String {
    let statement =
        |clause: &Clause| format!("    {}\n", nest(&clause.body, format!("rows.derive(&[{}]);", clause.row)));
    let statements: String = clauses.iter().map(statement).collect();
    format!(
        "    let mut rows = compiled::Version::new({arity}, compiled::Storage::{storage});\n\
         {statements}    rows.finish_pass(tables);\n"
    )
}

/// The statement that runs `innermost` for each solution of `steps`.
fn nest(steps: &[String], innermost: String) -> String {
    steps.iter().rev().fold(innermost, |inner, step| match step.starts_with("let ") {
        true => format!("{step}; {inner}"),
        false => format!("{step} {{ {inner} }}"),
    })
}

struct Writer<'a> {
    program: &'a Program,
    stratum: &'a Stratum,
    sets: Sets,
    /// The tables with sets that some rule needs as rows too.
    expanded: Vec<Table>,
    indexes: Vec<(RelationId, u32)>,
    symbols: Vec<String>,
    /// The width of the group of each aggregate.
    memos: Vec<usize>,
    /// The variables of the current rule that ascent binds, which are references.
    borrowed: Vec<Variable>,
}

fn number_in<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}

fn key_of(columns: &[Access]) -> Vec<Option<&Operand>> {
    columns.iter().map(|access| if let Access::Key(value) = access { Some(value) } else { None }).collect()
}

/// A row without its set `column`, and with `word` at the end.
fn as_word(mut row: Vec<String>, column: usize, word: &str) -> String {
    row.remove(column);
    list(row.iter().map(String::as_str).chain([word]))
}

/// The items that bind `variable` to each member of the word that the step at `place` has read.
fn each_member(place: usize, variable: &Variable) -> [String; 2] {
    [
        format!("for bit{place} in compiled::Bits(*word{place})"),
        format!("let {} = members.value(*block{place}, bit{place})", name(variable)),
    ]
}

fn name(variable: &Variable) -> String {
    format!("v{}", variable.0)
}

/// The ordinary columns of a row, and those of its lattices.
fn split_row<'a>(row: &'a [String], lattices: &[(usize, Lattice)]) -> (Vec<&'a str>, Vec<&'a str>) {
    let is_ordinary = |column: &usize| lattices.iter().all(|(other, _)| other != column);
    let key = (0..row.len()).filter(is_ordinary).map(|column| row[column].as_str());
    (key.collect(), lattices.iter().map(|(column, _)| row[*column].as_str()).collect())
}

impl<'a> Writer<'a> {
    /// How the rows of `table` must replace each other while it grows. Without recursion that can all wait.
    fn merge(&self, table: Table) -> Option<&'a Merge> {
        let Table::Declared(relation) = table else { return None };
        self.stratum.merge(relation).filter(|_| self.stratum.recursive)
    }

    fn lub(&mut self, Lattice { lub, bottom, top }: &Lattice) -> String {
        let (Lub::Flat, Some(top)) = (lub, top) else { return format!("hornbeam_runtime::Lub::{lub:?}") };
        let mut value = |constant: &Constant| self.value(&Operand::Constant(constant.clone()));
        let bottom = bottom.as_ref().map_or("None".to_owned(), |bottom| format!("Some({})", value(bottom)));
        format!("hornbeam_runtime::Lub::Flat {{ top: {}, bottom: {bottom} }}", value(top))
    }

    /// The statements that make what holds back the subsumed rows of a relation, and the test that it applies.
    fn gate(&mut self, id: RelationId) -> Option<String> {
        let Merge::Subsumption { key, tests } = self.merge(Table::Declared(id))? else { return None };
        let (table, mut statements) = (self.table(Table::Declared(id)), String::new());
        self.borrowed.clear();
        for rule in tests.iter().filter(|test| test.is_early).flat_map(|test| &test.plan.rules) {
            let [Step::Join { columns, .. }, steps @ ..] = &rule.steps[..] else { unreachable!("it takes a pair") };
            let pattern = columns.iter().map(|it| if let Access::Bind(bound) = it { name(bound) } else { "_".into() });
            let mut body = vec![format!("if let &[{}] = pair", list(pattern))];
            body.extend(steps.iter().map(|step| self.step(step)));
            statements += &nest(&body, "return true;".to_owned());
        }
        Some(format!(
            "    let mut g{table} = hornbeam_runtime::Maximal::new(&[{}]);\n    \
             let mut t{table} = |pair: &[u32]| {{ {statements} false }};\n",
            list(key)
        ))
    }

    fn table(&self, table: Table) -> String {
        match table {
            Table::Declared(relation) => identifier(&self.program.relation(relation).unique_name()),
            Table::Intermediate(index) => format!("part{index}"),
        }
    }

    fn fixpoint(&self, tables: &[(Table, usize)], mut clauses: Vec<Clause>) -> String {
        let (mut declarations, mut ending) = (String::new(), String::new());
        for &(table, arity) in tables {
            let name = self.table(table);
            if let Some(Merge::Lattices(lattices)) = self.merge(table) {
                // The ordinary relation takes each value that the lattice reaches, and is the one that rules read.
                let row = Vec::from_iter((0..arity).map(|place| format!("v{place}")));
                let (key, values) = split_row(&row, lattices);
                let types =
                    key.iter().map(|_| "u32".to_owned()).chain([format!("compiled::Elements<{}>", values.len())]);
                declarations += &format!("        lattice l{name}({});\n", list(types));
                let scan = format!("l{name}({})", list(key.into_iter().chain(["elements"])));
                let body = vec![scan, format!("let [{}] = elements.values()", list(values))];
                clauses.push(Clause { table: name.clone(), row: list(&row), body });
            }
            let mut declare = |storage: &str, name: &str, arity| {
                let kind = format!("#[ds(compiled::provider: compiled::provider::{storage})]");
                declarations += &format!("        {kind} relation {name}({});\n", list(vec!["u32"; arity]));
            };
            let Some(column) = self.sets.column(table) else {
                declare("Rows", &name, arity);
                ending += &format!("    program.__{name}_ind_common.finish(tables);\n");
                continue;
            };
            declare("Words", &format!("w{name}"), arity + 1);
            ending += &format!("    program.__w{name}_ind_common.finish(tables);\n");
            ending += &format!("    members.expand(tables, {column});\n");
            if self.expanded.contains(&table) {
                declare("Expanded", &name, arity);
                let row = Vec::from_iter((0..arity).map(|place| format!("v{place}")));
                let scan = format!("w{name}({})", as_word(row.clone(), column, "block0, word0"));
                let body = [scan].into_iter().chain(each_member(0, &Variable(column))).collect();
                clauses.push(Clause { table: name, row: list(row), body });
            }
        }
        let rule = |Clause { table, row, body }| format!("        {table}({row}) <-- {};\n", list(body));
        let rules: String = clauses.into_iter().map(rule).collect();
        let members = if self.sets.is_empty() { "" } else { "    let mut members = compiled::Members::default();\n" };
        format!("{members}    let mut program = ascent::ascent_run! {{\n{declarations}{rules}    }};\n{ending}")
    }

    /// `word` is the block and the bits of the head's set column, if the body has them.
    fn clause(&mut self, head: Table, row: Vec<String>, word: Option<String>, mut body: Vec<String>) -> Clause {
        let table = self.table(head);
        match self.merge(head) {
            Some(Merge::Lattices(lattices)) => {
                let (key, values) = split_row(&row, lattices);
                let elements =
                    lattices.iter().zip(values).map(|((_, it), value)| format!("({}, {value})", self.lub(it)));
                let elements = format!("compiled::Elements([{}])", list(elements));
                return Clause { table: format!("l{table}"), row: list(key.into_iter().chain([&*elements])), body };
            }
            Some(Merge::Subsumption { .. }) => {
                body.push(format!("if g{table}.admits(&[{}], &mut t{table})", list(&row)));
            }
            None => {}
        }
        let Some(column) = self.sets.column(head) else { return Clause { table, row: list(row), body } };
        body.extend(word.is_none().then(|| format!("let (block, word) = members.place({})", row[column])));
        Clause { table: format!("w{table}"), row: as_word(row, column, word.as_deref().unwrap_or("block, word")), body }
    }

    /// The rule that copies in what the host supplied and the program's facts.
    fn initial_rows(&mut self, id: RelationId) -> Option<Clause> {
        let relation = self.program.relation(id);
        if !relation.has_first_rows() {
            return None;
        }
        let variables = (0..relation.columns.len()).map(Variable);
        let scan = self.lookup(id, &variables.clone().map(Access::Bind).collect::<Vec<_>>());
        Some(self.clause(Table::Declared(id), variables.map(|column| name(&column)).collect(), None, vec![scan]))
    }

    fn rule(&mut self, number: usize, rule: &Rule) -> Clause {
        self.borrowed.clear();
        let mut body = vec![format!("if compiled::enter_rule({number})")];
        // A word is taken apart as late as possible: when a step or the head needs one of its members.
        let (mut packed, mut unpacked): (Vec<(usize, Variable)>, Vec<_>) = Default::default();
        for (place, step) in rule.steps.iter().enumerate() {
            for (place, variable) in packed.extract_if(.., |(_, variable)| step.reads().contains(variable)) {
                body.extend(each_member(place, &variable));
                unpacked.push((place, variable));
            }
            body.push(match (step, self.sets.read_by(self.stratum, rule, place)) {
                (Step::Join { table, columns }, Some(column)) => {
                    let (arguments, word) = (self.arguments(columns), format!("block{place}, word{place}"));
                    if let Access::Bind(variable) = columns[column] {
                        self.borrowed.retain(|&other| other != variable);
                        packed.push((place, variable));
                    }
                    format!("w{}({})", self.table(*table), as_word(arguments, column, &word))
                }
                _ => self.step(step),
            });
        }
        let member = self.sets.column(rule.head).and_then(|column| rule.row[column].variable());
        let is_only_member = |variable: Variable| {
            member == Some(variable) && rule.row.iter().filter(|it| it.variable() == member).count() == 1
        };
        for (place, variable) in packed.extract_if(.., |(_, variable)| !is_only_member(*variable)) {
            body.extend(each_member(place, &variable));
            unpacked.push((place, variable));
        }
        let whole = packed.first().map(|(place, _)| format!("*block{place}, *word{place}"));
        let single = unpacked.iter().find(|(_, variable)| member == Some(*variable));
        let word = whole.or(single.map(|(place, _)| format!("*block{place}, bit{place}")));
        // An empty relation late in a body spares the work of the steps before it.
        let later = Vec::from_iter(rule.steps.iter().skip(1).filter_map(|step| self.required_index(step)));
        if !later.is_empty() {
            body[0] += &format!(" && compiled::have_rows(&[{}])", list(later));
        }
        let row = rule.row.iter().map(|operand| self.value(operand)).collect();
        self.clause(rule.head, row, word, body)
    }

    /// The index of a complete relation in which `step` must find a row.
    fn required_index(&mut self, step: &Step) -> Option<String> {
        let (relation, key) = match step {
            Step::Join { table: Table::Declared(relation), columns } if !self.stratum.relations.contains(relation) => {
                (relation, key_of(columns))
            }
            Step::Exists { relation, key, negated: false } => (relation, key.iter().map(Option::as_ref).collect()),
            _ => return None,
        };
        Some(self.index(*relation, &key).0)
    }

    fn value(&mut self, operand: &Operand) -> String {
        match operand {
            Operand::Variable(variable) if self.borrowed.contains(variable) => format!("*{}", name(variable)),
            Operand::Variable(variable) => name(variable),
            Operand::Constant(Constant::Number(number)) => format!("{}u32", *number as u32),
            Operand::Constant(Constant::Symbol(text)) => format!("s{}", number_in(&mut self.symbols, text.clone())),
            Operand::Constant(Constant::Nil) => "hornbeam_runtime::NIL".to_owned(),
        }
    }

    fn values<'b>(&mut self, operands: impl IntoIterator<Item = &'b Operand>) -> String {
        list(operands.into_iter().map(|operand| self.value(operand)))
    }

    /// The index whose key is the columns that have a value, and that key.
    fn index(&mut self, relation: RelationId, key: &[Option<&Operand>]) -> (String, String) {
        let columns = key.iter().enumerate().map(|(column, value)| u32::from(value.is_some()) << column).sum();
        (format!("i{}", number_in(&mut self.indexes, (relation, columns))), self.values(key.iter().flatten().copied()))
    }

    fn lookup(&mut self, relation: RelationId, columns: &[Access]) -> String {
        let (index, key) = self.index(relation, &key_of(columns));
        let pattern = columns.iter().filter_map(|access| match access {
            Access::Key(_) => None,
            Access::Bind(variable) => Some(name(variable)),
            Access::Ignore => Some("_".to_owned()),
        });
        match pattern.collect::<Vec<_>>() {
            pattern if pattern.is_empty() => format!("if {index}.contains(&[{key}])"),
            pattern => format!("for &[{}] in {index}.get::<{}>(&[{key}])", list(&pattern), pattern.len()),
        }
    }

    /// The arguments of an atom of ascent's.
    fn arguments(&mut self, columns: &[Access]) -> Vec<String> {
        let argument = |access: &Access| match access {
            Access::Bind(variable) => {
                self.borrowed.push(*variable);
                name(variable)
            }
            Access::Key(Operand::Variable(variable)) => name(variable),
            Access::Key(constant) => self.value(constant),
            Access::Ignore => "_".to_owned(),
        };
        columns.iter().map(argument).collect()
    }

    /// An item of an ascent body. Apart from an atom, each is also the start of a Rust statement.
    fn step(&mut self, step: &Step) -> String {
        let not = |negated: bool| if negated { "!" } else { "" };
        match step {
            Step::Join { table: Table::Declared(relation), columns } if !self.stratum.relations.contains(relation) => {
                self.lookup(*relation, columns)
            }
            Step::Join { table, columns } => {
                self.expanded.push(*table);
                format!("{}({})", self.table(*table), list(self.arguments(columns)))
            }
            Step::Exists { relation, key, negated } => {
                let (index, key) = self.index(*relation, &key.iter().map(Option::as_ref).collect::<Vec<_>>());
                format!("if {}{index}.contains(&[{key}])", not(*negated))
            }
            Step::Test { test, operands, negated } => {
                let [left, right] = operands.each_ref().map(|operand| self.value(operand));
                let condition = match test {
                    Test::Equal => format!("({left} == {right})"),
                    Test::NumberLess => format!("functors::compare_numbers({left}, {right}).is_lt()"),
                    Test::SymbolLess => format!("functors::compare_symbols(interner, {left}, {right}).is_lt()"),
                    Test::Contains => format!("functors::contains(interner, {left}, {right})"),
                    Test::Matches if *negated => return format!("if functors::mismatches(interner, {left}, {right})"),
                    Test::Matches => format!("functors::matches(interner, {left}, {right})"),
                };
                format!("if {}{condition}", not(*negated))
            }
            Step::Compute { result, functor, operands } => {
                let call = call(*functor, &self.values(operands));
                if may_have_no_value(*functor) {
                    format!("if let Some({}) = {call}", name(result))
                } else {
                    format!("let {} = {call}", name(result))
                }
            }
            Step::Destructure { constructor, value, parts } => {
                let method = if *constructor == Constructor::Record { "unpack" } else { "unpack_child" };
                format!("if let Some(&[{}]) = interner.{method}({})", list(parts.iter().map(name)), self.value(value))
            }
            Step::Range { result, operands } => {
                let step = operands.get(2).map_or("None".to_owned(), |step| format!("Some({})", self.value(step)));
                format!("for {} in functors::range({}, {step})", name(result), self.values(&operands[..2]))
            }
            Step::Aggregate { result, fold, target, group, steps } => {
                let memo = self.memos.len();
                self.memos.push(group.len());
                let group = self.values(&group.iter().copied().map(Operand::Variable).collect::<Vec<_>>());
                let fold = self.fold(*fold, target, steps);
                format!("if let Some({}) = m{memo}.get(&[{group}], &mut || {{ {fold} }})", name(result))
            }
        }
    }

    fn fold(&mut self, fold: Fold, target: &Operand, steps: &[Step]) -> String {
        let statements: Vec<String> = steps.iter().map(|step| self.step(step)).collect();
        let (start, functor) = match fold {
            Fold::Sum => ("Some(0)", Functor::Add),
            Fold::Min => ("None", Functor::Min),
            Fold::Max => ("None", Functor::Max),
            Fold::MinSymbol => ("None", Functor::MinSymbol),
            Fold::MaxSymbol => ("None", Functor::MaxSymbol),
        };
        let target = self.value(target);
        let combined = call(functor, &format!("so_far, {target}"));
        let update = format!("total = Some(match total {{ Some(so_far) => {combined}, None => {target} }});");
        format!("let mut total = {start}; {} total", nest(&statements, update))
    }
}

fn may_have_no_value(functor: Functor) -> bool {
    use Functor::*;
    matches!(
        functor,
        Divide
            | FlatMeet
            | Remainder
            | Power
            | ToNumber
            | ResultKind
            | ResultText
            | PatternsOverlap
            | PatternIncludes
            | BacktrackingGrowth
            | BacktrackingText
    )
}

fn call(functor: Functor, operands: &str) -> String {
    let mut function = "functors:".to_owned();
    for character in format!("{functor:?}").chars() {
        if character.is_ascii_uppercase() {
            function.push(if function.ends_with(':') { ':' } else { '_' });
        }
        function.push(character.to_ascii_lowercase());
    }
    match functor {
        Functor::Identity => operands.to_owned(),
        Functor::Construct(Constructor::Record) => format!("interner.pack(&[{operands}])"),
        Functor::Construct(Constructor::Child) => format!("interner.child({operands})"),
        Functor::FlatMeet => format!("{function}(&[{operands}])"),
        Functor::Cat | Functor::ResultKind | Functor::ResultText => format!("{function}(interner, &[{operands}])"),
        Functor::MinSymbol
        | Functor::MaxSymbol
        | Functor::BacktrackingGrowth
        | Functor::BacktrackingText
        | Functor::PatternIncludes
        | Functor::PatternsOverlap
        | Functor::Strlen
        | Functor::Substr
        | Functor::ToString
        | Functor::ToNumber => {
            format!("{function}(interner, {operands})")
        }
        _ => format!("{function}({operands})"),
    }
}
