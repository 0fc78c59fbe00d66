//! The largest inputs that the crate accepts. Anything larger is refused at once.

/// Bodies in one space, and likewise shapes and constraints.
pub const MAX_OBJECTS: usize = 1 << 24;

/// Vertices of one polygon shape, and points of one hull or polyline.
pub const MAX_VERTICES: usize = 1 << 20;

/// Points of a polyline, or a set of them, whose curves are simplified. At worst the time grows with their square,
/// as for `simplify_curves` on an even zigzag.
pub const MAX_CURVE_VERTICES: usize = 1 << 17;

/// Points of an outline, or a set of them, that is cut into convex pieces. At worst the time grows with their square,
/// as for thousands of squares within each other.
pub const MAX_DECOMPOSITION_VERTICES: usize = 1 << 17;

/// Crossings among outlines that are cut into convex pieces. A segment that runs through a point counts too.
pub const MAX_CROSSINGS: usize = 1 << 16;

/// Samples along one axis of marching squares.
pub const MAX_SAMPLES_PER_AXIS: usize = 1 << 20;

/// Samples in one run of marching squares.
pub const MAX_SAMPLES: usize = 1 << 28;

/// Cells in the table of a spatial hash. It is one of the primes to which C rounds that number up.
pub const MAX_HASH_CELLS: u32 = 3_145_739;

/// Steps for which a parted contact is remembered. Each costs 32 KiB or more.
pub const MAX_COLLISION_PERSISTENCE: u32 = 1_000;

/// Solver iterations in one step.
pub const MAX_ITERATIONS: u32 = 10_000;

/// Seconds in one step.
pub const MAX_TIME_STEP: f64 = 1e9;

/// The size of a coordinate or radius in a shape's geometry.
///
/// With [`MAX_SHAPE_MASS`], it keeps finite every sum of masses and moments.
pub const MAX_EXTENT: f64 = 1e30;

/// The mass of one shape.
pub const MAX_SHAPE_MASS: f64 = 1e100;

/// How far the outline of a [polygon](crate::ShapeDef::polygon) may stray from one lap of its hull,
/// inwards or backwards, as a share of the hull's thickness: four times its area over its perimeter.
///
/// Where rounding the coordinates can do more (as `f32`s, if all are such), that much is allowed,
/// up to this share of the polygon's width or height, whichever is greater.
pub const CONCAVITY_TOLERANCE: f64 = 1e-3;

/// Tiles in one [`TileMap`](crate::TileMap).
pub const MAX_TILES: usize = 1 << 24;

/// Shapes that one [`TileMap`](crate::TileMap) adds, which is about one for each tile at a surface.
pub const MAX_TILE_SHAPES: usize = 1 << 22;
