//! The rule language and goals.

use hornbeam_analysis::{Goal, RuleFile, Silent};
use hornbeam_datalog::Sources;

use crate::mutation::mutated;
use crate::{for_seeds, samples};

#[test]
fn a_program_compiles_or_gets_an_error_with_its_place() {
    let programs = samples(&["engine/compiled/tests/programs", "benchmarks"], &["dl"]);
    let queries = samples(&["examples/rules"], &["dl"]);
    let folder = tempfile::tempdir().unwrap();
    for_seeds(1500, |random| {
        let text = mutated(&random.choice(&programs).unwrap().1, random);
        let mut sources = Sources::default();
        sources.add("mine.dl", &text);
        if let Err(errors) = hornbeam_datalog::compile(&mut sources) {
            assert!(sources.render(&errors, false).contains("mine.dl:"), "{text}");
        }

        let (path, text) = (folder.path().join("mine.dl"), mutated(&random.choice(&queries).unwrap().1, random));
        std::fs::write(&path, &text).unwrap();
        if let Err(error) = RuleFile::query(&path, &Silent) {
            assert!(error.to_string().contains("mine.dl"), "{error}\n{text}");
        }

        let goal = mutated(r#"call_graph("a \"b\".js", 12, caller, _, _, -1, caller)"#, random);
        match Goal::parse(&goal) {
            Ok(parsed) => assert!(goal.contains(&parsed.relation().name)),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    });
}
