//! Whether an image from outside is sound: whether restoring it upholds the crate's invariants.
//!
//! Numbers that a simulation can reach by overflowing, such as a NaN velocity, are let through.

use chipmunk_sys as sys;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::Rule;
use crate::data::{BroadPhase, Joint, ShapeMass};
use crate::engine::contacts::ring::CONTACTS_PER_BUFFER;
use crate::error::Subject;
use crate::id::{CallbackId, HandlerId, MAX_GENERATION, MAX_MARK};
use crate::image::{
    ArbiterImage, BodyImage, ConstraintImage, Contacts, End, Flaw, GeometryImage, Image,
    IndexImage, Layout, LeafImage, ShapeImage, Table,
};
use crate::limits::{MAX_OBJECTS, MAX_TIME_STEP, MAX_VERTICES};
use crate::math::{Bb, Vect};

fn ensure(condition: bool, problem: &'static str) -> Result<(), Flaw> {
    if condition { Ok(()) } else { Err(problem.into()) }
}

/// Whether `listed` has each of `expected`, which ascend, exactly once.
fn is_arrangement(listed: impl Iterator<Item = u64>, expected: impl Iterator<Item = u64>) -> bool {
    let mut listed: Vec<_> = listed.collect();
    listed.sort_unstable();
    listed.into_iter().eq(expected)
}

fn arranges_slots(listed: &[u32], expected: impl Iterator<Item = u32>) -> bool {
    is_arrangement(listed.iter().map(|&slot| slot.into()), expected.map(u64::from))
}

fn arranges_ends(listed: &[End], expected: impl Iterator<Item = u32>) -> bool {
    let number = |index: u32, on_b: bool| u64::from(index) << 1 | u64::from(on_b);
    let ends = expected.flat_map(|index| [number(index, false), number(index, true)]);
    is_arrangement(listed.iter().map(|end| number(end.index, end.on_b)), ends)
}

impl<T> Table<T> {
    fn validate(&self) -> Result<(), Flaw> {
        let length = self.generations.len();
        ensure(length <= MAX_OBJECTS, "it has too many objects")?;
        ensure(
            self.generations.iter().all(|&generation| generation <= MAX_GENERATION),
            "an id is out of range",
        )?;
        ensure(self.live.is_sorted_by_key(|(slot, _)| slot), "objects are out of order")?;
        let mut taken = vec![false; length];
        let mut take = |&slot: &u32| {
            taken.get_mut(slot as usize).is_some_and(|taken| !std::mem::replace(taken, true))
        };
        ensure(
            self.live.iter().map(|(slot, _)| slot).chain(&self.free).all(&mut take),
            "two objects have one id",
        )
    }

    fn get(&self, slot: u32) -> Result<&T, Flaw> {
        let index = self
            .live
            .binary_search_by_key(&slot, |&(own, _)| own)
            .map_err(|_| "it refers to an object that it lacks")?;
        Ok(&self.live[index].1)
    }
}

impl BodyImage {
    fn is_dynamic(&self) -> bool {
        self.mass != f64::INFINITY
    }

    fn is_static(&self) -> bool {
        self.idle_time == f64::INFINITY
    }

    fn validate(&self) -> Result<(), Flaw> {
        let body = Subject::Named("a body");
        let [speed, spin] = self.limits;
        let amounts = [
            ("mass", self.mass),
            ("moment", self.moment),
            ("idle time", self.idle_time),
            ("speed_limit", speed),
            ("spin_limit", spin),
        ];
        for (name, amount) in amounts {
            body.number(name, amount, Rule::NonNegativeOrInfinite)?;
        }
        body.number("linear_damping", self.linear_damping, Rule::NonNegative)?;
        body.number("angular_damping", self.angular_damping, Rule::NonNegative)?;
        body.number("gravity_scale", self.gravity_scale, Rule::Finite)?;
        body.vect("center_of_gravity", Vect::from_c(self.center_of_gravity))?;
        let immovable = self.moment == f64::INFINITY && (self.is_static() || self.idle_time == 0.0);
        ensure(
            if self.is_dynamic() { !self.is_static() } else { immovable },
            "a body is of no type",
        )
    }
}

