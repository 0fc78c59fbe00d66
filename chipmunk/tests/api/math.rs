//! What the maths types add to C's. `conformance/inline-maths` compares their arithmetic with it.

use chipmunk::{Bb, Transform, Vect, vect};

fn converted(vector: impl Into<Vect>) -> Vect {
    vector.into()
}

#[test]
fn unsuffixed_literals_keep_double_precision() {
    assert_eq!(converted([0.1, 0.2]), vect(0.1, 0.2));
    assert_eq!(converted((0.1, 0.2)), vect(0.1, 0.2));
}

#[test]
fn single_precision_converts_both_ways() {
    assert_eq!(converted([0.1_f32, 2.0]), vect(0.1_f32.into(), 2.0));
    assert_eq!(converted((1.0_f32, 2.0_f32)), vect(1.0, 2.0));
    assert_eq!(<[f32; 2]>::from(vect(0.1, 2.0)), [0.1, 2.0]);
    assert_eq!(<(f64, f64)>::from(vect(0.1, 2.0)), (0.1, 2.0));
}

#[test]
fn assignments_and_sums_follow_the_operators() {
    let mut vector = vect(1.0, 2.0);
    vector += vect(4.0, 8.0);
    vector -= Vect::Y;
    vector *= 3.0;
    vector /= 2.0;
    assert_eq!(vector, vect(7.5, 13.5));
    assert_eq!([vector, 2.0 * Vect::X].iter().sum::<Vect>(), vect(9.5, 13.5));

    let mut transform = Transform::default();
    transform *= Transform::scale(2.0, 3.0);
    transform *= Transform::translate([1.0, 1.0]);
    assert_eq!(transform.point(Vect::ZERO), vect(2.0, 3.0));
}

#[test]
fn one_bad_component_is_not_finite() {
    assert!(Vect::X.is_finite() && Bb::default().is_finite() && Transform::IDENTITY.is_finite());
    assert!(!vect(0.0, f64::NAN).is_finite());
    assert!(!Bb { t: f64::INFINITY, ..Bb::default() }.is_finite());
    assert!(!Transform::scale(0.0, 1.0).inverse().is_finite());
}

#[test]
fn display_applies_the_precision_to_each_component() {
    assert_eq!(format!("{:.1}", vect(1.0, -2.26)), "(1.0, -2.3)");
}

#[cfg(feature = "serde")]
mod serialised {
    use chipmunk::{Bb, Transform, Vect, vect};
    use serde_json::from_str;

    #[test]
    fn a_vector_may_be_typed_as_a_list_or_a_map() {
        assert_eq!(from_str::<Vect>("[1, -2]").unwrap(), vect(1.0, -2.0));
        assert_eq!(from_str::<Vect>(r#"{"x": 1, "y": 2.5}"#).unwrap(), vect(1.0, 2.5));
    }

    #[test]
    fn mistakes_are_refused_by_name() {
        for (text, cause) in [
            (r#"{"x": 1, "y": 2, "z": 3}"#, "unknown field `z`"),
            (r#"{"x": 1}"#, "missing field `y`"),
            (r#"[1, "endless"]"#, r#"expected a number such as 1234.5, "inf""#),
        ] {
            let message = from_str::<Vect>(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn special_numbers_survive_json() {
        let text =
            serde_json::to_string(&Bb::new(f64::NEG_INFINITY, -0.0, f64::INFINITY, f64::NAN))
                .unwrap();
        assert_eq!(text, r#"{"l":"-inf","b":-0.0,"r":"inf","t":"nan"}"#);
        assert_eq!(
            format!("{:?}", from_str::<Bb>(&text).unwrap()),
            "Bb { l: -inf, b: -0.0, r: inf, t: NaN }"
        );
    }

    #[test]
    fn binary_formats_hold_plain_numbers() {
        let entries = [1.0, -0.0, f64::INFINITY, 0.1, 5.0, 6.0];
        let [a, b, c, d, tx, ty] = entries;
        let transform = Transform::new(a, b, c, d, tx, ty);
        let bytes = postcard::to_allocvec(&transform).unwrap();
        assert_eq!(bytes, entries.map(f64::to_le_bytes).concat());
        assert_eq!(postcard::from_bytes::<Transform>(&bytes).unwrap(), transform);
    }
}
