//! Showing a space through any renderer.

use crate::{
    Body, BodyType, Constraint, Contact, Geometry, Joint, Shape, SpaceView, Transform, Vect, vect,
};

/// What a figure stands for, so that a renderer can pick its colour or leave it out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Drawn<'a> {
    /// A shape, and the body that it is on.
    Shape(&'a Shape, &'a Body),
    /// A part of a constraint.
    Constraint(&'a Constraint),
    /// A point at which two shapes touch.
    Contact(&'a Contact),
}

/// A renderer that can show a space: four figures in world coordinates are all that it needs.
///
/// [`draw_space`](Self::draw_space) draws everything. Override the other `draw_` methods to change
/// how one kind of thing looks, or to leave it out.
///
/// ```
/// use chipmunk::{BodyDef, DebugDraw, Drawn, ShapeDef, Space, Vect};
///
/// struct Svg(String);
///
/// impl DebugDraw for Svg {
///     fn circle(&mut self, Vect { x, y }: Vect, r: f64, _: Vect, drawn: Drawn<'_>) {
///         let asleep = matches!(drawn, Drawn::Shape(_, body) if body.is_sleeping());
///         let fill = if asleep { "gray" } else { "teal" };
///         self.0 += &format!("<circle cx='{x}' cy='{y}' r='{r}' fill='{fill}'/>");
///     }
///     fn segment(&mut self, _: Vect, _: Vect, _: f64, _: Drawn<'_>) { /* and so on */ }
///     fn polygon(&mut self, _: &[Vect], _: f64, _: Drawn<'_>) {}
///     fn dot(&mut self, _: Vect, _: Drawn<'_>) {}
/// }
///
/// let mut space = Space::new();
/// let ball = space.add_body(BodyDef::dynamic(1.0, 1.0).position([3.0, 4.0]))?;
/// space.add_shape(ball, ShapeDef::circle(2.0))?;
///
/// let mut svg = Svg(String::new());
/// svg.draw_space(&space);
/// assert_eq!(svg.0, "<circle cx='3' cy='4' r='2' fill='teal'/>");
/// # Ok::<(), chipmunk::Error>(())
/// ```
#[doc(alias = "cpSpaceDebugDrawOptions")]
pub trait DebugDraw {
    /// Draws a disc. `rotation` is the cosine and sine of its angle, for a spoke.
    fn circle(&mut self, center: Vect, radius: f64, rotation: Vect, drawn: Drawn<'_>);

    /// Draws a line with round ends that is `radius` thick on each side. Zero asks for a hairline.
    fn segment(&mut self, a: Vect, b: Vect, radius: f64, drawn: Drawn<'_>);

    /// Draws a convex polygon, grown by `radius` on all sides.
    fn polygon(&mut self, vertices: &[Vect], radius: f64, drawn: Drawn<'_>);

    /// Marks a point, at a size of the renderer's choosing.
    fn dot(&mut self, point: Vect, drawn: Drawn<'_>);

    /// Where a body is shown: by default, where it is. For smooth motion, give the transform of
    /// its [interpolated pose](crate::FixedStep::pose).
    fn body_transform(&self, body: &Body) -> Transform {
        body.transform()
    }

    /// Draws every attached shape, then every attached constraint, then every contact, each once.
    /// Those that sleep are among them.
    #[doc(alias = "cpSpaceDebugDraw")]
    fn draw_space(&mut self, space: &SpaceView) {
        for shape in space.shapes().filter(|shape| shape.is_attached()) {
            self.draw_shape(shape, &space[shape.body()]);
        }
        for joint in space.constraints().filter(|joint| joint.is_attached()) {
            self.draw_constraint(joint, [&space[joint.body_a()], &space[joint.body_b()]]);
        }
        let is_dynamic = |body: &Body| body.body_type() == BodyType::Dynamic;
        for contact in space.bodies().filter(|body| is_dynamic(body)).flat_map(Body::contacts) {
            // Two dynamic bodies both list it.
            let [own, other] = contact.bodies;
            if own < other || !is_dynamic(&space[other]) {
                self.draw_contact(&contact);
            }
        }
    }

    /// Draws a shape as one circle, segment or polygon.
    fn draw_shape(&mut self, shape: &Shape, body: &Body) {
        let (to_world, drawn) = (self.body_transform(body), Drawn::Shape(shape, body));
        match shape.geometry() {
            Geometry::Circle { offset, radius } => {
                self.circle(to_world.point(offset), radius, to_world.vect([1.0, 0.0]), drawn);
            }
            Geometry::Segment { a, b, radius } => {
                self.segment(to_world.point(a), to_world.point(b), radius, drawn);
            }
            Geometry::Polygon { mut vertices, radius, .. } => {
                vertices.iter_mut().for_each(|vertex| *vertex = to_world.point(*vertex));
                self.polygon(&vertices, radius, drawn);
            }
        }
    }

    /// Draws a constraint as dots at its anchors and hairlines between them, in a zigzag for a
    /// damped spring. One that only turns its bodies is a dot at each dynamic one's centre of
    /// gravity, and a line if there are two. The lines of a weld or revolute joint go on to those
    /// centres, and that of a prismatic or wheel joint is its rail, from limit to limit.
    fn draw_constraint(&mut self, constraint: &Constraint, bodies: [&Body; 2]) {
        let [a, b] = bodies.map(|body| self.body_transform(body));
        let center = |body: &Body, to_world: Transform| {
            (body.body_type() == BodyType::Dynamic)
                .then(|| to_world.point(body.center_of_gravity()))
        };
        let (dots, line) = match constraint.joint() {
            Joint::Pin { anchor_a, anchor_b, .. }
            | Joint::Slide { anchor_a, anchor_b, .. }
            | Joint::Pivot { anchor_a, anchor_b } => {
                let anchors = vec![a.point(anchor_a), b.point(anchor_b)];
                (anchors.clone(), anchors)
            }
            Joint::Groove { groove_a, groove_b, anchor_b } => {
                (vec![b.point(anchor_b)], vec![a.point(groove_a), a.point(groove_b)])
            }
            Joint::DampedSpring { anchor_a, anchor_b, rest_length, .. } => {
                let (from, to) = (a.point(anchor_a), b.point(anchor_b));
                (vec![from, to], zigzag(from, to, rest_length))
            }
            Joint::Weld { anchor_a, anchor_b, .. } | Joint::Revolute { anchor_a, anchor_b, .. } => {
                let anchors = vec![a.point(anchor_a), b.point(anchor_b)];
                let mut line = anchors.clone();
                line.splice(..0, center(bodies[0], a));
                line.extend(center(bodies[1], b));
                (anchors, line)
            }
            Joint::Prismatic { anchor_a, anchor_b, axis, .. }
            | Joint::Wheel { anchor_a, anchor_b, axis } => {
                let (from, to, axis) =
                    (a.point(anchor_a), b.point(anchor_b), a.vect(axis).normalize());
                let (now, limits) = ((to - from).dot(axis), constraint.to_def().limits);
                let ends = limits.map_or([now; 2], |limits| [limits.min, limits.max]);
                let open = [now.min(0.0).min(ends[1]), now.max(0.0).max(ends[0])];
                let end =
                    |side: usize| if ends[side].is_finite() { ends[side] } else { open[side] };
                (vec![from, to], vec![from + axis * end(0), from + axis * end(1)])
            }
            Joint::Mouse { anchor_b, target } => {
                let ends = vec![target, b.point(anchor_b)];
                (ends.clone(), ends)
            }
            _ => {
                let centers: Vec<_> =
                    center(bodies[0], a).into_iter().chain(center(bodies[1], b)).collect();
                (centers.clone(), centers)
            }
        };
        let drawn = Drawn::Constraint(constraint);
        line.windows(2).for_each(|ends| self.segment(ends[0], ends[1], 0.0, drawn));
        dots.into_iter().for_each(|dot| self.dot(dot, drawn));
    }

    /// Draws a contact as a dot at each of its points, midway between the two surfaces.
    fn draw_contact(&mut self, contact: &Contact) {
        for point in contact.points() {
            self.dot(point.point_a.lerp(point.point_b, 0.5), Drawn::Contact(contact));
        }
    }
}

/// The wire of a spring. Its width follows its length at rest, so it suits any unit of length.
fn zigzag(from: Vect, to: Vect, rest_length: f64) -> Vec<Vect> {
    const BENDS: u8 = 10;
    const STRAIGHT_END: f64 = 0.15;
    const HALF_WIDTH: f64 = 0.06;

    let length = from.dist(to);
    let half_width = HALF_WIDTH * if rest_length > 0.0 { rest_length } else { length };
    let direction = (to - from).normalize();
    let place = |share: f64, side: f64| {
        let along = STRAIGHT_END + share * (1.0 - 2.0 * STRAIGHT_END);
        from + vect(along * length, side * half_width).rotate(direction)
    };
    let bends = (0..BENDS).map(|bend| {
        place((f64::from(bend) + 0.5) / f64::from(BENDS), if bend % 2 == 0 { 1.0 } else { -1.0 })
    });
    [from, place(0.0, 0.0)].into_iter().chain(bends).chain([place(1.0, 0.0), to]).collect()
}
