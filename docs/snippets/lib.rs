//! Runs the Rust snippets of the README and the manual as doctests.

macro_rules! pages {
    ($($name:ident: $file:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../", $file))]
            mod $name {}
        )*

        #[test]
        fn every_page_with_a_snippet_is_listed() {
            for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap() {
                let path = entry.unwrap().path();
                let has_snippet = std::fs::read_to_string(&path).is_ok_and(|page| page.contains("```rust"));
                // The plugin's own tests run that page.
                let is_bevys = path.ends_with("bevy.md");
                assert!(!has_snippet || is_bevys || [$($file),*].iter().any(|file| path.ends_with(file)), "{path:?}");
            }
        }
    };
}

pages! {
    ccd: "ccd.md",
    characters: "characters.md",
    tiles: "tiles.md",
    chipmunk_bugs: "chipmunk-bugs.md",
    collisions: "collisions.md",
    coming_from: "coming-from.md",
    definitions: "definitions.md",
    guide: "guide.md",
    joints: "joints.md",
    outlines: "outlines.md",
    performance: "performance.md",
    queries: "queries.md",
    readme: "../README.md",
    rollback: "rollback.md",
    safety: "safety.md",
    saving: "saving.md",
    web: "web.md",
}
