//! What a space keeps for its readers: contact events, moved bodies and what a rewind changed. None of it decides
//! anything, so none of it is in a checksum.

mod events;
mod moves;
mod rewind;

use std::sync::{Arc, Weak};

use self::events::Events;
use self::moves::Moves;
use super::memory::WorldPtr;
use crate::data::Rewind;

#[derive(Default)]
pub struct Reports {
    pub events: Events,
    pub moves: Moves,
    pub rewind: Rewind,
    /// Alive while a frame is under way. A flag would stay set in a space that is swapped out.
    frame: Weak<()>,
    /// What is on show came of a step in this frame, so the reader has yet to see it.
    is_unread: bool,
}

impl Reports {
    #[inline]
    fn is_in_frame(&self) -> bool {
        self.frame.strong_count() > 0
    }
}

impl WorldPtr {
    /// Takes the last step's reports off show, and starts the next one's.
    #[inline]
    pub fn start_reports(mut self) {
        let is_in_frame = self.reports.is_in_frame();
        let keep = std::mem::replace(&mut self.reports.is_unread, is_in_frame) && is_in_frame;
        self.reports.events.withdraw(keep);
        self.list_moves(keep, is_in_frame);
    }

    /// For a step that takes no time, and before a rewind.
    pub fn withdraw_reports(mut self) {
        let keep = std::mem::take(&mut self.reports.is_unread) && self.reports.is_in_frame();
        self.reports.events.withdraw(keep);
        self.reports.moves.withdraw(keep);
    }

    /// For a world that takes the place of the one that had these.
    pub fn adopt_reports(mut self, mut reports: Reports) {
        reports.events.list.shrink_to_fit();
        reports.moves.stepped.shrink_to_fit();
        let placed = std::mem::take(&mut reports.moves.placed);
        self.reports = reports;
        placed.iter().filter_map(|id| self.bodies.get(id.0)).for_each(|body| body.note_placed());
    }

    /// `None` within another frame. Otherwise the frame lasts as long as the token.
    pub fn begin_frame(mut self) -> Option<Arc<()>> {
        let token = (!self.reports.is_in_frame()).then(Arc::default)?;
        let Reports { events, moves, frame, is_unread, .. } = &mut self.reports;
        (*frame, *is_unread) = (Arc::downgrade(&token), false);
        events.earlier.clear();
        moves.earlier.clear();
        Some(token)
    }

    /// Puts all of the frame's reports on show, and no others.
    pub fn end_frame(mut self, token: Arc<()>) {
        if !self.reports.frame.ptr_eq(&Arc::downgrade(&token)) {
            return;
        }
        if !self.reports.is_unread {
            self.withdraw_reports();
        }
        self.reports.events.show_earlier();
        self.reports.moves.show_earlier();
    }
}
