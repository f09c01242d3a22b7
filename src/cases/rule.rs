//! The rules of chess, split as finely as programs get them wrong.

use std::fmt;

use super::Attempt;
use crate::board::{Role, Square};

/// Declares [`Rule`], with the name and the statement of each.
macro_rules! rules {
    ($($rule:ident $name:literal $statement:literal)*) => {
        /// Why a move is legal or illegal, or why a king is in check or not.
        ///
        /// Among the rules that forbid a move, and among those that allow one, the rarer come first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $statement] $rule,)*
        }

        impl Rule {
            /// Its name in replies, such as `pinned-block`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$rule => $name,)*
                }
            }

            /// The rule in a few words.
            pub fn statement(self) -> &'static str {
                match self {
                    $(Self::$rule => $statement,)*
                }
            }
        }
    };
}

rules! {
    // What forbids a move.
    EnPassantRank "en-passant-rank" "en passant takes two pawns off the rank, and may not expose the king"
    EnPassantPin "en-passant-pin" "a pinned pawn may not leave its line, even en passant"
    EnPassantInCheck "en-passant-in-check" "en passant meets only a check by the pawn that it takes"
    CastlingInCheck "castling-in-check" "a king in check may not castle"
    CastlingThroughCheck "castling-through-check" "a king may not castle across an attacked square"
    CastlingIntoCheck "castling-into-check" "a king may not castle into check"
    DoubleCheck "double-check" "only the king may move in a double check"
    PinnedCapture "pinned-capture" "a pinned man may not take the checker"
    PinnedBlock "pinned-block" "a pinned man may not block a check"
    Pin "pin" "a pinned man may not leave its line"
    PinnedGuard "pinned-guard" "a pinned man still guards the squares that it attacks"
    BehindKing "behind-king" "a line of check goes on behind the king"
    KingsTouch "kings-touch" "the kings may not stand side by side"
    GuardedMan "guarded-man" "a king may not take a guarded man"
    EnPassantLate "en-passant-late" "en passant is allowed only straight after the double step"
    DoubleStepJump "double-step-jump" "a pawn's double step may not jump over a man"
    DoubleStepLate "double-step-late" "a pawn steps twice only from its first square"
    PawnTakesAhead "pawn-takes-ahead" "a pawn does not take straight ahead"
    PawnNoCapture "pawn-no-capture" "a pawn moves diagonally only to take"
    PawnBackward "pawn-backward" "a pawn does not move backward"
    Jump "jump" "a bishop, rook or queen does not jump over a man"
    AttackedSquare "attacked-square" "a king may not step onto an attacked square"
    CastlingBlocked "castling-blocked" "castling needs the squares of king and rook to be free"
    CastlingNoRight "castling-no-right" "castling needs the right, on that side"
    OwnMan "own-man" "no man takes one of its own side"
    OffTheEdge "off-the-edge" "no move goes off one edge and comes back at the other"
    IgnoresCheck "ignores-check" "a check must be met"
    PromotionPiece "promotion-piece" "a pawn becomes a queen, rook, bishop or knight on the last rank, and only there"
    NoSuchMove "no-such-move" "that man does not move so"
    NoMan "no-man" "the side to move has no man there"
    Repeated "repeated" "a move is listed once"
    // What allows one.
    EnPassantTakesChecker "en-passant-takes-checker" "en passant takes the checking pawn"
    EnPassantAlongPin "en-passant-along-pin" "a pinned pawn may take en passant along its line"
    EnPassant "en-passant" "a pawn takes en passant straight after a double step beside it"
    CastlingPastAttack "castling-past-attack" "in castling, the rook may be attacked or cross an attacked square"
    Castling "castling" "the king may castle"
    DoubleStepBlock "double-step-block" "a pawn's double step blocks the check"
    PromotionMeetsCheck "promotion-meets-check" "a promotion to any piece meets the check"
    TakesPinner "takes-pinner" "a pinned man may take the piece that pins it"
    AlongPin "along-pin" "a pinned man may move along its line"
    NoPin "no-pin" "a man is pinned only if it alone shields its king from a piece that moves along that line"
    Promotion "promotion" "a pawn may become a queen, rook, bishop or knight"
    DoubleStep "double-step" "a pawn may step twice from its first square"
    TakesChecker "takes-checker" "the checker can be taken"
    Block "block" "the line of check can be blocked"
    KingTakes "king-takes" "the king may take a man that is not guarded"
    DoubleCheckFlight "double-check-flight" "the king can step out of a double check"
    Flight "flight" "the king can step out of check"
    Capture "capture" "a man takes on a square that it attacks"
    Move "move" "a man moves to a free square that it reaches"
    // Why a square that seems attacked is not. These allow a king's step there, too.
    PawnAhead "pawn-ahead" "a pawn does not attack the square ahead of it"
    PawnBehind "pawn-behind" "a pawn does not attack backward"
    BlockedLine "blocked-line" "a man of either side ends a line of attack"
    AcrossEdge "across-edge" "no attack goes off one edge and comes back at the other"
    NoCheck "no-check" "no man attacks the king"
    // What gives check.
    CheckByPinned "check-by-pinned" "a pinned man still gives check"
    Check "check" "a man attacks the king"
}

impl Rule {
    /// Whether it makes a move illegal.
    pub fn forbids(self) -> bool {
        self <= Self::Repeated
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A rule as it applies in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// The rule.
    pub rule: Rule,
    /// The move that it allows or forbids. There is none if the ruling is about a check.
    pub attempt: Option<Attempt>,
    /// The other man that the ruling turns on: the checker, the guard, the piece that pins, or the man in the way.
    pub by: Option<Square>,
    /// The kind of man that matters most: the guard, the checker or what the king takes, or else the one that moves.
    pub(super) role: Role,
    /// Tells apart the forms of a rule that a program may treat differently, such as the directions of a check.
    pub(super) form: u8,
    /// Whether nothing else is wrong with the move, so that a program without the rule would allow it.
    pub(super) is_decisive: bool,
}

impl Ruling {
    pub(super) fn new(rule: Rule, role: Role) -> Self {
        Self { rule, attempt: None, by: None, role, form: 0, is_decisive: true }
    }

    pub(super) fn by(self, man: Square) -> Self {
        Self { by: Some(man), ..self }
    }

    pub(super) fn form(self, form: impl Into<u8>) -> Self {
        Self { form: form.into(), ..self }
    }

    pub(super) fn decisive_if(self, holds: bool) -> Self {
        Self { is_decisive: self.is_decisive && holds, ..self }
    }
}
