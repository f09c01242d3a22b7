//! The numbers of the search that were chosen by games. `tune search` tries other values, as `scripts/README.md` tells.
//!
//! Margins are in centipawns, reductions in 1024ths of a ply, and the ranks of moves on the scale of history scores.

macro_rules! tuned {
    ($($(#[$doc:meta])+ $name:ident: $value:literal,)+) => {
        /// A value for each number.
        #[derive(Clone, Copy)]
        pub struct Tuned {
            $($(#[$doc])+ pub $name: i32,)+
        }

        impl Tuned {
            /// The values that the engine plays with.
            pub const PRESENT: Self = Self { $($name: $value),+ };

            /// The number of this name.
            #[cfg(feature = "tuning")]
            pub fn field(&mut self, name: &str) -> Option<&mut i32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)+
                    _ => None,
                }
            }
        }
    };
}

tuned! {
    /// Half the width of the first aspiration window.
    aspiration_margin: 22,

    /// Reverse futility's margin, for each ply of depth.
    reverse_futility_slope: 74,
    /// What it is lowered by for a side that is improving, and has no piece attacked by a cheaper man.
    reverse_futility_improving: 55,
    /// Razoring's margin, for each ply of depth.
    razor_slope: 140,
    /// How far above beta a side must stand to try a null move.
    null_move_margin: 30,
    /// Futility pruning's margin with no depth left.
    futility_base: 55,
    /// What each ply of depth adds to it.
    futility_slope: 70,
    /// The moves that are searched before any is late, beside the square of the depth. The sum is halved if not improving.
    early_moves: 5,
    /// The history score under which a quiet move is pruned, for each ply of depth.
    bad_history_slope: -3000,
    /// The material that a quiet move may lose and still be searched, for each ply of depth.
    quiet_loss_slope: 60,
    /// The same for a capture.
    noisy_loss_slope: 110,
    /// Delta pruning: a capture is taken to bring at most this much beyond its victim.
    delta_margin: 230,
    /// So far below alpha, quiescence tries no even trade.
    even_trade_margin: 80,
    /// After so many captures at a node, quiescence tries only recaptures of its own last one.
    quiescence_captures: 2,

    /// The reduction of any late move.
    reduction_base: 1000,
    /// What the product of the binary logarithms of depth and move number adds to it.
    reduction_slope: 215,
    /// What it gains at an expected cut node.
    reduction_at_cut_node: 1500,
    /// What it loses at a PV node.
    reduction_at_pv_node: 1024,
    /// What it loses at the root, besides.
    reduction_at_root: 900,
    /// What it gains for a side that is not improving.
    reduction_not_improving: 850,
    /// What it gains when the replies to earlier moves keep causing cutoffs.
    reduction_after_cutoffs: 900,
    /// What it loses for a check or an evasion.
    reduction_for_check: 600,
    /// What it loses for every 1024 of history score.
    reduction_for_history: 95,
    /// A reduced move that lost so much by the evaluation is reduced by another ply.
    hindsight_margin: 70,
    /// The least depth of a singular extension.
    singular_depth: 5,

    /// The change of a history score at a cutoff, for each ply of depth.
    history_slope: 320,
    /// The same for a move to which no reply reached alpha.
    unanswered_slope: 85,
    /// The rank of the killer move, beside its history.
    killer_rank: 30000,
    /// The rank of a move out of a cheaper man's attack. A move into one loses as much.
    escape_rank: 12000,
    /// The rank of a safe move that gives check or attacks a dearer piece.
    threat_rank: 7000,
    /// A trade that loses no more than this counts as even, as a bishop for a knight does.
    even_trade: 30,
}

#[cfg(feature = "tuning")]
thread_local! {
    /// The values that this thread searches with.
    pub static ON_TRIAL: std::cell::Cell<Tuned> = const { std::cell::Cell::new(Tuned::PRESENT) };
}

/// The values in force. They are constants, except in a build for tuning.
#[inline(always)]
pub fn tuned() -> Tuned {
    cfg_select! {
        feature = "tuning" => ON_TRIAL.get(),
        _ => Tuned::PRESENT,
    }
}
