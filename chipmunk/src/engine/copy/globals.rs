//! The state of a space that belongs to no object. Clones, saves and snapshots all copy it here.

use crate::engine::callbacks::ascending;
use crate::engine::memory::WorldPtr;
use crate::id::CallbackId;
use crate::image::wire::Mark;
use crate::image::{Change, Image};

impl WorldPtr {
    /// An image without objects.
    pub fn capture_globals(
        self,
        callbacks: Vec<CallbackId>,
        pending: Vec<Change>,
    ) -> Image<'static> {
        let world = self;
        let mut handlers: Vec<_> = world
            .handlers
            .iter()
            .map(|(&[a, b], &first)| if first == a { [a, b] } else { [b, a] })
            .collect();
        handlers.sort_unstable();

        Image {
            mark: Mark(world.bodies.mark),
            settings: world.settings(),
            stamp: world.space().stamp,
            time_step: world.space().curr_dt,
            next_serial: world.space().shapeIDCounter,
            laps: world.laps,
            handlers,
            callbacks,
            pending,
            unvalidated: world.unvalidated.iter().copied().collect(),
            moved: world.reports.moves.stepped.clone(),
            placed: world.reports.moves.placed.clone(),
            events: world.reports.events.list.clone(),
            published_events: world.reports.events.published as u32,
            hits: world.reports.hits.capture(),
            breaks: world.reports.breaks.capture(),
            sleeps: world.reports.sleeps.capture(),
            ..Image::default()
        }
    }

    /// Afterwards no handler is heard, until each is connected again.
    pub fn restore_globals(mut self, image: &Image<'_>) {
        self.store_settings(&image.settings);
        let mut space = self.space();
        (space.stamp, space.curr_dt, space.shapeIDCounter) =
            (image.stamp, image.time_step, image.next_serial);

        self.laps = image.laps;
        self.graph_version += 1;
        self.handlers.clear();
        self.handlers.extend(image.handlers.iter().map(|&[a, b]| (ascending(a, b), a)));
        self.listeners = Default::default();
        self.unvalidated = image.unvalidated.iter().copied().collect();
        self.reports.events.restore(&image.events, image.published_events);
        self.reports.hits.restore(&image.hits.0, image.hits.1);
        self.reports.breaks.restore(&image.breaks.0, image.breaks.1);
        self.reports.sleeps.restore(&image.sleeps.0, image.sleeps.1);
    }
}
