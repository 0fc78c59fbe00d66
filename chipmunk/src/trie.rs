//! A persistent array: a copy costs nothing, and shares all that neither side changes.

use std::sync::Arc;

const BITS: u32 = 4;
const WIDTH: usize = 1 << BITS;

enum Node<T> {
    Branch([Link<T>; WIDTH]),
    Leaf(T),
}

type Link<T> = Option<Arc<Node<T>>>;

pub struct Trie<T> {
    root: Link<T>,
    /// The number of branches above each leaf.
    height: u32,
}

impl<T> Default for Trie<T> {
    fn default() -> Self {
        Self { root: None, height: 0 }
    }
}

impl<T> Clone for Trie<T> {
    fn clone(&self) -> Self {
        Self { root: self.root.clone(), height: self.height }
    }
}

impl<T: PartialEq> PartialEq for Trie<T> {
    fn eq(&self, other: &Self) -> bool {
        let mut is_equal = true;
        self.compare(other, |index| is_equal &= self.get(index) == other.get(index));
        is_equal
    }
}

fn digit(index: u32, level: u32) -> usize {
    (index >> (BITS * level)) as usize % WIDTH
}

/// The children of a branch, which is first made or copied unless it is this link's alone.
fn children_mut<T>(link: &mut Link<T>) -> &mut [Link<T>; WIDTH] {
    let node = link.get_or_insert_with(|| Arc::new(Node::Branch(Default::default())));
    if let Node::Branch(children) = &**node
        && Arc::strong_count(node) > 1
    {
        *node = Arc::new(Node::Branch(children.clone()));
    }
    match Arc::get_mut(node) {
        Some(Node::Branch(children)) => children,
        _ => unreachable!("leaves are all at one depth"),
    }
}

/// A subtree, which can be seen as the first child of a taller one.
struct Subtree<'a, T>(Option<&'a Node<T>>, u32);

impl<'a, T> Subtree<'a, T> {
    /// As the child of a branch at `level`.
    fn child(&self, level: u32, digit: usize) -> Self {
        match self.0 {
            Some(Node::Branch(children)) if self.1 == level + 1 => {
                Self(children[digit].as_deref(), level)
            }
            node => Self(node.filter(|_| digit == 0), self.1.min(level)),
        }
    }

    fn compare(&self, other: &Self, first: u32, differs: &mut impl FnMut(u32)) {
        if self.0.map(std::ptr::from_ref) == other.0.map(std::ptr::from_ref) {
            return;
        }
        let Some(level) = self.1.max(other.1).checked_sub(1) else { return differs(first) };
        for digit in 0..WIDTH {
            let start = first | (digit as u32) << (BITS * level);
            self.child(level, digit).compare(&other.child(level, digit), start, differs);
        }
    }
}

impl<T> Trie<T> {
    fn has_room_for(&self, index: u32) -> bool {
        u64::from(index) >> (BITS * self.height) == 0
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        let mut node = self.root.as_deref().filter(|_| self.has_room_for(index))?;
        let mut level = self.height;
        loop {
            match node {
                Node::Leaf(item) => return Some(item),
                Node::Branch(children) => {
                    level -= 1;
                    node = children[digit(index, level)].as_deref()?;
                }
            }
        }
    }

    pub fn set(&mut self, index: u32, item: Option<T>) {
        if item.is_none() && self.get(index).is_none() {
            return;
        }
        while !self.has_room_for(index) {
            let old = self.root.take();
            children_mut(&mut self.root)[0] = old;
            self.height += 1;
        }
        let levels = (0..self.height).rev();
        *levels.fold(&mut self.root, |link, level| &mut children_mut(link)[digit(index, level)]) =
            item.map(|item| Arc::new(Node::Leaf(item)));
    }

    /// Names, in ascending order, each index that one of the two has set since they were one.
    pub fn compare(&self, other: &Self, mut differs: impl FnMut(u32)) {
        let [own, other] = [self, other].map(|trie| Subtree(trie.root.as_deref(), trie.height));
        own.compare(&other, 0, &mut differs);
    }

    pub fn for_each(&self, mut visit: impl FnMut(&T)) {
        self.compare(&Self::default(), |index| self.get(index).into_iter().for_each(&mut visit));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::Trie;

    #[test]
    fn copies_keep_their_items_and_know_where_they_differ() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut versions = vec![(Trie::default(), BTreeMap::new())];
        for value in 0..400 {
            let (mut trie, mut model) = versions[rng.usize(..versions.len())].clone();
            let most = 1 << rng.u32(..20);
            let (index, item) = (rng.u32(..most), (rng.u8(..4) > 0).then_some(value));
            trie.set(index, item);
            model.insert(index, item);
            assert!(model.iter().all(|(&index, item)| trie.get(index) == item.as_ref()));

            let (other, other_model) = &versions[rng.usize(..versions.len())];
            let mut found = BTreeSet::new();
            trie.compare(other, |index| assert!(found.insert(index)));
            let at = |model: &BTreeMap<_, _>, index| model.get(&index).copied().flatten();
            let all = model.keys().chain(other_model.keys()).copied();
            assert_eq!(found, all.filter(|&it| at(&model, it) != at(other_model, it)).collect());
            versions.push((trie, model));
        }
    }
}
