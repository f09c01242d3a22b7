//! What each case is to show.

use super::attempt::plausible;
use super::rule::{Rule, Ruling};
use super::{illegal, legal};
use crate::board::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{Position, Role, Square};

/// The answer that a rule must decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decides {
    /// Whether the king is in check.
    Check,
    /// Check or checkmate: the rule allows the only way out, or forbids what seems to be one.
    Mate,
    /// The same with no check.
    Stalemate,
    /// The list of legal moves.
    Moves,
}

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub rule: Rule,
    pub decides: Decides,
    /// The [`Ruling`]'s role and form, where they matter.
    pub role: Option<Role>,
    form: Option<u8>,
}

const ANY_MAN: &[Role] = &[];
const ANY_FORM: &[u8] = &[];
const SLIDERS: &[Role] = &[Rook, Bishop, Queen];
const ALL_BUT_KING: &[Role] = &[Pawn, Knight, Bishop, Rook, Queen];
const ALL_MEN: &[Role] = &[Pawn, Knight, Bishop, Rook, Queen, King];
const BOTH: &[u8] = &[0, 1];
const FOUR: &[u8] = &[0, 1, 2, 3];
const EIGHT: &[u8] = &[0, 1, 2, 3, 4, 5, 6, 7];

/// A rule, to be shown with each of some roles in each of some forms. `legal` and `illegal` say what the forms are.
type Row = (Rule, &'static [Role], &'static [u8]);

const CHECKS: &[Row] = &[
    (Rule::Check, &[Pawn], BOTH),
    (Rule::Check, &[Bishop, Rook], FOUR),
    (Rule::Check, &[Knight, Queen], EIGHT),
    (Rule::CheckByPinned, ANY_MAN, ANY_FORM),
    (Rule::BlockedLine, SLIDERS, BOTH),
    (Rule::PawnAhead, ANY_MAN, ANY_FORM),
    (Rule::PawnBehind, ANY_MAN, ANY_FORM),
    (Rule::AcrossEdge, &[Pawn, Knight, Bishop], BOTH),
    (Rule::AcrossEdge, &[Rook], &[0]),
];

const MATES: &[Row] = &[
    (Rule::Flight, ANY_MAN, EIGHT),
    (Rule::DoubleCheckFlight, ANY_MAN, ANY_FORM),
    (Rule::KingTakes, ANY_MAN, BOTH),
    (Rule::TakesChecker, ALL_BUT_KING, ANY_FORM),
    (Rule::Block, ALL_BUT_KING, ANY_FORM),
    (Rule::DoubleStepBlock, ANY_MAN, ANY_FORM),
    (Rule::PromotionMeetsCheck, ANY_MAN, BOTH),
    (Rule::EnPassantTakesChecker, ANY_MAN, BOTH),
    (Rule::NoPin, ANY_MAN, &[0, 1, 2]),
    (Rule::BlockedLine, ANY_MAN, BOTH),
    (Rule::PawnAhead, ANY_MAN, ANY_FORM),
    (Rule::PawnBehind, ANY_MAN, ANY_FORM),
    (Rule::AcrossEdge, ANY_MAN, BOTH),
    (Rule::AttackedSquare, ALL_BUT_KING, ANY_FORM),
    (Rule::GuardedMan, ALL_BUT_KING, ANY_FORM),
    (Rule::PinnedGuard, ANY_MAN, BOTH),
    (Rule::KingsTouch, ANY_MAN, BOTH),
    (Rule::BehindKing, SLIDERS, ANY_FORM),
    (Rule::PinnedCapture, ALL_BUT_KING, ANY_FORM),
    (Rule::PinnedBlock, ALL_BUT_KING, ANY_FORM),
    (Rule::DoubleCheck, ANY_MAN, BOTH),
    (Rule::IgnoresCheck, ANY_MAN, ANY_FORM),
    (Rule::PawnTakesAhead, ANY_MAN, BOTH),
    (Rule::PawnNoCapture, ANY_MAN, ANY_FORM),
    (Rule::PawnBackward, ANY_MAN, BOTH),
    (Rule::DoubleStepLate, ANY_MAN, ANY_FORM),
    (Rule::DoubleStepJump, ANY_MAN, BOTH),
    (Rule::Jump, SLIDERS, BOTH),
    (Rule::OwnMan, &[King], ANY_FORM),
    (Rule::OffTheEdge, &[King, Knight, Pawn, Bishop], BOTH),
    (Rule::OffTheEdge, &[Rook], &[0]),
    (Rule::EnPassantLate, ANY_MAN, ANY_FORM),
    (Rule::EnPassantPin, ANY_MAN, ANY_FORM),
    (Rule::EnPassantInCheck, ANY_MAN, ANY_FORM),
    (Rule::CastlingInCheck, ANY_MAN, FOUR),
];

