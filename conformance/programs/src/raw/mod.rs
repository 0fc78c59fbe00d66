//! Repeating a program on raw C, and comparing the two bit for bit.
//!
//! The safe crate goes first, and leaves a journal of the calls that it accepted and the callbacks
//! that it made. C then makes the same calls, and must come to the same callbacks.
//!
//! Every `unsafe` block here rests on one invariant, **MIRROR**: a [`Mirror`] frees nothing until
//! it is dropped, and makes only calls that the safe crate has accepted in the same state and that
//! [`is_defined_in_c`].

mod callbacks;
mod create;
mod limits;
mod mirror;
mod observe;

use chipmunk::{ShapeFilter, Space, Vect};
use chipmunk_sys as sys;

pub use self::limits::is_defined_in_c;
use self::mirror::Mirror;
use crate::call::Call;
use crate::dice::Dialect;
use crate::perform::Outcome;
use crate::program::{Player, Program, runaways};
use crate::state::State;

pub trait ToC {
    type C;
    fn to_c(self) -> Self::C;
}

macro_rules! to_c {
    ($($ours:ty => $theirs:ty, |$it:ident| $convert:expr;)*) => {$(
        impl ToC for $ours {
            type C = $theirs;
            fn to_c(self) -> $theirs {
                let $it = self;
                $convert
            }
        }
    )*};
}

to_c! {
    f64 => f64, |it| it;
    u64 => u64, |it| it;
    u32 => u32, |it| it;
    bool => sys::cpBool, |it| it.into();
    Vect => sys::cpVect, |it| sys::cpVect { x: it.x, y: it.y };
    ShapeFilter => sys::cpShapeFilter,
        |it| sys::cpShapeFilter { group: it.group, categories: it.categories, mask: it.mask };
}

struct Pair {
    safe: Space<State>,
    /// Gone once the safe crate has done something that C has no answer to.
    mirror: Option<Box<Mirror>>,
    calls: usize,
    steps: usize,
}

impl Player for Pair {
    fn space(&self) -> &Space<State> {
        &self.safe
    }

    fn play(&mut self, call: &Call) -> Outcome {
        self.calls += 1;
        let outcome = self.safe.play(call);
        // A scene that has blown up would send C's hash over endless cells.
        if !runaways(&self.safe).is_empty() || outcome.result.is_err() && !outcome.is_refusal() {
            self.mirror = None;
        }
        let what = format_args!("in call {}, {call:?}, C", self.calls);
        self.mirror.iter().for_each(|mirror| mirror.replay(&outcome.journal, what));
        self.mirror.take_if(|mirror| mirror.is_outdone.get());
        if let Some(mirror) = &self.mirror {
            mirror.assert_like(&self.safe, what);
            self.steps += usize::from(matches!(call, Call::Step(_)) && !outcome.is_refusal());
        }
        outcome
    }
}

impl Program {
    /// Runs it on the safe crate and on raw C, and returns the number of steps that it compared.
    ///
    /// # Panics
    ///
    /// If the two differ in a callback, a query or an object, or its dialect is not [`Dialect::C`].
    pub fn compare_with_c(&self) -> usize {
        let pair = self.run(|safe| {
            assert_eq!(safe.state().dialect, Dialect::C);
            Pair { mirror: Some(Mirror::of(&safe)), safe, calls: 0, steps: 0 }
        });
        pair.steps
    }
}
