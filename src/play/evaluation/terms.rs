//! The names and shapes of the evaluation's weights. Each term is a run of one table, in `weights`.

/// A term's place in the table.
#[cfg(feature = "tuning")]
#[derive(Clone, Copy, Debug)]
pub struct Term {
    /// Its name in the code.
    pub name: &'static str,
    /// The index of its first weight.
    pub start: usize,
    /// Its weights, which lie row by row.
    pub length: usize,
    /// The length of a row, if neighbouring weights should be alike; otherwise 0.
    pub row: usize,
}

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $length:expr $(, rows of $row:expr)?;)*) => {
        terms!(@place 0; $($(#[$doc])* $name $length,)*);
        /// Every term, in the order of the table.
        #[cfg(feature = "tuning")]
        pub const TERMS: &[Term] =
            &[$(Term { name: stringify!($name), start: $name, length: $length, row: 0 $(+ $row)? }),*];
    };
    (@place $at:expr; $(#[$doc:meta])* $name:ident $length:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: usize = $at;
        terms!(@place $name + $length; $($rest)*);
    };
    (@place $at:expr;) => {
        /// The number of weights.
        pub const COUNT: usize = $at;
    };
}

terms! {
    /// By role.
    MATERIAL: 5;
    /// By rank, and by file from the nearer edge. The other roles follow.
    PAWN_SQUARES: 32, rows of 4;
    KNIGHT_SQUARES: 32, rows of 4;
    BISHOP_SQUARES: 32, rows of 4;
    ROOK_SQUARES: 32, rows of 4;
    QUEEN_SQUARES: 32, rows of 4;
    KING_SQUARES: 32, rows of 4;
    /// By the squares reached that no enemy pawn attacks.
    KNIGHT_MOBILITY: 9, rows of 9;
    BISHOP_MOBILITY: 14, rows of 14;
    ROOK_MOBILITY: 15, rows of 15;
    QUEEN_MOBILITY: 28, rows of 28;
    TEMPO: 1;
    BISHOP_PAIR: 1;
    /// For each own pawn on a bishop's colour.
    BISHOP_PAWNS: 1;
    /// For each pawn on the board beyond ten, by role from the knight to the queen.
    CLOSED_BOARD: 4;
    /// A knight or a bishop that a pawn guards and none can chase.
    OUTPOST: 2;
    BEHIND_PAWN: 1;
    /// For each step of a knight or a bishop from its own king beyond three.
    FROM_KING: 2;
    /// A rook on a file with no pawn, or with only the enemy's.
    ROOK_FILE: 2;
    DOUBLED: 1;
    ISOLATED: 1;
    BACKWARD: 1;
    /// An isolated or backward pawn that no enemy pawn screens.
    EXPOSED: 1;
    /// By rank, as are the passed pawn's terms.
    SUPPORTED: 8, rows of 8;
    SIDE_BY_SIDE: 8, rows of 8;
    PASSED: 8, rows of 8;
    PASSED_BLOCKED: 8, rows of 8;
    PASSED_SAFE_STEP: 8, rows of 8;
    PASSED_FREE_RUN: 8, rows of 8;
    /// For each step of a king from the square ahead beyond three.
    PASSED_OWN_KING: 8, rows of 8;
    PASSED_ENEMY_KING: 8, rows of 8;
    PASSED_ROOK_BEHIND: 1;
    /// Outside the square of a king that has only pawns.
    PASSED_UNSTOPPABLE: 1;
    /// By the role attacked.
    THREAT_BY_PAWN: 5;
    THREAT_BY_MINOR: 5;
    THREAT_BY_ROOK: 5;
    THREAT_BY_KING: 1;
    THREAT_BY_PUSH: 1;
    /// An attacked pawn, or piece, that nothing guards.
    HANGING: 2;
    /// By the rank of the nearest pawn ahead of the king on its file, or 0 for none.
    SHELTER: 8;
    /// The same on the files beside it.
    SHELTER_BESIDE: 8;
    /// By the rank of the nearest enemy pawn on those files, and the same where a pawn blocks it.
    STORM: 8;
    STORM_BLOCKED: 8;
    /// The rest add up to the pressure on a king. This one is by role, from the knight to the queen.
    PRESSURE_ATTACKER: 4;
    PRESSURE_SAFE_CHECK: 4;
    PRESSURE_OTHER_CHECK: 1;
    /// For each attack on a square next to the king.
    PRESSURE_HIT: 1;
    /// For each attacked square near the king that only it or the queen guards.
    PRESSURE_WEAK_SQUARE: 1;
    /// For each line square from which the king could be checked but for its pawns.
    PRESSURE_OPEN_LINE: 1;
    PRESSURE_NO_QUEEN: 1;
    PRESSURE_BASE: 1;
}
