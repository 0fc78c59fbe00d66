//! Work that waits until the space unlocks.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::handles::Space;
use crate::error::Error;
use crate::id::{DeferKey, ObjectId, ShapeId};
use crate::image::Change;

pub type Work<S> = Box<dyn FnOnce(&mut Space<S>) -> Result<(), Error> + Send>;

pub enum Job<S> {
    Change(Change),
    Run(Work<S>, Option<DeferKey>),
}

fn changes<S>(jobs: &VecDeque<Job<S>>) -> impl Iterator<Item = Change> {
    jobs.iter().filter_map(|job| match job {
        Job::Change(change) => Some(*change),
        Job::Run(..) => None,
    })
}

/// A job may replace the whole space, so whoever runs them takes them out first.
pub struct Queue<S> {
    pub jobs: VecDeque<Job<S>>,
    pub keys: FxHashSet<DeferKey>,
    /// Alive while an outer call runs jobs. A flag would stay set in a space that a job swaps out.
    runner: Weak<()>,
    /// The changes among the jobs that the runner holds, so that a copy can include them.
    taken: VecDeque<Change>,
    /// The last change that is queued for each shape.
    latest: FxHashMap<ShapeId, Change>,
}

impl<S> Default for Queue<S> {
    fn default() -> Self {
        Self {
            jobs: VecDeque::new(),
            keys: FxHashSet::default(),
            runner: Weak::new(),
            taken: VecDeque::new(),
            latest: FxHashMap::default(),
        }
    }
}

impl<S> Queue<S> {
    #[inline]
    pub fn is_running(&self) -> bool {
        self.runner.strong_count() > 0
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.jobs.is_empty() && self.taken.is_empty()
    }

    /// For a shape, returns the change of it that was queued last.
    pub fn push(&mut self, change: Change) -> Option<Change> {
        self.jobs.push_back(Job::Change(change));
        let ObjectId::Shape(shape) = change.object() else { return None };
        self.latest.insert(shape, change)
    }

    /// For a change that is being made.
    #[inline]
    pub fn cross_off(&mut self, change: Change) {
        if let ObjectId::Shape(shape) = change.object()
            && self.latest.get(&shape) == Some(&change)
        {
            self.latest.remove(&shape);
        }
    }

    /// The additions and removals that have yet to be made.
    pub fn changes(&self) -> Vec<Change> {
        self.taken.iter().copied().chain(changes(&self.jobs)).collect()
    }

    /// Takes on those of the space that this one has become.
    pub fn inherit(&mut self, changes: &[Change]) {
        self.jobs.retain(|job| matches!(job, Job::Run(..)));
        self.latest.clear();
        if !self.is_running() {
            self.taken.clear();
        }
        self.jobs.extend(changes.iter().copied().map(Job::Change));
    }

    /// Hands all jobs to the runner, and then the first of those that it holds.
    pub fn next(&mut self, runner: &Arc<()>, held: &mut VecDeque<Job<S>>) -> Option<Job<S>> {
        if self.runner.as_ptr() != Arc::as_ptr(runner) {
            self.runner = Arc::downgrade(runner);
            // What an earlier runner took was made in the space that was swapped for this one.
            self.taken.drain(..).rev().for_each(|change| self.jobs.push_front(Job::Change(change)));
            self.taken.extend(changes(held));
        }
        self.taken.extend(changes(&self.jobs));
        held.append(&mut self.jobs);
        let job = held.pop_front();
        match job {
            Some(Job::Change(_)) => _ = self.taken.pop_front(),
            Some(Job::Run(..)) => {}
            None => {
                self.taken.clear();
                self.latest.clear();
            }
        }
        job
    }
}
