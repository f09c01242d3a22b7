//! The reply to `status explain`: its steps, in words and as data.

use schemars::JsonSchema;
use serde::Serialize;

use super::record::RecordLine;
use super::status::StatusFields;
use super::value::{MoveName, SquareName};
use crate::board::{Bitboard, Game, Kind, Move, Position, Role, Square};
use crate::checkmate::{Pattern, Step, StepKind};
use crate::notation::records::Record;
use crate::protocol::{Line, Printer, Reply, Style};

/// The status of a game, after the steps that explain it.
pub struct Explanation<'a> {
    pub game: &'a Game,
    /// The record of a file that the game is, if it is one.
    pub record: Option<&'a Record>,
}

impl Reply for Explanation<'_> {
    fn write(&self, out: &mut Printer) {
        let position = self.game.position();
        let steps = self.game.explain();
        let mut fields = StatusFields::new(&self.game.status(), position, &out.style);
        fields.patterns = Some(steps.iter().filter_map(Step::pattern).map(Pattern::name).collect());
        fields.steps = Some(steps.iter().map(|step| StepFields::new(step, position, &out.style)).collect());
        fields.steps.iter().flatten().for_each(|step| out.note(&step.text));
        out.line(match self.record {
            Some(record) => Line::StatusRecord(RecordLine::new(record, position, fields)),
            None => Line::Status(fields),
        });
    }
}

/// One fact of an explanation.
#[derive(Serialize, JsonSchema)]
pub struct StepFields {
    /// What it says.
    #[schemars(extend("examples" = [
        "no-check", "check", "own-piece", "guarded-piece", "behind-king", "attacked-square", "king-capture", "flight",
        "multiple-check", "pin", "pinned-capture", "capture", "no-capture", "leaper-check", "contact-check",
        "pinned-block", "block", "no-block", "checkmate", "stalemate", "evasions", "legal-moves", "material",
        "fivefold", "seventyfive", "threefold", "fifty", "pattern", "dead"
    ]))]
    kind: &'static str,
    /// The square that it is about, the enemy pieces that act on it, then the squares to take or block on.
    /// For dead, the men that can never move or be taken.
    squares: Vec<SquareName>,
    /// The legal moves that it names.
    moves: Vec<MoveName>,
    /// The sentence, for people.
    text: String,
}

impl StepFields {
    fn new(step: &Step, position: &Position, style: &Style) -> Self {
        Self {
            kind: code(step.kind()),
            squares: step.squares().map(SquareName::new).collect(),
            moves: MoveName::sorted(position, step.moves().iter().copied(), style),
            text: sentence(position, step),
        }
    }
}

/// One word for the kind of step. The draws have the names that `draw` gives them.
fn code(kind: StepKind) -> &'static str {
    match kind {
        StepKind::NoCheck => "no-check",
        StepKind::Check => "check",
        StepKind::OwnPiece => "own-piece",
        StepKind::GuardedPiece => "guarded-piece",
        StepKind::BehindKing => "behind-king",
        StepKind::AttackedSquare => "attacked-square",
        StepKind::KingCapture => "king-capture",
        StepKind::Flight => "flight",
        StepKind::MultipleCheck => "multiple-check",
        StepKind::Pin => "pin",
        StepKind::PinnedCapture => "pinned-capture",
        StepKind::Capture => "capture",
        StepKind::NoCapture => "no-capture",
        StepKind::LeaperCheck => "leaper-check",
        StepKind::ContactCheck => "contact-check",
        StepKind::PinnedBlock => "pinned-block",
        StepKind::Block => "block",
        StepKind::NoBlock => "no-block",
        StepKind::Checkmate => "checkmate",
        StepKind::Stalemate => "stalemate",
        StepKind::Evasions => "evasions",
        StepKind::LegalMoves => "legal-moves",
        StepKind::InsufficientMaterial => "material",
        StepKind::Fivefold => "fivefold",
        StepKind::SeventyFiveMoves => "seventyfive",
        StepKind::Threefold => "threefold",
        StepKind::FiftyMoves => "fifty",
        StepKind::Pattern => "pattern",
        StepKind::Dead => "dead",
    }
}

