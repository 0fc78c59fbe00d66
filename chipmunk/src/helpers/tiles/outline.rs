//! Tracing the lines round the solid parts of a map.

use rustc_hash::FxHashSet;

use super::Tile;
use super::grid::Grid;
use super::tile::Point;
use crate::math::{Vect, vect};

/// A stretch of a tile's outline, with the tile on its left when y points up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    from: Point,
    step: Point,
}

impl Edge {
    fn to(self) -> Point {
        [self.from[0] + self.step[0], self.from[1] + self.step[1]]
    }

    fn reversed(self) -> Self {
        Self { from: self.to(), step: self.step.map(|length| -length) }
    }

    /// It grows with the angle from this edge to the next, from a right turn to a left one.
    fn turn_to(self, next: Self) -> f64 {
        let [own, next] = [self, next].map(|edge| vect(edge.step[0].into(), edge.step[1].into()));
        let turn = next.unrotate(own).normalize();
        (1.0 - turn.x).copysign(turn.y)
    }
}

/// Those along the grid are half a tile long, so that each meets at most one of a neighbour's.
fn edges_of(tile: Tile, [column, row]: Point) -> impl Iterator<Item = Edge> {
    let corners = tile.corners().map(move |[x, y]| [2 * column + x, 2 * row + y]);
    let corners = corners.filter(move |_| !tile.is_one_way());
    corners.clone().zip(corners.cycle().skip(1)).flat_map(|(from, to)| {
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        let parts = if dx == 0 || dy == 0 { (dx + dy).abs() } else { 1 };
        let step = [dx / parts, dy / parts];
        (0..parts)
            .map(move |at| Edge { from: [from[0] + at * step[0], from[1] + at * step[1]], step })
    })
}

impl Grid {
    fn edges_in(&self, cell @ [column, row]: Point) -> impl Iterator<Item = Edge> + use<> {
        // A negative number wraps round to one far outside the grid.
        edges_of(self.get(column as usize, row as usize), cell)
    }

    fn is_exposed(&self, edge: Edge) -> bool {
        let Edge { from: [x, y], step: [dx, dy] } = edge;
        let to_the_right = [4 * x + 2 * dx + dy, 4 * y + 2 * dy - dx].map(|it| it.div_euclid(8));
        !self.edges_in(to_the_right).any(|other| other == edge.reversed())
    }

    /// Where tiles touch at a point alone, the sharpest left turn keeps them apart.
    fn edge_after(&self, edge: Edge) -> Edge {
        let end @ [x, y] = edge.to();
        let cells = |at: i32| (at - 1).div_euclid(2)..=at.div_euclid(2);
        let cells = cells(x).flat_map(|column| cells(y).map(move |row| [column, row]));
        let onward = cells.flat_map(|cell| self.edges_in(cell));
        let onward = onward.filter(|&next| next.from == end && self.is_exposed(next));
        let leftmost = onward.max_by(|&a, &b| edge.turn_to(a).total_cmp(&edge.turn_to(b)));
        leftmost.expect("as many edges leave a point as arrive")
    }

    /// In the grid's coordinates, each with the solid on its left when y points up.
    pub fn rings(&self) -> Vec<Vec<Vect>> {
        // Every ring runs east somewhere, so noting those edges finds each ring once.
        let runs_east = |edge: Edge| edge.step[0] > 0;
        let (mut traced, mut rings) = (FxHashSet::default(), Vec::new());
        for (at, tile) in self.tiles().enumerate().filter(|(_, tile)| !tile.is_empty()) {
            let cell = [(at % self.columns) as i32, (at / self.columns) as i32];
            for start in edges_of(tile, cell).filter(|&it| runs_east(it) && self.is_exposed(it)) {
                if traced.remove(&start) {
                    continue;
                }
                let (mut edge, mut corners) = (start, Vec::new());
                loop {
                    let next = self.edge_after(edge);
                    if next.step != edge.step {
                        corners.push(vect(next.from[0].into(), next.from[1].into()) / 2.0);
                    }
                    if next == start {
                        break;
                    }
                    traced.extend(runs_east(next).then_some(next));
                    edge = next;
                }
                rings.push(corners);
            }
        }
        rings
    }
}
