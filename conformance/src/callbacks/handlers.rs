//! Collision handlers, and the events that they report.

use anyhow::Result;
use chipmunk::{HandlerId, ShapeId, Space, Vect};
use serde::{Deserialize, Serialize};

use super::State;
use crate::Words;
use crate::names::Names;
use crate::output::Line;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Event {
    Begin { shapes: [ShapeId; 2], count: usize, normal: Vect },
    Separate { shapes: [ShapeId; 2], is_removal: bool },
    Hit { shapes: [ShapeId; 2], impulse: Vect, point: Vect, depth: f64 },
}

impl Event {
    pub fn to_line(self, names: &Names, decimal: bool) -> Line {
        let line = |what, [a, b]: [ShapeId; 2]| {
            Line::new(what, decimal).word(names.of(a)).word(names.of(b))
        };
        match self {
            Self::Begin { shapes, count, normal } => line("begin", shapes).word(count).vect(normal),
            Self::Separate { shapes, is_removal } => {
                line("separate", shapes).word(u8::from(is_removal))
            }
            Self::Hit { shapes, impulse, point, depth } => {
                line("hit", shapes).vect(impulse).vect(point).number(depth)
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Behaviour {
    Log,
    Hit,
    Reject,
    OneWay,
    Belt,
    Kick,
    Destroy,
}

const BEHAVIOURS: [(&str, Behaviour); 7] = [
    ("log", Behaviour::Log),
    ("hit", Behaviour::Hit),
    ("reject", Behaviour::Reject),
    ("one_way", Behaviour::OneWay),
    ("belt", Behaviour::Belt),
    ("kick", Behaviour::Kick),
    ("destroy", Behaviour::Destroy),
];

#[derive(Clone, Copy, Debug)]
pub struct Handler {
    behaviour: Behaviour,
    id: HandlerId,
}

impl Handler {
    pub fn read(words: &mut Words<'_>) -> Result<Self> {
        let behaviour = words.choice("a behaviour", &BEHAVIOURS)?;
        let mut next_type =
            || (!words.is_empty()).then(|| words.integer("a collision type")).transpose();
        let id = match (next_type()?, next_type()?) {
            (Some(a), Some(b)) => HandlerId::Pair(a, b),
            (Some(a), None) => HandlerId::Wildcard(a),
            (None, _) => HandlerId::Default,
        };
        Ok(Self { behaviour, id })
    }

    pub fn attach(self, space: &mut Space<State>) {
        let handler = match self.id {
            HandlerId::Pair(a, b) => space.add_collision_handler(a, b),
            HandlerId::Wildcard(a) => space.add_wildcard_handler(a),
            HandlerId::Default => space.add_default_collision_handler(),
        };
        match self.behaviour {
            Behaviour::Log => handler
                .begin(|arbiter, cx| {
                    let (shapes, count, normal) =
                        (arbiter.shapes(), arbiter.count(), arbiter.normal());
                    cx.state.events.push(Event::Begin { shapes, count, normal });
                    true
                })
                .separate(|arbiter, cx| {
                    let (shapes, is_removal) = (arbiter.shapes(), arbiter.is_removal());
                    cx.state.events.push(Event::Separate { shapes, is_removal });
                }),
            Behaviour::Hit => handler.post_solve(|arbiter, cx| {
                if arbiter.is_first_contact()
                    && let Some((point, depth)) = arbiter.point_a(0).zip(arbiter.depth(0))
                {
                    let (shapes, impulse) = (arbiter.shapes(), arbiter.total_impulse());
                    cx.state.events.push(Event::Hit { shapes, impulse, point, depth });
                }
            }),
            Behaviour::Reject => handler.begin(|_, _| false),
            Behaviour::OneWay => {
                handler.pre_solve(
                    |arbiter, _| if arbiter.normal().y < 0.0 { arbiter.ignore() } else { true },
                )
            }
            Behaviour::Belt => handler.pre_solve(|arbiter, _| {
                arbiter.set_friction(0.75);
                arbiter.set_restitution(0.25);
                arbiter.set_surface_velocity([40.0, 0.0]);
                true
            }),
            Behaviour::Kick => handler.begin(|arbiter, cx| {
                cx.space[arbiter.bodies()[1]]
                    .apply_impulse_at_local_point([0.0, 120.0], [1.0, 0.0]);
                true
            }),
            Behaviour::Destroy => handler.begin(|arbiter, cx| {
                cx.state.doomed.push(arbiter.bodies()[0].into());
                true
            }),
        };
    }
}
