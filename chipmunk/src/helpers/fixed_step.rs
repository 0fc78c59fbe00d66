//! Even steps under an uneven frame rate.

use rustc_hash::FxHashMap;

use crate::check::{OrPanic, Rule};
use crate::math::lerp;
use crate::{Body, BodyId, Error, Pose, Space, Subject, Vect};

impl From<&Body> for Pose {
    #[inline]
    fn from(body: &Body) -> Self {
        Self { position: body.position(), angle: body.angle() }
    }
}

/// Steps a space at a fixed rate, whatever the frame rate, and tells where to draw its bodies.
///
/// The simulation is then the same on every machine. What is drawn lags it by up to one step.
///
/// ```
/// use chipmunk::{BodyDef, FixedStep, Space};
///
/// let mut space = Space::new();
/// let puck = space.add_body(BodyDef::kinematic().velocity([8.0, 0.0]))?;
/// let mut clock = FixedStep::new(0.25);
///
/// // A frame of two and a half steps.
/// assert_eq!(clock.advance(&mut space, 0.625)?, 2);
/// assert_eq!(space[puck].position().x, 4.0);
/// assert_eq!(clock.pose(&space[puck]).position.x, 3.0);
/// # Ok::<(), chipmunk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FixedStep {
    dt: f64,
    max_steps: u32,
    /// The share of a step that has passed but is not simulated yet.
    alpha: f64,
    /// The poses before and after the last step.
    moves: FxHashMap<BodyId, [Pose; 2]>,
}

const SUBJECT: Subject = Subject::Named("fixed step");

impl Default for FixedStep {
    /// Sixty steps a second.
    fn default() -> Self {
        Self::new(1.0 / 60.0)
    }
}

impl FixedStep {
    /// A clock whose steps last `dt` seconds, and that takes at most eight in a frame.
    ///
    /// # Panics
    ///
    /// Unless `dt` is finite and above zero.
    #[must_use]
    #[track_caller]
    pub fn new(dt: f64) -> Self {
        let dt = SUBJECT.number("dt", dt, Rule::Positive).or_panic();
        Self { dt, max_steps: 8, alpha: 0.0, moves: FxHashMap::default() }
    }

    /// Sets [`max_steps`](Self::max_steps).
    ///
    /// # Panics
    ///
    /// If it is zero.
    #[must_use]
    #[track_caller]
    pub fn with_max_steps(mut self, max_steps: u32) -> Self {
        SUBJECT.number("max_steps", max_steps.into(), Rule::Positive).or_panic();
        self.max_steps = max_steps;
        self
    }

    /// The seconds in a step.
    #[must_use]
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// The most steps in a frame. Time beyond that is dropped, so that a slow machine runs the
    /// game slowly instead of falling ever further behind.
    #[must_use]
    pub fn max_steps(&self) -> u32 {
        self.max_steps
    }

    /// The share of the next step that has passed already: from 0, and below 1.
    #[must_use]
    pub fn alpha(&self) -> f64 {
        self.alpha
    }

    /// Lets `frame_time` seconds pass, takes the steps that are due, and returns their number.
    ///
    /// A frame time that is negative or NaN counts as zero, since clocks do jump.
    ///
    /// Afterwards the space's [`contact_events`](crate::SpaceView::contact_events) and
    /// [`moved_bodies`](crate::SpaceView::moved_bodies) cover this call, whether it took no step or five.
    ///
    /// # Errors
    ///
    /// The first error of [`Space::step`]. The frame's other steps are dropped.
    pub fn advance<S>(&mut self, space: &mut Space<S>, frame_time: f64) -> Result<u32, Error> {
        self.advance_with(space, frame_time, Space::step)
    }

    /// As [`advance`](Self::advance), but each step is a call of `step` with the space and `dt`.
    /// It can so apply input or forces first, poll events afterwards, or keep a copy to rewind to.
    ///
    /// ```
    /// use chipmunk::{FixedStep, Space};
    ///
    /// let (mut space, mut clock, mut events) = (Space::new(), FixedStep::new(0.25), Vec::new());
    /// let steps = clock.advance_with(&mut space, 0.6, |space, dt| {
    ///     space.step(dt).map(|()| events.extend(space.contact_events()))
    /// })?;
    /// assert_eq!(steps, 2);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first error of `step`. The frame's other steps are dropped.
    pub fn advance_with<S, E>(
        &mut self,
        space: &mut Space<S>,
        frame_time: f64,
        mut step: impl FnMut(&mut Space<S>, f64) -> Result<(), E>,
    ) -> Result<u32, E> {
        let passed = if frame_time > 0.0 { frame_time / self.dt } else { 0.0 };
        let due = self.alpha + passed;
        let steps = (due as u32).min(self.max_steps);
        self.alpha = if due.is_finite() { due.fract() } else { 0.0 };
        let result = space.with_frame(|space| (0..steps).try_for_each(|_| step(space, self.dt)));
        if steps > 0 {
            self.moves.clear();
            let starts = space.poses_before_step();
            self.moves.extend(
                starts.filter_map(|(id, start)| Some((id, [start, space.get(id)?.into()]))),
            );
        }
        result.map(|()| steps)
    }

    /// Where to draw a body: between its poses before and after the last step.
    ///
    /// One that has been added or moved since, or whose space was rewound, is drawn where it is.
    #[must_use]
    pub fn pose(&self, body: &Body) -> Pose {
        let now = Pose::from(body);
        match self.moves.get(&body.id()) {
            Some(&[start, end]) if end == now && start != now => {
                // It is the centre of gravity that moves in a straight line.
                let arm = |angle| body.center_of_gravity().rotate(Vect::for_angle(angle));
                let [from, to] = [start, end].map(|pose| pose.position + arm(pose.angle));
                let angle = lerp(start.angle, end.angle, self.alpha);
                Pose { position: from.lerp(to, self.alpha) - arm(angle), angle }
            }
            _ => now,
        }
    }
}
