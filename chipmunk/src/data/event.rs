//! Hits, breaks, and falling asleep and waking, as plain data.

use crate::id::{BodyId, ConstraintId, ShapeId};
use crate::math::Vect;

crate::serial::stored! {
    first_fields: 6, serde(deny_unknown_fields);

    /// Two shapes struck each other. [`SpaceView::hit_events`](crate::SpaceView::hit_events) has an
    /// example.
    #[doc(alias = "b2ContactHitEvent", alias = "ContactForceEvent", alias = "impact")]
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct HitEvent {
        /// The two shapes, led by the one with the lower [threshold](crate::Shape::hit_threshold).
        #[mark(Id)]
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::exact::deserialize"))]
        pub shapes: [ShapeId; 2],
        /// Their bodies.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::exact::deserialize"))]
        pub bodies: [BodyId; 2],
        /// Where they struck, in world coordinates. For two sides that land flat, it is the middle.
        pub point: Vect,
        /// From the first shape towards the second, of length one.
        pub normal: Vect,
        /// How fast they closed along the normal, at the faster of their contact points.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub speed: f64,
        /// The user data of the two shapes, whose ids may have died since.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::whole::pair"))]
        pub shape_user_data: [u64; 2],
    }
}

/// What happened to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum SleepEventKind {
    /// It fell asleep, or was put to sleep.
    FellAsleep,
    /// It woke. A sleeper also does so as it is removed or detached.
    Woke,
}

crate::serial::stored! {
    first_fields: 3, serde(deny_unknown_fields);

    /// A body fell asleep or woke. [`SpaceView::sleep_events`](crate::SpaceView::sleep_events) has
    /// an example.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct SleepEvent {
        /// What happened.
        #[mark(Variant)]
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::exact::deserialize"))]
        pub kind: SleepEventKind,
        /// The body.
        pub body: BodyId,
        /// The user data of the body, whose id may have died since.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::whole"))]
        pub user_data: u64,
    }
}

crate::serial::stored! {
    first_fields: 5, serde(deny_unknown_fields);

    /// A constraint broke, and has been removed.
    /// [`SpaceView::break_events`](crate::SpaceView::break_events) has an example.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct BreakEvent {
        /// The id that it had.
        #[mark(Id)]
        pub constraint: ConstraintId,
        /// Its first and second body.
        pub bodies: [BodyId; 2],
        /// Its user data.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::whole"))]
        pub user_data: u64,
        /// Its last [`reaction_force`](crate::Constraint::reaction_force).
        pub force: Vect,
        /// Its last [`reaction_torque`](crate::Constraint::reaction_torque).
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub torque: f64,
    }
}
