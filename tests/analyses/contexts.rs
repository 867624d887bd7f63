//! What each policy of `--context` tells apart, and that none loses what can happen.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use hornbeam_analysis::{ContextPolicy, Database, Engine, Relation, Selection, Silent};

use crate::project::{LANGUAGES, Project, hornbeam, question, samples, set};

/// The rows of each relation, as lines of CSV.
fn solve<const N: usize>(
    folder: &Path,
    context: ContextPolicy,
    engine: Engine,
    names: [&str; N],
) -> [BTreeSet<String>; N] {
    let cache = tempfile::tempdir().unwrap();
    let database = Database::new(cache.path(), None, Arc::new(Silent)).unwrap().with_engine(engine);
    let project = database.extract(folder, &Selection::default()).unwrap().project;
    let mut options = question();
    options.context = context;
    let relations = names.map(|name| Relation::named(name).unwrap());
    let results = project.solve(&relations, &options).unwrap();
    relations.map(|relation| {
        let mut text = Vec::new();
        results.matching_rows(&relation.into()).write_csv(&mut text).unwrap();
        String::from_utf8(text).unwrap().lines().map(str::to_owned).collect()
    })
}

#[test]
fn each_policy_tells_apart_what_it_should_on_both_back_ends() {
    let exact =
        [&[][..], &["once"], &["boxed", "nested", "once"], &["boxed"], &["boxed"], &["boxed", "nested", "once"]];
    for language in LANGUAGES {
        for (&(name, policy), exact) in ContextPolicy::ALL.iter().zip(exact) {
            let solve =
                |engine| solve(&samples("contexts").join(language), policy, engine, ["points_to", "call_graph"]);
            let [points_to, calls] = solve(Engine::Auto);
            let has = |variable: &str, class| {
                points_to.iter().any(|row| row.contains(&format!("run,{variable},")) && row.ends_with(class))
            };
            for variable in ["boxed", "nested", "once"] {
                assert!(has(variable, "Circle"), "{language} {name} {variable}");
                assert_eq!(has(variable, "Square"), !exact.contains(&variable), "{language} {name} {variable}");
            }
            let draws = calls.iter().filter(|row| row.contains(".draw,")).count();
            assert_eq!(draws, if exact.contains(&"boxed") { 1 } else { 2 }, "{language} {name}");
            assert_eq!([points_to, calls], solve(Engine::Dataflow), "{language} {name}");
        }
    }
}

#[test]
fn the_flows_of_every_case_are_found_under_every_policy() {
    for language in LANGUAGES {
        let solve = |policy| solve(&samples("cases").join(language), policy, Engine::Auto, ["taint_flows"]);
        let [insensitive] = solve(ContextPolicy::Insensitive);
        assert!(insensitive.len() > 5);
        for &(name, policy) in &ContextPolicy::ALL[1..] {
            let [flows] = solve(policy);
            let is_real = |row: &&String| {
                let [.., file, line] = row.split(',').collect::<Vec<_>>()[..] else { return false };
                let text = std::fs::read_to_string(samples("cases").join(language).join(file)).unwrap();
                text.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap().contains("expect: flow")
            };
            let lost = Vec::from_iter(insensitive.difference(&flows).filter(is_real));
            assert!(lost.is_empty(), "{language} {name}: {lost:?}");
        }
    }
}

#[test]
fn the_flag_picks_the_policy_and_cached_results_keep_them_apart() {
    let text = std::fs::read_to_string(samples("contexts/javascript/boxes.js")).unwrap();
    let project = Project::new(&[("boxes.js", &text)]);
    let types = |policy| {
        let goal = r#"points_to(_, _, "once", _, _, type)"#;
        let output = hornbeam(project.folder.path(), &["query", goal, "--format=csv", "--context", policy]);
        BTreeSet::from_iter(String::from_utf8(output.stdout).unwrap().lines().skip(1).map(str::to_owned))
    };
    assert_eq!(types("insensitive"), set(&["Circle", "Square"]));
    assert_eq!(types("selective"), set(&["Circle"]));
    assert_eq!(types("insensitive"), set(&["Circle", "Square"]));
}

#[test]
fn selective_sees_through_a_function_that_returns_its_argument() {
    let source = "def same(x): return x\ndef relay(x): return same(x)\ndef main():\n a = relay([])\n b = relay({})\n";
    let project = Project::new(&[("m.py", source)]);
    let goal = "points_to(_, \"m.main\", variable, _, line, _)";
    let output = hornbeam(project.folder.path(), &["query", goal, "--context", "selective", "--format", "csv"]);
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "variable,line\na,4\nb,5\n");
}

#[test]
fn selective_tells_apart_the_containers_that_one_function_makes() {
    let source = "class Box: pass\ndef make(): return Box()\ndef main():\n one = make()\n other = make()\n\
        \x20one.item = []\n other.item = {}\n found = one.item\n";
    let project = Project::new(&[("m.py", source)]);
    let goal = r#"points_to(_, "m.main", "found", _, line, _)"#;
    let output = hornbeam(project.folder.path(), &["query", goal, "--context", "selective", "--format", "csv"]);
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "line\n6\n");
}
