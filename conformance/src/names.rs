use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use chipmunk::{BodyId, ConstraintId, ObjectId, SpaceView};

use crate::Words;

/// What a scene calls its objects. Entries outlive their objects, since events name the removed.
#[derive(Debug, Default)]
pub struct Names {
    ids: HashMap<String, ObjectId>,
    names: HashMap<ObjectId, String>,
}

impl Names {
    pub fn insert(&mut self, name: &str, id: impl Into<ObjectId>) {
        let id = id.into();
        self.ids.insert(name.to_owned(), id);
        self.names.insert(id, name.to_owned());
    }

    pub fn of(&self, id: impl Into<ObjectId>) -> &str {
        &self.names[&id.into()]
    }

    /// The object of that name, unless it has been removed.
    pub fn find(&self, space: &SpaceView, name: &str) -> Option<ObjectId> {
        self.ids.get(name).copied().filter(|&id| space.contains(id))
    }

    pub fn require(&self, space: &SpaceView, name: &str) -> Result<ObjectId> {
        let id = *self.ids.get(name).with_context(|| format!("nothing is named {name:?}"))?;
        ensure!(space.contains(id), "{name:?} has been removed");
        Ok(id)
    }

    /// Reads a name that is not in use.
    pub fn unused<'a>(&self, space: &SpaceView, words: &mut Words<'a>) -> Result<&'a str> {
        let name = words.word("a name")?;
        ensure!(name != "space" && self.find(space, name).is_none(), "the name {name:?} is taken");
        Ok(name)
    }

    /// Reads the name of a body.
    pub fn body(&self, space: &SpaceView, words: &mut Words<'_>) -> Result<BodyId> {
        let name = words.word("the name of a body")?;
        match self.require(space, name)? {
            ObjectId::Body(body) => Ok(body),
            _ => bail!("{name:?} is not a body"),
        }
    }

    /// Reads the name of a joint.
    pub fn joint(&self, space: &SpaceView, words: &mut Words<'_>) -> Result<ConstraintId> {
        let name = words.word("the name of a joint")?;
        match self.require(space, name)? {
            ObjectId::Constraint(joint) => Ok(joint),
            _ => bail!("{name:?} is not a joint"),
        }
    }
}
