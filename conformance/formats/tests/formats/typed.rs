//! Definitions as people type them.

use std::fmt::Debug;

use chipmunk::geometry::Polyline;
use chipmunk::math::Mat2x2;
use chipmunk::*;
use serde::de::DeserializeOwned;

use crate::formats::*;
use crate::released::{Stored, assert_same, open};

const INF: f64 = f64::INFINITY;

fn json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    Json::read(text.as_bytes())
}

fn ron<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    Ron::read(text.as_bytes())
}

/// Reads the value of a key, since a TOML file is always a table.
fn toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    Toml::read(format!("value = {text}\nafter = 0").as_bytes()).map(|it: Stored<T>| it.value)
}

#[track_caller]
fn refused<T: Debug>(result: Result<T, String>, cause: &str) {
    let complaint = result.unwrap_err();
    assert!(complaint.contains(cause), "{complaint}");
}

#[test]
fn a_list_that_is_too_long_is_refused_in_toml() {
    let too_long = |found, wanted| format!("invalid length {found}, expected {wanted} items");
    refused(toml::<BodyDef>("{ position = [1,5, 20,5] }"), &too_long(4, 2));
    refused(toml::<Polyline>("[[0,0], [1,2,3]]"), &too_long(3, 2));
    refused(toml::<Bb>("[0, 0, 1,5, 2]"), &too_long(5, 4));
    refused(toml::<Mat2x2>("[1, 0, 0, 1, 0, 0]"), &too_long(6, 4));
    refused(toml::<Transform>("[1,0,0, 0,1,0, 0,0,1]"), &too_long(9, 6));
    refused(toml::<Pose>("[[1, 2], 0,5]"), &too_long(3, 2));
    refused(toml::<ShapeFilter>("[1, 2, 3, 4]"), &too_long(4, 3));
    refused(toml::<ConstraintDef>("{ joint.rotary_limit = [0, 1,57] }"), &too_long(3, 2));
    refused(toml::<SpaceDef>("{ broad_phase.spatial_hash = [32,5, 1000] }"), &too_long(3, 2));
    for (fields, found) in [
        ("geometry.polygon.vertices = [[0,0, 10,0], [10,10], [0,10]]", 4),
        ("geometry.circle = [[0, 0], 2,5]", 3),
        ("geometry.segment = { a = [0,0], b = [1,0] }, neighbors = [[0,1], [2,3], [4,5]]", 3),
    ] {
        refused(toml::<ShapeDef>(&format!("{{ {fields} }}")), &too_long(found, 2));
    }
    assert!(toml::<HandlerId>("{ pair = [1, 2, 3] }").is_err());

    let event = toml::Value::try_from(open::<Postcard, ContactEvent>("event")).unwrap();
    for path in ["shape_user_data", "contact.shapes", "contact.bodies", "contact.point_set.points"]
    {
        let mut event = event.clone();
        let pair = path.split('.').fold(&mut event, |it, key| &mut it[key]).as_array_mut().unwrap();
        pair.push(pair[0].clone());
        refused(toml::<ContactEvent>(&event.to_string()), &too_long(3, 2));
    }
}

#[test]
fn a_vector_has_two_numbers_in_json_ron_and_toml() {
    for read in [json::<Vect>, ron, toml] {
        assert_eq!(read("[1.5, -2]"), Ok(vect(1.5, -2.0)));
        refused(read("[1, 5, 2]"), "2 items");
        refused(read("[1]"), "a vector, [x, y]");
        refused(read("5"), "a vector, [x, y]");
    }
}

#[test]
fn ron_takes_tuples_and_names() {
    for position in ["(0, 50)", "(0.0, 50.0,)", "Vect(0, 50)", "(y: 50, x: 0)", "Vect(x: 0, y: 50)"]
    {
        let body = ron(&format!("(position: {position})"));
        assert_eq!(body, Ok(BodyDef::default().position([0.0, 50.0])), "{position}");
    }
    assert_eq!(ron("(0, 0.1, inf, 3)"), Ok(Bb::new(0.0, 0.1, INF, 3.0)));
    assert_eq!(ron("(1, 0, 0, 1, 5, 6)"), Ok(Transform::translate([5.0, 6.0])));
    assert_eq!(ron("(1, 2, 3, 4)"), Ok(Mat2x2 { a: 1.0, b: 2.0, c: 3.0, d: 4.0 }));
    assert_eq!(ron("((1, 2), 0.5)"), Ok(Pose { position: vect(1.0, 2.0), angle: 0.5 }));
    let ledge = ShapeDef::segment([0.0, 0.0], [1.0, 0.0]).neighbors([-1.0, 0.0], [2.0, 0.0]);
    let text = "(geometry: segment(a: (0, 0), b: (1, 0)), neighbors: Some(((-1, 0), (2, 0))))";
    assert_eq!(ron(text), Ok(ledge));
    refused(ron::<Vect>("(x: 0, z: 1)"), "`z`");
    assert!(ron::<Vect>("ZERO").is_err() && ron::<ShapeFilter>("NONE").is_err());
}

