//! The closures of a program: each notes its arguments, and then makes random calls.

use chipmunk::{
    Arbiter, Body, BodyId, CallbackId, CollisionPhase, Constraint, Context, EditableArbiter, Error,
    HandlerId, ObjectId, Shape, Space, StepHooks, Vect,
};

use crate::call::Call;
use crate::choose::Chooser;
use crate::dice::{Dialect, Dice};
use crate::observe::Sight;
use crate::perform;
use crate::setters::{self, Edit};
use crate::state::{Entry, Script, State, canonical};

/// One run of a callback.
struct Visit<'a> {
    cx: &'a mut Context<State>,
    place: Option<CallbackId>,
    script: Script,
    dice: Dice,
}

impl<'a> Visit<'a> {
    fn with_script(
        cx: &'a mut Context<State>,
        place: Option<CallbackId>,
        script: Script,
        arguments: Sight,
    ) -> Self {
        cx.state.visits += 1;
        cx.state.journal.push(Entry::Enter(place, arguments));
        let dice = Dice::seeded(cx.state.visits << 8 | u64::from(script.seed), cx.state.dialect);
        Self { cx, place, script, dice }
    }

    fn new(cx: &'a mut Context<State>, place: CallbackId, look: impl FnOnce(&mut Sight)) -> Self {
        let (script, mut arguments) = (cx.state.script(place), Sight::default());
        look(&mut arguments);
        Self::with_script(cx, Some(place), script, arguments)
    }

    fn is_keen(&mut self) -> bool {
        self.dice.byte() < self.script.zeal
    }

    fn agrees(&mut self) -> bool {
        self.dice.byte() >= self.script.contrariness
    }

    fn note(&mut self, call: Call) {
        self.cx.state.journal.push(Entry::Call(call));
    }

    fn make_calls(&mut self, focus: &[ObjectId]) {
        while self.is_keen() && self.cx.state.fuel > 0 {
            self.cx.state.fuel -= 1;
            let Context { space, state } = &*self.cx;
            let call = Chooser { space, state, dice: &mut self.dice, focus }.in_callback();
            if perform::is_in_dialect(space, state.dialect, &call, self.place) {
                perform::in_callback(self.cx, &call);
            }
        }
    }

    fn finish(mut self, focus: &[ObjectId], result: f64) -> f64 {
        self.make_calls(focus);
        self.cx.state.journal.push(Entry::Leave(result));
        result
    }

    fn integrate(mut self, body: ObjectId, default: impl FnOnce()) {
        self.make_calls(&[body]);
        if self.agrees() {
            self.note(Call::Integrate);
            default();
        }
        self.finish(&[body], 0.0);
    }
}

pub fn improvise(cx: &mut Context<State>, script: Script) {
    Visit::with_script(cx, None, script, Sight::default()).finish(&[], 0.0);
}

fn parties(arbiter: &Arbiter) -> [ObjectId; 4] {
    let ([a, b], [body_a, body_b]) = (arbiter.shapes(), arbiter.bodies());
    [a.into(), b.into(), body_a.into(), body_b.into()]
}

fn decide(place: CallbackId, arbiter: &mut EditableArbiter, cx: &mut Context<State>) -> bool {
    decide_in(Visit::new(cx, place, |sight| _ = sight.arbiter(arbiter)), arbiter)
}

fn decide_in(mut visit: Visit<'_>, arbiter: &mut EditableArbiter) -> bool {
    if visit.is_keen() {
        let edit = Edit::draw(setters::ARBITER, &mut visit.dice);
        edit.apply(arbiter).expect("these setters return no error");
        visit.note(Call::Arbiter(edit));
    }
    if visit.is_keen() {
        let (mut set, shift) = (arbiter.contact_point_set(), visit.dice.vect(1.0));
        set.points_mut().iter_mut().for_each(|point| point.point_a += shift);
        arbiter.set_contact_point_set(&set);
        visit.note(Call::ShiftContacts(shift));
    }
    let verdict = visit.agrees();
    visit.finish(&parties(arbiter), verdict.into());
    verdict
}

fn observe(place: CallbackId, arbiter: &mut Arbiter, cx: &mut Context<State>) {
    let mut visit = Visit::new(cx, place, |sight| _ = sight.arbiter(arbiter));
    if visit.is_keen() && visit.dice.dialect != Dialect::C {
        arbiter.set_user_data(visit.dice.byte().into());
    }
    visit.finish(&parties(arbiter), 0.0);
}

/// A spring's function gets its stretch as `input`, and the others zero.
fn solve(place: CallbackId, joint: &Constraint, input: f64, cx: &mut Context<State>) -> f64 {
    let mut visit = Visit::new(cx, place, |sight| _ = sight.numbers(&[joint.impulse(), input]));
    let force = visit.dice.signed(200.0);
    visit.finish(&[joint.id().into(), joint.body_a().into(), joint.body_b().into()], force)
}

