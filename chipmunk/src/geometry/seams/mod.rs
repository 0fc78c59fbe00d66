//! Making convex pieces act as the one solid that they form.
//!
//! The narrow phase pushes a figure out of each piece by the shortest way. Where pieces meet, that
//! can lead through a face or past a corner that a neighbour covers: a ghost contact. It is
//! replaced by the shortest way through the piece's exposed surface, or dropped if another piece
//! shows a better way out of both. A contact on an exposed surface stays as it is, to the bit.

mod burial;
mod exit;
mod pieces;
mod touch;

use self::exit::{Exit, are_parallel};
pub(crate) use self::pieces::Pieces;
use self::pieces::{Face, Piece, grown};
pub(crate) use self::touch::{Glance, Touch};
use super::manifold::Manifold;
use crate::math::{Bb, Vect, max, min};

/// In tolerances: how much of each end of a face is too near its neighbour to count as exposed.
const FACE_MARGIN: f64 = 4.0;
/// In tolerances: how far a neighbour must reach past a point to cover it. A ball would feel more.
const LEAST_RISE: f64 = 1.0 / 16.0;

/// Replaces a list with the pieces of the ground whose boxes meet a region, in a fixed order.
pub(crate) trait Gather: FnMut(Bb, &mut Pieces) {}

impl<F: FnMut(Bb, &mut Pieces)> Gather for F {}

/// Memory that is reused from one contact to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    /// The figure, and then the piece that it touches.
    pub pair: Pieces,
    ground: [Pieces; 2],
}

impl Workspace {
    /// What takes the place of the [`pair`](Self::pair)'s manifold, if that is a ghost.
    pub fn correct(&mut self, touch: Touch, mut gather: impl Gather) -> Option<Manifold> {
        let (figure, piece) = (self.pair.get(0), self.pair.get(1));
        let tolerance = touch.tolerance;
        let region = grown(figure.bb.expand(touch.point), 4.0 * FACE_MARGIN * tolerance);
        gather(region, &mut self.ground[0]);
        let exit = match (Site { figure, ground: &self.ground[0], tolerance }).judge(piece, touch) {
            Verdict::Real => return None,
            Verdict::Ghost => return Some(Manifold::default()),
            Verdict::Redirected(exit) => exit,
            Verdict::Buried => burial::way_out(figure, tolerance, &mut self.ground, &mut gather)?,
        };
        Some(exit.manifold(figure))
    }
}

enum Verdict {
    Real,
    /// Other pieces see to the figure.
    Ghost,
    Redirected(Exit),
    Buried,
}

/// A figure and the ground round it.
struct Site<'a> {
    figure: Piece<'a>,
    ground: &'a Pieces,
    tolerance: f64,
}

impl<'a> Site<'a> {
    fn judge(&self, piece: Piece<'a>, touch: Touch) -> Verdict {
        let (tolerance, center) = (self.tolerance, self.figure.center());
        let found = Exit::past_corner(self.figure, touch.point, touch.normal);
        let is_covered = self.leads_into_ground(piece, touch.point, found);
        let own = if is_covered { self.exposed_exit(piece) } else { Some(found) };

        // A thin floor leaves the side of the next piece exposed beneath it, but out of sight.
        let hides = |other: Piece<'_>, own: Exit| {
            own.is_passed_by(other, tolerance) && other.meets(center, touch.point, tolerance)
        };
        let mut is_at_surface = false;
        let mut rival: Option<Exit> = None;
        for other in self.ground.iter() {
            let is_in_front = own.is_none_or(|own| hides(other, own));
            let Some(exit) = (is_covered || is_in_front).then(|| self.exit_from(other)).flatten()
            else {
                continue;
            };
            is_at_surface = true;
            if !exit.is_passed_by(piece, tolerance) {
                let Some(own) = own else { return Verdict::Ghost };
                let is_better = is_in_front || exit.is_shorter_than(own);
                if is_better && !are_parallel(exit.normal, own.normal) {
                    rival = Some(rival.map_or(exit, |rival| rival.shorter(exit)));
                }
            }
        }

