//! Tells a minified script from one into which minified code was pasted.

use hornbeam_extractor::Language;
use hornbeam_extractor::outline::Outline;

/// People do not write lines of code as long as this.
const LONG_LINE_BYTES: usize = 500;
/// Nor, as a rule, longer ones than this.
const SHORT_LINE_BYTES: usize = 200;
/// A minifier that wraps its output for reading stays below this, and leaves a short line at the end.
const WRAPPED_LINE_BYTES: usize = 2000;

/// How much of a script is in long lines of statements without spaces. A long literal does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Little,
    /// Most of it, but someone has written code beside them.
    Mixed,
    Minified,
}

impl Packing {
    pub fn of(language: Language, text: &str) -> Packing {
        if text.lines().filter(|line| is_packed(line)).map(str::len).sum::<usize>() * 2 <= text.len() {
            Packing::Little
        } else if has_written_code(language, text) {
            Packing::Mixed
        } else {
            Packing::Minified
        }
    }
}

fn is_packed(line: &str) -> bool {
    let count = |wanted: &[u8]| line.bytes().filter(|byte| wanted.contains(byte)).count();
    line.len() > LONG_LINE_BYTES && count(b" \t") * 10 < line.len() && count(b";(") * 100 > line.len()
}

/// Whether a statement opens a short line that is spaced as people do it, or follows all the packed code.
fn has_written_code(language: Language, text: &str) -> bool {
    let lines = Vec::from_iter(text.lines());
    let last_packed = lines.iter().rposition(|line| is_packed(line)).unwrap_or(0);
    let is_spaced = |line: &str| [" = ", ", ", ") {", " => ", " + "].iter().any(|sign| line.contains(sign));
    let is_appended = |index: usize| index > last_packed && lines[last_packed].len() > WRAPPED_LINE_BYTES;
    let may_be_written = |index: usize| {
        let code = lines.get(index).map_or("", |line| line.trim_start());
        code.len() <= SHORT_LINE_BYTES
            && code.contains(['(', '='])
            && !code.starts_with(['/', '*'])
            && (is_spaced(code) || is_appended(index))
    };
    // Only a parser can tell code from the lines of a licence or a template, and most files have neither.
    if !(0..lines.len()).any(may_be_written) {
        return false;
    }
    let mut outer_end = (0, 0);
    Outline::of(language, text).statements.iter().any(|statement| {
        let is_outermost = (statement.line, statement.column) >= outer_end;
        outer_end = outer_end.max((statement.end_line, statement.end_column));
        let index = statement.line as usize - 1;
        may_be_written(index)
            && lines[index].chars().take(statement.column as usize - 1).all(char::is_whitespace)
            && (is_outermost || is_spaced(lines[index]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_statements_are_minified_and_long_data_is_not() {
        let packed = "function a(b){return c(b,1)};".repeat(100);
        let texts = [
            (Packing::Minified, format!("/*! licence */\n{packed}\n//# sourceMappingURL=a.map\n")),
            (Packing::Minified, format!("/*\nCopyright (c) Us, 2020\n*/\n{packed}")),
            (Packing::Minified, format!("{packed}s=`\n  float x = f(1, 2);\n`;{packed}")),
            (Packing::Minified, format!("!function(){{{packed}\nf(1)}}();")),
            (Packing::Mixed, format!("{packed}\neval(location.hash);\n")),
            (Packing::Mixed, format!("const x = f();\n{packed}\n")),
            (Packing::Mixed, format!("(function () {{\n{packed}\n  run(a, b);\n}})();\n")),
            (Packing::Little, format!("show('{}');\n", "QUJD".repeat(5000))),
            (Packing::Little, format!("const table = [{}];\n", "1,".repeat(5000))),
            (Packing::Little, "f(x);\n".repeat(5000)),
        ];
        for (expected, text) in texts {
            assert_eq!(
                Packing::of(Language::of_path("a.js").unwrap(), &text),
                expected,
                "{}",
                text.replace(&packed, "…")
            );
        }
    }
}
