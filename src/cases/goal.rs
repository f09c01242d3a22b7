//! What each case is to show.

use super::attempt::plausible;
use super::rule::{Rule, Ruling};
use super::{illegal, legal};
use crate::board::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{Position, Role, Square};

/// The answer that a rule must decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
/// There is room for 250 goals, so that the first 500 cases show each for both sides.
type Row = (Rule, &'static [Role], &'static [u8]);

const CHECKS: &[Row] = &[
    (Rule::Check, &[Pawn], BOTH),
    (Rule::Check, &[Bishop, Rook], FOUR),
    (Rule::Check, &[Knight, Queen], EIGHT),
    (Rule::Check, &[Bishop], &[8]),
    (Rule::CheckByPinned, ANY_MAN, ANY_FORM),
    (Rule::BlockedLine, SLIDERS, BOTH),
    (Rule::PawnAhead, ANY_MAN, ANY_FORM),
    (Rule::PawnBehind, ANY_MAN, ANY_FORM),
    (Rule::AcrossEdge, &[Pawn, Knight, Bishop], BOTH),
    (Rule::AcrossEdge, &[Rook], &[0]),
];

const MATES: &[Row] = &[
    (Rule::Flight, ANY_MAN, &[0, 1, 2, 3, 4, 5, 6, 7, 8]),
    (Rule::DoubleCheckFlight, ANY_MAN, ANY_FORM),
    (Rule::KingTakes, ANY_MAN, &[0, 1, 2]),
    (Rule::KingTakes, ALL_BUT_KING, ANY_FORM),
    (Rule::TakesChecker, &[Knight, Bishop, Rook, Queen], ANY_FORM),
    (Rule::TakesChecker, &[Pawn], &[1, 2]),
    (Rule::TakesChecker, ANY_MAN, &[3, 4, 5]),
    (Rule::Block, ALL_BUT_KING, ANY_FORM),
    (Rule::DoubleStepBlock, ANY_MAN, ANY_FORM),
    (Rule::PromotionMeetsCheck, ANY_MAN, &[0, 1, 2]),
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
    (Rule::IgnoresCheck, ANY_MAN, &[0, 4]),
    (Rule::PawnTakesAhead, ANY_MAN, BOTH),
    (Rule::PawnNoCapture, ANY_MAN, ANY_FORM),
    (Rule::PawnBackward, ANY_MAN, BOTH),
    (Rule::DoubleStepLate, ANY_MAN, &[2]),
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
    (Rule::Pin, &[Knight, Bishop, Rook], ANY_FORM),
    (Rule::Pin, &[Pawn], &[0, 1, 5, 6]),
    (Rule::PawnTakesAhead, ANY_MAN, &[0]),
    (Rule::KingsTouch, ANY_MAN, &[0]),
    (Rule::EnPassantRank, ANY_MAN, ANY_FORM),
    (Rule::EnPassant, ANY_MAN, ANY_FORM),
    (Rule::TakesPinner, ANY_MAN, ANY_FORM),
    (Rule::Promotion, ANY_MAN, ANY_FORM),
    (Rule::Move, &[Pawn], &[0, 2]),
    (Rule::Capture, &[Pawn], ANY_FORM),
];

const MOVES: &[Row] = &[
    (Rule::Move, SLIDERS, &[1]),
    (Rule::Capture, &[Knight, Bishop, Rook, Queen], ANY_FORM),
    (Rule::OwnMan, ALL_BUT_KING, ANY_FORM),
    (Rule::DoubleStep, ANY_MAN, ANY_FORM),
    (Rule::Promotion, ANY_MAN, BOTH),
    (Rule::Pin, &[Queen], BOTH),
    (Rule::Pin, ANY_MAN, &[2, 3]),
    (Rule::AlongPin, &[Pawn], &[1]),
    (Rule::TakesPinner, &[Pawn], &[1]),
    (Rule::AlongPin, &[Pawn, Bishop, Rook, Queen], ANY_FORM),
    (Rule::TakesPinner, &[Pawn, Bishop, Rook, Queen], ANY_FORM),
    (Rule::EnPassant, ANY_MAN, &[2, 3, 4, 5, 6, 7, 8, 9]),
    (Rule::EnPassantLate, ANY_MAN, &[1]),
    (Rule::EnPassantAlongPin, ANY_MAN, ANY_FORM),
    (Rule::EnPassantRank, &[Rook, Queen], ANY_FORM),
    (Rule::EnPassantPin, &[Rook, Bishop], ANY_FORM),
    (Rule::OffTheEdge, &[Pawn], &[2]),
    (Rule::Castling, ANY_MAN, &[0, 1, 2]),
    (Rule::CastlingInCheck, &[Pawn, Bishop], &[0]),
    (Rule::CastlingInCheck, &[Knight], &[1]),
    (Rule::CastlingPastAttack, ANY_MAN, &[0, 1, 2]),
    (Rule::CastlingNoRight, ANY_MAN, &[0, 1, 2, 3, 4, 5]),
    (Rule::CastlingBlocked, ANY_MAN, &[1, 2, 3, 5, 6]),
    (Rule::CastlingThroughCheck, ANY_MAN, &[0, 1, 2]),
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
        match (self.rule, self.form) {
            (Rule::EnPassantLate, form) => form == Some(1),
            (Rule::OffTheEdge, Some(2)) | (Rule::IgnoresCheck, Some(4)) => true,
            (rule, _) => rule.name().starts_with("en-passant"),
        }
    }

    pub fn is_about_castling(&self) -> bool {
        self.rule.name().starts_with("castling")
    }

    /// `en_passant` is the square that the FEN names.
    fn is_met_by(&self, ruling: &Ruling, en_passant: Option<Square>) -> bool {
        let must_go_there = self.needs_en_passant() && self.rule != Rule::EnPassantLate;
        ruling.rule == self.rule
            && ruling.is_decisive
            && self.role.is_none_or(|role| role == ruling.role)
            && self.form.is_none_or(|form| form == ruling.form)
            && (!must_go_there || ruling.attempt.map(|attempt| attempt.to) == en_passant)
    }

    /// The first ruling in `position` that meets it.
    pub fn ruling(&self, position: &Position, en_passant: Option<Square>) -> Option<Ruling> {
        let is_wanted = |ruling: &Ruling| self.is_met_by(ruling, en_passant);
        if self.decides == Decides::Check {
            Some(legal::of_check(position)).filter(is_wanted)
        } else if self.rule.forbids() {
            plausible(position).filter_map(|attempt| illegal::fault(position, attempt)).find(is_wanted)
        } else {
            position.legal_moves().map(|mv| legal::of_move(position, mv)).find(is_wanted)
        }
    }

    /// How many legal moves would have to go for the rule to decide the answer. `None` if the rule does not apply in
    /// `position`, or if they are more than `most`.
    pub fn surplus_moves(&self, position: &Position, en_passant: Option<Square>, most: usize) -> Option<usize> {
        let needs_check = self.decides == Decides::Mate || self.rule == Rule::CastlingInCheck;
        if self.decides != Decides::Check && position.is_check() != needs_check {
            return None;
        }
        let surplus = match self.decides {
            Decides::Check | Decides::Moves => 0,
            _ if self.rule.forbids() => position.move_list().len(),
            _ => {
                position.legal_moves().filter(|&mv| !self.is_met_by(&legal::of_move(position, mv), en_passant)).count()
            }
        };
        (surplus <= most && self.ruling(position, en_passant).is_some()).then_some(surplus)
    }
}
