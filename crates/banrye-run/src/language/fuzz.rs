//! Seeded texts made of what the scanners look for, on which none of them may panic.

use std::fs;

use super::custom::CUSTOM;
use super::{Code, LANGUAGES, NamedFiles, Syntax, compilers_own_fault};
use crate::build::{BuildRequest, ToolRunner, Tree};
use crate::{Cancel, Flavour, LanguageSettings, Settings, Source, Toolbox};

/// Each list is split at its `¦`.
pub(super) const MARKS: &str =
    "\"¦'¦`¦\\¦/¦*¦#¦\n¦\n¦ ¦R¦(¦)¦{¦}¦;¦=¦<¦>¦:¦.¦0¦반¦\u{a0}¦\u{2028}¦“¦\"\"\"¦/*¦*/¦//";
pub(super) const DIRECTIVES: &str = "\n#if ¦\n#ifndef ONLINE_JUDGE\n¦\n#else\n¦\n#elif ¦\n#endif\n¦\n#define ¦\
    \n#include \"¦\n#include <bits/stdc++.h>\n¦\n#pragma GCC target(\"반\") ¦\n#pragma GCC optimize";
const CODE: &str = "open(¦freopen(\"반.txt\", \"w\"¦open('../반.in')¦\"/in.txt\"¦+ ¦\"dev/stdin\"¦`${__dirname}/a.txt`¦\
    __dirname¦__file__¦public class ¦public class -¦\nimport ¦\nfrom ..¦ import ¦# coding: x¦require('./¦\".in\"¦(\"a반\")¦\"%I64d\"¦mod a;¦include!(\"";
const LAST_WORDS: &str = "반.x:¦반.x:2¦반.x line ¦99999999999¦: runtime error: ¦: f(: Assertion `x' failed.\n¦\n #0 1 in ¦operator¦\
    ERROR: AddressSanitizer: ¦throwing an instance of '¦Exception in thread \"\" ¦\nCaused by: ¦\n\tat ¦\npanic: ¦\
    \n  File \"반.x\", line 1¦, in ¦\nError¦^\n¦panicked at ¦fatal error: '¦: No such file¦error: package ¦gets_s";

/// Texts of up to 32 pieces from the lists.
pub(super) fn texts(count: u32, lists: &[&'static str]) -> impl Iterator<Item = String> + use<> {
    let pieces: Vec<&str> = lists.iter().flat_map(|list| list.split('¦')).collect();
    (0..count).map(move |seed| {
        let picks = blake3::hash(&seed.to_le_bytes());
        let picks = &picks.as_bytes()[seed as usize % 32..];
        picks.iter().map(|&pick| pieces[usize::from(pick) % pieces.len()]).collect()
    })
}

#[test]
fn the_bare_code_keeps_every_byte_and_line_in_place() {
    for text in texts(5000, &[MARKS]) {
        for syntax in [Syntax::C, Syntax::JavaScript, Syntax::Python] {
            let bare = Code::scan(&text, syntax).bare;
            assert_eq!(bare.len(), text.len(), "{text:?}");
            assert!(bare.match_indices('\n').eq(text.match_indices('\n')), "{text:?}");
        }
    }
}

#[test]
fn any_source_is_staged_under_a_plain_name_with_its_lines_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let source = Source::new(folder.path().join("반.x"));
    fs::write(&source.path, "").unwrap();
    // Kotlin would start `javac`.
    let absent = LanguageSettings { compiler: Some(folder.path().join("absent")), ..Default::default() };
    let toolbox =
        Toolbox::new(Settings { languages: [("java".into(), absent)].into() }, folder.path().into());
    let said = texts(400, &[MARKS, LAST_WORDS]);
    for (text, said) in texts(400, &[MARKS, DIRECTIVES, CODE, CODE]).zip(said) {
        for language in LANGUAGES {
            let mut tree = Tree::read(&source).unwrap();
            (tree.original, tree.text) = (text.as_str().into(), text.clone());
            let mut request = BuildRequest {
                wire: None,
                toolbox: &toolbox,
                runner: ToolRunner { contained: true, cancel: &Cancel::default() },
                source: &source,
                flavour: Flavour::Plain,
                language,
                name: language.name.to_owned(),
                settings: LanguageSettings::default(),
                standard: None,
                tool: Default::default(),
                tree,
                files: NamedFiles::default(),
            };
            assert_eq!((language.gather)(&mut request).is_ok(), language.name != "kotlin", "{text:?}");
            language.advice_for(&request, &said);
            language.judge_notes(&request);
            let Tree { staged_name: name, text: staged, .. } = &request.tree;
            assert!(!name.starts_with(['-', '@']) && !name.contains(['/', '\n']), "{name:?} for {text:?}");
            assert_eq!(staged.matches('\n').count(), text.matches('\n').count(), "{text:?}");
            for file in request.files.inputs.iter().chain(&request.files.outputs) {
                assert!(file.name.split('/').all(|part| !matches!(part, "" | "..")), "{file:?} in {text:?}");
            }
        }
    }
}

#[test]
fn any_last_words_give_a_line_only_if_they_name_the_file() {
    for text in texts(1000, &[MARKS, LAST_WORDS, LAST_WORDS]) {
        compilers_own_fault(&text);
        for language in LANGUAGES.iter().copied().chain([&CUSTOM]) {
            let line = (language.diagnose)(&text, "반.x").and_then(|crash| crash.line);
            assert!(line.is_none() || text.contains("반.x"), "{text:?}");
        }
    }
}
