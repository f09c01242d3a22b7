//! The scan, step by step.

use super::scan::{Status, Verdict};
use super::step::{Step, StepKind};
use crate::board::{Draws, Game, Portable, Position, Role, Square, attacks};

impl Game {
    /// The steps of [`explain`](Self::explain) up to the draw rules.
    pub(in crate::checkmate) fn scan_steps(&self) -> Vec<Step> {
        let position = self.position();
        let status = self.status();
        let checkers = position.checkers(Portable);
        let king = position.king(position.side());
        let kind = if checkers.any() { StepKind::Check } else { StepKind::NoCheck };
        let mut steps = vec![Step { attackers: checkers, ..Step::at(kind, king) }];
        if status.verdict() != Verdict::Normal {
            steps.extend(attacks::king(king).into_iter().map(|square| king_step(position, square)));
        }
        match checkers.first() {
            Some(_) if checkers.many() => {
                steps.push(Step { attackers: checkers, ..Step::at(StepKind::MultipleCheck, king) })
            }
            Some(checker) => {
                steps.extend(captures(position, &status, checker));
                steps.extend(blocks(position, &status, checker));
            }
            None => {
                steps.extend(position.threats().pinned.into_iter().map(|square| pin(StepKind::Pin, position, square)))
            }
        }
        let verdict = match status.verdict() {
            Verdict::Checkmate => Step::at(StepKind::Checkmate, king),
            Verdict::Stalemate => Step::at(StepKind::Stalemate, king),
            Verdict::Check => Step::at(StepKind::Evasions, king),
            Verdict::Normal => Step::new(StepKind::LegalMoves),
        };
        steps.push(Step { moves: position.move_list().to_vec(), ..verdict });
        let named = |pattern| Step { attackers: checkers, pattern: Some(pattern), ..Step::at(StepKind::Pattern, king) };
        steps.extend(position.mate_patterns().map(named));
        steps.extend(draw_rules(status.draws()));
        steps
    }
}

/// Whether the king can go to `square`, and why not.
fn king_step(position: &Position, square: Square) -> Step {
    if position.us().has(square) {
        return Step::at(StepKind::OwnPiece, square);
    }
    let side = position.side();
    let occupied = position.occupied();
    let attackers = position.attackers(Portable, !side, square, occupied ^ position.king(side).bit());
    let direct_attackers = position.attackers(Portable, !side, square, occupied);
    let kind = match (position.them().has(square), attackers.any()) {
        (true, true) => StepKind::GuardedPiece,
        (true, false) => StepKind::KingCapture,
        (false, true) if direct_attackers.is_empty() => StepKind::BehindKing,
        (false, true) => StepKind::AttackedSquare,
        (false, false) => StepKind::Flight,
    };
    Step { attackers, ..Step::at(kind, square) }
}

/// A step about the pinned piece on `square`.
fn pin(kind: StepKind, position: &Position, square: Square) -> Step {
    let side = position.side();
    let behind = position.attackers(Portable, !side, position.king(side), position.occupied() ^ square.bit());
    Step { attackers: behind & !position.checkers(Portable), ..Step::at(kind, square) }
}

fn captures(position: &Position, status: &Status, checker: Square) -> Vec<Step> {
    let pinned =
        position.attackers(Portable, position.side(), checker, position.occupied()) & position.threats().pinned;
    let pinned_capture = |from| Step { targets: checker.bit(), ..pin(StepKind::PinnedCapture, position, from) };
    let mut steps: Vec<_> = pinned.into_iter().map(pinned_capture).collect();
    let moves: Vec<_> = status.captures().collect();
    let kind = if moves.is_empty() { StepKind::NoCapture } else { StepKind::Capture };
    steps.push(Step { moves, ..Step::at(kind, checker) });
    steps
}

fn blocks(position: &Position, status: &Status, checker: Square) -> Vec<Step> {
    let line = attacks::between(position.king(position.side()), checker);
    if matches!(position.role_at(checker), Some(Role::Knight | Role::Pawn)) {
        return vec![Step::at(StepKind::LeaperCheck, checker)];
    } else if line.is_empty() {
        return vec![Step::at(StepKind::ContactCheck, checker)];
    }
    let mut steps = Vec::new();
    for from in position.threats().pinned {
        let targets = position.reach(from) & line;
        if targets.any() {
            steps.push(Step { targets, ..pin(StepKind::PinnedBlock, position, from) });
        }
    }
    let moves: Vec<_> = status.blocks().collect();
    let kind = if moves.is_empty() { StepKind::NoBlock } else { StepKind::Block };
    steps.push(Step { targets: line, moves, ..Step::at(kind, checker) });
    steps
}

fn draw_rules(draws: Draws) -> impl Iterator<Item = Step> {
    let rules = [
        (draws.material, StepKind::InsufficientMaterial),
        (draws.fivefold, StepKind::Fivefold),
        (draws.seventyfive, StepKind::SeventyFiveMoves),
        (draws.threefold && !draws.fivefold, StepKind::Threefold),
        (draws.fifty && !draws.seventyfive, StepKind::FiftyMoves),
    ];
    rules.into_iter().filter(|&(holds, _)| holds).map(|(_, kind)| Step::new(kind))
}
