//! The contact graph: each body's list of the arbiters that push on it.

use std::ptr::null_mut;

use chipmunk_sys as sys;

use crate::engine::memory::{ArbiterPtr, BodyPtr, Ptr, WorldPtr};

impl ArbiterPtr {
    #[inline]
    pub fn is_in_graph(self) -> bool {
        !self.thread_a.prev.is_null() || self.body_a().first_arbiter() == Some(self)
    }

    /// Marks all that joining or leaving the graph writes to, apart from links that point back.
    pub fn edit_with_neighbors(self) -> Self {
        self.bodies().into_iter().for_each(|body| _ = body.edit());
        [self.previous_on_a(), self.previous_on_b()]
            .into_iter()
            .flatten()
            .for_each(|it| _ = it.edit());
        self.edit()
    }

    /// It must be marked [with its neighbours](Self::edit_with_neighbors).
    #[inline]
    pub fn leave_graph(self) {
        // SAFETY: LIVE; it does nothing to an arbiter that is not in the graph.
        unsafe { sys::cpArbiterUnthread(self.raw()) }
    }

    /// Puts it first in the contact list of one of its bodies, which must be marked.
    #[inline]
    pub fn link_to(self, mut body: BodyPtr) {
        let next = body.first_arbiter();
        *self.thread_on(body) = sys::cpArbiterThread { next: Ptr::or_null(next), prev: null_mut() };
        if let Some(next) = next {
            next.thread_on(body).prev = self.raw();
        }
        body.arbiterList = self.raw();
    }

    #[inline]
    pub fn thread_on(self, body: BodyPtr) -> Ptr<sys::cpArbiterThread> {
        let arbiter = self.raw();
        // SAFETY: LIVE; a field of the arbiter.
        unsafe {
            Ptr::new(if self.body_a() == body {
                &raw mut (*arbiter).thread_a
            } else {
                &raw mut (*arbiter).thread_b
            })
        }
    }
}

impl WorldPtr {
    /// For an arbiter that will be linked after all that were numbered before it.
    #[inline]
    pub fn number_link(mut self, arbiter: ArbiterPtr) {
        self.links_made += 1;
        arbiter.extra().link_order = self.links_made;
    }

    /// Between steps: takes an arbiter of bodies that are awake out of the graph and the list.
    pub fn unlist(self, arbiter: ArbiterPtr) {
        if arbiter.is_in_graph() {
            arbiter.edit_with_neighbors().leave_graph();
            self.listed_arbiters().delete(arbiter);
        }
    }

    /// Builds the graph from the listed arbiters, and wakes and sleeps islands.
    pub fn link_contacts(mut self, dt: f64) {
        // With sleeping switched off, C no longer wakes a sleeper that is touched.
        if self.space().sleepTimeThreshold == f64::INFINITY && !self.island_roots().is_empty() {
            let touched = self.listed_arbiters().iter().flat_map(ArbiterPtr::bodies);
            for body in touched.filter(|body| body.is_sleeping()) {
                body.wake();
                self.relink = true;
            }
        }
        if std::mem::take(&mut self.relink) {
            self.unlink_listed();
        }
        self.keep_driven_awake(dt);
        // SAFETY: LIVE and GRAPH; no listed arbiter is in the graph.
        unsafe { sys::private::cprs_link_contacts(self.space().raw(), dt) };
        self.finish_linking();
    }

    pub fn finish_linking(mut self) {
        self.colliding = false;
        self.graph_version += 1;
    }

    /// An arbiter that C links twice makes a cycle, round which it then runs for ever.
    #[cold]
    fn unlink_listed(self) {
        let mut listed = self.listed_arbiters();
        let all = listed.as_slice().to_vec();
        listed.clear();
        for arbiter in all {
            arbiter.edit_with_neighbors().leave_graph();
            if listed.place(arbiter).is_none() && arbiter.count > 0 {
                listed.push(arbiter);
                self.number_link(arbiter);
            }
        }
    }
}
