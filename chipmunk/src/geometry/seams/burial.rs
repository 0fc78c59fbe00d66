//! The way out for a figure whose middle lies in the ground.

use super::exit::Exit;
use super::pieces::{Face, Piece, Pieces, grown};
use super::{FACE_MARGIN, Gather};
use crate::math::Vect;

/// Looks ever farther round the figure for the nearest surface.
pub(super) fn way_out(
    figure: Piece<'_>,
    tolerance: f64,
    [pieces, covers]: &mut [Pieces; 2],
    gather: &mut impl Gather,
) -> Option<Exit> {
    let mut distance = figure.bb.width().max(figure.bb.height()).max(tolerance);
    let mut best: Option<Exit> = None;
    while distance.is_normal() {
        let region = grown(figure.bb, distance);
        gather(region, pieces);
        for piece in pieces.iter() {
            let faces = piece.faces().chain(rounded_faces(piece, figure.center()));
            for face in faces.filter(|face| (face.start - figure.center()).dot(face.normal) >= 0.0)
            {
                let nearest = face.point(face.nearest_place(figure, tolerance));
                if best.is_none_or(|best| nearest.dist(figure.center()) <= best.depth) {
                    gather(grown(face.bb(), FACE_MARGIN * tolerance), covers);
                    let exits = exits_through(figure, face, covers, tolerance);
                    best = exits.chain(best).reduce(Exit::shorter);
                }
            }
        }
        let has_seen_all = pieces.iter().all(|piece| region.contains_bb(piece.bb));
        if has_seen_all || best.is_some_and(|exit| exit.depth <= distance) {
            break;
        }
        distance *= 2.0;
    }
    best
}

/// For each rounded corner, a face of no length where it is nearest to a point.
fn rounded_faces(piece: Piece<'_>, near: Vect) -> impl Iterator<Item = Face> {
    let corners = piece.vertices().filter(move |_| piece.radius > 0.0);
    let normals = corners.map(move |corner| (corner, (near - corner).normalize()));
    normals.filter(|(_, normal)| *normal != Vect::ZERO).map(move |(at, normal)| Face {
        start: at + normal * piece.radius,
        along: normal.perp(),
        length: 0.0,
        normal,
    })
}

/// Through the nearest open place on either side of the figure.
fn exits_through(
    figure: Piece<'_>,
    face: Face,
    covers: &Pieces,
    tolerance: f64,
) -> impl Iterator<Item = Exit> {
    let nearest = face.nearest_place(figure, tolerance);
    let ends = face.inner(FACE_MARGIN * tolerance).into_iter();
    let places = ends.filter_map(move |end| covers.first_exposed(face, [nearest, end], tolerance));
    places.map(move |place| exit_at(figure, face, place, tolerance))
}

fn exit_at(figure: Piece<'_>, face: Face, place: f64, tolerance: f64) -> Exit {
    let offset = face.point(place) - figure.center();
    let is_abreast = offset.dot(face.along).abs() <= 2.0 * FACE_MARGIN * tolerance;
    let normal = if is_abreast { face.normal } else { offset.normalize() };
    Exit::through_plane(figure, face.point(place), normal)
}

impl Face {
    fn nearest_place(self, figure: Piece<'_>, tolerance: f64) -> f64 {
        let [start, end] = self.inner(FACE_MARGIN * tolerance);
        (figure.center() - self.start).dot(self.along).max(start).min(end)
    }
}
