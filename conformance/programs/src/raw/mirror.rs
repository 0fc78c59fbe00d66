//! A space of raw C, and the calls of a journal on it.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::ffi::c_void;
use std::{fmt, ptr};

use chipmunk::{BodyId, BodyType, BroadPhase, CallbackId, CollisionPhase, ObjectId, SpaceView};
use chipmunk_sys as sys;

use super::ToC;
use super::create::{self, corners};
use crate::call::Call;
use crate::observe::Sight;
use crate::state::Entry;

pub struct Mirror {
    pub space: *mut sys::cpSpace,
    objects: RefCell<HashMap<ObjectId, *mut c_void>>,
    ids: RefCell<HashMap<*const c_void, u64>>,
    /// The calls that made objects which have yet to be attached and set up.
    fresh: RefCell<HashMap<ObjectId, Call>>,
    /// What has been asked to leave in this call.
    leaving: RefCell<Vec<ObjectId>>,
    /// What is left of the journal.
    journal: RefCell<VecDeque<Entry>>,
    /// The calls of `separate`, which are compared in no order.
    pub parted: RefCell<Vec<(CallbackId, Sight)>>,
    /// The first difference, kept since no panic may cross C.
    mismatch: OnceCell<String>,
    /// It has met a case in which the safe crate does better than C.
    pub is_outdone: Cell<bool>,
}

/// Whether its mass is not the sum of its shapes'. C forgets that as they leave.
unsafe fn overrules_its_shapes(body: *mut sys::cpBody) -> bool {
    // SAFETY: MIRROR. The copy has no contacts or island, so summing it wakes nothing.
    unsafe {
        let mut sum = sys::cpBody { arbiterList: ptr::null_mut(), ..*body };
        sum.sleeping.root = ptr::null_mut();
        sys::cpBodyAccumulateMassFromShapes(&raw mut sum);
        let inertia = |body: &sys::cpBody| [body.m, body.i, body.cog.x, body.cog.y];
        sum.m > 0.0 && inertia(&sum) != inertia(&*body)
    }
}

impl Mirror {
    /// Like a space that is still empty.
    pub fn of(safe: &SpaceView) -> Box<Self> {
        // SAFETY: MIRROR.
        unsafe {
            let space = sys::cpSpaceNew();
            let mirror = Box::new(Self {
                space,
                objects: RefCell::default(),
                ids: RefCell::default(),
                fresh: RefCell::default(),
                leaving: RefCell::default(),
                journal: RefCell::default(),
                parted: RefCell::default(),
                mismatch: OnceCell::new(),
                is_outdone: Cell::new(false),
            });
            mirror.register(safe.static_body().into(), sys::cpSpaceGetStaticBody(space).cast());
            // C crashes if its first wildcard comes after its first contact.
            sys::cpSpaceAddDefaultCollisionHandler(space);
            sys::cpSpaceSetGravity(space, safe.gravity().to_c());
            sys::cpSpaceSetIterations(space, safe.iterations() as i32);
            sys::cpSpaceSetSleepTimeThreshold(space, safe.sleep_time_threshold());
            sys::cpSpaceSetIdleSpeedThreshold(space, safe.idle_speed_threshold());
            if let BroadPhase::SpatialHash { cell_size, cells } = safe.broad_phase() {
                sys::cpSpaceUseSpatialHash(space, cell_size, cells as i32);
            }
            mirror
        }
    }

    fn register(&self, id: ObjectId, object: *mut c_void) {
        let bits = match id {
            ObjectId::Body(id) => id.into(),
            ObjectId::Shape(id) => id.into(),
            ObjectId::Constraint(id) => id.into(),
        };
        self.objects.borrow_mut().insert(id, object);
        self.ids.borrow_mut().insert(object, bits);
    }

    pub fn c<T>(&self, id: impl Into<ObjectId>) -> *mut T {
        self.objects.borrow()[&id.into()].cast()
    }

