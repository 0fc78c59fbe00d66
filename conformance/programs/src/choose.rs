//! Drawing the next call, to suit the space as it stands.

use std::sync::LazyLock;

use chipmunk::{
    BodyDef, BodyId, CallbackId, CollisionPhase, ConstraintId, Geometry, HandlerId, Id, Joint,
    ObjectId, ShapeId, Space, SpaceView,
};

use crate::call::Call;
use crate::dice::Dice;
use crate::query::Query;
use crate::setters::{self, Edit};
use crate::state::{Script, State};

/// Of each kind of object, so that callbacks which add cannot make a program slow.
pub const MOST_OBJECTS: usize = 96;

/// Its slot and generation are those of most spaces' first body, or second shape or constraint.
static FOREIGN_ID: LazyLock<u64> =
    LazyLock::new(|| Space::new().add_body(BodyDef::fixed()).expect("it is valid").into());

pub struct Chooser<'a> {
    pub space: &'a SpaceView,
    pub state: &'a State,
    pub dice: &'a mut Dice,
    /// What the running callback is about. Half of all choices fall on it.
    pub focus: &'a [ObjectId],
}

impl Chooser<'_> {
    fn id<I: Id + From<u64>>(&mut self, known: &[I], narrow: fn(ObjectId) -> Option<I>) -> I {
        let (kind, start) = (self.dice.below(32), self.dice.below(known.len().max(1)));
        let focused: Vec<_> = self.focus.iter().copied().filter_map(narrow).collect();
        let mut in_turn = known[start..].iter().chain(&known[..start]).copied();
        let chosen = match kind {
            31 => None,
            30 => in_turn.find(|&id| !self.space.contains(id)),
            0..16 if !focused.is_empty() => Some(focused[start % focused.len()]),
            _ => in_turn.find(|&id| self.space.contains(id)),
        };
        chosen.unwrap_or_else(|| self.dice.pick(&[*FOREIGN_ID, 0, u64::MAX]).into())
    }

    pub fn body(&mut self) -> BodyId {
        self.id(&self.state.bodies, |id| if let ObjectId::Body(id) = id { Some(id) } else { None })
    }

    pub fn shape(&mut self) -> ShapeId {
        self.id(&self.state.shapes, |id| if let ObjectId::Shape(id) = id { Some(id) } else { None })
    }

    fn constraint(&mut self) -> ConstraintId {
        let narrow = |id| if let ObjectId::Constraint(id) = id { Some(id) } else { None };
        self.id(&self.state.constraints, narrow)
    }

    fn object(&mut self) -> ObjectId {
        match self.dice.below(3) {
            0 => self.body().into(),
            1 => self.shape().into(),
            _ => self.constraint().into(),
        }
    }

    /// A detached one, if a few tries find any.
    fn absentee(&mut self) -> ObjectId {
        let space = self.space;
        let absent =
            (0..8).map(|_| self.object()).find(|&id| is_attached(space, id) == Some(false));
        absent.unwrap_or_else(|| self.object())
    }

    /// Mostly a body with all that it must sleep with.
    fn sleepers(&mut self) -> Vec<BodyId> {
        let mut group: Vec<_> = (0..self.dice.pick(&[1, 1, 2, 3])).map(|_| self.body()).collect();
        let mut next = if self.dice.one_in(4) { group.len() } else { 0 };
        while let Some(body) = group.get(next).and_then(|&id| self.space.get(id)) {
            for partner in partners(self.space, body.id()) {
                if self.space[partner].mass().is_finite() && !group.contains(&partner) {
                    group.push(partner);
                }
            }
            next += 1;
        }
        group
    }

    fn handler(&mut self) -> HandlerId {
        match self.dice.below(3) {
            0 => HandlerId::Default,
            1 => HandlerId::Wildcard(self.dice.collision_type()),
            _ => HandlerId::Pair(self.dice.collision_type(), self.dice.collision_type()),
        }
    }

    fn place(&mut self) -> CallbackId {
        use CollisionPhase::{Begin, PostSolve, PreSolve, Separate};
        match self.dice.below(12) {
            0..6 => {
                let phase = self.dice.pick(&[Begin, PreSolve, PostSolve, Separate]);
                CallbackId::Collision(self.handler(), phase)
            }
            6 => CallbackId::Velocity(self.body()),
            7 => CallbackId::Position(self.body()),
            kind => {
                let id = self.constraint();
                match (kind, self.space.get(id).map(|constraint| constraint.joint())) {
                    (10.., Some(Joint::DampedSpring { .. })) => CallbackId::SpringForce(id),
                    (10.., Some(Joint::DampedRotarySpring { .. })) | (11, _) => {
                        CallbackId::SpringTorque(id)
                    }
                    (8, _) => CallbackId::PostSolve(id),
                    _ => CallbackId::PreSolve(id),
                }
            }
        }
    }

    fn script(&mut self) -> Script {
        let zeal = self.dice.pick(&[0, 8, 32, 64, 160]);
        Script { zeal, contrariness: self.dice.pick(&[0, 0, 16, 128]), seed: self.dice.byte() }
    }

    pub fn set_callback(&mut self) -> Call {
        Call::SetCallback(self.place(), self.script())
    }

    pub fn add_constraint(&mut self) -> Call {
        Call::AddConstraint(self.body(), self.body(), self.dice.constraint_def())
    }

    fn reshape(&mut self) -> Call {
        let id = self.shape();
        let kind = match self.space.get(id).map(|shape| shape.geometry()) {
            _ if self.dice.one_in(3) => self.dice.below(6),
            Some(Geometry::Circle { .. }) => 0,
            Some(Geometry::Segment { .. }) => 1,
            _ => 2,
        };
        match kind {
            0 => Call::SetOffset(id, self.dice.vect(5.0)),
            1 => Call::SetEndpoints(id, self.dice.vect(30.0), self.dice.vect(30.0)),
            2 => {
                let (vertices, outline) = self.dice.outline();
                Call::SetVertices(id, vertices, outline)
            }
            _ => Call::SetRadius(id, self.dice.number(0.0, 10.0)),
        }
    }

    fn anywhere(&mut self) -> Call {
        let has_room = |count: usize| count < MOST_OBJECTS;
        match self.dice.below(24) {
            0..6 => Call::Body(self.body(), Edit::draw(setters::BODY, self.dice)),
            6..9 => Call::Shape(self.shape(), Edit::draw(setters::SHAPE, self.dice)),
            9..11 => {
                let id = self.constraint();
                let own = self.space.get(id).filter(|_| !self.dice.one_in(3));
                let table = own.map_or(setters::CONSTRAINT, |it| setters::of_joint(it.joint()));
                Call::Constraint(id, Edit::draw(table, self.dice))
            }
            11 if has_room(self.state.bodies.len()) => Call::AddBody(self.dice.body_def()),
            12 if has_room(self.state.shapes.len()) => {
                Call::AddShape(self.body(), self.dice.shape_def())
            }
            13..15 if has_room(self.state.constraints.len()) => self.add_constraint(),
            15 => Call::Remove(self.object()),
            16..18 => Call::Detach(self.object()),
            18..20 => Call::Attach(self.absentee()),
            20 if self.dice.one_in(4) => Call::ActivateAll,
            20 => {
                let shape = self.shape();
                let body = self.space.get(shape).map_or(self.space.static_body(), |it| it.body());
                Call::ActivateStatic(body, self.dice.one_in(2).then_some(shape))
            }
            21 if self.dice.one_in(3) => {
                Call::Explode(self.dice.place(), self.dice.number(0.0, 40.0), self.dice.signed(4.0))
            }
            _ => Call::Query(Query::draw(self)),
        }
    }

    pub fn at_rest(&mut self) -> Call {
        match self.dice.below(40) {
            0..18 => self.anywhere(),
            18 => Call::SetHooks(Some(self.script()).filter(|_| !self.dice.one_in(3))),
            19..22 => self.set_callback(),
            22..25 => Call::SetType(self.body(), self.dice.body_type()),
            25..28 => Call::Sleep(self.sleepers()),
            28..31 => Call::Setting(Edit::draw(setters::SPACE, self.dice)),
            31 if self.dice.one_in(2) => {
                Call::SetShapeBody(self.shape(), self.body(), self.dice.one_in(2))
            }
            31..33 => self.reshape(),
            33 => Call::WithContext(Script { zeal: 200, ..self.script() }),
            34 => Call::Teleport(self.body(), self.dice.place(), self.dice.signed(4.0)),
            35 => Call::Reset(self.body(), self.dice.place(), self.dice.signed(4.0)),
            36 => match self.dice.below(3) {
                0 => Call::ReindexShape(self.shape()),
                1 => Call::ReindexBody(self.body()),
                _ => Call::ReindexStatic,
            },
            37 => match self.state.scripts.len() {
                0 => Call::ClearCallback(self.place()),
                _ if self.dice.one_in(2) => Call::RemoveHandler(self.handler()),
                count => Call::ClearCallback(self.state.scripts[self.dice.below(count)].0),
            },
            38 if self.dice.one_in(3) => {
                Call::UseSpatialHash(self.dice.number(10.0, 50.0), self.dice.count(200))
            }
            38 => Call::BecomeClone,
            _ => Call::Step(self.dice.number(0.0, 0.05)),
        }
    }

    pub fn in_callback(&mut self) -> Call {
        match self.dice.below(32) {
            0..22 => self.anywhere(),
            22..24 => Call::LockedSetting(Edit::draw(setters::LOCKED_SPACE, self.dice)),
            24..30 => {
                let key = self.dice.pick(&[None, None, Some(0), Some(1)]);
                Call::Defer(self.state.visits << 8 | u64::from(self.dice.byte()), key)
            }
            30 => Call::Wildcard { second: self.dice.one_in(2) },
            _ => Call::Panic,
        }
    }
}

/// `None` for an id that finds nothing.
pub fn is_attached(space: &SpaceView, id: ObjectId) -> Option<bool> {
    match id {
        ObjectId::Body(id) => space.get(id).map(|it| it.is_attached()),
        ObjectId::Shape(id) => space.get(id).map(|it| it.is_attached()),
        ObjectId::Constraint(id) => space.get(id).map(|it| it.is_attached()),
    }
}

/// The bodies that touch a body or are joined to it, itself among them.
pub fn partners(space: &SpaceView, body: BodyId) -> impl Iterator<Item = BodyId> {
    let joined = space[body].constraints().flat_map(|id| [space[id].body_a(), space[id].body_b()]);
    space[body].contacts().map(|contact| contact.bodies[1]).chain(joined).chain([body])
}
