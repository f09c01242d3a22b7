//! Choosing defences that tend to leave small zones. No answer depends on the choice.

use std::ops::ControlFlow::{self, Continue};

use crate::board::movegen::{Sink, Threats};
use crate::board::{Bitboard, Cpu, Kind, Move, Position, Role, Square, attacks};
use crate::checkmate::forced::exhaustive::ordering::CheckSquares;

/// Legal moves of the side to move, the best first; any may be [`Move::NONE`]. None castles or is a double step.
#[inline(always)]
pub fn likely<C: Cpu>(cpu: C, position: &Position, threats: Threats) -> [Move; 5] {
    let king = position.king(position.side());
    let mut picks = Candidates {
        checks: CheckSquares::new(cpu, position),
        them: position.them(),
        majors: position.them() & position.straight(),
        field: attacks::king(king),
        check: Move::NONE,
        major_capture: Move::NONE,
        capture: Move::NONE,
        quiet: Move::NONE,
    };
    let _ = position.generate_men(cpu, threats, Bitboard::FULL, &mut picks);
    let mut step = Move::NONE;
    for to in picks.field & !position.occupied() {
        if position.attackers(cpu, !position.side(), to, position.occupied()).is_empty() {
            step = Move::new(Kind::King, king, to);
            break;
        }
    }
    [picks.check, picks.major_capture, picks.quiet, step, picks.capture]
}

/// Keeps one move of each sort.
struct Candidates {
    checks: CheckSquares,
    them: Bitboard,
    majors: Bitboard,
    /// The squares next to the king.
    field: Bitboard,
    check: Move,
    major_capture: Move,
    capture: Move,
    /// A pawn's move that frees one of those squares, or else any piece's move.
    quiet: Move,
}

impl Candidates {
    #[inline(always)]
    fn take(&mut self, role: Role, targets: Bitboard, quiet: Bitboard, move_to: impl Fn(Square) -> Move) {
        let pick = |old: Move, squares: Bitboard| {
            let new = move_to(Square::new(squares.0.trailing_zeros()));
            if squares.any() { new } else { old }
        };
        self.check = pick(self.check, targets & self.checks.of(role));
        self.major_capture = pick(self.major_capture, targets & self.majors);
        self.capture = pick(self.capture, targets & self.them);
        self.quiet = pick(self.quiet, targets & quiet);
    }
}

impl Sink for Candidates {
    #[inline(always)]
    fn piece(&mut self, kind: Kind, from: Square, targets: Bitboard) -> ControlFlow<()> {
        let quiet = Bitboard::FULL.when(self.quiet == Move::NONE);
        self.take(kind.role(), targets, quiet, |to| Move::new(kind, from, to));
        Continue(())
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, step: i32, targets: Bitboard) -> ControlFlow<()> {
        if kind != Kind::DoublePush {
            let quiet = Bitboard(self.field.0.rotate_left(step as u32 & 63));
            self.take(Role::Pawn, targets, quiet, |to| Move::new(kind, to.offset(-step), to));
        }
        Continue(())
    }
}