    pub fn id<T>(&self, object: *const T) -> u64 {
        self.ids.borrow()[&object.cast()]
    }

    pub fn next(&self) -> Option<Entry> {
        self.journal.borrow_mut().pop_front()
    }

    pub fn expect(&self, in_c: &Entry) {
        let ours = self.next();
        if ours.as_ref() != Some(in_c) {
            self.differs(format!("has\n{in_c:?}\nin place of\n{ours:?}"));
        }
    }

    pub fn differs(&self, how: String) {
        self.mismatch.get_or_init(|| how);
        self.journal.borrow_mut().clear();
    }

    /// From there on, the safe crate may have accepted calls that C would crash on.
    fn give_up_if(&self, is_outdone: bool) {
        if is_outdone {
            self.is_outdone.set(true);
            self.journal.borrow_mut().clear();
        }
    }

    pub fn replay(&self, journal: &[Entry], what: fmt::Arguments<'_>) {
        let (mut entries, mut parted) = (journal.iter().cloned(), Vec::new());
        while let Some(entry) = entries.next() {
            match entry {
                Entry::Enter(
                    Some(place @ CallbackId::Collision(_, CollisionPhase::Separate)),
                    it,
                ) => {
                    parted.push((place, it));
                    for entry in entries.by_ref().take_while(|it| !matches!(it, Entry::Leave(_))) {
                        if let Entry::Call(Call::Remove(id) | Call::Detach(id)) = entry {
                            self.leaving.borrow_mut().push(id);
                        }
                    }
                }
                _ => self.journal.borrow_mut().push_back(entry),
            }
        }
        // SAFETY: MIRROR.
        unsafe { sys::cpSpaceSetUserData(self.space, ptr::from_ref(self).cast_mut().cast()) };
        self.follow(&mut |call| unreachable!("{call:?} is outside a callback"));
        self.leaving.take();
        if self.is_outdone.get() {
            return;
        }
        if let Some(mismatch) = self.mismatch.get() {
            panic!("{what} {mismatch}");
        }
        let mut parted_in_c = self.parted.take();
        parted_in_c.sort();
        parted.sort();
        assert_eq!(parted, parted_in_c, "{what} separates others");
    }

    /// Follows the journal to the end of the running callback, and returns its result. `own` gets
    /// the calls on that callback's arguments.
    pub fn follow(&self, own: &mut dyn FnMut(&Call)) -> f64 {
        loop {
            match self.next() {
                // SAFETY: MIRROR.
                Some(Entry::Call(call)) => unsafe { self.perform(&call, own) },
                // SAFETY: MIRROR.
                Some(Entry::Enter(None, _)) => unsafe {
                    sys::cpSpaceLock(self.space);
                    self.follow(own);
                    sys::cpSpaceUnlock(self.space, 1);
                },
                Some(Entry::Leave(result)) => return result,
                Some(other) => self.differs(format!("leaves out {other:?}")),
                None => return 0.0,
            }
        }
    }

    fn made(&self, call: &Call, object: *mut c_void) {
        let Some(Entry::Made(id)) = self.next() else { unreachable!("{call:?} gives an id") };
        self.register(id, object);
        self.fresh.borrow_mut().insert(id, call.clone());
    }

