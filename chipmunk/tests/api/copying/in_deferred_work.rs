//! A copy that deferred work makes has the additions and removals that were queued after that work.

use std::sync::mpsc::channel;

use chipmunk::{BodyDef, ConstraintDef, Context, ShapeDef, Space};

use crate::fixtures::{STEPPERS, ball, bits, level, run};

type Copier = fn(&mut Space) -> Space;

const COPIERS: &[Copier] = &[
    |space| space.clone(),
    |space| {
        let mut restored = Space::new();
        restored.restore(&space.snapshot());
        restored
    },
    |space| {
        let mut used = level(STEPPERS[0]);
        ball(&mut used, 0.0, 0.0);
        used.clone_from(space);
        used
    },
    #[cfg(feature = "serde")]
    |space| postcard::from_bytes(&postcard::to_allocvec(space).unwrap()).unwrap(),
    #[cfg(feature = "serde")]
    |space| serde_json::from_value(serde_json::to_value(space).unwrap()).unwrap(),
];

fn attachments(space: &Space) -> Vec<bool> {
    let bodies = space.bodies().map(|body| body.is_attached());
    let shapes = space.shapes().map(|shape| shape.is_attached());
    bodies.chain(shapes).chain(space.constraints().map(|joint| joint.is_attached())).collect()
}

#[test]
fn the_copy_ends_up_as_the_original_wherever_it_stands_in_the_queue() {
    for (stepper, &copier) in
        STEPPERS.into_iter().flat_map(|it| COPIERS.iter().map(move |copier| (it, copier)))
    {
        let mut space = level::<()>(stepper);
        let [doomed, pooled, back, host] =
            [0.0, 5.0, 10.0, 15.0].map(|x| ball(&mut space, x, 0.95).0);
        run(&mut space, 3);
        space.detach(back).unwrap();

        let (sender, copies) = channel();
        let copy = |cx: &mut Context| {
            let sender = sender.clone();
            cx.defer(move |space| {
                sender.send(copier(space)).unwrap();
                Ok(())
            });
        };
        let queue = |cx: &mut Context| {
            copy(cx);
            let shot = cx.space.add_body(BodyDef::from_shapes().position([30.0, 9.0])).unwrap();
            for x in [0.3, -1.7] {
                copy(cx);
                cx.space.add_shape(shot, ShapeDef::circle(1.0).offset([x, 0.1]).mass(2.0)).unwrap();
            }
            cx.space[shot].set_moment(40.0).unwrap();
            cx.space[shot].apply_impulse([8.0, 0.0]);
            copy(cx);
            cx.space
                .add_constraint(shot, host, ConstraintDef::pin([0.0, 0.0], [0.0, 0.0]))
                .unwrap();
            cx.space.add_shape(host, ShapeDef::circle(0.5).mass(3.0)).unwrap();
            cx.space.remove(doomed);
            copy(cx);
            cx.space.detach(pooled);
            cx.space.attach(back);
            copy(cx);
        };
        space.with_context(queue).unwrap();

        let copies: Vec<_> = copies.try_iter().collect();
        assert_eq!(copies.len(), 6);
        for mut copy in copies {
            let mut original = space.clone();
            assert_eq!(attachments(&copy), attachments(&space));
            assert_eq!(copy.checksum(), space.checksum());
            [&mut original, &mut copy].into_iter().for_each(|space| run(space, 9));
            assert_eq!(bits(&copy), bits(&original));
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_removal_waits_in_a_loaded_space_until_it_can_call_separate() {
    fn count_partings(space: &mut Space<u32>) {
        space.add_default_collision_handler().separate(|_, cx| cx.state += 1);
    }
    let mut space = level::<u32>(STEPPERS[0]);
    let (doomed, _) = ball(&mut space, 0.0, 0.95);
    count_partings(&mut space);
    run(&mut space, 1);
    let (sender, saves) = channel();
    let queue = |cx: &mut Context<u32>| {
        cx.defer(move |space| {
            sender.send(postcard::to_allocvec(space).unwrap()).unwrap();
            Ok(())
        });
        cx.space.remove(doomed);
        cx.space.add_body(BodyDef::dynamic(1.0, 1.0)).unwrap()
    };
    let newcomer = space.with_context(queue).unwrap();

    let loaded: Space<u32> = postcard::from_bytes(&saves.recv().unwrap()).unwrap();
    let mut loaded = loaded.clone();
    assert!(loaded.contains(doomed));
    count_partings(&mut loaded);
    [&mut space, &mut loaded].into_iter().for_each(|space| run(space, 1));
    assert!(loaded[newcomer].is_attached());
    assert_eq!((*loaded.state(), loaded.checksum()), (1, space.checksum()));
}
