//! The language of library models.

use hornbeam_rules::models::Models;

use crate::mutation::mutated;
use crate::{for_seeds, samples};

#[test]
fn a_model_is_added_or_gets_an_error_with_its_line() {
    let (files, built_in) = (samples(&["extractor/src/languages"], &["model"]), Models::built_in());
    for_seeds(400, |random| {
        let text = mutated(&random.choice(&files).unwrap().1, random);
        // Alone it may lack types, and beside the original it may repeat them, so both are tried.
        for mut models in [Models::default(), built_in.clone()] {
            match models.add(&[("mine.model", &text)]) {
                Ok(()) => assert!(models.library().types.is_sorted_by_key(|it| &it.name)),
                Err(error) => {
                    assert_eq!(error.file, "mine.model", "{error}");
                    assert!((1..=text.split('\n').count()).contains(&(error.line as usize)), "{error}\n{text}");
                }
            }
        }
    });
}