    unsafe fn perform(&self, call: &Call, own: &mut dyn FnMut(&Call)) {
        let space = self.space;
        // SAFETY: MIRROR.
        unsafe {
            match *call {
                Call::AddBody(ref def) => self.made(call, create::body(def).cast()),
                Call::AddShape(body, ref def) => {
                    self.made(call, create::shape(self.c(body), def).cast());
                }
                Call::AddConstraint(a, b, ref def) => {
                    self.made(call, create::constraint(self.c(a), self.c(b), def.joint).cast());
                }
                Call::Attached(id) => self.attach(id),
                Call::Detached(id) => self.detach(id),
                Call::Body(id, ref edit) => {
                    if let "set_mass" | "set_moment" | "set_center_of_gravity" = edit.name() {
                        self.note_weighing(id);
                    }
                    edit.apply_raw(self.c(id));
                }
                Call::Shape(id, ref edit) => edit.apply_raw(self.c(id)),
                Call::Constraint(id, ref edit) => edit.apply_raw(self.c(id)),
                Call::Setting(ref edit) => edit.apply_raw(space),
                Call::LockedSetting(ref edit) => edit.apply_raw(space),
                Call::ActivateStatic(id, shape) => {
                    let shape = shape.map_or(ptr::null_mut(), |shape| self.c(shape));
                    sys::cpBodyActivateStatic(self.c(id), shape);
                }
                Call::Query(ref query) => self.check_answer(query),
                Call::Step(dt) => sys::cpSpaceStep(space, dt),
                Call::UseSpatialHash(size, cells) => {
                    sys::cpSpaceUseSpatialHash(space, size, cells as i32);
                }
                Call::SetInertia(id, mass, moment) => {
                    self.note_weighing(id);
                    sys::cpBodySetMass(self.c(id), mass);
                    sys::cpBodySetMoment(self.c(id), moment);
                }
                Call::SetType(id, body_type) => sys::cpBodySetType(
                    self.c(id),
                    match body_type {
                        BodyType::Dynamic => sys::CP_BODY_TYPE_DYNAMIC,
                        BodyType::Kinematic => sys::CP_BODY_TYPE_KINEMATIC,
                        BodyType::Static => sys::CP_BODY_TYPE_STATIC,
                    },
                ),
                Call::Sleep(ref group) => self.sleep(group),
                Call::ReindexShape(id) => sys::cpSpaceReindexShape(space, self.c(id)),
                Call::ReindexBody(id) => sys::cpSpaceReindexShapesForBody(space, self.c(id)),
                Call::ReindexStatic => sys::cpSpaceReindexStatic(space),
                Call::SetRadius(id, radius) => {
                    let shape: *mut sys::cpShape = self.c(id);
                    match (*(*shape).klass).type_ {
                        sys::CP_CIRCLE_SHAPE => sys::cpCircleShapeSetRadius(shape, radius),
                        sys::CP_SEGMENT_SHAPE => sys::cpSegmentShapeSetRadius(shape, radius),
                        _ => sys::cpPolyShapeSetRadius(shape, radius),
                    }
                }
                Call::SetOffset(id, offset) => {
                    sys::cpCircleShapeSetOffset(self.c(id), offset.to_c());
                }
                Call::SetEndpoints(id, a, b) => {
                    sys::cpSegmentShapeSetEndpoints(self.c(id), a.to_c(), b.to_c());
                }
                Call::SetVertices(id, ref points, outline) => {
                    let mut corners = corners(points, outline);
                    let count = corners.len() as i32;
                    sys::cpPolyShapeSetVertsRaw(self.c(id), count, corners.as_mut_ptr());
                }
                Call::SetCallback(place, _) => self.install(place),
                Call::Integrate
                | Call::Arbiter(_)
                | Call::ShiftContacts(_)
                | Call::Wildcard { .. } => own(call),
                Call::Remove(id) | Call::Detach(id) => self.leaving.borrow_mut().push(id),
                // What these do follows them in the journal.
                Call::Attach(_) | Call::Defer(..) | Call::WithContext(_) => {}
                // A clone makes the queued changes at once, ahead of the work that follows.
                Call::BecomeClone => {
                    let work_follows = !self.journal.borrow().is_empty();
                    self.give_up_if(work_follows);
                }
                _ => unreachable!("C has nothing like {call:?}"),
            }
        }
    }

    /// C's shapes leave after the callback, and so overrule what was set since they were asked to.
    fn note_weighing(&self, body: BodyId) {
        let (leaving, objects) = (self.leaving.borrow(), self.objects.borrow());
        let shapes = leaving.iter().filter(|id| matches!(id, ObjectId::Shape(_)));
        self.give_up_if(shapes.filter_map(|id| objects.get(id)).any(|shape| {
            // SAFETY: MIRROR.
            let shape = unsafe { *shape.cast::<sys::cpShape>() };
            shape.space == self.space && shape.body == self.c(body) && shape.massInfo.m > 0.0
        }));
    }

