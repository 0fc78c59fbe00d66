//! Simplifying lines without changing how they lie among each other.
//!
//! Points go one at a time, the least missed first. Dropping a point sweeps the line over the triangle that the point
//! makes with its neighbours. If no other point lies in that triangle, no crossing arises and nothing changes sides.

mod kd_tree;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::{iter, mem};

use rustc_hash::FxHashSet;

use self::kd_tree::KdTree;
use super::Polyline;
use super::plane::{distance_to_segment, order};
use crate::math::Vect;

/// How far a dropped point may lie from the segment that replaces it, on either side of it.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    pub(super) left: f64,
    pub(super) right: f64,
}

impl Tolerance {
    pub(super) fn either_side(distance: f64) -> Self {
        Self { left: distance, right: distance }
    }
}

/// Each line must have two points or more.
pub(super) fn simplify(lines: &[Polyline], tolerance: Tolerance) -> Vec<Polyline> {
    let mut chains = Chains::default();
    let runs: Vec<_> = lines.iter().map(|line| chains.add(line)).collect();
    chains.thin(tolerance);
    let rebuild = |(line, run): (&Polyline, Range<usize>)| {
        let kept = chains.nodes[run].iter().filter(|node| !node.is_dropped).map(|node| node.at);
        if line.is_closed() { Polyline::closed(kept) } else { kept.collect() }
    };
    lines.iter().zip(runs).map(rebuild).collect()
}

struct Node {
    at: Vect,
    /// The next node of the line as it was given.
    follower: usize,
    /// The nodes before and after it that are still there. At the end of an open line, one is the node itself.
    neighbors: [usize; 2],
    /// One number for all the nodes at this place.
    place: usize,
    /// Ends stay, and so do points at which lines meet.
    is_pinned: bool,
    is_dropped: bool,
    /// The shortcuts that this node is in the way of.
    blocked: Vec<Shortcut>,
}

/// The dropping of one node. The least is taken first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shortcut {
    /// The leading bits of a distance, which sort as it does. Distances within about an eighth of each other tie.
    error: u64,
    /// Taking short ones first keeps a straight line or a staircase from being measured over and over.
    skipped: usize,
    node: usize,
    ends: [usize; 2],
}

#[derive(Default)]
struct Chains {
    nodes: Vec<Node>,
}

impl Chains {
    fn add(&mut self, line: &Polyline) -> Range<usize> {
        let mut points = line.to_vec();
        points.dedup();
        if line.is_closed() && points.len() > 1 {
            points.pop();
        }
        let (first, last) = (self.nodes.len(), self.nodes.len() + points.len() - 1);
        let [before_first, after_last] =
            if line.is_closed() { [last, first] } else { [first, last] };
        self.nodes.extend((first..).zip(points).map(|(node, at)| {
            let before = if node == first { before_first } else { node - 1 };
            let after = if node == last { after_last } else { node + 1 };
            Node {
                at,
                follower: after,
                neighbors: [before, after],
                place: node,
                is_pinned: before == node || after == node,
                is_dropped: false,
                blocked: Vec::new(),
            }
        }));
        first..last + 1
    }

    /// Numbers the places, and pins the nodes that share one.
    fn index_places(&mut self) -> KdTree {
        let mut points: Vec<_> = self.nodes.iter().map(|node| node.at).zip(0..).collect();
        points.sort_by(|a, b| order(a.0, b.0));
        points.dedup_by(|&mut (at, node), &mut (first_at, first): &mut (Vect, usize)| {
            if at == first_at {
                self.nodes[node].place = first;
                [node, first].into_iter().for_each(|node| self.nodes[node].is_pinned = true);
            }
            at == first_at
        });
        KdTree::new(points)
    }

    fn thin(&mut self, tolerance: Tolerance) {
        let places = self.index_places();
        let all = 0..self.nodes.len();
        let mut segments: FxHashSet<_> =
            all.clone().map(|node| self.segment([node, self.nodes[node].follower])).collect();
        let mut queue: BinaryHeap<_> =
            all.filter_map(|node| self.shortcut(node, tolerance)).map(Reverse).collect();

        while let Some(Reverse(shortcut @ Shortcut { node, ends: ends @ [from, to], .. })) =
            queue.pop()
        {
            let is_stale = self.nodes[node].is_dropped || self.nodes[node].neighbors != ends;
            // A second segment between the same places would flatten a loop.
            let segment @ [start, end] = self.segment(ends);
            if is_stale || start == end || segments.contains(&segment) {
                continue;
            }
            let swept = [from, node, to].map(|node| self.nodes[node].at);
            if let Some(obstacle) = places.find_in(swept, |other| !self.nodes[other].is_dropped) {
                self.nodes[obstacle].blocked.push(shortcut);
                continue;
            }
            segments.insert(segment);
            self.nodes[node].is_dropped = true;
            self.nodes[from].neighbors[1] = to;
            self.nodes[to].neighbors[0] = from;
            let freed = mem::take(&mut self.nodes[node].blocked);
            let changed = ends.into_iter().filter_map(|end| self.shortcut(end, tolerance));
            queue.extend(changed.chain(freed).map(Reverse));
        }
    }

    /// The places of its ends, whichever way it runs.
    fn segment(&self, ends: [usize; 2]) -> [usize; 2] {
        let [a, b] = ends.map(|end| self.nodes[end].place);
        [a.min(b), a.max(b)]
    }

    /// `None` if dropping the node would leave any point of the given line too far away.
    fn shortcut(&self, node: usize, tolerance: Tolerance) -> Option<Shortcut> {
        if self.nodes[node].is_pinned {
            return None;
        }
        let ends = self.nodes[node].neighbors;
        let [from, to] = ends.map(|end| self.nodes[end].at);
        let onwards = iter::successors(Some(ends[0]), |&node| Some(self.nodes[node].follower));
        let (mut error, mut skipped) = (0.0_f64, 0);
        for point in
            onwards.skip(1).take_while(|&node| node != ends[1]).map(|node| self.nodes[node].at)
        {
            let is_left = (to - from).cross(point - from) > 0.0;
            let distance = distance_to_segment(point, from, to);
            if distance > if is_left { tolerance.left } else { tolerance.right } {
                return None;
            }
            (error, skipped) = (error.max(distance), skipped + 1);
        }
        Some(Shortcut { error: error.to_bits() >> (f64::MANTISSA_DIGITS - 4), skipped, node, ends })
    }
}
