//! A program: bytes that drive a space.

use chipmunk::{Bb, Body, BodyId, BodyType, Error, ShapeDef, Space, SpaceDef, SpaceView};

use crate::call::Call;
use crate::choose::{Chooser, MOST_OBJECTS};
use crate::dice::{Dialect, Dice, INSTRUCTION_BYTES};
use crate::perform::Outcome;
use crate::state::State;

/// Any bytes are a program. The first sixteen set a scene, and each further sixteen make a few
/// calls, take a few steps, or ask for a copy.
#[derive(Clone, Debug)]
pub struct Program {
    bytes: Vec<u8>,
    dialect: Dialect,
}

/// Makes a program's calls on a space, and checks what it likes on the way.
pub trait Player {
    fn space(&self) -> &Space<State>;
    fn play(&mut self, call: &Call) -> Outcome;
    fn copy(&mut self, _: &mut Dice) {}
}

impl Player for Space<State> {
    fn space(&self) -> &Self {
        self
    }

    fn play(&mut self, call: &Call) -> Outcome {
        Outcome::of(self, call)
    }
}

impl Program {
    /// The program that these bytes spell.
    #[must_use]
    pub fn new(bytes: &[u8], dialect: Dialect) -> Self {
        Self { bytes: bytes.to_vec(), dialect }
    }

    /// A program of forty random instructions.
    #[must_use]
    pub fn seeded(seed: u64, dialect: Dialect) -> Self {
        let mut bytes = vec![0; 41 * INSTRUCTION_BYTES];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        Self { bytes, dialect }
    }

    /// Its bytes, as for a fuzzer's corpus.
    #[must_use]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn instructions(&self) -> impl Iterator<Item = Dice> {
        let whole = self.bytes.as_chunks().0.iter();
        whole.map(|&instruction| Dice::new(instruction, self.dialect))
    }

    pub(crate) fn run<P: Player>(&self, start: impl FnOnce(Space<State>) -> P) -> P {
        let mut instructions = self.instructions();
        let dice = &mut instructions.next().unwrap_or_else(|| Dice::seeded(0, self.dialect));
        let mut player = start(empty_space(dice.space_def(), self.dialect));
        set_scene(&mut player, dice);
        instructions.for_each(|mut dice| follow(&mut player, &mut dice));
        player
    }
}

pub fn empty_space(def: SpaceDef, dialect: Dialect) -> Space<State> {
    let mut space = Space::from_def(def, State::default()).expect("the settings are valid");
    *space.state_mut() = State::of(&space, dialect);
    space
}

fn choose(player: &mut impl Player, dice: &mut Dice, draw: fn(&mut Chooser<'_>) -> Call) {
    let space = player.space();
    let call = draw(&mut Chooser { space, state: space.state(), dice, focus: &[] });
    player.play(&call);
}

/// A pit with a heap of bodies in it.
pub fn set_scene(player: &mut impl Player, dice: &mut Dice) {
    let counts = [dice.pick(&[6, 3, 10, 16]), dice.below(5), dice.below(5)];
    let floor = ShapeDef::rect(Bb::new(-60.0, -20.0, 60.0, 0.0)).contact_events(true);
    let walls = [-45.0, 45.0].map(|x| ShapeDef::segment([x, 0.0], [x, 200.0]).radius(2.0));
    for def in [floor].into_iter().chain(walls) {
        let def = def.friction(1.0).elasticity(0.5);
        player.play(&Call::AddShape(player.space().static_body(), def));
    }
    (0..counts[0]).for_each(|_| add_thing(player, dice));
    (0..counts[1]).for_each(|_| choose(player, dice, |from| from.add_constraint()));
    (0..counts[2]).for_each(|_| choose(player, dice, |from| from.set_callback()));
}

fn add_thing(player: &mut impl Player, dice: &mut Dice) {
    let def = dice.body_def();
    let crowded = player.space().state().shapes.len() >= MOST_OBJECTS;
    if crowded || player.play(&Call::AddBody(def)).is_refusal() {
        return;
    }
    let body = *player.space().state().bodies.last().expect("one was just added");
    for _ in 0..dice.pick(&[1, 1, 1, 2]) {
        let shape = dice.shape_def();
        let weightless = def.body_type == BodyType::Dynamic && def.mass == 0.0;
        player.play(&Call::AddShape(body, if weightless { shape.mass(2.0) } else { shape }));
    }
}

/// Does what the error's message advises, so that the program goes on stepping.
fn cure(player: &mut impl Player, error: &Error, dice: &mut Dice) {
    let is_dynamic = |id: BodyId| player.space().get(id).is_some_and(|it| it.mass().is_finite());
    let call = match *error {
        Error::Massless { body, .. } if is_dynamic(body) => Call::SetInertia(body, 2.0, 50.0),
        Error::Unsolvable(id) => Call::Detach(id.into()),
        Error::Diverged(body) if dice.one_in(4) => Call::Remove(body.into()),
        Error::Diverged(body) => Call::Reset(body, dice.place(), 0.0),
        _ => return,
    };
    player.play(&call);
}

/// The bodies of a scene that is blowing up, as under joints that fight each other.
pub fn runaways(space: &SpaceView) -> Vec<BodyId> {
    let is_calm = |body: &Body| {
        body.position().length() + body.velocity().length() + body.angular_velocity().abs() < 1e7
    };
    space.bodies().filter(|body| !is_calm(body)).map(|body| body.id()).collect()
}

pub fn follow(player: &mut impl Player, dice: &mut Dice) {
    match dice.below(16) {
        0..4 => {
            let dt = dice.pick(&[1.0 / 60.0, 1.0 / 60.0, 1.0 / 30.0]);
            for _ in 0..dice.pick(&[1, 2, 4, 8, 12]) {
                if let Ok(Err(error)) = player.play(&Call::Step(dt)).result {
                    cure(player, &error, dice);
                }
                if dice.dialect == Dialect::Tame {
                    for body in runaways(player.space()) {
                        player.play(&Call::Reset(body, dice.place(), 0.0));
                    }
                }
            }
        }
        4 => add_thing(player, dice),
        5 => player.copy(dice),
        _ => choose(player, dice, |from| from.at_rest()),
    }
}
