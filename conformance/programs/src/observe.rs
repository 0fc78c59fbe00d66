//! What can be seen of a space, in a form that compares bit for bit.

use std::fmt;

use chipmunk::{Arbiter, Body, Contact, ContactPointSet, Shape, ShapeId, SpaceView, Vect};

/// Ids, flags and the bits of numbers. All NaNs are one, since no platform promises their bits.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sight(pub Vec<u64>);

impl Sight {
    pub fn word(&mut self, word: impl Into<u64>) -> &mut Self {
        self.0.push(word.into());
        self
    }

    pub fn numbers(&mut self, numbers: &[f64]) -> &mut Self {
        let bits = |number: &f64| if number.is_nan() { f64::NAN } else { *number }.to_bits();
        self.0.extend(numbers.iter().map(bits));
        self
    }

    pub fn vects(&mut self, vects: &[Vect]) -> &mut Self {
        vects.iter().fold(self, |sight, vect| sight.numbers(&[vect.x, vect.y]))
    }

    pub fn hit(&mut self, shape: ShapeId, point: Vect, direction: Vect, measure: f64) {
        self.word(shape).vects(&[point, direction]).numbers(&[measure]);
    }

    pub fn point_set(&mut self, set: &ContactPointSet) -> &mut Self {
        set.points().iter().fold(self.vects(&[set.normal]), |sight, point| {
            sight.vects(&[point.point_a, point.point_b]).numbers(&[point.distance])
        })
    }

    pub fn contact(&mut self, contact: &Contact) -> &mut Self {
        self.word(contact.shapes[0]).word(contact.shapes[1]).word(contact.is_first_contact);
        self.point_set(&contact.point_set);
        self.vects(&[contact.total_impulse, contact.surface_velocity]);
        self.numbers(&[contact.restitution, contact.friction]).word(contact.user_data)
    }

    pub fn arbiter(&mut self, arbiter: &Arbiter) -> &mut Self {
        self.contact(&arbiter.to_contact()).word(arbiter.is_removal())
    }

    pub fn body(&mut self, body: &Body) -> &mut Self {
        self.word(body.id()).word(body.is_sleeping());
        self.vects(&[body.position(), body.velocity(), body.force(), body.center_of_gravity()]);
        self.numbers(&[body.angle(), body.angular_velocity(), body.torque()]);
        self.numbers(&[body.mass(), body.moment()]);
        body.contacts().fold(self, |sight, contact| sight.contact(&contact))
    }

    pub fn shape(&mut self, shape: &Shape) -> &mut Self {
        let bb = shape.bb();
        self.word(shape.id()).numbers(&[bb.l, bb.b, bb.r, bb.t, shape.mass(), shape.moment()])
    }

    pub fn of(space: &SpaceView) -> Self {
        let mut sight = Self::default();
        for body in space.bodies() {
            sight.body(body).word(body.is_attached()).word(body.user_data());
            body.shapes().for_each(|id| _ = sight.word(id));
            body.constraints().for_each(|id| _ = sight.word(id));
        }
        for shape in space.shapes() {
            sight.shape(shape).word(shape.is_attached()).word(shape.user_data());
        }
        for joint in space.constraints() {
            sight.word(joint.id()).numbers(&[joint.impulse()]);
            sight.word(joint.is_attached()).word(joint.user_data());
        }
        space
            .contacts()
            .for_each(|contact| _ = sight.contact(&contact).numbers(&[contact.total_ke]));
        for hit in space.hit_events() {
            sight.word(hit.shapes[1]).hit(hit.shapes[0], hit.point, hit.normal, hit.speed);
        }
        for event in space.sleep_events() {
            sight.word(event.kind as u8).word(event.body);
        }
        for event in space.break_events() {
            sight.word(event.constraint).numbers(&[event.force.x, event.force.y, event.torque]);
        }
        for event in space.contact_events() {
            sight.word(event.kind as u8).contact(&event.contact);
        }
        sight
    }

    /// Panics with the words around the first that differs.
    #[track_caller]
    pub fn assert_same(&self, other: &Self, what: fmt::Arguments<'_>) {
        if self != other {
            let place = self.0.iter().zip(&other.0).take_while(|(a, b)| a == b).count();
            let [ours, theirs] = [self, other].map(|sight| {
                Self(sight.0.iter().copied().skip(place.saturating_sub(16)).take(20).collect())
            });
            panic!("{what} differs at word {place}:\n{ours:?}\n{theirs:?}");
        }
    }
}

impl fmt::Debug for Sight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&word| match f64::from_bits(word) {
            number if number.is_subnormal() => write!(f, "{word:#x} "),
            number => write!(f, "{number:?} "),
        })
    }
}
