//! Where the stock step hands its bookkeeping to us.

use std::ffi::c_void;

use chipmunk_sys as sys;

use crate::engine::memory::{ArbiterPtr, BodyPtr, Ptr, ShapePtr, WorldPtr};

macro_rules! hooks {
    ($($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {
        pub const HOOKS: sys::private::cprsHooks = sys::private::cprsHooks { $($name: Some($name)),* };

        $(unsafe extern "C" fn $name($($argument: $type),*) $(-> $result)? {
            // SAFETY: LIVE; C passes a started world's space, or objects of it.
            unsafe { $body }
        })*
    };
}

hooks! {
    correct(info: *mut sys::cpCollisionInfo, space: *mut sys::cpSpace) {
        let mut info = Ptr::new(info);
        let shapes = [ShapePtr::new(info.a), ShapePtr::new(info.b)];
        let room = [Ptr::new(info.arr), Ptr::new(info.arr.add(1))];
        let (normal, count) = WorldPtr::of(space).find_corrected_contacts(shapes, room);
        (info.n, info.count) = (normal.to_c(), count as i32);
    }
    arbiter_of(shapes: *const c_void, space: *mut c_void) -> *mut c_void {
        let world = WorldPtr::of(space.cast());
        world.recent().arbiter_of(world, *shapes.cast::<[ShapePtr; 2]>()).raw().cast()
    }
    arbiter_updated(arbiter: *mut sys::cpArbiter, space: *mut sys::cpSpace) {
        WorldPtr::of(space).touched(ArbiterPtr::new(arbiter))
    }
    find_collisions(space: *mut sys::cpSpace) {
        WorldPtr::of(space).guarding(|| sys::private::cprs_find_collisions(space))
    }
    link_contacts(space: *mut sys::cpSpace, dt: f64) {
        WorldPtr::of(space).link_contacts(dt)
    }
    part_contacts(space: *mut sys::cpSpace) {
        WorldPtr::of(space).before_solving()
    }
    start_contact_buffer(space: *mut sys::cpSpace) {
        WorldPtr::of(space).start_contact_buffer()
    }
    make_contact_room(space: *mut sys::cpSpace) {
        WorldPtr::of(space).make_contact_room()
    }
    wake(body: *mut sys::cpBody) {
        BodyPtr::new(body).activate()
    }
    rejoin(body: *mut sys::cpBody) {
        BodyPtr::new(body).world().rejoin(BodyPtr::new(body))
    }
    sleep_island(root: *mut sys::cpBody) {
        BodyPtr::new(root).world().sleep_island(BodyPtr::new(root))
    }
}
