//! The blog program, with a switch for each experiment that the post suggests.

use chipmunk::{Bb, Body, BodyDef, BodyId, Error, ShapeDef, ShapeId, Space, Vect, vect};
use chipmunk_examples::{Key, Keys};

use crate::input::Input;
use crate::palette::AMBER;
use crate::scene::Scene;

#[derive(Clone)]
pub struct Blog {
    hero: BodyId,
    shape: ShapeId,
    walls: Vec<ShapeId>,
    boxy: bool,
    slippery: bool,
    upright: bool,
    dead_walls: bool,
}

#[derive(Clone, Default)]
pub struct Steering {
    keys: Keys,
    outside: bool,
}

/// The same steering serves both ways. Only the moment at which it runs differs.
fn steer(body: &mut Body, keys: Keys) {
    let velocity = vect(keys.x * 120.0, body.velocity().y);
    body.set_velocity(if keys.float { vect(0.0, -100.0) } else { velocity });
}

impl Blog {
    fn refit(&mut self, space: &mut Space<Steering>) -> Result<(), Error> {
        let shape =
            if self.boxy { ShapeDef::centered_rect(40.0, 40.0) } else { ShapeDef::circle(20.0) };
        let shape = shape.friction(if self.slippery { 0.1 } else { 1.0 });
        space.remove(self.shape)?;
        self.shape = space.add_shape(self.hero, shape.elasticity(1.0).user_data(AMBER.into()))?;
        for &wall in &self.walls {
            space[wall].set_elasticity(if self.dead_walls { 0.0 } else { 0.2 });
        }
        if self.upright {
            space[self.hero].set_angular_velocity(0.0);
            space[self.hero].set_angle(0.0);
        }
        space[self.hero].set_moment(if self.upright { f64::INFINITY } else { 200.0 })
    }

    fn depth(&self, space: &Space<Steering>) -> f64 {
        let points = space[self.hero].contacts().flat_map(|contact| contact.points().to_vec());
        points.map(|point| -point.distance).fold(0.0, f64::max)
    }
}

impl Scene for Blog {
    type State = Steering;

    const ABOUT: &str =
        "steered inside the step the ball stops at a wall; from outside it sinks in";
    const KEYS: &str = "Left, Right: steer   Space: float   1: inside or outside   2: ball or box\n\
                        3: friction   4: infinite moment   5: wall elasticity";
    const PICTURE_STEP: u32 = 400;

    fn build(space: &mut Space<Steering>) -> Result<Self, Error> {
        // The post is about Chipmunk as it is.
        space.set_corrections(false);
        space.set_gravity([0.0, 100.0]);
        let hero = space.add_body(BodyDef::dynamic(1.0, 200.0).position([120.0, 120.0]))?;
        let shape = space.add_shape(hero, ShapeDef::circle(20.0))?;
        let walls = [Bb::new(40.0, 400.0, 599.0, 479.0), Bb::new(300.0, 300.0, 340.0, 399.0)]
            .map(|wall| space.add_shape(space.static_body(), ShapeDef::rect(wall).friction(1.0)));
        space.set_velocity_func(hero, |body, gravity, damping, dt, cx| {
            body.update_velocity(gravity, damping, dt);
            if !cx.state.outside {
                steer(body, cx.state.keys);
            }
        })?;

        let walls = walls.into_iter().collect::<Result<_, _>>()?;
        let mut blog = Self {
            hero,
            shape,
            walls,
            boxy: false,
            slippery: false,
            upright: false,
            dead_walls: false,
        };
        blog.refit(space).map(|()| blog)
    }

    fn update(&mut self, space: &mut Space<Steering>, input: &Input) -> Result<(), Error> {
        for key in &input.pressed {
            let switch = match key {
                Key::Key1 => &mut space.state_mut().outside,
                Key::Key2 => &mut self.boxy,
                Key::Key3 => &mut self.slippery,
                Key::Key4 => &mut self.upright,
                Key::Key5 => &mut self.dead_walls,
                _ => continue,
            };
            *switch = !*switch;
            self.refit(space)?;
        }
        space.state_mut().keys = input.keys();
        if space.state().outside {
            steer(&mut space[self.hero], input.keys());
        }
        if space[self.hero].position().y > 600.0 {
            space.teleport(self.hero, [120.0, 120.0], 0.0)?;
            space[self.hero].set_velocity(Vect::ZERO);
        }
        Ok(())
    }

    fn script(&self, _: &Space<Steering>, step: u32) -> Input {
        Input::holding(if step < 200 { &[] } else { &[Key::Right] })
    }

    fn camera(&self, _: &Space<Steering>, _: impl Fn(BodyId) -> Vect) -> Vect {
        vect(-80.0, -70.0)
    }

    fn status(&self, space: &Space<Steering>) -> String {
        format!(
            "{:5.2} px deep, steered {}, friction {}, moment {}, wall elasticity {}",
            self.depth(space),
            if space.state().outside { "outside" } else { "inside" },
            space[self.shape].friction(),
            space[self.hero].moment(),
            space[self.walls[0]].elasticity(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Run;

    #[test]
    fn the_ball_sinks_into_the_pillar_only_when_steered_from_outside() {
        let mut run = Run::<Blog>::after(400);
        assert!((0.09..0.11).contains(&run.scene().depth(&run.space)));
        run.press(Key::Key1);
        run.follow_script(30);
        assert!(run.scene().depth(&run.space) > 15.0);
    }

    #[test]
    fn the_digits_switch_the_experiments() {
        let mut run = Run::<Blog>::after(1);
        [Key::Key2, Key::Key3, Key::Key4, Key::Key5].into_iter().for_each(|key| run.press(key));
        let status = run.scene().status(&run.space);
        assert!(status.ends_with("friction 0.1, moment inf, wall elasticity 0"), "{status}");
        assert_eq!(run.space[run.scene().shape].area(), 1600.0);
    }
}