#[test]
fn a_number_is_read_as_rust_parses_it_in_json_ron_and_toml() {
    let names = ["inf", "INF", "Infinity", "+infinity", "-Inf", "NaN", "nan", "0.1", "-2e3"];
    for name in names {
        let (quoted, number) = (format!("{name:?}"), name.parse().unwrap());
        let pin = Joint::Pin { anchor_a: Vect::ZERO, anchor_b: Vect::ZERO, dist: Some(number) };
        assert_same(&json(&format!(r#"{{"pin": {{"dist": {quoted}}}}}"#)), &Ok(pin));
        assert_same(&ron(&format!("pin(dist: Some({quoted}))")), &Ok(pin));
        assert_same(&toml(&format!("{{ pin.dist = {quoted} }}")), &Ok(pin));
    }
    for read in [json::<Vect>, ron, toml] {
        assert_eq!(read("[1e2, 100000000000000000000]"), Ok(vect(100.0, 1e20)));
        for odd in [r#""1,5""#, r#""""#, r#""5 px""#, "true", "[1]", "{}"] {
            refused(read(&format!("[{odd}, 0]")), "a number such as");
        }
    }
}

#[test]
fn an_id_is_whole_in_json_ron_and_toml() {
    for read in [json::<BodyId>, ron, toml] {
        assert_eq!((read("17"), read(r#""17""#)), (Ok(17.into()), Ok(17.into())));
        for odd in ["-1", "1.5", "9.007199257886721e15", r#""1v0""#, r#""18446744073709551616""#] {
            refused(read(odd), "a whole number from 0");
        }
    }
}

#[test]
fn a_choice_without_its_kind_is_told_the_kinds_in_json_and_toml() {
    let kinds = "one of `total`, `density`";
    refused(json::<ShapeDef>(r#"{"geometry": {"circle": {"radius": 1}}, "mass": 2}"#), kinds);
    refused(toml::<ShapeDef>("{ geometry.circle.radius = 1, mass = 2 }"), kinds);
    refused(json::<ShapeDef>(r#"{"geometry": 5}"#), "`circle`, `segment`, `polygon`");
    refused(json::<BodyDef>(r#"{"body_type": 0}"#), "`dynamic`, `kinematic`, `static`");
    refused(json::<ConstraintDef>(r#"{"joint": null}"#), "`pin`, `slide`");
    refused(json::<SpaceDef>("{\n\"stepper\": true}"), "`stock`, `tuned`");
    refused(json::<SpaceDef>("{\n\"broad_phase\": 1}"), "at line 2");
}

#[test]
fn settings_in_json_are_not_taken_for_a_platformer() {
    refused(json::<Platformer>(r#"{"run_speed": 500}"#), "unknown field `run_speed`");
}

#[test]
fn a_filter_in_json_passes_all_that_it_leaves_out() {
    assert_eq!(json("{}"), Ok(ShapeFilter::default()));
    assert_eq!(json(r#"{"mask": 6}"#), Ok(ShapeFilter { mask: 6, ..ShapeFilter::ALL }));
}

#[derive(serde::Deserialize, Debug, PartialEq)]
#[serde(deny_unknown_fields)]
struct Prefab {
    body: BodyDef,
    shapes: Vec<ShapeDef>,
}

#[test]
fn the_prefab_of_the_manual_is_the_same_in_toml_and_ron() {
    let page = include_str!("../../../../docs/definitions.md");
    let block = |language| page.split("```").find_map(|it| it.strip_prefix(language)).unwrap();
    let barrel = Ok(Prefab {
        body: BodyDef::default().position([0.0, 50.0]),
        shapes: vec![ShapeDef::circle(5.0).mass(2.0).friction(0.7)],
    });
    assert_eq!(Toml::read(block("toml").as_bytes()), barrel);
    assert_eq!(ron(block("ron")), barrel);
}

#[test]
fn a_misspelt_field_in_flattened_json_is_left_to_the_outer_struct() {
    #[derive(serde::Deserialize, Debug)]
    #[serde(deny_unknown_fields)]
    struct Flat {
        #[serde(flatten)]
        body: BodyDef,
    }
    assert_eq!(json::<Flat>(r#"{"mass": 2.5}"#).unwrap().body.mass, 2.5);
    refused(json::<Flat>(r#"{"mas": 2.5}"#), "unknown field `mas`");
}
