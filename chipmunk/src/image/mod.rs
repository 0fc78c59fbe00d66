//! A space as values and orders. Objects are named by their slots.
//!
//! The order of the fields in `wire!` is the saved format, and feeds the checksum, so it never
//! changes. New state goes under `added`.

#[cfg(feature = "serde")]
mod bytes;
pub mod digest;
mod layout;
mod records;
pub mod table;
pub mod wire;

use std::borrow::Cow;

use chipmunk_sys::{cpBB, cpContact, cpVect};

#[cfg(feature = "serde")]
pub use self::bytes::{Flaw, Reader};
pub use self::records::{
    ArbiterImage, BodyImage, ByHand, ConstraintImage, Contacts, GeometryImage, MAX_IMPULSES,
    Report, Route, ShapeImage,
};
use self::wire::{Mark, wire, wire_with};
use crate::data::{BreakEvent, ContactEvent, HitEvent, SleepEvent, SpaceDef};
use crate::id::{BodyId, CallbackId, ObjectId};

#[derive(Default)]
pub struct Image<'a> {
    pub mark: Mark,
    pub settings: SpaceDef,
    pub stamp: u32,
    pub time_step: f64,
    /// The number that C gives the next shape to be attached.
    pub next_serial: u64,

    pub bodies: Table<BodyImage>,
    pub shapes: Table<ShapeImage<'a>>,
    pub constraints: Table<ConstraintImage>,

    /// C's arrays. A body that is in none of the first three is detached, unless it is the first.
    pub moving_bodies: Vec<u32>,
    pub static_bodies: Vec<u32>,
    pub islands: Vec<Vec<u32>>,
    pub awake_constraints: Vec<u32>,

    /// The lists of all bodies, end to end. What is in none is detached, or out of the graph.
    pub shape_links: Vec<u32>,
    pub constraint_links: Vec<End>,
    pub arbiter_links: Vec<End>,

    /// First the `listed` ones in the solver's order, then the rest by the ranks of their shapes.
    pub arbiters: Vec<ArbiterImage<'a>>,
    pub listed: u32,
    /// The newest buffer, then the others from the oldest on.
    pub ring: Vec<BufferImage<'a>>,

    /// The static index, then the moving one.
    pub indexes: [IndexImage; 2],
    pub pairs: Vec<PairImage>,

    /// Each with its first type first, in ascending order.
    pub handlers: Vec<[u64; 2]>,
    pub callbacks: Vec<CallbackId>,

    pub unvalidated: Vec<ObjectId>,
    pub moved: Vec<BodyId>,
    pub events: Vec<ContactEvent>,
    pub published_events: u32,
    /// Each with the number that are published.
    pub hits: (Vec<HitEvent>, u32),
    pub sleeps: (Vec<SleepEvent>, u32),
    /// How often the stamp has wrapped round.
    pub laps: u32,
    pub placed: Vec<BodyId>,
    /// If it was taken in deferred work: what was still queued.
    pub pending: Vec<Change>,
    pub breaks: (Vec<BreakEvent>, u32),
}

wire!(struct Image<'_> {
    mark, settings, stamp, time_step, next_serial, bodies, shapes, constraints, moving_bodies,
    static_bodies, islands, awake_constraints, shape_links, constraint_links, arbiter_links,
    arbiters, listed, ring, indexes, pairs, handlers, callbacks;
    unvalidated, moved, events, published_events
} added { ; 1: laps = 0, 2: placed = Vec::new(), 3: pending = Vec::new(),
    50: breaks = (Vec::new(), 0), 60: hits = (Vec::new(), 0), 61: sleeps = (Vec::new(), 0)
 });

impl Image<'_> {
    /// Blanks the ring but for the slots that arbiters point at. No step reads the others.
    pub fn drop_unread_contacts(&mut self) {
        let mut kept = vec![Vec::new(); self.ring.len()];
        for arbiter in &self.arbiters {
            let Contacts::InRing { buffer, first, count } = arbiter.contacts else { continue };
            let (old, new) = (&self.ring[buffer as usize].contacts, &mut kept[buffer as usize]);
            for (slot, contact) in old.iter().enumerate().skip(first as usize).take(count as usize)
            {
                new.resize(new.len().max(slot + 1), BLANK);
                new[slot] = *contact;
            }
        }
        self.ring.iter_mut().zip(kept).for_each(|(buffer, kept)| buffer.contacts = kept.into());
    }
}

