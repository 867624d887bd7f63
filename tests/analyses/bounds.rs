//! On random programs, what is `likely` is within what a plain taint analysis without limits finds, and that is within
//! what is reported.

use crate::project::{Project, findings};
use fastrand::Rng;
use std::collections::BTreeSet;

const PROGRAMS: u64 = 120;
const FUNCTIONS: usize = 5;
const PARAMETERS: usize = 2;

/// Each defines the next variable, from earlier ones. A function calls only earlier functions.
enum Statement {
    Source,
    Clean,
    /// `{ a: { b: x } }`
    Nest(Vec<usize>, usize),
    /// `x.a.b`
    Load(usize, Vec<usize>),
    Pair([(usize, usize); 2]),
    Either(usize, usize),
    Text(usize),
    /// Wraps the variable any number of times, in any of the fields.
    Loop(Vec<usize>, usize),
    /// Calls one of the functions, through a table if there are several.
    Call(Vec<usize>, [usize; PARAMETERS]),
    Sink(usize),
}

struct Function(Vec<Statement>);

fn random_function(random: &mut Rng, earlier: usize, fields: usize) -> Function {
    let mut statements = Vec::new();
    // The fields that each variable was last nested in, so that loads often go where the taint is.
    let mut nestings: Vec<Vec<usize>> = vec![Vec::new(); PARAMETERS];
    for _ in 0..random.usize(8..20) {
        let count = nestings.len();
        let (x, y) = (random.usize(count.saturating_sub(2)..count), random.usize(..count));
        let mut path = |most: usize| Vec::from_iter((0..random.usize(1..=most)).map(|_| random.usize(..fields)));
        let (short, long) = (path(2), path(10));
        let mut nesting = nestings[x].clone();
        let is_after_load = matches!(statements.last(), Some(Statement::Load(..)));
        statements.push(match random.usize(..16) {
            _ if is_after_load => Statement::Sink(count - 1),
            0 | 1 => Statement::Source,
            2 => Statement::Clean,
            3..=5 => {
                nesting.splice(..0, long.iter().copied());
                Statement::Nest(long, x)
            }
            6..=8 if !nesting.is_empty() => {
                let length = random.usize(1..=2 * nesting.len()).min(nesting.len());
                let mut path = Vec::from_iter(nesting.drain(..length));
                if random.usize(..4) == 0 {
                    *path.last_mut().unwrap() = short[0];
                }
                Statement::Load(x, path)
            }
            6..=8 => Statement::Load(x, short),
            9 => Statement::Pair([(short[0], x), ((short[0] + 1) % fields, y)]),
            10 => Statement::Either(x, y),
            11 if random.bool() => Statement::Text(x),
            11 => Statement::Loop(Vec::from_iter(0..fields - 1), x),
            12 | 13 if earlier > 0 => {
                Statement::Call(Vec::from_iter((0..random.usize(1..=2)).map(|_| random.usize(..earlier))), [x, y])
            }
            _ => Statement::Sink(x),
        });
        nestings.push(nesting);
    }
    Function(statements)
}

/// One line for each statement, with each function's first on the line that `starts` has.
fn javascript(functions: &[Function]) -> (String, Vec<usize>) {
    let (mut lines, mut starts) = (Vec::new(), Vec::new());
    for (number, Function(statements)) in functions.iter().enumerate() {
        lines.push(format!("export function f{number}(v0, v1) {{"));
        starts.push(lines.len() + 1);
        for (statement, to) in statements.iter().zip(PARAMETERS..) {
            let value = match statement {
                Statement::Source => "source()".to_owned(),
                Statement::Clean => "other()".to_owned(),
                Statement::Nest(path, x) => {
                    path.iter().rfold(format!("v{x}"), |inner, f| format!("{{ p{f}: {inner} }}"))
                }
                Statement::Load(x, path) => path.iter().fold(format!("v{x}"), |base, f| format!("{base}.p{f}")),
                Statement::Pair([(f, x), (g, y)]) => format!("{{ p{f}: v{x}, p{g}: v{y} }}"),
                Statement::Either(x, y) => format!("more() ? v{x} : v{y}"),
                Statement::Text(x) => format!("unknown(v{x})"),
                Statement::Loop(fields, x) => {
                    let wraps = fields.iter().map(|f| format!("if (more()) v{to} = {{ p{f}: v{to} }};"));
                    format!("v{x}; while (more()) {{ {} }}", String::from_iter(wraps))
                }
                Statement::Call(targets, [x, y]) => match targets[..] {
                    [one, other] => format!("({{ a: f{one}, b: f{other} }})[other()](v{x}, v{y})"),
                    _ => format!("f{}(v{x}, v{y})", targets[0]),
                },
                Statement::Sink(x) => format!("v{x}; sink(v{x})"),
            };
            lines.push(format!("let v{to} = {value};"));
        }
        lines.push(format!("return v{}; }}", PARAMETERS + statements.len() - 1));
    }
    (lines.join("\n"), starts)
}