impl ShapeImage<'_> {
    fn validate(&self) -> Result<(), Flaw> {
        let shape = Subject::Named("a shape");
        let (radius, points) = match &self.geometry {
            GeometryImage::Circle { radius, center } => (radius, vec![center[0]]),
            GeometryImage::Segment { radius, vectors } => (radius, vectors[..2].to_vec()),
            GeometryImage::Polygon { radius, planes } => {
                let count = planes.len() / 2;
                ensure(
                    planes.len() == 2 * count && (1..=MAX_VERTICES).contains(&count),
                    "a polygon lacks vertices",
                )?;
                (radius, planes[count..].iter().map(|plane| plane.v0).collect())
            }
        };
        shape.length("radius", *radius)?;
        for point in points {
            shape.point("a point", Vect::from_c(point))?;
        }
        ShapeMass::Total(self.mass.m).of(shape, &self.mass)?;
        shape.number("elasticity", self.elasticity, Rule::NonNegative)?;
        shape.number("friction", self.friction, Rule::NonNegative)?;
        shape.vect("surface_velocity", Vect::from_c(self.surface_velocity))?;
        shape.collision_type(self.collision_type)?;
        shape.one_way(self.one_way)?;
        shape.number("hit_threshold", self.hit_threshold, Rule::NonNegativeOrInfinite)?;
        Ok(())
    }
}

impl ConstraintImage {
    fn validate(&self) -> Result<(), Flaw> {
        let mut def = self.def;
        if let Joint::Ratchet { angle, .. } = &mut def.joint {
            *angle = None;
        }
        def.check()?;
        ensure(self.bodies[0] != self.bodies[1], "a constraint joins a body to itself")
    }
}

/// Where a body stands in the simulation.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Detached,
    Awake,
    Asleep { island: usize },
}

/// An image whose tables are sound, with what follows from its lists of bodies.
struct Checker<'a> {
    image: &'a Image<'a>,
    standings: Vec<Standing>,
    attached_shapes: FxHashSet<u32>,
}

#[derive(Clone, Copy)]
struct Member<'a> {
    body: &'a BodyImage,
    standing: Standing,
}

impl Member<'_> {
    fn is_sleeping(self) -> bool {
        matches!(self.standing, Standing::Asleep { .. })
    }

    fn is_at_rest(self) -> bool {
        self.body.is_static() || self.is_sleeping()
    }

    fn can_carry_parts(self) -> bool {
        self.standing != Standing::Detached || !self.body.is_dynamic()
    }
}

impl<'a> Checker<'a> {
    fn new(image: &'a Image<'a>) -> Result<Self, Flaw> {
        let mut standings = vec![Standing::Detached; image.bodies.generations.len()];
        let mut enter = |slots: &[u32], standing, fits: fn(&BodyImage) -> bool| {
            slots.iter().try_for_each(|&slot| {
                ensure(
                    fits(image.bodies.get(slot)?),
                    "a body is listed with those of another type",
                )?;
                ensure(
                    std::mem::replace(&mut standings[slot as usize], standing)
                        == Standing::Detached,
                    "a body is listed twice",
                )
            })
        };
        enter(&[0], Standing::Awake, BodyImage::is_static)?;
        enter(&image.static_bodies, Standing::Awake, BodyImage::is_static)?;
        enter(&image.moving_bodies, Standing::Awake, |body| !body.is_static())?;
        for (island, members) in image.islands.iter().enumerate() {
            ensure(!members.is_empty(), "a sleeping island is empty")?;
            enter(members, Standing::Asleep { island }, BodyImage::is_dynamic)?;
        }
        Ok(Self { image, standings, attached_shapes: image.shape_links.iter().copied().collect() })
    }

