//! Testing small polygons against each other, and against circles and segments, a pair to a lane.

mod closest;

use std::array::from_fn;

use chipmunk_sys as sys;

use self::closest::{Edge, Hulls, MAX_VERTICES, Separation, Vertices, between};
use super::lanes::{Lanes, MAX_WIDTH, Vects, in_lanes};
use crate::engine::memory::links::ShapeKind;
use crate::engine::memory::{Ptr, ShapePtr};
use crate::math::{Bb, Vect};

type PolygonPtr = Ptr<sys::cpPolyShape>;

/// How C makes one hash of two.
#[inline]
fn hash_pair(a: u64, b: u64) -> u64 {
    const FACTOR: u64 = 3_344_921_057;
    a.wrapping_mul(FACTOR) ^ b.wrapping_mul(FACTOR)
}

#[derive(Clone, Copy)]
enum First {
    Circle(Ptr<sys::cpCircleShape>),
    Segment(Ptr<sys::cpSegmentShape>),
    Polygon(PolygonPtr),
}

/// The bits of a GJK cache that are set only if it names a vertex past A's second.
const PAST_SECOND: u32 = 0xFE00_FE00;

#[derive(Clone, Copy)]
pub struct Test {
    a: First,
    b: PolygonPtr,
    gjk_cache: u32,
    /// Where its result goes.
    index: u32,
}

impl Test {
    /// `None` for a pair that lanes do not take.
    #[inline]
    pub fn new([a, b]: [ShapePtr; 2], gjk_cache: u32, index: usize) -> Option<Self> {
        let is_small = |polygon: PolygonPtr| (1..=MAX_VERTICES).contains(&(polygon.count as usize));
        let ShapeKind::Polygon(b) = b.kind() else { return None };
        let a = match a.kind() {
            ShapeKind::Circle(circle) => First::Circle(circle),
            ShapeKind::Segment(segment) if gjk_cache & PAST_SECOND == 0 => First::Segment(segment),
            ShapeKind::Polygon(polygon) if is_small(polygon) => First::Polygon(polygon),
            _ => return None,
        };
        is_small(b).then_some(Self { a, b, gjk_cache, index: index as u32 })
    }

    /// Tests of one kind fill a batch best.
    #[inline]
    pub fn kind(&self) -> usize {
        match self.a {
            First::Circle(_) => 0,
            First::Segment(_) => 1,
            First::Polygon(_) => 2,
        }
    }

    #[inline]
    fn is_round(&self) -> bool {
        matches!(self.a, First::Circle(_))
    }

    #[inline]
    fn shape_a(&self) -> (&sys::cpShape, f64) {
        match &self.a {
            First::Circle(circle) => (&circle.shape, circle.r),
            First::Segment(segment) => (&segment.shape, segment.r),
            First::Polygon(polygon) => (&polygon.shape, polygon.r),
        }
    }

    /// Across the line between the shapes, along which a search without a GJK cache starts.
    fn first_axis(&self) -> sys::cpVect {
        (Bb::from_c(self.shape_a().0.bb).center() - Bb::from_c(self.b.shape.bb).center())
            .perp()
            .to_c()
    }
}

#[derive(Clone, Copy)]
pub struct Point {
    pub on_a: sys::cpVect,
    pub on_b: sys::cpVect,
    /// Tells the same point in the next step.
    pub feature: u64,
}

pub struct Manifold {
    pub gjk_cache: u32,
    /// How far along the cache's edge the closest points lie, from -1 to 1.
    pub place: f64,
    pub normal: sys::cpVect,
    pub count: usize,
    pub points: [Point; 2],
}

impl Manifold {
    /// Whether it is at an end of the segment, and comes from where a neighbour lies.
    #[inline]
    pub fn is_left_to_neighbor(&self, segment: Ptr<sys::cpSegmentShape>) -> bool {
        let ends = [segment.ta, segment.tb].map(Vect::from_c);
        let [from, to] = [24, 8].map(|shift| ends[(self.gjk_cache >> shift & 1) as usize]);
        let vects = |Vect { x, y }| Vects { x, y };
        let closest = Vect::from_c(between(vects(from), vects(to), self.place).lane(0));
        ends.into_iter().zip([segment.a_tangent, segment.b_tangent]).any(|(end, tangent)| {
            closest == end && {
                // SAFETY: LIVE.
                let transform = unsafe { (*segment.shape.body).transform };
                let onward = Vect::from_c(tangent).rotate(Vect::new(transform.a, transform.b));
                let faces_away = Vect::from_c(self.normal).dot(onward) <= 0.0;
                !faces_away
            }
        })
    }
}

