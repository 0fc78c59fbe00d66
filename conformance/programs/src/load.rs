//! Loading bytes that may be anything.

use chipmunk::{Bb, Error, ShapeFilter, Space, Stepper};

use crate::observe::Sight;
use crate::program::Program;
use crate::state::State;

/// What keeps a run short: a sound save may ask for far more.
const MOST_ITERATIONS: u32 = 20;

impl Program {
    /// Runs it, and saves the space with postcard.
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        let space: Space<State> = self.run(|space| space);
        postcard::to_allocvec(&space).expect("every space can be saved")
    }
}

fn step_a_little(space: &mut Space<State>) {
    for _ in 0..3 {
        let cure = match space.step(1.0 / 60.0) {
            Err(Error::Diverged(body)) => space.reset_body(body, [0.0, 10.0], 0.0),
            Err(Error::Massless { body, .. }) => space.remove(body),
            Err(Error::Unsolvable(constraint)) => space.remove(constraint),
            other => other,
        };
        cure.expect("a loaded space steps, or names what can be cured");
    }
}

fn look_around(space: &Space<State>) {
    let all = ShapeFilter::ALL;
    let near = space.point_query([0.0, 5.0], 20.0, all).map(|(shape, _)| shape);
    let met = space.segment_query([-50.0, 30.0], [50.0, -5.0], 1.0, all).map(|(shape, _)| shape);
    for shape in space.bb_query(Bb::new(-50.0, -5.0, 50.0, 50.0), all).chain(near).chain(met) {
        assert!(space[shape].is_attached());
    }
    let copy = space.clone();
    Sight::of(space).assert_same(&Sight::of(&copy), format_args!("the clone"));
    assert_eq!(space.checksum(), copy.checksum());
}

/// Gives the world in a save the checksum of its bytes, so that damage gets as far as the other checks.
fn with_true_checksum(save: &[u8]) -> Vec<u8> {
    let mut save = save.to_vec();
    if let Ok(((2.., world), state)) = postcard::take_from_bytes::<(u32, &[u8])>(&save)
        && let Some((image, _)) = world.split_last_chunk::<4>()
    {
        let (crc, end) = (crc32fast::hash(image), save.len() - state.len());
        save[end - 4..end].copy_from_slice(&crc.to_le_bytes());
    }
    save
}

/// Loads a space with postcard, whatever its checksum says, then steps, queries, wakes and empties it. Tells whether it loaded.
///
/// # Panics
///
/// If a space loads, and then does not behave as one.
pub fn load_and_use(bytes: &[u8]) -> bool {
    let bytes = with_true_checksum(bytes);
    let Ok(mut space) = postcard::from_bytes::<Space<State>>(&bytes) else { return false };
    for place in space.missing_callbacks() {
        space.clear_callback(place).expect("a missing closure can be waived");
    }
    space.set_iterations(space.iterations().min(MOST_ITERATIONS));
    look_around(&space);

    // The same removals meet sleepers in the copy, and none in the original.
    let mut drowsy = space.clone();
    step_a_little(&mut space);
    look_around(&space);
    space.bodies_mut().for_each(|body| body.activate());
    space.set_stepper(if space.stepper() == Stepper::Tuned {
        Stepper::Stock
    } else {
        Stepper::Tuned
    });
    step_a_little(&mut space);

    for space in [&mut space, &mut drowsy] {
        let all = State::of(space, Default::default());
        let ground = space.static_body();
        all.shapes.iter().try_for_each(|&id| space.remove(id)).expect("shapes can be removed");
        let mut bodies = all.bodies.into_iter().filter(|&id| id != ground);
        bodies.try_for_each(|id| space.remove(id)).expect("bodies can be removed");
        assert_eq!(
            (space.bodies().len(), space.shapes().len(), space.constraints().len()),
            (1, 0, 0)
        );
    }
    true
}