    unsafe fn sleep(&self, group: &[BodyId]) {
        let bodies = || group.iter().map(|&id| self.c::<sys::cpBody>(id));
        // SAFETY: MIRROR.
        unsafe {
            let mut sleeper = bodies().find(|&body| sys::cpBodyIsSleeping(body) != 0);
            for body in bodies().filter(|&body| sys::cpBodyIsSleeping(body) == 0) {
                sys::cpBodySleepWithGroup(body, sleeper.unwrap_or_default());
                sleeper.get_or_insert(body);
            }
        }
    }

    unsafe fn contains(&self, id: ObjectId) -> bool {
        // SAFETY: MIRROR.
        0 != unsafe {
            match id {
                ObjectId::Body(_) => sys::cpSpaceContainsBody(self.space, self.c(id)),
                ObjectId::Shape(_) => sys::cpSpaceContainsShape(self.space, self.c(id)),
                ObjectId::Constraint(_) => sys::cpSpaceContainsConstraint(self.space, self.c(id)),
            }
        }
    }

    unsafe fn attach(&self, id: ObjectId) {
        // SAFETY: MIRROR.
        unsafe {
            match id {
                _ if self.contains(id) => return,
                ObjectId::Body(_) => _ = sys::cpSpaceAddBody(self.space, self.c(id)),
                ObjectId::Shape(_) => _ = sys::cpSpaceAddShape(self.space, self.c(id)),
                ObjectId::Constraint(_) => _ = sys::cpSpaceAddConstraint(self.space, self.c(id)),
            }
            match self.fresh.borrow_mut().remove(&id) {
                Some(Call::AddShape(_, def)) => create::set_up_shape(self.c(id), &def),
                Some(Call::AddConstraint(.., def)) => create::set_up_constraint(self.c(id), &def),
                _ => {}
            }
        }
    }

    unsafe fn detach(&self, id: ObjectId) {
        let space = self.space;
        // SAFETY: MIRROR.
        unsafe {
            match id {
                ObjectId::Body(_) => {
                    let body: *mut sys::cpBody = self.c(id);
                    self.give_up_if(overrules_its_shapes(body));
                    while !(*body).constraintList.is_null() {
                        sys::cpSpaceRemoveConstraint(space, (*body).constraintList);
                    }
                    while !(*body).shapeList.is_null() {
                        sys::cpSpaceRemoveShape(space, (*body).shapeList);
                    }
                    if self.contains(id) {
                        sys::cpSpaceRemoveBody(space, body);
                    }
                }
                _ if !self.contains(id) => {}
                ObjectId::Shape(_) => sys::cpSpaceRemoveShape(space, self.c(id)),
                ObjectId::Constraint(_) => sys::cpSpaceRemoveConstraint(space, self.c(id)),
            }
        }
    }
}

impl Drop for Mirror {
    fn drop(&mut self) {
        // SAFETY: MIRROR; nothing is used again.
        unsafe {
            let ground = sys::cpSpaceGetStaticBody(self.space).cast();
            let objects = self.objects.get_mut();
            // C would leak the contacts of half the sleepers.
            for (_, body) in objects.iter().filter(|(id, _)| matches!(id, ObjectId::Body(_))) {
                sys::cpBodyActivate(body.cast());
            }
            sys::cpSpaceFree(self.space);
            for (id, object) in objects.drain().filter(|&(_, object)| object != ground) {
                match id {
                    ObjectId::Body(_) => sys::cpBodyFree(object.cast()),
                    ObjectId::Shape(_) => sys::cpShapeFree(object.cast()),
                    ObjectId::Constraint(_) => sys::cpConstraintFree(object.cast()),
                }
            }
        }
    }
}
