//! `--max-memory` while facts are made.

use crate::sandbox::Sandbox;

#[test]
fn extraction_stops_at_the_limit_and_names_the_file() {
    let bulk = "f(a, b, c);\n".repeat(30_000);
    let (script, class) = (bulk.as_str(), format!("class A {{ void m() {{\n{bulk}}} }}\n"));
    for (file, text) in [("large.js", script), ("large.ts", script), ("large.py", script), ("A.java", &class)] {
        let sandbox = Sandbox::repository(&[(file, text)]);
        for command in [&["facts"][..], &["check"], &["diff", "HEAD"]] {
            let run = sandbox.run(&[command, &["--max-memory", "1M"]].concat()).exits(3).says("raise --max-memory");
            let run = run.says(&format!("extraction stopped in {file} at the limit of 1 MiB of memory"));
            assert_eq!(run.stdout, "");
            assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
        }
        // The file is not remembered as one that fails.
        assert_eq!(sandbox.facts(&[])["extracted"], 1);
        sandbox.run(&["query", "call_graph", "--max-memory", "1M"]).exits(3).says("extraction stopped at the limit");
    }
}
