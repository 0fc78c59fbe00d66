//! Views cannot be swapped, written through a shared borrow, or made up.

use chipmunk::*;

fn swapping_views(space: &mut Space, id: BodyId) {
    std::mem::swap(&mut space[id], &mut Space::new()[id]);
}

fn swapping_contexts(space: &mut Space) {
    space.with_context(|a| Space::new().with_context(|b| std::mem::swap(a, b)));
}

fn swapping_locked_spaces(space: &mut Space) {
    space.with_context(|a| {
        Space::new().with_context(|b| std::mem::swap(&mut a.space, &mut b.space))
    });
}

fn writing_through_a_shared_space(space: &Space, id: BodyId) {
    space.get(id).unwrap().set_torque(1.0);
}

fn implementing_the_id_trait() {
    #[derive(Clone, Copy)]
    struct Mine(BodyId);
    impl From<Mine> for ObjectId {
        fn from(mine: Mine) -> Self {
            mine.0.into()
        }
    }
    impl Id for Mine {
        type Object = Body;
    }
}

fn calling_the_sealed_lookup() {
    fn steal<I: Id>(space: &SpaceView, id: I) -> Option<&'static mut I::Object> {
        <I::Object>::find(space, id, Default::default())
    }
}

fn main() {}
