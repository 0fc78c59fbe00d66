use chipmunk::{
    Body, BodyDef, BodyId, ConstraintDef, DebugDraw, Drawn, Error, ShapeDef, Space, Transform,
    Vect, vect,
};

#[derive(Debug, PartialEq)]
enum Figure {
    Circle(Vect, f64, Vect),
    Segment(Vect, Vect, f64),
    Polygon(Vec<Vect>, f64),
    Dot(Vect),
}

#[derive(Default)]
struct Recorder {
    figures: Vec<(&'static str, Figure)>,
    shift: Vect,
}

impl Recorder {
    fn note(&mut self, drawn: Drawn<'_>, figure: Figure) {
        let label = match drawn {
            Drawn::Shape(_, body) if body.is_sleeping() => "sleeper",
            Drawn::Shape(..) => "shape",
            Drawn::Constraint(_) => "constraint",
            _ => "contact",
        };
        self.figures.push((label, figure));
    }
}

impl DebugDraw for Recorder {
    fn circle(&mut self, center: Vect, radius: f64, rotation: Vect, drawn: Drawn<'_>) {
        self.note(drawn, Figure::Circle(center, radius, rotation));
    }

    fn segment(&mut self, a: Vect, b: Vect, radius: f64, drawn: Drawn<'_>) {
        self.note(drawn, Figure::Segment(a, b, radius));
    }

    fn polygon(&mut self, vertices: &[Vect], radius: f64, drawn: Drawn<'_>) {
        self.note(drawn, Figure::Polygon(vertices.to_vec(), radius));
    }

    fn dot(&mut self, point: Vect, drawn: Drawn<'_>) {
        self.note(drawn, Figure::Dot(point));
    }

    fn body_transform(&self, body: &Body) -> Transform {
        Transform::translate(self.shift) * body.transform()
    }
}

fn figures(space: &Space, label: &str) -> Vec<Figure> {
    let mut recorder = Recorder::default();
    recorder.draw_space(space);
    recorder.figures.into_iter().filter(|entry| entry.0 == label).map(|entry| entry.1).collect()
}

fn add_body_at(space: &mut Space, x: f64, y: f64) -> Result<BodyId, Error> {
    space.add_body(BodyDef::dynamic(1.0, 1.0).position([x, y]))
}

#[test]
fn attached_shapes_are_drawn_where_their_body_is_now() -> Result<(), Error> {
    let mut space = Space::new();
    let body = add_body_at(&mut space, 0.0, 0.0)?;
    let corners = [vect(0.0, 0.0), vect(4.0, 0.0), vect(0.0, 4.0)];
    space.add_shape(body, ShapeDef::circle(2.0).offset([1.0, 0.0]))?;
    space.add_shape(body, ShapeDef::segment([0.0, 0.0], [0.0, 5.0]).radius(1.0))?;
    space.add_shape(body, ShapeDef::polygon_raw(corners).radius(0.5))?;
    let spare = space.add_shape(body, ShapeDef::circle(9.0))?;
    space.detach(spare)?;
    space[body].set_position([10.0, 0.0]);

    let drawn = figures(&space, "shape");
    assert_eq!(drawn.len(), 3);
    assert!(drawn.contains(&Figure::Circle(vect(11.0, 0.0), 2.0, vect(1.0, 0.0))));
    assert!(drawn.contains(&Figure::Segment(vect(10.0, 0.0), vect(10.0, 5.0), 1.0)));
    assert!(drawn.contains(&Figure::Polygon(corners.map(|at| at + vect(10.0, 0.0)).into(), 0.5)));
    Ok(())
}

#[test]
fn a_renderer_can_show_a_body_elsewhere() -> Result<(), Error> {
    let mut space = Space::new();
    space.add_shape(space.static_body(), ShapeDef::circle(2.0))?;
    let mut recorder = Recorder { shift: vect(0.0, 7.0), ..Recorder::default() };
    (&mut recorder as &mut dyn DebugDraw).draw_space(&space);
    assert_eq!(recorder.figures, [("shape", Figure::Circle(vect(0.0, 7.0), 2.0, vect(1.0, 0.0)))]);
    Ok(())
}

#[test]
fn every_kind_of_constraint_is_drawn_until_it_is_detached() -> Result<(), Error> {
    let origin = Vect::ZERO;
    for def in [
        ConstraintDef::pin(origin, origin),
        ConstraintDef::slide(origin, origin, 0.0, 50.0),
        ConstraintDef::pivot(origin, origin),
        ConstraintDef::groove(origin, [30.0, 0.0], origin),
        ConstraintDef::damped_spring(origin, origin, 10.0, 1.0, 1.0),
        ConstraintDef::damped_rotary_spring(0.0, 1.0, 1.0),
        ConstraintDef::rotary_limit(0.0, 1.0),
        ConstraintDef::ratchet(0.0, 1.0),
        ConstraintDef::gear(0.0, 1.0),
        ConstraintDef::simple_motor(1.0),
    ] {
        let mut space = Space::new();
        let (a, b) = (add_body_at(&mut space, 5.0, 1.0)?, add_body_at(&mut space, 25.0, 1.0)?);
        let joint = space.add_constraint(a, b, def)?;

        let drawn = figures(&space, "constraint");
        assert!(matches!(drawn[0], Figure::Segment(from, ..) if from == vect(5.0, 1.0)));
        assert!(drawn.contains(&Figure::Dot(vect(25.0, 1.0))), "{drawn:?}");

        space.detach(joint)?;
        assert_eq!(figures(&space, "constraint"), []);
    }
    Ok(())
}

#[test]
fn contacts_are_drawn_once_awake_or_asleep() -> Result<(), Error> {
    let mut space = Space::new();
    space.set_gravity([0.0, -100.0]);
    space.set_sleep_time_threshold(0.5);
    space.add_shape(space.static_body(), ShapeDef::segment([-9.0, 0.0], [9.0, 0.0]))?;
    for y in [1.0, 3.0] {
        let ball = add_body_at(&mut space, 0.0, y)?;
        space.add_shape(ball, ShapeDef::circle(1.0))?;
    }
    for (steps, sleepers) in [(10, 0), (100, 2)] {
        (0..steps).try_for_each(|_| space.step(1.0 / 60.0))?;
        assert_eq!(figures(&space, "sleeper").len(), sleepers);
        let dots = figures(&space, "contact");
        assert_eq!(dots.len(), 2);
        for y in [0.0, 2.0] {
            assert!(
                dots.iter().any(|dot| matches!(dot, Figure::Dot(at) if at.near(vect(0.0, y), 0.3)))
            );
        }
    }
    Ok(())
}