    fn member(&self, slot: u32) -> Result<Member<'a>, Flaw> {
        Ok(Member { body: self.image.bodies.get(slot)?, standing: self.standings[slot as usize] })
    }

    fn attached_shape(&self, slot: u32) -> Result<&'a ShapeImage<'a>, Flaw> {
        ensure(
            self.attached_shapes.contains(&slot),
            "a detached shape takes part in the simulation",
        )?;
        self.image.shapes.get(slot)
    }

    /// Returns the slots of the shapes that belong in the static index, and in the moving one.
    fn shapes(&self) -> Result<[Vec<u32>; 2], Flaw> {
        let (mut indexed, mut serials) = ([Vec::new(), Vec::new()], FxHashSet::default());
        for (slot, shape) in &self.image.shapes.live {
            shape.validate()?;
            let owner = self.member(shape.body)?;
            if self.attached_shapes.contains(slot) {
                ensure(
                    owner.can_carry_parts() && !shape.fresh,
                    "a shape is attached, but its body is not",
                )?;
                ensure(
                    shape.serial < self.image.next_serial && serials.insert(shape.serial),
                    "two shapes have one number",
                )?;
                indexed[usize::from(!owner.is_at_rest())].push(*slot);
            }
        }
        ensure(
            serials.len() == self.image.shape_links.len(),
            "the bodies' shapes are not the space's",
        )?;
        Ok(indexed)
    }

    fn constraints(&self) -> Result<(), Flaw> {
        let linked: FxHashSet<_> =
            self.image.constraint_links.iter().map(|end| end.index).collect();
        let (mut attached, mut awake) = (Vec::new(), Vec::new());
        for (slot, constraint) in &self.image.constraints.live {
            constraint.validate()?;
            let (a, b) = (self.member(constraint.bodies[0])?, self.member(constraint.bodies[1])?);
            if linked.contains(slot) {
                ensure(
                    a.can_carry_parts() && b.can_carry_parts(),
                    "a constraint is attached, but its body is not",
                )?;
                let together =
                    a.standing == b.standing || !a.body.is_dynamic() || !b.body.is_dynamic();
                ensure(together, "a constraint reaches out of a sleeping island")?;
                attached.push(*slot);
                // C files a constraint with its first body, unless that one is static.
                let owner = if a.body.is_static() { b } else { a };
                awake.extend((!owner.is_sleeping()).then_some(*slot));
            }
        }
        ensure(
            arranges_ends(&self.image.constraint_links, attached.into_iter()),
            "the bodies' constraints are not the space's",
        )?;
        ensure(
            arranges_slots(&self.image.awake_constraints, awake.into_iter()),
            "the solver's constraints are not those awake",
        )
    }

    /// Returns whether it is in the contact graph.
    fn arbiter(&self, arbiter: &ArbiterImage<'_>, listed: bool) -> Result<bool, Flaw> {
        let slots = [
            self.attached_shape(arbiter.shapes[0])?.body,
            self.attached_shape(arbiter.shapes[1])?.body,
        ];
        ensure(slots[0] != slots[1], "a body touches itself")?;
        ensure(
            arbiter.state <= sys::CP_ARBITER_STATE_CACHED as _,
            "a contact is in no known state",
        )?;
        let (a, b) = (self.member(slots[0])?, self.member(slots[1])?);
        let sleepers = usize::from(a.is_sleeping()) + usize::from(b.is_sleeping());
        let sound = match &arbiter.contacts {
            Contacts::None => !listed,
            &Contacts::InRing { buffer, first, count } => {
                let within = (buffer as usize) < self.image.ring.len()
                    && u64::from(first) + u64::from(count) <= CONTACTS_PER_BUFFER as u64;
                within && (1..=2).contains(&count) && !(listed && sleepers > 0)
            }
            Contacts::Own { contacts } => {
                let dormant = sleepers == 1 && a.is_at_rest() && b.is_at_rest()
                    || sleepers == 2 && a.standing == b.standing;
                dormant && !listed && (1..=2).contains(&contacts.len())
            }
        };
        ensure(sound, "a contact's points do not fit its bodies")?;
        Ok(listed || matches!(arbiter.contacts, Contacts::Own { .. }))
    }

    fn contacts(&self) -> Result<(), Flaw> {
        let image = self.image;
        for buffer in &image.ring {
            ensure(
                buffer.contacts.len().max(buffer.used as usize) <= CONTACTS_PER_BUFFER,
                "a contact buffer has the wrong size",
            )?;
        }
        ensure(
            image.arbiters.is_empty() || !image.ring.is_empty(),
            "it has contacts, but has never stepped",
        )?;
        ensure(
            image.listed as usize <= image.arbiters.len(),
            "it lists more contacts than it has",
        )?;

        let (mut pairs, mut in_graph) = (FxHashSet::default(), Vec::new());
        for (arbiter, index) in image.arbiters.iter().zip(0..) {
            let [a, b] = arbiter.shapes;
            ensure(pairs.insert([a.min(b), a.max(b)]), "two shapes touch twice")?;
            in_graph.extend(self.arbiter(arbiter, index < image.listed)?.then_some(index));
        }
        ensure(
            arranges_ends(&image.arbiter_links, in_graph.into_iter()),
            "the bodies' contacts are not the space's",
        )
    }

    fn index(&self, index: &IndexImage, shapes: &[u32]) -> Result<(), Flaw> {
        ensure(
            arranges_slots(&index.order, shapes.iter().copied()),
            "an index holds the wrong shapes",
        )?;
        // C's table about doubles when it is full, and no more shapes than slots were ever in it.
        let chains = shapes.len() + 1..=3 * self.image.shapes.generations.len() + 13;
        ensure(chains.contains(&(index.chains as usize)), "an index has the wrong size")?;
        match (&index.layout, self.image.settings.broad_phase) {
            (Layout::Tree { leaves }, BroadPhase::Tree) => check_tree(leaves, shapes),
            (Layout::Hash { stamps, lengths, entries }, BroadPhase::SpatialHash { cells, .. }) => {
                let total: u64 = lengths.iter().copied().map(u64::from).sum();
                let complete = stamps.len() == shapes.len()
                    && lengths.len() == cells as usize
                    && total == entries.len() as u64;
                ensure(
                    complete && entries.iter().all(|slot| shapes.binary_search(slot).is_ok()),
                    "the spatial hash is incomplete",
                )
            }
            _ => Err("an index is of the wrong kind".into()),
        }
    }

    fn pairs(&self) -> Result<(), Flaw> {
        let leaves = self.image.indexes.iter().flat_map(|index| match &index.layout {
            Layout::Tree { leaves } => &leaves[..],
            Layout::Hash { .. } => &[],
        });
        // A leaf that bears the tree's stamp finds its pairs a second time. One that is far ahead
        // of it shows that format 1 has wrapped round, and restoring then renumbers them all.
        let now = self.image.indexes[1].stamp;
        let lead = leaves.clone().filter_map(|leaf| leaf.stamp.checked_sub(now)).max();
        ensure(
            lead.is_none_or(|lead| lead as usize >= MAX_OBJECTS),
            "a leaf of a tree is stamped in the future",
        )?;

        let boxes: FxHashMap<_, _> = leaves.map(|leaf| (leaf.shape, Bb::from_c(leaf.bb))).collect();
        let mut seen = FxHashSet::default();
        self.image.pairs.iter().try_for_each(|pair| {
            let [a, b] = pair.shapes;
            let overlap = boxes.get(&a).zip(boxes.get(&b)).is_some_and(|(a, b)| a.intersects(*b));
            ensure(overlap, "the tree pairs two shapes that are apart")?;
            ensure(a != b && seen.insert([a.min(b), a.max(b)]), "the tree pairs two shapes twice")
        })
    }
}