/// Where a value's taint is. Loops make cycles, so these describe paths of any length.
enum Shape {
    Whole,
    In(usize, usize),
    AnyOf(Vec<usize>),
}

/// Evaluates each call afresh, and cuts no path.
#[derive(Default)]
struct Reference {
    shapes: Vec<Shape>,
    /// By function and statement.
    reached: BTreeSet<(usize, usize)>,
}

impl Reference {
    fn add(&mut self, shape: Shape) -> usize {
        self.shapes.push(shape);
        self.shapes.len() - 1
    }

    fn closure(&self, start: usize, enters_fields: bool) -> BTreeSet<usize> {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(shape) = pending.pop() {
            match &self.shapes[shape] {
                _ if !seen.insert(shape) => {}
                Shape::AnyOf(parts) => pending.extend(parts),
                Shape::In(_, inner) if enters_fields => pending.push(*inner),
                _ => {}
            }
        }
        seen
    }

    fn is_tainted(&self, value: usize) -> bool {
        self.closure(value, true).iter().any(|&shape| matches!(self.shapes[shape], Shape::Whole))
    }

    fn load(&mut self, value: usize, field: usize) -> usize {
        let parts = self.closure(value, false).into_iter().filter_map(|shape| match self.shapes[shape] {
            Shape::Whole => Some(shape),
            Shape::In(stored, inner) if stored == field => Some(inner),
            _ => None,
        });
        self.add(Shape::AnyOf(parts.collect()))
    }

    fn call(&mut self, functions: &[Function], number: usize, arguments: [usize; PARAMETERS]) -> usize {
        let mut values = arguments.to_vec();
        for (index, statement) in functions[number].0.iter().enumerate() {
            let parts = match statement {
                Statement::Source => vec![self.add(Shape::Whole)],
                Statement::Text(x) if self.is_tainted(values[*x]) => vec![self.add(Shape::Whole)],
                Statement::Clean | Statement::Text(_) => Vec::new(),
                Statement::Nest(path, x) => {
                    vec![path.iter().rfold(values[*x], |inner, &f| self.add(Shape::In(f, inner)))]
                }
                Statement::Load(x, path) => vec![path.iter().fold(values[*x], |base, &f| self.load(base, f))],
                Statement::Pair(pair) => pair.iter().map(|&(f, x)| self.add(Shape::In(f, values[x]))).collect(),
                Statement::Either(x, y) => vec![values[*x], values[*y]],
                Statement::Loop(fields, x) => {
                    let result = self.shapes.len() + fields.len();
                    fields.iter().map(|&f| self.add(Shape::In(f, result))).chain([values[*x]]).collect()
                }
                Statement::Call(targets, arguments) => {
                    targets.iter().map(|&target| self.call(functions, target, arguments.map(|x| values[x]))).collect()
                }
                Statement::Sink(x) => {
                    if self.is_tainted(values[*x]) {
                        self.reached.insert((number, index));
                    }
                    vec![values[*x]]
                }
            };
            values.push(self.add(Shape::AnyOf(parts)));
        }
        values[values.len() - 1]
    }
}

#[test]
fn the_bounds_enclose_a_taint_analysis_without_limits() {
    let (mut files, mut expected, mut sinks) = (Vec::new(), BTreeSet::new(), 0);
    for seed in 0..PROGRAMS {
        let mut random = Rng::with_seed(seed);
        let fields = [2, 3, 12][random.usize(..3)];
        let functions = Vec::from_iter((0..FUNCTIONS).map(|earlier| random_function(&mut random, earlier, fields)));
        let mut reference = Reference::default();
        let clean = reference.add(Shape::AnyOf(Vec::new()));
        for number in 0..FUNCTIONS {
            reference.call(&functions, number, [clean; PARAMETERS]);
        }
        let (name, (text, starts)) = (format!("seed{seed}.mjs"), javascript(&functions));
        expected
            .extend(reference.reached.iter().map(|(function, index)| format!("{name}:{}", starts[*function] + index)));
        sinks += text.matches("sink(").count();
        files.push((name, text));
    }
    let project = Project::new(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, &**text))));
    let (mut lower, mut upper) = (BTreeSet::new(), BTreeSet::new());
    for finding in findings(project.folder.path(), ".") {
        let place = format!("{}:{}", finding["file"].as_str().unwrap(), finding["line"]);
        lower.extend((finding["confidence"] == "likely").then(|| place.clone()));
        upper.insert(place);
    }
    assert_eq!(Vec::from_iter(lower.difference(&expected)), [""; 0], "likely, but no flow");
    assert_eq!(Vec::from_iter(expected.difference(&upper)), [""; 0], "lost");

    // The programs are hard enough to pull the bounds apart, and the bounds still say something.
    let sizes = [lower.len(), expected.len(), upper.len(), sinks];
    assert!(sizes.is_sorted_by(|smaller, larger| smaller < larger), "{sizes:?}");
    assert!(lower.len() * 10 > upper.len() * 8, "{sizes:?}");
}
