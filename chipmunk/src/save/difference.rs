//! Finding where two spaces differ, by reading the numbers that their checksums read.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use crate::engine::{Space, SpaceView};
use crate::id::{ObjectId, ShapeId};
use crate::image::Image;
use crate::image::wire::{Part, Sink, Wire, bits_of};

/// The first thing in which two spaces differ, from [`Space::first_difference`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The object that it belongs to, if any. For a contact, that is its first shape.
    pub object: Option<ObjectId>,
    /// The object or the piece of hidden state, in words.
    pub subject: String,
    /// The field, such as `velocity.x`. These names may change from one release to the next.
    pub field: String,
    /// What the two spaces have there.
    pub values: [String; 2],
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { subject, field, values: [own, other], .. } = self;
        write!(f, "{subject}: {field} is {own} in the one space, and {other} in the other")
    }
}

struct Numbers(Vec<u64>);

impl Sink for Numbers {
    const IS_CHECKSUM: bool = true;
    const SKIPS_DEFAULTS: bool = false;

    fn whole(&mut self, number: u64) {
        self.0.push(number);
    }

    fn real(&mut self, number: f64) {
        self.0.push(bits_of(number));
    }
}

/// Finds the path to one of those numbers, and its value.
#[derive(Default)]
struct Locator {
    ahead: usize,
    path: Vec<Part>,
    found: Option<(Vec<Part>, String)>,
}

impl Locator {
    fn pass(&mut self, value: &dyn fmt::Debug) {
        if self.ahead == 0 {
            self.found.get_or_insert_with(|| (self.path.clone(), format!("{value:?}")));
        }
        self.ahead = self.ahead.saturating_sub(1);
    }
}

impl Sink for Locator {
    const IS_CHECKSUM: bool = true;
    const SKIPS_DEFAULTS: bool = false;

    fn whole(&mut self, number: u64) {
        self.pass(&number);
    }

    fn real(&mut self, number: f64) {
        self.pass(&number);
    }

    fn put_part(&mut self, part: Part, value: &impl Wire) {
        self.path.push(part);
        value.put(self);
        self.path.pop();
    }
}

fn spell(path: &[Part]) -> String {
    let mut text = String::new();
    for part in path {
        _ = match part {
            Part::Field(name) if text.is_empty() => write!(text, "{name}"),
            Part::Field(name) => write!(text, ".{name}"),
            Part::Item(index) => write!(text, "[{index}]"),
        };
    }
    text
}

fn objects(space: &SpaceView) -> impl Iterator<Item = ObjectId> {
    let bodies = space.bodies().map(|body| body.id().into());
    let shapes = space.shapes().map(|shape| shape.id().into());
    bodies.chain(shapes).chain(space.constraints().map(|joint| joint.id().into()))
}

fn unmatched([own, other]: [&SpaceView; 2]) -> Option<Difference> {
    let names = |space| objects(space).map(ObjectId::without_mark).collect::<BTreeSet<_>>();
    let first = *names(own).symmetric_difference(&names(other)).next()?;
    let find = |space| objects(space).find(|id| id.without_mark() == first);
    Some(Difference {
        object: find(own).or(find(other)),
        subject: first.to_string(),
        field: "the object".into(),
        values: [own, other].map(|space| find(space).map_or("absent", |_| "present").into()),
    })
}

fn hidden_state(name: &str) -> &'static str {
    match name {
        "settings" => "the settings",
        "stamp" | "time_step" => "the steps taken",
        "next_serial" | "bodies" | "shapes" | "constraints" => {
            "the objects that were added and removed"
        }
        "moving_bodies" | "static_bodies" | "awake_constraints" | "listed" => "the solver's order",
        "islands" => "the sleeping islands",
        "shape_links" | "constraint_links" | "arbiter_links" => "the order of the bodies' lists",
        "arbiters" => "the pairs that touch or lately did",
        "ring" => "the contacts of the last few steps",
        "indexes" | "pairs" => "the broad phase",
        "handlers" | "callbacks" => "the closures",
        _ => "the space",
    }
}

fn describe(
    space: &SpaceView,
    image: &Image<'_>,
    path: &[Part],
    values: [String; 2],
) -> Difference {
    use Part::{Field, Item};
    let in_slot = |table: &str, slot: u32| {
        objects(space).find(|id| match (table, id) {
            ("bodies", ObjectId::Body(id)) => id.0.slot() == slot,
            ("shapes", ObjectId::Shape(ShapeId(key))) => key.slot() == slot,
            ("constraints", ObjectId::Constraint(id)) => id.0.slot() == slot,
            _ => false,
        })
    };
    let name = |id: Option<ObjectId>| id.map(|id| id.to_string()).unwrap_or_default();
    let (object, subject, field) = match *path {
        [Field(table), Field("live"), Item(index), Item(_), ref field @ ..] => {
            let slot = match table {
                "bodies" => image.bodies.live[index].0,
                "shapes" => image.shapes.live[index].0,
                _ => image.constraints.live[index].0,
            };
            // A body's motions are pairs of a linear and an angular part.
            let field = match *field {
                [Field(motion), Item(1)] if table == "bodies" && motion != "limits" => {
                    format!("angular {motion}")
                }
                [motion, Item(0), axis] if table == "bodies" => spell(&[motion, axis]),
                _ => spell(field),
            };
            (in_slot(table, slot), name(in_slot(table, slot)), field)
        }
        [Field("arbiters"), Item(index), ref field @ ..] => {
            let [a, b] = image.arbiters[index].shapes.map(|slot| in_slot("shapes", slot));
            (a, format!("the contact of {} and {}", name(a), name(b)), spell(field))
        }
        [Field(state), ..] => (None, hidden_state(state).into(), spell(path)),
        _ => (None, hidden_state("").into(), spell(path)),
    };
    Difference { object, subject, field, values }
}

impl<S> Space<S> {
    /// Names the first object and field, or the piece of hidden state, in which this space differs
    /// from another. It is `None` just if their [checksums](Self::checksum) agree.
    ///
    /// It is for finding a desync, and is slow. To compare two saves, load them; they need no
    /// closures for it. To compare two snapshots, restore them.
    ///
    /// ```
    /// use chipmunk::{BodyDef, Space};
    ///
    /// let mut ours = Space::new();
    /// let ball = ours.add_body(BodyDef::dynamic(1.0, 1.0))?;
    /// let mut theirs = ours.clone();
    /// theirs[ball].set_velocity([0.0, 0.5]);
    ///
    /// let difference = ours.first_difference(&theirs).unwrap();
    /// assert_eq!((difference.object, &*difference.field), (Some(ball.into()), "velocity.y"));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "desync", alias = "diff")]
    #[must_use]
    pub fn first_difference<T>(&self, other: &Space<T>) -> Option<Difference> {
        if let Some(difference) = unmatched([self, other]) {
            return Some(difference);
        }
        let images = [self.engine.image(), other.engine.image()];
        let [own, others] = images.each_ref().map(|image| {
            let mut numbers = Numbers(Vec::new());
            image.put(&mut numbers);
            numbers.0
        });
        let ahead = own.iter().zip(&others).position(|(own, other)| own != other)?;
        let found = images.each_ref().map(|image| {
            let mut locator = Locator { ahead, ..Locator::default() };
            image.put(&mut locator);
            locator.found.unwrap_or_default()
        });
        let [(path, own), (_, others)] = found;
        Some(describe(self, &images[0], &path, [own, others]))
    }
}