fn check_tree(leaves: &[LeafImage], shapes: &[u32]) -> Result<(), Flaw> {
    let own = leaves.iter().map(|leaf| leaf.shape.into());
    ensure(
        is_arrangement(own, shapes.iter().map(|&slot| slot.into())),
        "a tree holds the wrong shapes",
    )?;
    ensure(
        leaves.iter().all(|leaf| Bb::from_c(leaf.bb).is_finite()),
        "a box of a tree is not finite",
    )?;
    let subtrees =
        leaves.iter().try_fold(0_u32, |subtrees, leaf| Some(subtrees.checked_sub(leaf.joins)? + 1));
    ensure(subtrees.is_some_and(|subtrees| subtrees <= 1), "a tree is not in one piece")
}

impl Image<'_> {
    fn validate_callbacks(&self) -> Result<(), Flaw> {
        let pairs: FxHashSet<_> =
            self.handlers.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
        ensure(self.callbacks.is_sorted_by(|a, b| a < b), "a callback is listed twice")?;
        let distinct = pairs.len() == self.handlers.len() && self.handlers.is_sorted();
        ensure(
            distinct && self.handlers.iter().all(|&[first, _]| first != u64::MAX),
            "a handler is listed twice",
        )?;
        let has = |types| self.handlers.binary_search(&types).is_ok();
        let filed = self.callbacks.iter().all(|id| match *id {
            CallbackId::Collision(HandlerId::Pair(a, b), _) => b != u64::MAX && has([a, b]),
            CallbackId::Collision(HandlerId::Wildcard(a), _) => has([a, u64::MAX]),
            _ => true,
        });
        ensure(filed, "a callback belongs to no handler")
    }

    fn validate(&self) -> Result<(), Flaw> {
        self.settings.check(Subject::Named("space definition"))?;
        ensure((1..=MAX_MARK).contains(&self.mark.0), "its mark is out of range")?;
        ensure((0.0..=MAX_TIME_STEP).contains(&self.time_step), "its time step is out of range")?;
        ensure(self.next_serial < 1 << 63, "it has had too many shapes")?;
        self.bodies.validate().and(self.shapes.validate()).and(self.constraints.validate())?;
        self.bodies.live.iter().try_for_each(|(_, body)| body.validate())?;

        let checker = Checker::new(self)?;
        let indexed = checker.shapes()?;
        checker.constraints()?;
        checker.contacts()?;
        self.indexes
            .iter()
            .zip(&indexed)
            .try_for_each(|(index, shapes)| checker.index(index, shapes))?;
        checker.pairs()?;
        self.validate_callbacks()?;

        let (hits, sleeps) = (&self.hits, &self.sleeps);
        ensure(
            hits.1 as usize <= hits.0.len() && sleeps.1 as usize <= sleeps.0.len(),
            "its hit or sleep events are incomplete",
        )?;
        ensure(self.breaks.1 as usize <= self.breaks.0.len(), "its break events are incomplete")?;
        let complete = self.events.iter().all(|event| event.contact.point_set.count <= 2);
        ensure(
            complete && self.published_events as usize <= self.events.len(),
            "its contact events are incomplete",
        )
    }
}

pub fn validate(image: &Image<'_>) -> Result<(), Flaw> {
    image.validate()
}