const STALEMATES: &[Row] = &[
    (Rule::Pin, &[Knight, Pawn, Bishop, Rook], ANY_FORM),
    (Rule::PawnTakesAhead, ANY_MAN, &[0]),
    (Rule::KingsTouch, ANY_MAN, &[0]),
    (Rule::EnPassantRank, ANY_MAN, ANY_FORM),
    (Rule::EnPassant, ANY_MAN, ANY_FORM),
    (Rule::TakesPinner, ANY_MAN, ANY_FORM),
    (Rule::Promotion, ANY_MAN, ANY_FORM),
    (Rule::Move, &[Pawn], ANY_FORM),
    (Rule::Capture, &[Pawn], ANY_FORM),
];

const MOVES: &[Row] = &[
    (Rule::Move, SLIDERS, &[1]),
    (Rule::Capture, &[Knight, Bishop, Rook, Queen], ANY_FORM),
    (Rule::OwnMan, ALL_BUT_KING, ANY_FORM),
    (Rule::DoubleStep, ANY_MAN, ANY_FORM),
    (Rule::Promotion, ANY_MAN, BOTH),
    (Rule::Pin, &[Queen, Pawn], BOTH),
    (Rule::AlongPin, &[Pawn, Bishop, Rook, Queen], ANY_FORM),
    (Rule::TakesPinner, &[Pawn, Bishop, Rook, Queen], ANY_FORM),
    (Rule::EnPassant, ANY_MAN, &[0, 1, 2]),
    (Rule::EnPassantAlongPin, ANY_MAN, ANY_FORM),
    (Rule::EnPassantRank, &[Rook, Queen], ANY_FORM),
    (Rule::EnPassantPin, &[Rook, Bishop], ANY_FORM),
    (Rule::OffTheEdge, &[Pawn], &[2]),
    (Rule::Castling, ANY_MAN, BOTH),
    (Rule::CastlingPastAttack, ANY_MAN, &[0, 1, 2]),
    (Rule::CastlingNoRight, ANY_MAN, &[0, 1, 2, 3, 4, 5]),
    (Rule::CastlingBlocked, ANY_MAN, &[1, 2, 3, 5, 6]),
    (Rule::CastlingThroughCheck, ANY_MAN, BOTH),
    (Rule::CastlingThroughCheck, &[Pawn, Knight, Bishop, Rook, Queen], ANY_FORM),
    (Rule::CastlingIntoCheck, ANY_MAN, BOTH),
    (Rule::CastlingIntoCheck, ALL_MEN, ANY_FORM),
];

/// Each of `values`, or one `None` if there are none.
fn each<T: Copy>(values: &[T]) -> impl Iterator<Item = Option<T>> {
    values.iter().copied().map(Some).chain(values.is_empty().then_some(None))
}

/// Every goal. The first of each row come first, so that a short run meets every rule.
pub fn all() -> Vec<Goal> {
    let tables =
        [(Decides::Mate, MATES), (Decides::Check, CHECKS), (Decides::Moves, MOVES), (Decides::Stalemate, STALEMATES)];
    let mut goals = Vec::new();
    for (decides, rows) in tables {
        for &(rule, roles, forms) in rows {
            let row = each(roles).flat_map(|role| each(forms).map(move |form| Goal { rule, decides, role, form }));
            goals.extend(row.enumerate());
        }
    }
    goals.sort_by_key(|&(place, _)| place);
    goals.into_iter().map(|(_, goal)| goal).collect()
}

impl Goal {
    /// Whether its FEN has an en passant square.
    pub fn needs_en_passant(&self) -> bool {
        self.rule.name().starts_with("en-passant") && self.rule != Rule::EnPassantLate
            || self.rule == Rule::OffTheEdge && self.form == Some(2)
    }

    pub fn is_about_castling(&self) -> bool {
        self.rule.name().starts_with("castling")
    }

    fn is_met_by(&self, ruling: &Ruling) -> bool {
        ruling.rule == self.rule
            && ruling.is_decisive
            && self.role.is_none_or(|role| role == ruling.role)
            && self.form.is_none_or(|form| form == ruling.form)
    }

    /// How many legal moves would have to go for the rule to decide the answer. `None` if the rule does not apply in
    /// `position`, or if they are more than `most`. `en_passant` is the square that the FEN names.
    pub fn surplus_moves(&self, position: &Position, en_passant: Option<Square>, most: usize) -> Option<usize> {
        match self.decides {
            Decides::Check => return self.is_met_by(&legal::of_check(position)).then_some(0),
            Decides::Mate if !position.is_check() => return None,
            Decides::Stalemate | Decides::Moves if position.is_check() => return None,
            _ => {}
        }
        let moves = position.move_list();
        let is_wanted = |ruling: Ruling| {
            self.is_met_by(&ruling) && (!self.needs_en_passant() || ruling.attempt.map(|mv| mv.to) == en_passant)
        };
        let wanted = match self.rule.forbids() {
            true => 0,
            false => moves.iter().filter(|&&mv| is_wanted(legal::of_move(position, mv))).count(),
        };
        let surplus = if self.decides == Decides::Moves { 0 } else { moves.len() - wanted };
        let applies = || match self.rule.forbids() {
            true => plausible(position).filter_map(|attempt| illegal::fault(position, attempt)).any(is_wanted),
            false => wanted > 0,
        };
        (surplus <= most && applies()).then_some(surplus)
    }
}