/// A point of contact in the lanes where it is `present`.
struct Points<L: Lanes> {
    on_a: Vects<L>,
    on_b: Vects<L>,
    present: L::Mask,
}

impl<L: Lanes> Points<L> {
    #[inline(always)]
    fn add_to(&self, manifold: &mut Manifold, lane: usize, feature: u64) {
        let (on_a, on_b) = (self.on_a.lane(lane), self.on_b.lane(lane));
        manifold.points[manifold.count] = Point { on_a, on_b, feature };
        manifold.count += (L::bits(self.present) >> lane & 1) as usize;
    }
}

/// Runs tests that all start with a circle, or none of which does. Those that take long are left
/// without a result.
pub fn run_tests<L: Lanes>(tests: &[Test], results: &mut [Option<Manifold>]) {
    in_lanes!(L, {
        let mut room = [[Vects::zero(); MAX_VERTICES]; 2];
        for batch in tests.chunks(L::WIDTH) {
            run_batch::<L>(from_fn(|lane| &batch[lane.min(batch.len() - 1)]), &mut room, results);
        }
    });
}

#[inline(always)]
fn run_batch<L: Lanes>(
    tests: [&Test; MAX_WIDTH],
    [room_a, room_b]: &mut [Vertices<L>; 2],
    results: &mut [Option<Manifold>],
) {
    // A circle is a hull of one vertex, and a segment one of two.
    let zero = Vect::ZERO.to_c();
    let mut cores = [[sys::cpSplittingPlane { v0: zero, n: zero }; 2]; MAX_WIDTH];
    let (mut planes, mut segments) = ([[&[][..]; MAX_WIDTH]; 2], 0);
    for (lane, core) in cores.iter_mut().enumerate().take(L::WIDTH) {
        planes[1][lane] = tests[lane].b.world_planes();
        planes[0][lane] = match &tests[lane].a {
            First::Polygon(polygon) => polygon.world_planes(),
            First::Circle(circle) => {
                core[0].v0 = circle.tc;
                &core[..1]
            }
            First::Segment(segment) => {
                (core[0].v0, core[1].v0, core[1].n) = (segment.ta, segment.tb, segment.tn);
                segments |= 1 << lane;
                core
            }
        };
    }
    let hulls = [&Hulls::<L>::new(planes[0], segments, room_a), &Hulls::new(planes[1], 0, room_b)];
    let radii = [L::gather(|lane| tests[lane].shape_a().1), L::gather(|lane| tests[lane].b.r)];

    let mut start = Edge::noted(hulls, |lane| tests[lane].gjk_cache);
    if tests[..L::WIDTH].iter().any(|test| test.gjk_cache == 0) {
        let fresh = Edge::across(hulls, Vects::gather(|lane| tests[lane].first_axis()));
        start = Edge::select(L::mask(|lane| tests[lane].gjk_cache == 0), fresh, start);
    }
    let (edge, unfinished) = start.search(hulls);
    let (gjk_cache, separation) = (edge.gjk_cache(), edge.separation());
    let gjk_cache = |lane: usize| gjk_cache.lane(lane) as u32;

    macro_rules! report {
        ($lane:ident: $($points:expr => $feature:expr),*) => {
            for ($lane, test) in tests.iter().enumerate().take(L::WIDTH) {
                if L::bits(unfinished) >> $lane & 1 == 0 {
                    let manifold = results[test.index as usize].insert(Manifold {
                        gjk_cache: gjk_cache($lane),
                        place: separation.place.lane($lane),
                        normal: separation.normal.lane($lane),
                        count: 0,
                        points: [Point { on_a: zero, on_b: zero, feature: 0 }; 2],
                    });
                    $($points.add_to(manifold, $lane, $feature);)*
                }
            }
        };
    }
    if tests[0].is_round() {
        let points = round_contact(hulls, radii, &separation, gjk_cache);
        report!(lane: points => 0);
    } else {
        let sides =
            [Side::facing(hulls[0], separation.normal), Side::facing(hulls[1], -separation.normal)];
        let points = clip(&sides, radii, &separation);
        let feature = |lane: usize, end: usize| {
            let on_a =
                hash_pair(tests[lane].shape_a().0.hashid, sides[0].indices[lane][end] as u64);
            hash_pair(
                on_a,
                hash_pair(tests[lane].b.shape.hashid, sides[1].indices[lane][1 - end] as u64),
            )
        };
        report!(lane: points[0] => feature(lane, 0), points[1] => feature(lane, 1));
    }
}

