//! The pieces and the coordinates as SVG path data, so that a diagram needs no font.

use crate::board::Role;

/// A piece in a square of 100 units.
pub struct Shape {
    /// Filled and outlined, each over the one before.
    pub parts: &'static [&'static str],
    /// Lines on top, in a colour that contrasts with the fill.
    pub details: &'static str,
}

const BASE: &str = "M24 89v-4q0-6 6-6h40q6 0 6 6v4z";
const CROWN_BAND: &str = "M32 70h36l1 9H31z";

pub const fn piece(role: Role) -> Shape {
    match role {
        Role::Pawn => Shape {
            parts: &[
                "M35 79c7-8 9-16 9-25h12c0 9 2 17 9 25z",
                "M38 37a12 12 0 1 1 24 0a12 12 0 1 1-24 0z",
                "M40 48h20a3.5 3.5 0 0 1 0 7H40a3.5 3.5 0 0 1 0-7z",
                "M29 89v-4q0-6 6-6h30q6 0 6 6v4z",
            ],
            details: "M39 79h22",
        },
        Role::Knight => Shape {
            parts: &[
                "M32 79c0-13 12-18 15-30c-4 3-9 3-12 5c-3 3-5 7-9 6c-5-1-10-5-9-10c3-7 9-13 12-20q3-5 8-8V11l9 8\
                 c20 0 31 21 25 60z",
                BASE,
            ],
            details: "M38 32l-3 3M23 51h.1M53 27c10 6 13 22 11 43M35 79h32",
        },
        Role::Bishop => Shape {
            parts: &[
                "M34 79c7-5 9-10 9-15h14c0 5 2 10 9 15z",
                "M50 19c-12 9-17 18-17 26q0 9 7 13h20q7-4 7-13c0-8-5-17-17-26z",
                "M45.5 15a4.5 4.5 0 1 1 9 0a4.5 4.5 0 1 1-9 0z",
                "M38 58h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7z",
                BASE,
            ],
            details: "M57 32l-8 13M42 58h16M38 79h24",
        },
        Role::Rook => Shape {
            parts: &["M32 79l5-38h26l5 38z", "M28 18h10v8h7v-8h10v8h7v-8h10v16l-8 7H36l-8-7z", BASE],
            details: "M40 41h20M36 79h28",
        },
        Role::Queen => Shape {
            parts: &[
                "M32 70L17 32l18 20l-2-30l12 27l5-32l5 32l12-27l-2 30l18-20l-15 38z",
                "M12 29a4 4 0 1 1 8 0a4 4 0 1 1-8 0zM29 19a4 4 0 1 1 8 0a4 4 0 1 1-8 0z",
                "M46 14a4 4 0 1 1 8 0a4 4 0 1 1-8 0z",
                "M63 19a4 4 0 1 1 8 0a4 4 0 1 1-8 0zM80 29a4 4 0 1 1 8 0a4 4 0 1 1-8 0z",
                CROWN_BAND,
                BASE,
            ],
            details: "M36 70h28M35 79h30",
        },
        Role::King => Shape {
            parts: &[
                "M46 8h8v7h8v8h-8v22h-8V23h-8v-8h8z",
                "M32 70c-3-8-14-13-14-24c0-13 21-17 32-3c11-14 32-10 32 3c0 11-11 16-14 24z",
                CROWN_BAND,
                BASE,
            ],
            details: "M50 46v24M36 70h28M35 79h30",
        },
    }
}

/// The letters a to h, as strokes in a box 12 units wide and 20 high. The tail of the g hangs below it.
pub const FILES: [&str; 8] = [
    "M12 8v12M12 14a6 6 0 1 0-12 0a6 6 0 1 0 12 0",
    "M0 1v19M12 14a6 6 0 1 0-12 0a6 6 0 1 0 12 0",
    "M11 10a6 6 0 1 0 0 8",
    "M12 1v19M12 14a6 6 0 1 0-12 0a6 6 0 1 0 12 0",
    "M0 14h12a6 6 0 1 0-1.5 4",
    "M10 1q-5-1-5 4v15M1 8h9",
    "M12 8v12c0 7-8 7-11 4M12 14a6 6 0 1 0-12 0a6 6 0 1 0 12 0",
    "M1 1v19M1 13a5 5 0 0 1 10 0v7",
];

/// The digits 1 to 8, in the same box.
pub const RANKS: [&str; 8] = [
    "M2 4l5-4v20",
    "M1 4c1-6 11-5 10 2c-1 4-6 8-10 14h11",
    "M1 2c4-4 10-2 10 2q0 5-6 5q7 0 7 6c0 5-8 7-12 2",
    "M9 20V0L0 14h13",
    "M11 0H2L1 9c5-3 11-1 11 5s-8 8-12 4",
    "M9 0Q0 6 0 14a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
    "M0 0h12L4 20",
    "M6 9a4.5 4.5 0 1 1 0-9a4.5 4.5 0 1 1 0 9a5.5 5.5 0 1 0 0 11a5.5 5.5 0 1 0 0-11",
];
