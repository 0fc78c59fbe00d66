//! Definitions and ids as people write them in files.

use chipmunk::{
    BodyDef, BodyId, ConstraintDef, ContactPointSet, Platformer, ShapeDef, Space, SpaceDef,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::showcase::showcase;

fn survives<T: Serialize + DeserializeOwned + std::fmt::Debug>(value: T) {
    let from_json: T = serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap();
    let from_bytes: T = postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap();
    // Unlike `==`, the text tells a negative zero from a positive one.
    assert_eq!(format!("{from_json:?}"), format!("{value:?}"));
    assert_eq!(format!("{from_bytes:?}"), format!("{value:?}"));
}

#[test]
fn every_definition_and_id_survives_with_its_infinities_and_negative_zeros() {
    let space = showcase(true);
    survives(space.to_def());
    space.bodies().for_each(|body| survives((body.id(), body.to_def())));
    space.shapes().for_each(|shape| survives((shape.id(), shape.to_def())));
    space.constraints().for_each(|joint| survives((joint.id(), joint.to_def())));
}

#[test]
fn a_kept_event_survives_and_a_third_point_is_refused() {
    let mut space = Space::new();
    let ball = space.add_body(BodyDef::dynamic(1.0, 1.0).position([0.5, 0.0])).unwrap();
    for body in [space.static_body(), ball] {
        space.add_shape(body, ShapeDef::circle(1.0).contact_events(true)).unwrap();
    }
    space.step(0.1).unwrap();
    let event = space.contact_events().next().unwrap();
    survives(event);

    let mut points = serde_json::to_value(event.contact.point_set).unwrap();
    points["count"] = 3.into();
    let complaint = serde_json::from_value::<ContactPointSet>(points).unwrap_err().to_string();
    assert!(complaint.contains("at most 2 points"), "{complaint}");
}

#[test]
fn a_loaded_character_is_checked_like_a_new_one() {
    let hero: Platformer = parse(r#"{"def": {"jump_height": 50}}"#);
    assert_eq!(hero.def().jump_height, 50.0);
    let refused = serde_json::from_str::<Platformer>(r#"{"def": {"jump_height": "inf"}}"#);
    assert!(refused.unwrap_err().to_string().contains("jump_height is inf"));
}

#[test]
fn an_id_in_the_state_still_finds_its_body_after_loading() {
    let mut space = Space::with_state(BodyId::default());
    *space.state_mut() = space.add_body(BodyDef::dynamic(3.0, 1.0)).unwrap();
    let loaded: Space<BodyId> =
        serde_json::from_str(&serde_json::to_string(&space).unwrap()).unwrap();
    assert_eq!(loaded[*loaded.state()].mass(), 3.0);
}

fn parse<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).unwrap()
}

#[test]
fn a_typed_definition_may_leave_fields_out() {
    assert_eq!(
        parse::<SpaceDef>(r#"{"gravity": [0, -9]}"#),
        SpaceDef::default().gravity([0.0, -9.0])
    );
    assert_eq!(
        parse::<BodyDef>(r#"{"mass": 2, "moment": "inf"}"#),
        BodyDef::dynamic(2.0, f64::INFINITY)
    );
    assert_eq!(
        parse::<ShapeDef>(r#"{"geometry": {"circle": {"radius": 5}}, "mass": {"density": 2}}"#),
        ShapeDef::circle(5.0).density(2.0)
    );
    assert_eq!(
        parse::<ConstraintDef>(r#"{"joint": {"pin": {"anchor_b": [1, 2]}}}"#),
        ConstraintDef::pin([0.0, 0.0], [1.0, 2.0])
    );
}

#[test]
fn a_misspelt_field_is_named() {
    fn complaint<T: DeserializeOwned + std::fmt::Debug>(json: &str) -> String {
        serde_json::from_str::<T>(json).unwrap_err().to_string()
    }
    for (complaint, word) in [
        (complaint::<SpaceDef>(r#"{"gravitty": [0, 1]}"#), "gravitty"),
        (complaint::<BodyDef>(r#"{"velocty": [0, 1]}"#), "velocty"),
        (
            complaint::<ShapeDef>(r#"{"geometry": {"circle": {"radius": 1}}, "fricton": 1}"#),
            "fricton",
        ),
        (complaint::<ShapeDef>(r#"{"geometry": {"circle": {"raduis": 1}}}"#), "raduis"),
        (
            complaint::<ShapeDef>(
                r#"{"geometry": {"circle": {"radius": 1}}, "filter": {"grop": 1}}"#,
            ),
            "grop",
        ),
        (complaint::<ConstraintDef>(r#"{"joint": {"simple_motor": {"rat": 1}}}"#), "rat"),
    ] {
        assert!(complaint.contains(&format!("unknown field `{word}`")), "{complaint}");
    }
}
