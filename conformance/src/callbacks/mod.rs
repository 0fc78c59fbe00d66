//! The callbacks that scenes can name. They are data, so that a loaded space can be given them again.

mod functions;
mod handlers;

use std::collections::BTreeMap;

use anyhow::Result;
use chipmunk::{CallbackId, ObjectId, Space};
use serde::{Deserialize, Serialize};

pub use self::functions::{Function, Motion};
pub use self::handlers::{Event, Handler};

/// All that callbacks read and write. It lives in the space, and is copied and saved with it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct State {
    pub(crate) steering: f64,
    pub(crate) jump: bool,
    pub(crate) events: Vec<Event>,
    /// What to remove after the step.
    pub(crate) doomed: Vec<ObjectId>,
}

/// The callbacks that a space has been given.
#[derive(Debug, Default)]
pub struct Callbacks {
    functions: BTreeMap<CallbackId, Function>,
    /// Oldest first, since a later one replaces a part of an earlier one.
    handlers: Vec<Handler>,
}

impl Callbacks {
    pub fn set(&mut self, space: &mut Space<State>, function: Function) -> Result<()> {
        function.attach(space)?;
        self.functions.insert(function.id(), function);
        Ok(())
    }

    pub fn add_handler(&mut self, space: &mut Space<State>, handler: Handler) {
        handler.attach(space);
        self.handlers.push(handler);
    }

    /// Gives a space that was just loaded the callbacks that it lacks.
    pub fn attach_again(&self, space: &mut Space<State>) -> Result<()> {
        self.handlers.iter().for_each(|handler| handler.attach(space));
        let missing = space.missing_callbacks();
        missing.iter().filter_map(|id| self.functions.get(id)).try_for_each(|f| f.attach(space))
    }
}
