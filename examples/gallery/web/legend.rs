//! Reads a scene's line of keys, so that the page can have a button for each.

use chipmunk_examples::Key;

/// Such as `Left, Right: steer`.
#[derive(Debug, PartialEq)]
pub struct Control<'a> {
    /// Empty for the mouse.
    pub keys: Vec<Key>,
    pub action: &'a str,
}

/// # Panics
///
/// Unless the line has the form that [`Scene::KEYS`](crate::scene::Scene::KEYS) asks for.
pub fn controls(line: &str) -> impl Iterator<Item = Control<'_>> {
    line.lines().flat_map(|line| line.split("   ")).map(|control| {
        let Some((names, action)) = control.split_once(": ") else {
            panic!("'{control}' is not of the form 'KEYS: ACTION'")
        };
        let keys = names.split(", ").filter(|&name| name != "Mouse").map(key).collect();
        Control { keys, action }
    })
}

fn key(name: &str) -> Key {
    let named = |key: &&Key| format!("{key:?}").trim_start_matches("Key") == name;
    *Key::ALL.iter().find(named).unwrap_or_else(|| panic!("no key is called '{name}'"))
}

#[test]
fn every_scene_names_its_keys_so_that_they_become_buttons() {
    let found: Vec<_> = controls("Left, 1: run, or jump   Mouse: aim\nSpace: fire").collect();
    let expected =
        [(vec![Key::Left, Key::Key1], "run, or jump"), (vec![], "aim"), (vec![Key::Space], "fire")];
    assert_eq!(found, expected.map(|(keys, action)| Control { keys, action }));

    for entry in crate::scenes::SCENES {
        for key in controls(entry.keys).flat_map(|control| control.keys) {
            assert!(crate::scenes::SCENES.iter().all(|other| other.key != key), "{key:?} is taken");
        }
    }
}
