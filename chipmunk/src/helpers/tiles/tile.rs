//! What one cell of a map holds.

use std::fmt;

/// A place in a grid or a step between two, in halves of a tile.
pub(super) type Point = [i32; 2];

/// The name and the outline of each figure, counter-clockwise where y is the row and points up.
const FIGURES: [(&str, &[Point]); 6] = [
    ("EMPTY", &[]),
    ("SOLID", &[[0, 0], [2, 0], [2, 2], [0, 2]]),
    ("SLOPE", &[[2, 0], [2, 2], [0, 2]]),
    ("LOW_SLOPE", &[[2, 1], [2, 2], [0, 2]]),
    ("HIGH_SLOPE", &[[0, 1], [2, 0], [2, 2], [0, 2]]),
    ("HALF", &[[0, 1], [2, 1], [2, 2], [0, 2]]),
];

const FIGURE: u8 = 0b111;
const FLIP_X: u8 = 1 << 3;
const FLIP_Y: u8 = 1 << 4;
/// It comes before the flips.
const TRANSPOSE: u8 = 1 << 5;
const ONE_WAY: u8 = 1 << 6;

/// A cell of a [`TileMap`](crate::TileMap): a figure, how it is turned, and its material.
///
/// The figures are named as they look with row 0 on top, as in a text or a level editor. If your
/// rows count upwards, [`flip_y`](Self::flip_y) them.
///
/// ```
/// use chipmunk::Tile;
///
/// const ICE: u8 = 1;
/// let tile = |letter| match letter {
///     b'#' => Tile::SOLID,
///     b'/' => Tile::SLOPE,
///     b'\\' => Tile::SLOPE.flip_x(),
///     b'-' => Tile::SOLID.one_way(),
///     b'*' => Tile::SOLID.with_material(ICE),
///     _ => Tile::EMPTY,
/// };
/// assert_eq!(tile(b'*').material(), ICE);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    form: u8,
    material: u8,
}

impl Tile {
    /// Nothing, which is the default. Turning it or giving it a material leaves it as it is.
    pub const EMPTY: Self = Self::of_figure(0);
    /// The whole square.
    pub const SOLID: Self = Self::of_figure(1);
    /// A floor that rises to the right, from the bottom of the tile to its top: ◢.
    pub const SLOPE: Self = Self::of_figure(2);
    /// A floor that rises to the right, from the bottom of the tile to half its height.
    pub const LOW_SLOPE: Self = Self::of_figure(3);
    /// A floor that rises to the right, from half the tile's height to its top.
    pub const HIGH_SLOPE: Self = Self::of_figure(4);
    /// The lower half of the square.
    pub const HALF: Self = Self::of_figure(5);

    const fn of_figure(form: u8) -> Self {
        Self { form, material: 0 }
    }

    const fn with_form(self, form: u8) -> Self {
        if self.is_empty() { self } else { Self { form, ..self } }
    }

    const fn has(self, flag: u8) -> bool {
        self.form & flag != 0
    }

    /// Swaps left and right.
    #[must_use]
    pub const fn flip_x(self) -> Self {
        self.with_form(self.form ^ FLIP_X)
    }

    /// Swaps top and bottom, so that a floor becomes a ceiling.
    #[must_use]
    pub const fn flip_y(self) -> Self {
        self.with_form(self.form ^ FLIP_Y)
    }

    /// Swaps x and y, so that a gentle slope becomes a steep one, and the top faces left.
    #[doc(alias = "flip_diagonally")]
    #[must_use]
    pub const fn transpose(self) -> Self {
        let swap = if self.has(FLIP_X) == self.has(FLIP_Y) { 0 } else { FLIP_X | FLIP_Y };
        self.with_form(self.form ^ TRANSPOSE ^ swap)
    }

    /// Makes it a [one-way platform](crate::Shape::one_way), solid from its top. The top turns with
    /// the tile.
    #[must_use]
    pub const fn one_way(self) -> Self {
        self.with_form(self.form | ONE_WAY)
    }

    /// Gives it a [material](crate::TileMap::with_material). That is 0 by default.
    #[must_use]
    pub const fn with_material(self, material: u8) -> Self {
        if self.is_empty() { self } else { Self { material, ..self } }
    }

    /// The number of its material.
    #[must_use]
    pub const fn material(self) -> u8 {
        self.material
    }

    /// Whether it is [`EMPTY`](Self::EMPTY).
    #[must_use]
    pub const fn is_empty(self) -> bool {
        !self.has(FIGURE)
    }

    /// Whether it is a [one-way](Self::one_way) platform.
    #[must_use]
    pub const fn is_one_way(self) -> bool {
        self.has(ONE_WAY)
    }

    /// Its material, if that fills the square on every side.
    pub(super) fn filling(self) -> Option<u8> {
        (self.form & (FIGURE | ONE_WAY) == Self::SOLID.form).then_some(self.material)
    }

    fn turn(self, [x, y]: Point) -> Point {
        let [x, y] = if self.has(TRANSPOSE) { [y, x] } else { [x, y] };
        [if self.has(FLIP_X) { 2 - x } else { x }, if self.has(FLIP_Y) { 2 - y } else { y }]
    }

    /// The way that its top faces.
    pub(super) fn up(self) -> Point {
        self.turn([1, 0]).map(|coordinate| coordinate - 1)
    }

    /// Counter-clockwise, where y is the row and points up.
    pub(super) fn corners(self) -> impl Iterator<Item = Point> + Clone {
        let (_, corners) = FIGURES[usize::from(self.form & FIGURE)];
        let is_mirrored = self.has(FLIP_X) ^ self.has(FLIP_Y) ^ self.has(TRANSPOSE);
        let place = move |at| if is_mirrored { corners.len() - 1 - at } else { at };
        (0..corners.len()).map(move |at| self.turn(corners[place(at)]))
    }
}

impl From<bool> for Tile {
    fn from(is_solid: bool) -> Self {
        if is_solid { Self::SOLID } else { Self::EMPTY }
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile::{}", FIGURES[usize::from(self.form & FIGURE)].0)?;
        let calls = [
            (TRANSPOSE, "transpose"),
            (FLIP_X, "flip_x"),
            (FLIP_Y, "flip_y"),
            (ONE_WAY, "one_way"),
        ];
        for (_, call) in calls.into_iter().filter(|&(flag, _)| self.has(flag)) {
            write!(f, ".{call}()")?;
        }
        match self.material {
            0 => Ok(()),
            material => write!(f, ".with_material({material})"),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Tile {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u16(u16::from_le_bytes([self.form, self.material]))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Tile {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let number = u16::deserialize(from)?;
        let [form, material] = number.to_le_bytes();
        let is_figure = (1..FIGURES.len()).contains(&usize::from(form & FIGURE));
        if number == 0 || is_figure && form < 2 * ONE_WAY {
            return Ok(Self { form, material });
        }
        Err(serde::de::Error::custom(format_args!("{number} is not the number of a tile")))
    }
}