/// A change of structure, which waits while the space is locked.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Attach(ObjectId),
    Detach(ObjectId),
    Remove(ObjectId),
}

wire!(enum Change { 0 => Attach(id), 1 => Detach(id), 2 => Remove(id) });

impl Change {
    pub fn object(self) -> ObjectId {
        let (Self::Attach(id) | Self::Detach(id) | Self::Remove(id)) = self;
        id
    }
}

/// The objects of one kind.
pub struct Table<T> {
    pub generations: Vec<u32>,
    pub free: Vec<u32>,
    /// In ascending order of their slots.
    pub live: Vec<(u32, T)>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { generations: Vec::new(), free: Vec::new(), live: Vec::new() }
    }
}

wire!(struct<T> Table<T> { generations, free, live });

/// A constraint or arbiter in the list of one of its two bodies.
#[derive(Clone, Copy)]
pub struct End {
    pub index: u32,
    pub on_b: bool,
}

wire!(struct End { index, on_b });

const ZERO: cpVect = cpVect { x: 0.0, y: 0.0 };

/// A slot of the ring that has never been written.
pub const BLANK: cpContact = cpContact {
    r1: ZERO,
    r2: ZERO,
    nMass: 0.0,
    tMass: 0.0,
    bounce: 0.0,
    jnAcc: 0.0,
    jtAcc: 0.0,
    jBias: 0.0,
    bias: 0.0,
    hash: 0,
};

pub struct BufferImage<'a> {
    pub stamp: u32,
    pub used: u32,
    /// The rest are blank.
    pub contacts: Cow<'a, [cpContact]>,
}

/// The checksum reads this many contacts of a buffer, however blank.
const CONTACTS_SUMMED: usize = 8;
const NUMBERS_IN_CONTACT: usize = 9;

wire_with!(
    for BufferImage<'_>,
    |self, sink: K| {
        let len = self.contacts.len().max(if K::IS_CHECKSUM { CONTACTS_SUMMED } else { 0 });
        [self.stamp, self.used, len as u32].put(sink);
        let contacts = self.contacts.iter().enumerate();
        contacts.for_each(|(index, contact)| sink.put_part(wire::Part::Item(index), contact));
        (0..(len - self.contacts.len()) * NUMBERS_IN_CONTACT).for_each(|_| sink.whole(0));
    },
    |reader| Ok(Self { stamp: reader.take()?, used: reader.take()?, contacts: reader.take()? })
);

#[derive(Default)]
pub struct IndexImage {
    pub stamp: u32,
    /// The number of chains in its set of shapes, and the shapes along them.
    pub chains: u32,
    pub order: Vec<u32>,
    pub layout: Layout,
}

wire!(struct IndexImage { stamp, chains, order, layout });

pub enum Layout {
    /// From left to right. The boxes of inner nodes follow from these.
    Tree { leaves: Vec<LeafImage> },
    /// A stamp for each shape of `order`, a length for each slot of the table, and the shapes in
    /// those slots, end to end.
    Hash { stamps: Vec<u32>, lengths: Vec<u32>, entries: Vec<u32> },
}

impl Default for Layout {
    fn default() -> Self {
        Self::Tree { leaves: Vec::new() }
    }
}

wire!(enum Layout { 0 => Tree { leaves }, 1 => Hash { stamps, lengths, entries } });

pub struct LeafImage {
    pub shape: u32,
    pub bb: cpBB,
    pub stamp: u32,
    /// The number of subtrees of which it is the last leaf.
    pub joins: u32,
}

wire!(struct LeafImage { shape, bb, stamp, joins });

/// Listed by the second shape, since only the order in that one's list decides anything.
pub struct PairImage {
    pub shapes: [u32; 2],
    /// Where the search for their closest points last ended.
    pub gjk_cache: u32,
}

wire!(struct PairImage { shapes, gjk_cache });
