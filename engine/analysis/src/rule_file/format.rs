//! The options of `.input` and `.output`: which file holds a relation, and how it is laid out.

use std::path::PathBuf;

use hornbeam_datalog::{Diagnostic, Directive, DirectiveKind, Relation};

/// The defaults for files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    Souffle,
    Query,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Format {
    pub file: PathBuf,
    pub is_standard_output: bool,
    pub delimiter: String,
    /// Whether the file's first row may show another delimiter.
    pub guesses_delimiter: bool,
    /// Whether to keep the space around fields without quotes, and the apostrophes that guard formulas.
    pub is_exact: bool,
    /// If it is not stated, a first row that spells the names of the columns is a header.
    pub has_header: Option<bool>,
    /// Whether fields are quoted as in RFC 4180.
    pub is_quoted: bool,
    /// For each column, the field that holds it.
    pub fields: Option<Vec<usize>>,
    pub convention: Convention,
}

impl Format {
    pub fn of(directive: &Directive, relation: &Relation, convention: Convention) -> Result<Format, Diagnostic> {
        let (is_input, is_query) = (directive.kind == DirectiveKind::Input, convention == Convention::Query);
        let error = |message: String| Diagnostic::error(directive.span, message);
        if is_query && !is_input && !directive.options.is_empty() {
            return Err(error("a query's output takes no options".into()).with_help("use --format and --out"));
        }
        let extension = if is_input && !is_query { "facts" } else { "csv" };
        let mut format = Format {
            file: format!("{}.{extension}", relation.name).into(),
            is_standard_output: false,
            delimiter: String::new(),
            guesses_delimiter: false,
            is_exact: !is_query,
            has_header: (!is_query).then_some(false),
            is_quoted: is_query,
            fields: None,
            convention,
        };
        for (key, value) in &directive.options {
            let invalid = |expected: &str| error(format!("`{key}` must be {expected}, not {value:?}"));
            let truth = || value.parse::<bool>().map_err(|_| invalid("true or false"));
            match key.as_str() {
                "IO" if value == "file" => {}
                "IO" if value == "stdout" && !is_input => format.is_standard_output = true,
                "IO" => return Err(error(format!("unsupported feature: IO={value}"))),
                "filename" => format.file = value.into(),
                "delimiter" if value.is_empty() => return Err(invalid("at least one character")),
                "delimiter" => format.delimiter = value.replace("\\t", "\t"),
                "headers" => format.has_header = Some(truth()?),
                "rfc4180" => format.is_quoted = truth()?,
                "exact" if is_query => format.is_exact = truth()?,
                "columns" if is_input => {
                    let fields = value.split(':').map(|field| field.parse::<u16>().ok().map(usize::from));
                    let fields = fields.collect::<Option<Vec<_>>>().filter(|all| all.len() == relation.columns.len());
                    format.fields = Some(fields.ok_or_else(|| invalid("a field for each column, as in \"2:0\""))?);
                }
                _ => {
                    let known = ["IO", "filename", "delimiter", "headers", "rfc4180", "columns"];
                    return Err(error(format!("unsupported feature: the option `{key}`")).with_suggestion(key, known));
                }
            }
        }
        if format.delimiter.is_empty() {
            format.guesses_delimiter = is_query;
            format.delimiter = if format.is_quoted { "," } else { "\t" }.into();
        }
        Ok(format)
    }
}
