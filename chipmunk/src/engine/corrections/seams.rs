//! Finding the ground round a contact, so that [`seams`](crate::geometry::seams) can judge it.

use super::Request;
use crate::data::ShapeFilter;
use crate::engine::broad_phase::Tier;
use crate::engine::broad_phase::tree::Node;
use crate::engine::memory::{ShapePtr, WorldPtr};
use crate::geometry::manifold::Manifold;
use crate::geometry::one_way::STEEPEST_TOP;
use crate::geometry::seams::{Glance, Pieces, Touch, Workspace};
use crate::math::{Bb, Vect};

#[derive(Default)]
pub struct Scratch {
    workspace: Workspace,
    found: Vec<ShapePtr>,
    pending: Vec<Node>,
}

/// A shape of a dynamic body, and the piece of ground that it touches.
#[derive(Clone, Copy)]
struct Pair {
    piece: ShapePtr,
    figure: ShapePtr,
}

impl WorldPtr {
    #[inline]
    pub(super) fn correct_seams(self, [a, b]: [ShapePtr; 2], manifold: &mut Manifold) {
        if manifold.points().is_empty() || a.sensor | b.sensor != 0 {
            return;
        }
        if self.is_ground(a, b) {
            *manifold = Pair { piece: a, figure: b }.correct(self, manifold).unwrap_or(*manifold);
        } else if self.is_ground(b, a)
            && let Some(corrected) =
                (Pair { piece: b, figure: a }).correct(self, &manifold.swapped())
        {
            *manifold = corrected.swapped();
        }
    }

    #[inline]
    fn is_ground(self, piece: ShapePtr, figure: ShapePtr) -> bool {
        let is_marked = |shape: ShapePtr| shape.requests(Request::Seamless);
        let is_wanted = if piece.body().is_static() {
            self.has_corrections()
                || is_marked(piece)
                || is_marked(figure)
                || piece.requests(Request::OneWay)
        } else {
            (is_marked(piece) || is_marked(figure) && !piece.body().is_dynamic())
                && piece.body().shapes().nth(1).is_some()
        };
        is_wanted && figure.body().is_dynamic()
    }
}

impl Pair {
    #[inline]
    fn correct(self, world: WorldPtr, manifold: &Manifold) -> Option<Manifold> {
        let touch = Touch::new(manifold, Bb::from_c(self.figure.bb), world.space().collisionSlop);
        match self.glance(world, &touch) {
            Glance::Open => None,
            _ if self.is_let_through(world, self.piece) => None,
            Glance::Level => self.piece.with_figure(|piece| touch.leveled(piece, manifold)),
            Glance::Ghost => Some(Manifold::default()),
            Glance::Unclear | Glance::Deep => self.examine(world, touch),
        }
    }

    /// Settles most contacts from the broad phase's own findings, without a search.
    #[inline]
    fn glance(self, world: WorldPtr, touch: &Touch) -> Glance {
        let own = Bb::from_c(self.figure.bb);
        if !self.piece.body().is_static() || !own.contains_vect(touch.point) {
            return Glance::Unclear;
        }
        let mut glance = Glance::Open;
        let mut look_at = |other: ShapePtr| {
            let bb = Bb::from_c(other.bb);
            if other != self.piece && touch.sight.intersects(bb) && own.intersects(bb) {
                glance = glance.max(self.glance_at(world, touch, other));
            }
        };
        if let Some(hash) = world.hash(Tier::Resting) {
            hash.visit_near(touch.sight, look_at);
        } else {
            let trees = world.trees();
            for other in trees.pairs(self.figure.slot()).filter_map(|it| trees.shape(it.other)) {
                look_at(other);
            }
        }
        glance
    }

    fn glance_at(self, world: WorldPtr, touch: &Touch, other: ShapePtr) -> Glance {
        if !other.body().is_static() {
            return Glance::Open;
        }
        let bb = Bb::from_c(other.bb);
        let glance =
            self.piece.with_figure(|piece| other.with_figure(|it| touch.glance(piece, it, bb)));
        if glance == Glance::Open || self.is_same_ground(world, other) {
            glance
        } else {
            Glance::Open
        }
    }

    #[inline(never)]
    fn examine(self, mut world: WorldPtr, touch: Touch) -> Option<Manifold> {
        let mut scratch = world.scratch.seams.take().unwrap_or_default();
        let Scratch { workspace, found, pending } = &mut *scratch;
        workspace.pair.clear();
        self.figure.add_to(&mut workspace.pair);
        self.piece.add_to(&mut workspace.pair);
        let corrected = workspace.correct(touch, |region: Bb, pieces: &mut Pieces| {
            found.clear();
            self.visit_near(world, region, pending, |other| {
                if region.intersects(Bb::from_c(other.bb)) {
                    found.push(other);
                }
            });
            found.sort_unstable_by_key(|shape| shape.slot());
            found.dedup();
            pieces.clear();
            let ground = found.iter().filter(|&&other| self.is_same_ground(world, other));
            ground.for_each(|other| other.add_to(pieces));
        });
        world.scratch.seams = Some(scratch);
        let up = self.piece.one_way_for(self.figure);
        let is_allowed = |it: &Manifold| up.is_none_or(|up| it.normal.dot(up) >= STEEPEST_TOP);
        corrected.filter(|it| it.points().is_empty() || is_allowed(it))
    }

    /// Shows at least the shapes that could be one ground with the piece, some more than once.
    fn visit_near(
        self,
        world: WorldPtr,
        region: Bb,
        pending: &mut Vec<Node>,
        visit: impl FnMut(ShapePtr),
    ) {
        let tier = self.piece.extra().tier;
        match world.hash(tier) {
            None => world.trees().visit_near(tier, region, pending, visit),
            Some(hash) if tier == Tier::Resting => hash.visit_near(region, visit),
            Some(_) => self.piece.body().shapes().for_each(visit),
        }
    }

    /// Whether a shape stays with the piece, and is as solid to the figure.
    fn is_same_ground(self, world: WorldPtr, other: ShapePtr) -> bool {
        let (body, figure) = (other.body(), self.figure);
        other == self.piece
            || (body == self.piece.body() || body.is_static() && self.piece.body().is_static())
                && other.sensor == 0
                && !ShapeFilter::from_c(other.filter).rejects(ShapeFilter::from_c(figure.filter))
                && !figure.body().is_kept_from(body)
                && !self.is_let_through(world, other)
                && other.one_way_for(figure).is_none_or(|up| self.is_held_by(world, other, up))
    }

    fn is_held_by(self, world: WorldPtr, platform: ShapePtr, up: Vect) -> bool {
        let pair = [platform, self.figure];
        let was_held = world.known_arbiter(pair).is_some_and(|arbiter| !arbiter.has_parted());
        world.hold(pair, up, was_held, Manifold::new(up)).is_some()
    }

    /// Whether a handler turned down the figure's contact with a shape when it was last asked.
    fn is_let_through(self, world: WorldPtr, other: ShapePtr) -> bool {
        let arbiter = world.known_arbiter([self.figure, other]);
        arbiter.is_some_and(|arbiter| arbiter.count == 0 && !arbiter.has_parted())
    }
}

impl ShapePtr {
    fn add_to(self, pieces: &mut Pieces) {
        self.with_figure(|figure| pieces.push(figure, Bb::from_c(self.bb)));
    }
}