        match (rival, own) {
            (Some(rival), _) => {
                self.exit_towards(piece, rival.normal).map_or(Verdict::Ghost, Verdict::Redirected)
            }
            (None, Some(own)) if is_covered => Verdict::Redirected(own),
            (None, None) if self.is_solid_at(center) => Verdict::Buried,
            // Only faces are searched for exposed parts, so a curve may have some yet.
            (None, None) if is_at_surface && piece.radius == 0.0 => Verdict::Ghost,
            (None, _) => Verdict::Real,
        }
    }

    /// The shortest way out of a piece that does not lead into the next, if the figure touches it.
    fn exit_from(&self, piece: Piece<'_>) -> Option<Exit> {
        let manifold =
            piece.bb.intersects(self.figure.bb).then(|| piece.collide(&self.figure, 0.0));
        let manifold = manifold.filter(|manifold| !manifold.points().is_empty())?;
        let point = Touch::point(&manifold, self.figure.center(), self.tolerance);
        let found = Exit::past_corner(self.figure, point, manifold.normal);
        // The ground is known only as far as the figure reaches.
        let is_open = grown(self.figure.bb, self.tolerance).contains_vect(point)
            && !self.leads_into_ground(piece, point, found);
        if is_open { Some(found) } else { self.exposed_exit(piece) }
    }

    fn leads_into_ground(&self, piece: Piece<'_>, point: Vect, exit: Exit) -> bool {
        self.is_covered(point, exit) && self.exit_towards(piece, exit.normal).is_none()
    }

    fn is_solid_at(&self, point: Vect) -> bool {
        self.ground.iter().any(|piece| piece.touches(point, self.tolerance))
    }

    /// Whether the ground goes on from a point of an exit, past the surface there.
    fn is_covered(&self, point: Vect, exit: Exit) -> bool {
        let is_near = |piece: &Piece<'_>| grown(piece.bb, self.tolerance).contains_vect(point);
        let mut near = self.ground.iter().filter(is_near);
        near.any(|it| {
            exit.is_passed_by(it, LEAST_RISE * self.tolerance) && it.touches(point, self.tolerance)
        })
    }

    /// Whether some of a face lies within the figure, and is not covered there.
    fn is_exposed(&self, face: Face) -> bool {
        let margin = FACE_MARGIN * self.tolerance;
        let height = face.start.dot(face.normal);
        if self.figure.reach(face.normal) + 2.0 * margin < height {
            return false;
        }
        self.figure.span(face.start, face.along, 2.0 * margin).is_some_and(|[enters, leaves]| {
            let [start, end] = face.inner(margin);
            let within = [max(start, enters), min(end, leaves)];
            within[0] <= within[1]
                && self.ground.first_exposed(face, within, self.tolerance).is_some()
        })
    }

    /// The way through the exposed face of a piece that has a given normal.
    fn exit_towards(&self, piece: Piece<'_>, normal: Vect) -> Option<Exit> {
        let face = piece.faces().find(|face| are_parallel(face.normal, normal))?;
        self.is_exposed(face).then(|| Exit::through_face(self.figure, face))
    }

    /// The shortest way out of a piece through as much of its exposed surface as the figure holds.
    fn exposed_exit(&self, piece: Piece<'_>) -> Option<Exit> {
        let (figure, tolerance) = (self.figure, self.tolerance);
        let near = grown(figure.bb, 2.0 * FACE_MARGIN * tolerance);
        let faces =
            piece.faces().filter(|&face| near.intersects(face.bb()) && self.is_exposed(face));
        let through_face = faces.map(|face| Exit::through_face(figure, face)).reduce(Exit::shorter);

        let near = grown(figure.bb, piece.radius + tolerance);
        let mut best = through_face;
        for corner in piece.vertices().filter(|&corner| near.contains_vect(corner)) {
            let across_faces = figure.faces().map(|face| -face.normal);
            let tips = figure.vertices().filter(|_| figure.radius + piece.radius > 0.0);
            let to_tip = tips.map(|tip| tip - corner).reduce(|nearest, it| {
                if it.length_sq() < nearest.length_sq() { it } else { nearest }
            });
            for normal in across_faces.chain(to_tip.map(Vect::normalize)) {
                let point = corner + normal * piece.radius;
                let exit = Exit::past_corner(figure, point, normal);
                if normal != Vect::ZERO
                    && through_face.is_none_or(|face| exit.depth + tolerance < face.depth)
                    && best.is_none_or(|best| exit.is_shorter_than(best))
                    && !exit.is_passed_by(piece, tolerance)
                    && figure.touches(point, tolerance)
                    && !self.is_covered(point, exit)
                {
                    best = Some(exit);
                }
            }
        }
        best
    }
}
