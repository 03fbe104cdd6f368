//! The examples in the manual. A `banrye` block is a description; an `input` block is a legal input of the
//! description before it, and an `illegal` block is not.

use std::path::Path;

use crate::properties::assert_clean;
use crate::{parse, random};

#[test]
fn every_example_in_the_manual_works() {
    let crate_folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    if crate_folder.join("Cargo.toml.orig").exists() {
        return println!("skipped: a packaged crate has no docs folder");
    }
    for page in ["tutorial-input.md", "input-language.md"] {
        let text = std::fs::read_to_string(crate_folder.join("../../docs").join(page)).unwrap();
        let mut descriptions = Vec::new();
        for (kind, body) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            match kind {
                "banrye" => {
                    let description = parse(body);
                    (0..20)
                        .for_each(|seed| assert_clean(&description, body, &random(&description, seed, 40)));
                    descriptions.push(description);
                }
                "input" | "illegal" => {
                    let verdict = descriptions.last().unwrap().validate(body);
                    assert_eq!(verdict.is_ok(), kind == "input", "{page}: {body}{verdict:?}");
                }
                _ => {}
            }
        }
        assert!(descriptions.len() >= 5, "{page}");
    }
}