#[inline(always)]
fn round_contact<L: Lanes>(
    [circle, polygon]: [&Hulls<L>; 2],
    radii: [L; 2],
    &Separation { normal, distance, place }: &Separation<L>,
    gjk_cache: impl Fn(usize) -> u32,
) -> Points<L> {
    let center = circle.vertex(|_| 0);
    let from = polygon.vertex(|lane| usize::from((gjk_cache(lane) >> 16) as u8));
    let to = polygon.vertex(|lane| usize::from(gjk_cache(lane) as u8));
    Points {
        on_a: between(center, center, place) + normal * radii[0],
        // C moves this point into the polygon too, not out to its rounded skin.
        on_b: between(from, to, place) + normal * radii[1],
        present: distance.le(radii[0] + radii[1]),
    }
}

/// A side of a polygon in each lane.
struct Side<L> {
    ends: [Vects<L>; 2],
    indices: [[usize; 2]; MAX_WIDTH],
}

impl<L: Lanes> Side<L> {
    /// Of the two sides at the farthest vertex, the one that faces more nearly that way.
    #[inline(always)]
    fn facing(hulls: &Hulls<L>, direction: Vects<L>) -> Self {
        let (_, farthest) = hulls.farthest(direction);
        let mut around = [[0; 3]; MAX_WIDTH];
        for (lane, around) in around.iter_mut().enumerate().take(L::WIDTH) {
            // A segment's one normal is kept with its second end, and is weighed against zero.
            let tip = farthest.lane(lane) as u32 as usize | usize::from(hulls.segments >> lane & 1);
            let last = hulls.planes[lane].len() - 1;
            *around =
                [if tip == 0 { last } else { tip - 1 }, tip, if tip == last { 0 } else { tip + 1 }];
        }
        // A side's normal is kept with the vertex at which it ends.
        let before = Vects::gather(|lane| hulls.planes[lane][around[lane][1]].n);
        let after = Vects::gather(|lane| hulls.planes[lane][around[lane][2]].n);
        let takes_after = !L::bits(direction.dot(after).lt(direction.dot(before)));

        let indices: [_; MAX_WIDTH] = from_fn(|lane| {
            let first = (takes_after >> lane & 1) as usize;
            [around[lane][first], around[lane][first + 1]]
        });
        Self {
            ends: [hulls.vertex(|lane| indices[lane][0]), hulls.vertex(|lane| indices[lane][1])],
            indices,
        }
    }

    /// Its point that lies across the normal from `other`, or else its nearer end.
    #[inline(always)]
    fn opposite(&self, other: Vects<L>, normal: Vects<L>) -> Vects<L> {
        let [from, to] = self.ends;
        let start = from.cross(normal);
        let scale = L::one() / (to.cross(normal) - start + L::splat(f64::MIN_POSITIVE));
        let share = L::zero().max(((other.cross(normal) - start) * scale).min(L::one()));
        from * (L::one() - share) + to * share
    }
}

/// The contacts at both ends of the stretch along which two sides face each other.
#[inline(always)]
fn clip<L: Lanes>(
    sides: &[Side<L>; 2],
    radii: [L; 2],
    separation: &Separation<L>,
) -> [Points<L>; 2] {
    [clip_end(sides, 0, radii, separation), clip_end(sides, 1, radii, separation)]
}

#[inline(always)]
fn clip_end<L: Lanes>(
    [a, b]: &[Side<L>; 2],
    end: usize,
    [radius_a, radius_b]: [L; 2],
    &Separation { normal, distance, .. }: &Separation<L>,
) -> Points<L> {
    let on_a = a.opposite(b.ends[1 - end], normal) + normal * radius_a;
    let on_b = b.opposite(a.ends[end], normal) - normal * radius_b;
    // C asks twice whether they are in reach, and rounds differently each time.
    let in_reach =
        (distance - radius_a - radius_b).le(L::zero()) & distance.le(radius_a + radius_b);
    Points { on_a, on_b, present: in_reach & (on_b - on_a).dot(normal).le(L::zero()) }
}
