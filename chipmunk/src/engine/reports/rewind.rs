//! Finding out what a rewind changes.

use chipmunk_sys as sys;

use crate::data::Rewind;
use crate::engine::memory::arena::Arena;
use crate::engine::memory::cell::Object;
use crate::engine::memory::{Ptr, WorldPtr};
use crate::id::{BodyId, ObjectId};

/// As much of an object as a player sees.
#[derive(Clone, Copy)]
struct Look {
    id: ObjectId,
    birth: u64,
    is_attached: bool,
    place: [u64; 4],
}

trait Visible: Object {
    fn appearance(object: Ptr<Self>) -> (ObjectId, bool, [f64; 4]);
}

impl Visible for sys::cpBody {
    fn appearance(body: Ptr<Self>) -> (ObjectId, bool, [f64; 4]) {
        (body.id().into(), body.is_attached(), [body.transform.tx, body.transform.ty, body.a, 0.0])
    }
}

impl Visible for sys::cpShape {
    fn appearance(shape: Ptr<Self>) -> (ObjectId, bool, [f64; 4]) {
        let sys::cpBB { l, b, r, t } = shape.bb;
        (shape.id().into(), shape.is_attached(), [l, b, r, t])
    }
}

impl Visible for sys::cpConstraint {
    fn appearance(joint: Ptr<Self>) -> (ObjectId, bool, [f64; 4]) {
        (joint.id().into(), joint.is_attached(), [0.0; 4])
    }
}

fn look<T: Visible>(arena: &Arena<T>, slot: u32) -> Option<Look> {
    let object = arena.at(slot)?;
    let (id, is_attached, place) = T::appearance(object);
    Some(Look { id, birth: object.header().birth, is_attached, place: place.map(f64::to_bits) })
}

/// How the slots that a rewind may change looked before it, by table.
pub struct Before([Vec<(u32, Option<Look>)>; 3]);

impl WorldPtr {
    fn look_at(self, table: usize, slot: u32) -> Option<Look> {
        match table {
            sys::cpBody::TABLE => look(&self.bodies, slot),
            sys::cpShape::TABLE => look(&self.shapes, slot),
            _ => look(&self.constraints, slot),
        }
    }

    /// Takes the slots of bodies, shapes and constraints, each in ascending order.
    pub fn begin_rewind(self, slots: [impl Iterator<Item = u32>; 3]) -> Before {
        self.withdraw_reports();
        self.forget_placed();
        let mut tables = 0..;
        Before(slots.map(|slots| {
            let table = tables.next().unwrap_or_default();
            slots.map(|slot| (slot, self.look_at(table, slot))).collect()
        }))
    }

    /// Returns the bodies whose sprites must move.
    pub fn end_rewind(mut self, before: Before) -> Vec<BodyId> {
        let mut rewind = std::mem::take(&mut self.reports.rewind);
        let Rewind { vanished, returned, moved } = &mut rewind;
        [&mut *vanished, returned, moved].into_iter().for_each(Vec::clear);
        for (table, slots) in before.0.into_iter().enumerate() {
            for (slot, old) in slots {
                match (old, self.look_at(table, slot)) {
                    (Some(old), Some(new))
                        if old.id == new.id
                            && (old.birth == new.birth || old.birth.min(new.birth) == 0) =>
                    {
                        let differs = (old.place, old.is_attached) != (new.place, new.is_attached);
                        moved.extend(differs.then_some(new.id));
                    }
                    (old, new) => {
                        vanished.extend(old.map(|old| old.id));
                        returned.extend(new.map(|new| new.id));
                    }
                }
            }
        }
        let bodies = moved.iter().chain(&*returned).filter_map(|id| match id {
            ObjectId::Body(id) => Some(*id),
            _ => None,
        });
        let bodies = bodies.collect();
        self.reports.rewind = rewind;
        bodies
    }
}
