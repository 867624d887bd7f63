//! The markers that a merge leaves in a file, which would make a parser lose the code around them.

/// `source` with spaces for its markers, so that both sides of each conflict are read, and the lines of the markers.
pub fn without_markers(source: &str) -> Option<(String, Vec<u32>)> {
    let (mut text, mut lines, mut is_inside) = (String::with_capacity(source.len()), Vec::new(), false);
    for (number, line) in (1..).zip(source.split_inclusive('\n')) {
        let first_word = line.split_whitespace().next().filter(|word| line.starts_with(word)).unwrap_or_default();
        if first_word == "<<<<<<<" || is_inside && matches!(first_word, "|||||||" | "=======" | ">>>>>>>") {
            is_inside = first_word != ">>>>>>>";
            lines.push(number);
            text.extend(line.chars().map(|letter| if letter == '\n' { letter } else { ' ' }));
        } else {
            text += line;
        }
    }
    (!lines.is_empty()).then_some((text, lines))
}
