//! `docs/c-api.md` is complete and true. Building this package's documentation resolves its paths.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

const MAP: &str = include_str!("../../../docs/c-api.md");

/// Each C function, and what the map says of it.
fn rows() -> impl Iterator<Item = (&'static str, &'static str)> {
    MAP.lines().filter_map(|line| line.strip_prefix("| `")?.strip_suffix(" |")?.split_once("` | "))
}

/// The text of every file under `folder`.
fn texts(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() { texts(&path) } else { vec![fs::read_to_string(path).unwrap()] }
        })
        .collect()
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[test]
fn every_exported_function_has_one_row() {
    let headers = texts(Path::new(env!("CHIPMUNK_INCLUDE")));
    let mut exported: Vec<_> = headers
        .iter()
        .flat_map(|text| text.split("CP_EXPORT").skip(1))
        .filter_map(|declaration| words(declaration.split('(').next()?).next_back())
        // The others are where the macro is defined.
        .filter(|name| name.starts_with("cp"))
        .collect();
    let mut mapped: Vec<_> = rows().map(|(function, _)| function).collect();
    exported.sort_unstable();
    mapped.sort_unstable();
    assert_eq!(mapped, exported);
}

#[test]
fn every_row_names_declared_items_or_a_listed_reason() {
    let source = texts(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../chipmunk/src")).concat();
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let declared: HashSet<_> = code.flat_map(words).collect();
    for (function, entry) in rows() {
        if let Some(reason) = entry.strip_prefix("None: ") {
            assert!(MAP.contains(&format!("\n| {reason} |")), "{function}: {reason} is not listed");
            continue;
        }
        let names: Vec<_> = entry.split('`').skip(1).step_by(2).flat_map(words).collect();
        assert!(!names.is_empty(), "{function} has neither an item nor a reason");
        assert!(names.iter().all(|name| declared.contains(name)), "{function}: {entry} is unknown");
        assert!(declared.contains(function), "no item has the alias {function}");
    }
}
