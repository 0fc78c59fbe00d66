//! Definitions and ids that a program writes and reads again.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::marker::PhantomData;

use chipmunk::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::formats::*;
use crate::released::samples::{self, Check, HIGH_ID, LOW_ID};
use crate::released::{AFTER, Stored, assert_same, open};

struct ComesBack<F>(PhantomData<F>);

impl<F: Format> Check for ComesBack<F> {
    fn sample<T: Serialize + DeserializeOwned + Debug>(&mut self, name: &str, value: T) {
        let stored = Stored { value, after: AFTER };
        let read = F::round_trip(&stored);
        assert_same(&read.value, &stored.value);
        assert_eq!(F::write(&read), F::write(&stored), "{name}");
    }
}

/// The samples of the first release, and what that could not write.
fn each_value(check: &mut impl Check) {
    samples::each(check);
    check.sample("event", open::<Postcard, ContactEvent>("event"));
    for name in ["hero-cornered", "hero-clinging", "hero-off-the-wall"] {
        check.sample(name, open::<Postcard, Platformer>(name));
    }
    for odd in [f64::INFINITY, f64::NEG_INFINITY, f64::NAN].map(Some) {
        check.sample("pin", Joint::Pin { anchor_a: Vect::X, anchor_b: Vect::Y, dist: odd });
        check.sample("ratchet", Joint::Ratchet { phase: 0.5, ratchet: 1.5, angle: odd });
    }
    for large in [(1 << 53) - 1, 1 << 53, (1 << 53) + 1, 1 << 63, u64::MAX] {
        let filter = ShapeFilter::new(large, 1, 2);
        check.sample("shape", ShapeDef::circle(1.5).collision_type(large).filter(filter));
        check.sample("body", BodyDef::fixed().user_data(large));
    }
}

pub fn every_value_comes_back<F: Format>() {
    each_value(&mut ComesBack::<F>(PhantomData));
}

/// Calls `visit` on a value and on all that it holds.
fn walk(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| walk(item, visit)),
        Value::Object(fields) => fields.values_mut().for_each(|field| walk(field, visit)),
        _ => {}
    }
    visit(value);
}

#[test]
fn every_value_passes_through_javascript_as_json() {
    struct Doubles;
    impl Check for Doubles {
        fn sample<T: Serialize + DeserializeOwned + Debug>(&mut self, name: &str, value: T) {
            let mut json = serde_json::to_value(&value).unwrap();
            walk(&mut json, &mut |part| {
                if let Some(whole) = part.as_u64() {
                    *part = json!(whole as f64 as u64);
                }
            });
            let read: T = serde_json::from_value(json).unwrap();
            assert_eq!(Postcard::write(&read), Postcard::write(&value), "{name}");
        }
    }
    each_value(&mut Doubles);
    assert_eq!(json!(BodyId::from(LOW_ID)), json!("1099511627777"));
    assert_eq!(json!(HandlerId::Pair(3, HIGH_ID)), json!({"pair": [3, "9007199257886721"]}));
}

#[test]
fn a_stray_field_is_refused_in_every_json_object() {
    struct Strays(usize);
    impl Check for Strays {
        fn sample<T: Serialize + DeserializeOwned + Debug>(&mut self, name: &str, value: T) {
            for target in 0.. {
                let (mut json, mut objects) = (json!(value), 0);
                walk(&mut json, &mut |part| {
                    if let Some(fields) = part.as_object_mut() {
                        if objects == target {
                            fields.insert("stray".into(), json!(1));
                        }
                        objects += 1;
                    }
                });
                if target == objects {
                    break;
                }
                assert!(serde_json::from_str::<T>(&json.to_string()).is_err(), "{name}: {json}");
                self.0 += 1;
            }
        }
    }
    let mut strays = Strays(0);
    each_value(&mut strays);
    assert!(strays.0 > 200, "{}", strays.0);
}

#[test]
fn ids_and_vectors_are_read_from_buffered_json() {
    #[derive(Deserialize, Debug, PartialEq)]
    struct Marker {
        #[serde(flatten)]
        at: Vect,
        #[serde(flatten)]
        rest: BTreeMap<String, BTreeMap<BodyId, ShapeId>>,
    }
    let text = r#"{"x": 1.5, "y": 2, "of": {"7": 9007199257886721, "8": "9"}}"#;
    let marker: Marker = serde_json::from_str(text).unwrap();
    assert_eq!(marker.at, vect(1.5, 2.0));
    assert_eq!(marker.rest["of"], [(7.into(), HIGH_ID.into()), (8.into(), 9.into())].into());
}

#[derive(Deserialize, Debug, PartialEq)]
struct Spawn {
    at: Vect,
    body: BodyId,
}

#[test]
fn rows_of_csv_hold_vectors_and_ids() {
    let mut named = csv::Reader::from_reader(&b"y,x\n2,1.5"[..]);
    assert_eq!(named.deserialize::<Vect>().next().unwrap().unwrap(), vect(1.5, 2.0));
    let row = csv::StringRecord::from(vec!["1.5", "2", "9007199257886721"]);
    let spawn: Spawn = row.deserialize(None).unwrap();
    assert_eq!(spawn, Spawn { at: vect(1.5, 2.0), body: HIGH_ID.into() });
}

#[test]
fn elements_of_xml_hold_vectors_and_ids() {
    let xml = "<spawn><at><x>1.5</x><y>2</y></at><body>9007199257886721</body></spawn>";
    let spawn: Spawn = quick_xml::de::from_str(xml).unwrap();
    assert_eq!(spawn, Spawn { at: vect(1.5, 2.0), body: HIGH_ID.into() });
}
