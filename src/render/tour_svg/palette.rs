//! The colours of a tour's picture.

pub const PAPER: &str = "#fff";
pub const LIGHT: &str = "#faf5ea";
pub const DARK: &str = "#e6dac3";
/// Small squares differ less, or their pattern would drown the path.
pub const FAINT_DARK: &str = "#f3ecdc";
pub const HOLE: &str = "#45423f";
pub const INK: &str = "#332e2b";
pub const LABEL: &str = "#6b6258";

/// From a green start to a red end. Each is dark enough to carry white text.
pub const RAMP: [[u8; 3]; 7] = [
    [0x2b, 0x8a, 0x1e],
    [0x00, 0x96, 0x92],
    [0x14, 0x6e, 0xd8],
    [0x2c, 0x28, 0x96],
    [0x8e, 0x2f, 0xc4],
    [0xd8, 0x2c, 0x8c],
    [0xdc, 0x38, 0x14],
];

/// The colour at `fraction` of the way along a path.
pub fn along(fraction: f64) -> String {
    let position = fraction * (RAMP.len() - 1) as f64;
    let before = (position as usize).min(RAMP.len() - 2);
    let weight = position - before as f64;
    let mix = |channel: usize| {
        let level = f64::from(RAMP[before][channel]) * (1.0 - weight) + f64::from(RAMP[before + 1][channel]) * weight;
        level.round() as u8
    };
    format!("#{:02x}{:02x}{:02x}", mix(0), mix(1), mix(2))
}
