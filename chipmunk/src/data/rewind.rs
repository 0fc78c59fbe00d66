//! What a rewind changed, as plain data.

use crate::id::ObjectId;

/// What a rewind did to a space's objects, for your sprites and sounds to follow. It comes from
/// [`Space::last_rewind`](crate::Space::last_rewind), and each list is in ascending order.
///
/// An id that was given to another object in the future that was undone is in both of the first two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rewind {
    /// The objects that are gone. Forget their ids: the next objects to be added will get them.
    pub vanished: Vec<ObjectId>,
    /// The objects that are back.
    pub returned: Vec<ObjectId>,
    /// Of the others: bodies whose pose is another, shapes whose box is, and whatever was attached
    /// and is now detached, or the reverse.
    pub moved: Vec<ObjectId>,
}
