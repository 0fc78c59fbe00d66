//! What the public API cannot see of the trees.

use super::Tier;
use crate::{Bb, ShapeDef, Space};

/// The depth of the deepest leaf, and how many nodes hold the middle of a leaf, on average.
fn depth_and_visits(space: &Space) -> (u32, usize) {
    let trees = space.engine.world().trees();
    let root = trees.root(Tier::Resting).unwrap();
    let (mut deepest, mut visits) = (0, 0);
    for point in space.shapes().map(|shape| shape.bb().center()) {
        let mut pending = vec![(root, 0)];
        while let Some((node, depth)) = pending.pop() {
            if trees.bounds(node).contains_vect(point) {
                (deepest, visits) = (depth.max(deepest), visits + 1);
                pending
                    .extend(trees.children(node).into_iter().flatten().map(|it| (it, depth + 1)));
            }
        }
    }
    (deepest, visits / space.shapes().len())
}

#[test]
fn with_corrections_no_order_of_shapes_makes_a_tree_deep() {
    const COUNT: u32 = 1024;
    let at = |x: u32, y: u32| [x, y].map(|it| f64::from(it) * 10.0);
    let tile = |x, y| ShapeDef::centered_rect(10.0, 10.0).offset(at(x, y));
    let sensor = ShapeDef::rect(Bb::new(-5.0, -5.0, 320.0, 320.0));
    let scattered = (0..COUNT).map(|it| it * 389 % COUNT).map(|it| tile(it % 32, it / 32));
    let levels: [Vec<_>; 4] = [
        (0..COUNT).map(|x| tile(x, 0)).collect(),
        (0..COUNT).map(|x| ShapeDef::segment(at(x, 0), at(x + 1, 0))).collect(),
        (0..COUNT).map(|it| tile(it % 32, it / 32)).collect(),
        std::iter::once(sensor).chain(scattered).collect(),
    ];
    for (index, shapes) in levels.iter().enumerate() {
        for is_on_from_the_start in [false, true] {
            let mut space = Space::new();
            space.set_corrections(is_on_from_the_start);
            shapes
                .iter()
                .for_each(|it| _ = space.add_shape(space.static_body(), it.clone()).unwrap());
            space.set_corrections(true);
            let (depth, visits) = depth_and_visits(&space);
            assert!(depth <= 24 && visits <= 24, "level {index}: {depth} deep, {visits} visits");
        }
    }
}
