//! What a space keeps for its readers: events, moved bodies and what a rewind changed. None of it decides
//! anything, so none of it is in a checksum.

mod events;
mod hits;
mod log;
mod moves;
mod overlaps;
mod rewind;

use std::sync::{Arc, Weak};

pub use self::log::EventLog;
use self::log::Turn;
use self::moves::Moves;
use super::memory::{ArbiterPtr, BodyPtr, WorldPtr};
use crate::data::{BreakEvent, ContactEvent, HitEvent, Rewind, SleepEvent, SleepEventKind};

#[derive(Default)]
pub struct Reports {
    pub events: EventLog<ContactEvent>,
    /// This step's meetings, with their places in that list, until the solver has run.
    unsolved: Vec<(ArbiterPtr, usize)>,
    pub hits: EventLog<HitEvent>,
    /// Some shape has had a threshold for hits. It only saves time, so nothing need reset it.
    may_want_hits: bool,
    pub sleeps: EventLog<SleepEvent>,
    pub breaks: EventLog<BreakEvent>,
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

    #[inline(always)]
    fn turn_logs(&mut self, turn: Turn) {
        self.events.turn(turn);
        self.hits.turn(turn);
        self.sleeps.turn(turn);
        self.breaks.turn(turn);
    }

    #[inline]
    pub fn publish_events(&mut self) {
        self.turn_logs(Turn::Publish);
    }
}

impl WorldPtr {
    pub fn report_sleep(mut self, body: BodyPtr, kind: SleepEventKind) {
        let event = SleepEvent { kind, body: body.id(), user_data: body.header().user_data };
        self.reports.sleeps.list.push(event);
    }

    /// Takes the last step's reports off show, and starts the next one's.
    #[inline]
    pub fn start_reports(mut self) {
        let is_in_frame = self.reports.is_in_frame();
        let keep = std::mem::replace(&mut self.reports.is_unread, is_in_frame) && is_in_frame;
        self.reports.turn_logs(Turn::Withdraw { keep });
        self.list_moves(keep, is_in_frame);
    }

    /// For a step that takes no time, and before a rewind.
    pub fn withdraw_reports(mut self) {
        let keep = std::mem::take(&mut self.reports.is_unread) && self.reports.is_in_frame();
        self.reports.turn_logs(Turn::Withdraw { keep });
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
        let Reports { moves, frame, is_unread, .. } = &mut self.reports;
        (*frame, *is_unread) = (Arc::downgrade(&token), false);
        moves.earlier.clear();
        self.reports.turn_logs(Turn::BeginFrame);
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
        self.reports.turn_logs(Turn::EndFrame);
        self.reports.moves.show_earlier();
    }
}
