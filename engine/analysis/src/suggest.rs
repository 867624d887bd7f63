//! Finds the names that a user may have meant.

const MOST_SUGGESTIONS: usize = 3;

/// Up to three of `known` that are close to `wanted`, the closest first.
pub fn near_names<Name: AsRef<str>>(wanted: &str, known: impl IntoIterator<Item = Name>) -> Vec<String> {
    let wanted = wanted.to_lowercase();
    let mut ranked: Vec<(usize, usize, String)> = known
        .into_iter()
        .filter_map(|name| {
            let name = name.as_ref();
            Some((distance(&wanted, &name.to_lowercase())?, name.len(), name.to_owned()))
        })
        .collect();
    ranked.sort();
    ranked.dedup();
    ranked.into_iter().take(MOST_SUGGESTIONS).map(|(.., name)| name).collect()
}

/// How far apart two names are, if they are close at all. Leaving out a package or folder counts as nearly right.
fn distance(wanted: &str, name: &str) -> Option<usize> {
    let tolerance = (wanted.chars().count() / 3).clamp(1, 4);
    let edits = |text: &str| {
        let is_comparable = text.len().abs_diff(wanted.len()) <= tolerance;
        is_comparable.then(|| strsim::osa_distance(wanted, text)).filter(|&edits| edits <= tolerance)
    };
    let tails = name.match_indices(['.', '/']).map(|(index, _)| &name[index + 1..]);
    let misspelt = edits(name).map(|edits| 2 * edits).into_iter();
    let shortened = tails.filter_map(edits).map(|edits| 2 * edits + 1);
    let contained = (wanted.len() >= 4 && name.contains(wanted)).then_some(2 * tolerance + 2);
    misspelt.chain(shortened).chain(contained).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn misspelt_and_shortened_names_are_found() {
        let known = ["call_graph", "points_to", "shop.App.main", "shop.App.mail", "src/App.java"];
        assert_eq!(near_names("callgraph", known), ["call_graph"]);
        assert_eq!(near_names("App.main", known), ["shop.App.main", "shop.App.mail"]);
        assert_eq!(near_names("App.java", known), ["src/App.java"]);
        assert_eq!(near_names("points", known), ["points_to"]);
        assert!(near_names("zebra", known).is_empty());
    }
}
