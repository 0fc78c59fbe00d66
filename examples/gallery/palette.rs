//! The colours.

use chipmunk_examples::Rgb;

pub const NIGHT: Rgb = 0x1d232e;
pub const PANEL: Rgb = 0x161b24;
pub const SHADOW: Rgb = 0x2a3342;
pub const SLATE: Rgb = 0x46546a;
pub const MIST: Rgb = 0x8b99ae;
pub const CHALK: Rgb = 0xe6e9ef;

pub const CORAL: Rgb = 0xe5867a;
pub const AMBER: Rgb = 0xebbd76;
pub const SAGE: Rgb = 0xa3c48c;
pub const TEAL: Rgb = 0x6cbfb5;
pub const SKY: Rgb = 0x76a5db;
pub const LILAC: Rgb = 0xb197d6;

/// The bright colours, round and round.
pub fn rainbow(index: u32) -> Rgb {
    [CORAL, AMBER, SAGE, TEAL, SKY, LILAC][index as usize % 6]
}

/// `colour`, with `clearness` 255ths of what lies behind it showing through.
pub const fn glass(colour: Rgb, clearness: u8) -> Rgb {
    colour | (clearness as Rgb) << 24
}

/// `colour`, mixed with so many percent of the background.
pub fn darker(colour: Rgb, percent: u32) -> Rgb {
    let [own, night] = [colour, NIGHT].map(|rgb| rgb.to_be_bytes().map(u32::from));
    let mix = |i: usize| ((own[i] * (100 - percent) + night[i] * percent) / 100) as u8;
    Rgb::from_be_bytes(std::array::from_fn(mix))
}
