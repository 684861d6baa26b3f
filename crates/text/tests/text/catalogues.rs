use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use fluent_syntax::{
    ast::{Entry, Expression, InlineExpression, Pattern, PatternElement},
    parser,
};
use headroom_text::{Catalogue, Lang};

/// The calls whose first string literal is a key.
const LOOKUPS: [&str; 8] = [
    "tr!(",
    "t!(",
    "t(",
    "tr(",
    "t_with(",
    "text(",
    "text_with(",
    "lookup(",
];

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|it| it == extension) {
            found.push(path);
        }
    }
    found
}

fn collect_arguments(pattern: &Pattern<&str>, names: &mut BTreeSet<String>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else {
            continue;
        };
        let (inline, variants) = match expression {
            Expression::Inline(inline) => (inline, &[][..]),
            Expression::Select { selector, variants } => (selector, &variants[..]),
        };
        if let InlineExpression::VariableReference { id } = inline {
            names.insert(id.name.to_owned());
        }
        assert!(
            !matches!(inline, InlineExpression::FunctionReference { .. }),
            "the bundles define no functions: {inline:?}"
        );
        for variant in variants {
            collect_arguments(&variant.value, names);
        }
    }
}

/// Each key with the names of its arguments.
fn messages(lang: Lang) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for file in files(&Path::new("locales").join(lang.code()), "ftl") {
        let source = fs::read_to_string(&file).unwrap();
        let resource = parser::parse(source.as_str()).unwrap_or_else(|(_, errors)| {
            let line = source[..errors[0].pos.start].lines().count();
            panic!("{}:{line}: {}", file.display(), errors[0])
        });
        for entry in resource.body {
            let Entry::Message(message) = entry else {
                continue;
            };
            let key = message.id.name;
            let mut names = BTreeSet::new();
            collect_arguments(&message.value.expect(key), &mut names);
            let earlier = messages.insert(key.to_owned(), names);
            assert!(earlier.is_none(), "{}: {key} is taken", file.display());
        }
    }
    messages
}

fn keys_used(source: &str) -> Vec<&str> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let calls = LOOKUPS
        .iter()
        .flat_map(|call| source.match_indices(call))
        .filter(|(at, _)| !source[..*at].ends_with(in_word));
    calls
        .filter_map(|(at, call)| {
            let (before, rest) = source[at + call.len()..].split_once('"')?;
            let key = rest.split('"').next()?;
            let before = before.replace("()", "");
            let is_argument = !before.contains(['(', ')', ';', '=', '{']);
            let is_key = key.contains('-') && key.chars().all(|c| in_word(c) || c == '-');
            (is_argument && is_key).then_some(key)
        })
        .collect()
}

#[test]
fn both_languages_have_the_same_keys_and_arguments() {
    let (english, russian) = (messages(Lang::En), messages(Lang::Ru));
    let differing: BTreeSet<_> = (english.keys().chain(russian.keys()))
        .filter(|key| english.get(*key) != russian.get(*key))
        .collect();
    assert!(differing.is_empty(), "{differing:#?}");
}

#[test]
fn every_key_in_the_source_has_a_message() {
    let mut sources = files(Path::new("../../src"), "rs");
    for member in fs::read_dir("..").unwrap() {
        sources.extend(files(&member.unwrap().path().join("src"), "rs"));
    }

    let english = messages(Lang::En);
    let (mut used, mut missing) = (0, Vec::new());
    for file in sources {
        let source = fs::read_to_string(&file).unwrap();
        let code: Vec<_> = (source.lines())
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        for key in keys_used(&code.join("\n")) {
            used += 1;
            if !english.contains_key(key) {
                missing.push(format!("{}: {key}", file.display()));
            }
        }
    }
    assert!(used > 0, "the search found no lookups at all");
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn figures_carry_every_message_that_their_crates_can_show() {
    for catalogue in Catalogue::OF_FIGURES {
        catalogue.install();
    }
    let english = messages(Lang::En);
    let sources =
        ["figure", "scene", "text"].map(|it| files(&Path::new("..").join(it).join("src"), "rs"));
    let others = ["../engine/src/names.rs", "../flow/src/file/error.rs"].map(PathBuf::from);
    let mut missing = BTreeSet::new();
    for file in sources.concat().iter().chain(&others) {
        // A key may be put together, as in `kind-{kind}`.
        for text in fs::read_to_string(file).unwrap().split('"') {
            let beginning = text.split_once("-{").map(|it| format!("{}-", it.0));
            let is_meant = |key: &&String| {
                *key == text || beginning.as_ref().is_some_and(|it| key.starts_with(it))
            };
            let is_missing =
                |key: &&String| Lang::ALL.iter().any(|it| it.lookup(key, &[]).is_none());
            missing.extend(english.keys().filter(is_meant).filter(is_missing));
        }
    }
    assert!(
        missing.is_empty(),
        "add them to IN_FIGURES in build.rs: {missing:#?}"
    );
    assert_eq!(Lang::En.lookup("lesson-gallery", &[]), None);
}

#[test]
fn the_search_finds_keys_and_nothing_else() {
    let source = r#"tr!(app.lang(), "a-b", n = "c-d"); t("e-f"); insert("g-h"); t(key); x("i-j")"#;
    assert_eq!(keys_used(source), ["a-b", "e-f"]);
}