/// The script's seed also picks the phases, shapes and bodies that they want.
pub struct Hooks {
    script: Script,
    bodies: Option<Vec<BodyId>>,
}

impl Hooks {
    pub fn new(script: Script, state: &State) -> Self {
        let some_bodies = || state.bodies.iter().rev().step_by(3).copied().collect();
        // Hooks meet every pair, so at full strength they would leave few contacts.
        let script =
            Script { zeal: script.zeal / 4, contrariness: script.contrariness / 16, ..script };
        Self { script, bodies: (script.seed & 16 != 0).then(some_bodies) }
    }

    fn visit<'a>(&self, arbiter: &Arbiter, cx: &'a mut Context<State>) -> Visit<'a> {
        Visit::with_script(cx, None, self.script, Sight::default().arbiter(arbiter).clone())
    }
}

impl StepHooks<State> for Hooks {
    fn wants_phase(&self, phase: CollisionPhase) -> bool {
        self.script.seed >> phase as u8 & 1 == 0
    }

    fn wants_shape(&self, shape: &Shape) -> bool {
        self.script.seed & 32 == 0 || shape.collision_type() == 1
    }

    fn wanted_bodies(&self) -> Option<&[BodyId]> {
        self.bodies.as_deref()
    }

    fn begin(&mut self, arbiter: &mut EditableArbiter, cx: &mut Context<State>) -> bool {
        decide_in(self.visit(arbiter, cx), arbiter)
    }

    fn pre_solve(&mut self, arbiter: &mut EditableArbiter, cx: &mut Context<State>) -> bool {
        self.begin(arbiter, cx)
    }

    fn post_solve(&mut self, arbiter: &mut Arbiter, cx: &mut Context<State>) {
        self.visit(arbiter, cx).finish(&parties(arbiter), 0.0);
    }

    fn separate(&mut self, arbiter: &mut Arbiter, cx: &mut Context<State>) {
        self.post_solve(arbiter, cx);
    }

    fn velocity(
        &mut self,
        body: &mut Body,
        _: Vect,
        _: f64,
        _: f64,
        cx: &mut Context<State>,
    ) -> bool {
        let mut visit =
            Visit::with_script(cx, None, self.script, Sight::default().body(body).clone());
        let goes_on = visit.agrees();
        visit.finish(&[body.id().into()], goes_on.into());
        goes_on
    }
}

/// The closure finds its script in the state, so that a loaded space can be given it again.
pub fn install(space: &mut Space<State>, given: CallbackId) -> Result<(), Error> {
    let place = canonical(given);
    match given {
        CallbackId::Velocity(id) => {
            space.set_velocity_func(id, move |body, gravity, damping, dt, cx| {
                let look = |sight: &mut Sight| _ = sight.body(body).numbers(&[damping, dt]);
                Visit::new(cx, place, look)
                    .integrate(id.into(), || body.update_velocity(gravity, damping, dt));
            })
        }
        CallbackId::Position(id) => space.set_position_func(id, move |body, dt, cx| {
            Visit::new(cx, place, |sight| _ = sight.body(body).numbers(&[dt]))
                .integrate(id.into(), || body.update_position(dt));
        }),
        CallbackId::PreSolve(id) => {
            space.set_pre_solve_func(id, move |joint, cx| _ = solve(place, joint, 0.0, cx))
        }
        CallbackId::PostSolve(id) => {
            space.set_post_solve_func(id, move |joint, cx| _ = solve(place, joint, 0.0, cx))
        }
        CallbackId::SpringForce(id) => {
            space.set_spring_force_func(id, move |it, length, cx| solve(place, it, length, cx))
        }
        CallbackId::SpringTorque(id) => {
            space.set_spring_torque_func(id, move |it, angle, cx| solve(place, it, angle, cx))
        }
        CallbackId::Collision(handler, phase) => {
            let handler = match handler {
                HandlerId::Pair(a, b) => space.add_collision_handler(a, b),
                HandlerId::Wildcard(own) => space.add_wildcard_handler(own),
                HandlerId::Default => space.add_default_collision_handler(),
            };
            match phase {
                CollisionPhase::Begin => handler.begin(move |it, cx| decide(place, it, cx)),
                CollisionPhase::PreSolve => handler.pre_solve(move |it, cx| decide(place, it, cx)),
                CollisionPhase::PostSolve => {
                    handler.post_solve(move |it, cx| observe(place, it, cx))
                }
                CollisionPhase::Separate => handler.separate(move |it, cx| observe(place, it, cx)),
            };
            Ok(())
        }
        _ => unreachable!("no closure is written for {given}"),
    }
}