/// One step, as a club player would say it.
fn sentence(position: &Position, step: &Step) -> String {
    let side = position.side();
    // A step about the whole game names no square.
    let square = step.square().unwrap_or(position.king(side));
    let role = position.role_at(square).unwrap_or(Role::Pawn);
    let piece = piece_on(position, square);
    let attackers = series(step.attackers().map(|square| piece_on(position, square)), "and");
    let targets = series(step.targets(), "or");
    let pin = format!("{piece} shields its king from {attackers}");
    let count = step.moves().len();
    match step.kind() {
        StepKind::NoCheck => format!("The {side} king on {square} is not in check."),
        StepKind::Check => format!("The {side} king on {square} is in check from {attackers}."),
        StepKind::OwnPiece => format!("{square} is closed: the king's own {role} stands there."),
        StepKind::GuardedPiece => format!("{square} is closed: {piece} is guarded by {attackers}."),
        StepKind::BehindKing => format!("{square} is closed: it lies behind the king on the line of {attackers}."),
        StepKind::AttackedSquare => format!("{square} is closed: it is attacked by {attackers}."),
        StepKind::KingCapture => format!("{square} is open: the king can take {piece}."),
        StepKind::Flight => format!("{square} is open: the king can step there."),
        StepKind::MultipleCheck => {
            let check = if step.attackers().count() == 2 { "a double check" } else { "a check from several pieces" };
            format!("This is {check}: no capture or block meets them all, so only the king may move.")
        }
        StepKind::Pin => format!("Pinned: {pin}."),
        StepKind::PinnedCapture => format!("A capture on {targets} fails to a pin: {pin}."),
        StepKind::Capture => format!("The checker can be taken by {}.", movers(position, step.moves())),
        StepKind::NoCapture => format!("Leaving the king aside, no {side} piece can take {piece}."),
        StepKind::LeaperCheck => format!("A {role}'s check has no line to block."),
        StepKind::ContactCheck => "The checker is next to the king, so there is no line to block.".into(),
        StepKind::PinnedBlock => format!("A block on {targets} fails to a pin: {pin}."),
        StepKind::Block => format!("The line can be blocked by {}.", movers(position, step.moves())),
        StepKind::NoBlock => format!("No piece can block on {targets}."),
        StepKind::Checkmate => format!("There is no way out: {side} is checkmated."),
        StepKind::Stalemate => format!("No other {side} piece can move either: it is stalemate, a draw."),
        StepKind::Evasions if count == 1 => "It is check, not mate: there is one way out.".into(),
        StepKind::Evasions => format!("It is check, not mate: there are {count} ways out."),
        StepKind::LegalMoves if count == 1 => format!("Play goes on: {side} has one legal move."),
        StepKind::LegalMoves => format!("Play goes on: {side} has {count} legal moves."),
        StepKind::InsufficientMaterial => "The game is drawn: neither side has the pieces to mate.".into(),
        StepKind::Fivefold => "The game is drawn: this position has stood five times.".into(),
        StepKind::SeventyFiveMoves => "The game is drawn: 75 moves have passed with no capture or pawn move.".into(),
        StepKind::Threefold => "A draw can be claimed: this position has stood three times.".into(),
        StepKind::FiftyMoves => "A draw can be claimed: 50 moves have passed with no capture or pawn move.".into(),
        StepKind::Pattern => step.pattern().map_or(String::new(), |pattern| format!("This is {}.", in_words(pattern))),
        StepKind::Dead => {
            let fixed = step.targets().fold(Bitboard::EMPTY, |all, square| all | square.bit());
            let cause = fixed_in_words(position, fixed).map_or(String::new(), |fixed| format!("{fixed}, and "));
            format!("The position is dead, a draw: {cause}neither side can reach the squares for a mate.")
        }
    }
}

/// "the pawns on b4 and b5 can never move or be taken". `None` if no man is `fixed`.
pub(super) fn fixed_in_words(position: &Position, fixed: Bitboard) -> Option<String> {
    let mut squares: Vec<_> = fixed.into_iter().collect();
    squares.sort_unstable_by_key(|square| square.name());
    let men = match squares[..] {
        [] => return None,
        [square] => piece_on(position, square),
        _ => {
            let noun = if (fixed & !position.by_role(Role::Pawn)).is_empty() { "pawns" } else { "men" };
            format!("the {noun} on {}", series(squares.iter(), "and"))
        }
    };
    Some(format!("{men} can never move or be taken"))
}

/// What a pattern is called, and why.
fn in_words(pattern: Pattern) -> &'static str {
    match pattern {
        Pattern::BackRank => "a back-rank mate: the king's own men shut it in on its first rank",
        Pattern::Smothered => "a smothered mate: a knight mates a king that its own men surround",
        Pattern::Arabian => "an Arabian mate: a rook and a knight trap the king in the corner",
        Pattern::Anastasia => "Anastasia's mate: a knight and the king's own man hold it on the edge",
        Pattern::Hook => "a hook mate: a pawn guards the knight that guards the rook",
        Pattern::Boden => "Boden's mate: two bishops catch the king from opposite sides",
        Pattern::DoubleBishop => "a double-bishop mate: two bishops catch the king from the same wing",
        Pattern::Dovetail => "a dovetail mate: the king's own men fill the two squares that the queen leaves",
        Pattern::Model => "a model mate: each square is closed for one reason, and no piece of the winner is idle",
        Pattern::Ideal => "an ideal mate: each square is closed for one reason, and every man on the board takes part",
    }
}

/// "the rook on g7".
pub(super) fn piece_on(position: &Position, square: Square) -> String {
    position.role_at(square).map_or(square.to_string(), |role| format!("the {role} on {square}"))
}

/// "a", "a or b", "a, b or c".
fn series(items: impl Iterator<Item = impl ToString>, conjunction: &str) -> String {
    match items.map(|item| item.to_string()).collect::<Vec<_>>().split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}

/// "the rook on g7 (g7g8) or the bishop on c5 (c5f8)". The four promotions of a pawn are named once.
fn movers(position: &Position, moves: &[Move]) -> String {
    series(moves.iter().filter_map(|&mv| mover(position, mv)), "or")
}

fn mover(position: &Position, mv: Move) -> Option<String> {
    let note = match mv.kind() {
        Kind::EnPassant => ", en passant",
        Kind::PromoteQueen => ", or another promotion",
        _ if mv.promotion().is_some() => return None,
        _ => "",
    };
    Some(format!("{} ({mv}{note})", piece_on(position, mv.from())))
}
