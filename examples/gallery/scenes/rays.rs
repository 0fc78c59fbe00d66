//! Three questions to ask a space: where does a ray end, where does a shape stop, what is nearest?

use chipmunk::{BodyDef, Error, ShapeDef, ShapeFilter, Space, Transform, Vect, vect};

use crate::input::Input;
use crate::kit::{FLOOR, add_room, block, regular, ring, solid};
use crate::painter::Painter;
use crate::palette::{AMBER, CHALK, CORAL, LILAC, SAGE, SKY, TEAL, glass};
use crate::scene::Scene;

const LAUNCH: Vect = vect(70.0, FLOOR - 60.0);
const PILL: [Vect; 2] = [vect(0.0, -16.0), vect(0.0, 16.0)];
const PILL_RADIUS: f64 = 14.0;

#[derive(Clone, Default)]
pub struct Rays {
    lamp: Vect,
    /// Where each ray ends.
    light: Vec<Vect>,
    /// Where the pill stops on its way to the lamp, and the point and normal of what it meets.
    pill: Vect,
    impact: Option<(Vect, Vect)>,
    nearest: Option<Vect>,
}

impl Scene for Rays {
    type State = ();

    const ABOUT: &str = "720 rays, the nearest point, and a pill cast towards the lamp";
    const KEYS: &str = "Mouse: move the lamp";
    const PICTURE_STEP: u32 = 40;

    fn build(space: &mut Space) -> Result<Self, Error> {
        space.set_gravity(Vect::ZERO);
        add_room(space)?;
        for (place, shape, colour, spin) in [
            ([270.0, 190.0], regular(3, 50.0), LILAC, 0.4),
            ([610.0, 170.0], block(110.0, 26.0), SKY, -0.3),
            ([640.0, 380.0], ShapeDef::circle(42.0), TEAL, 0.5),
            ([300.0, 400.0], regular(5, 44.0), SAGE, -0.4),
            ([470.0, 440.0], ShapeDef::segment([-32.0, 0.0], [32.0, 0.0]).radius(11.0), LILAC, 0.6),
            ([130.0, 290.0], block(40.0, 40.0), SKY, 0.3),
        ] {
            let body =
                space.add_body(BodyDef::from_shapes().position(place).angular_velocity(spin))?;
            space.add_shape(body, solid(shape, colour).elasticity(0.5))?;
        }
        Ok(Self::default())
    }

    fn update(&mut self, space: &mut Space, input: &Input) -> Result<(), Error> {
        let lamp = input.mouse;
        let ray = |reach| {
            let hit = space.segment_query_first(lamp, lamp + reach, 0.0, ShapeFilter::ALL);
            lamp + reach * hit.map_or(1.0, |(_, hit)| hit.fraction)
        };
        let pill = ShapeDef::segment(PILL[0], PILL[1]).radius(PILL_RADIUS);
        let cast =
            space.shape_cast_first(&pill.to_probe(Transform::translate(LAUNCH))?, lamp - LAUNCH);
        let nearest = space.point_query_nearest(lamp, f64::INFINITY, ShapeFilter::ALL);
        *self = Self {
            lamp,
            light: ring(720, 1000.0).map(ray).collect(),
            pill: LAUNCH.lerp(lamp, cast.map_or(1.0, |(_, hit)| hit.fraction)),
            impact: cast.map(|(_, hit)| (hit.point, hit.normal)),
            nearest: nearest.map(|(_, hit)| hit.point),
        };
        Ok(())
    }

    fn script(&self, _: &Space, step: u32) -> Input {
        Input::pointing(vect(450.0, 280.0) + Vect::for_angle(f64::from(step) / 40.0) * 20.0, false)
    }

    fn draw(&self, space: &Space, painter: &mut Painter<'_>) {
        painter.fill(&self.light, 0.0, glass(0xffb04a, 208));
        painter.space(space);
        painter.stroke(LAUNCH, self.pill, 0.75, glass(CORAL, 90));
        for (place, colour) in [(LAUNCH, glass(CORAL, 170)), (self.pill, CORAL)] {
            painter.stroke(place + PILL[0], place + PILL[1], PILL_RADIUS, colour);
        }
        if let Some((point, normal)) = self.impact {
            painter.stroke(point, point + normal * 40.0, 1.0, CHALK);
            painter.disc(point, 3.5, CHALK);
        }
        if let Some(point) = self.nearest {
            painter.stroke(self.lamp, point, 0.75, AMBER);
            painter.disc(point, 3.5, AMBER);
        }
        painter.disc(self.lamp, 20.0, glass(AMBER, 200));
        painter.disc(self.lamp, 7.5, AMBER);
    }

    fn status(&self, _: &Space) -> String {
        let nearest = self.nearest.map_or(f64::INFINITY, |point| point.dist(self.lamp));
        format!(
            "the pill stops {:.0} px short, and the nearest shape is {nearest:.0} px away",
            self.pill.dist(self.lamp)
        )
    }
}

#[test]
fn rays_the_cast_and_the_nearest_point_all_end_on_surfaces() {
    let mut run = crate::run::Run::<Rays>::after(0);
    run.repeat(1, &Input::pointing(vect(740.0, 380.0), false));
    let rays = run.scene().clone();
    assert!(rays.nearest.unwrap().near(vect(682.0, 380.0), 1e-6), "the circle's right edge");
    assert!(rays.light[0].near(vect(800.0, 380.0), 1e-6), "the wall");
    assert!(rays.light[360].near(vect(682.0, 380.0), 1e-6), "the circle");
    assert!(rays.pill.x < 470.0 && rays.impact.is_some());

    run.repeat(1, &Input::pointing(vect(70.0, 590.0), false));
    assert!(run.scene().pill.near(vect(70.0, FLOOR - 30.0), 1e-6), "it stands on the floor");
}
