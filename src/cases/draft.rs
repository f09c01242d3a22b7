//! A position that is being made into a case: random starts, and small random changes.

use fastrand::Rng;

use super::attempt::is_slider;
use super::goal::Goal;
use super::legal::man_on;
use super::rule::Rule;
use crate::board::{Bitboard, CastlingClaims, Color, Cpu, Piece, Portable, Position, Role, Setup, Square, attacks};

const ALL_BUT_KING: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
const EDGES: Bitboard = Bitboard(0xff81_8181_8181_81ff);

#[derive(Clone, Copy)]
pub struct Draft(Setup);

fn any_square(squares: Bitboard, random: &mut Rng) -> Option<Square> {
    squares.into_iter().nth(random.usize(..squares.len().max(1) as usize))
}

impl Draft {
    /// A few men that may show `goal`, with `side` to move.
    pub fn random(goal: &Goal, side: Color, random: &mut Rng) -> Self {
        let mut draft = Self(Setup {
            by_role: [Bitboard::EMPTY; 6],
            white: Bitboard::EMPTY,
            side,
            castling: Default::default(),
            en_passant: None,
            halfmoves: 0,
            fullmoves: 1,
        });
        if goal.is_about_castling() {
            draft.set_up_castling(side, goal.rule != Rule::CastlingNoRight, random);
            if goal.rule == Rule::CastlingNoRight && random.bool() {
                draft.set_up_castling(!side, true, random);
            }
        } else if goal.needs_en_passant() || goal.rule == Rule::EnPassantLate {
            draft.set_up_en_passant(goal, random);
        }
        for color in [side, !side] {
            let squares = if color == side && random.bool() { EDGES } else { Bitboard::FULL };
            if draft.king(color).is_none() {
                draft.put_among(Piece { color, role: Role::King }, squares, random);
            }
        }
        for color in [!side, !side, side, !side, side].into_iter().take(random.usize(1..=5)) {
            let wanted = goal.role.filter(|&role| role != Role::King && random.bool());
            draft.add(color, wanted, random);
        }
        draft
    }

    fn set_up_castling(&mut self, color: Color, has_every_right: bool, random: &mut Rng) {
        self.put(Piece { color, role: Role::King }, Square::E1.seen_by(color));
        self.put(Piece { color, role: Role::Rook }, Square::A1.seen_by(color));
        self.put(Piece { color, role: Role::Rook }, Square::H1.seen_by(color));
        let [short, long] = [(); 2].map(|()| has_every_right || random.bool());
        self.0.castling[color as usize] = CastlingClaims { short, long, files: 0 };
    }

    /// A pawn that has made its double step, and one beside it, if need be across the edge.
    fn set_up_en_passant(&mut self, goal: &Goal, random: &mut Rng) {
        let side = self.0.side;
        let pawn = Square::at(random.u8(..8), 4).seen_by(side);
        self.put(Piece { color: !side, role: Role::Pawn }, pawn);
        self.put(Piece { color: side, role: Role::Pawn }, pawn.offset(if random.bool() { 1 } else { -1 }));
        self.0.en_passant = goal.needs_en_passant().then(|| pawn.offset(side.forward()));
    }

    pub fn en_passant(&self) -> Option<Square> {
        self.0.en_passant
    }

    pub fn men(&self) -> Bitboard {
        self.0.by_role.iter().fold(Bitboard::EMPTY, |all, &men| all | men)
    }

    fn kings(&self) -> Bitboard {
        self.0.by_role[Role::King as usize]
    }

    pub fn men_but_kings(&self) -> Bitboard {
        self.men() & !self.kings()
    }

    fn king(&self, color: Color) -> Option<Square> {
        (self.kings() & color.pick(self.0.white, !self.0.white)).first()
    }

    fn put(&mut self, piece: Piece, square: Square) {
        self.0.by_role[piece.role as usize] |= square.bit();
        self.0.white |= square.bit().when(piece.color == Color::White);
    }

    fn put_among(&mut self, piece: Piece, squares: Bitboard, random: &mut Rng) {
        let barred = self.men() | Bitboard::BACK_RANKS.when(piece.role == Role::Pawn);
        if let Some(square) = any_square(squares & !barred, random) {
            self.put(piece, square);
        }
    }

    /// Adds a man, most often where it has to do with the king of the side to move.
    fn add(&mut self, color: Color, role: Option<Role>, random: &mut Rng) {
        let role = role.unwrap_or(ALL_BUT_KING[random.usize(..ALL_BUT_KING.len())]);
        let king = self.king(self.0.side).unwrap_or(Square::A1);
        let squares = match random.u8(..3) {
            0 => Bitboard::FULL,
            1 => king.bit().grown().grown(),
            _ => Portable.attacks(Role::Queen, king, Bitboard::EMPTY),
        };
        self.put_among(Piece { color, role }, squares, random);
    }

    /// Takes the man off `square`, and with a rook its right to castle.
    pub fn without(mut self, square: Square) -> Self {
        self.0.by_role = self.0.by_role.map(|men| men & !square.bit());
        self.0.white &= !square.bit();
        for color in Color::ALL {
            let claims = &mut self.0.castling[color as usize];
            claims.short &= square != Square::H1.seen_by(color);
            claims.long &= square != Square::A1.seen_by(color);
        }
        self
    }

    /// With one more man, most often of the side not to move.
    pub fn with_a_man(mut self, random: &mut Rng) -> Self {
        self.add(if random.u8(..4) == 0 { self.0.side } else { !self.0.side }, None, random);
        self
    }

    /// With one man moved or exchanged for another kind, or with every man shifted. `position` is this draft's.
    pub fn changed(self, position: &Position, random: &mut Rng) -> Self {
        let square = any_square(self.men(), random).unwrap_or(Square::A1);
        let piece = man_on(position, square);
        let mut next = self.without(square);
        match random.u8(..5) {
            0 => return self.shifted([-8, -1, 1, 8][random.usize(..4)]).unwrap_or(self),
            1 if piece.role != Role::King => {
                let role = ALL_BUT_KING[random.usize(..ALL_BUT_KING.len())];
                next.put_among(Piece { role, ..piece }, square.bit(), random);
            }
            2 if is_slider(piece.role) => {
                next.put_among(piece, Portable.attacks(piece.role, square, self.men()), random);
            }
            2 | 3 => next.put_among(piece, square.bit().grown().grown(), random),
            _ => next.put_among(piece, Bitboard::FULL, random),
        }
        next
    }

    /// `None` if a man would leave the board.
    fn shifted(mut self, step: i32) -> Option<Self> {
        let shift = |men: Bitboard| match step {
            -1 => men.west(),
            1 => men.east(),
            _ => men.forward(if step > 0 { Color::White } else { Color::Black }),
        };
        if shift(self.men()).len() < self.men().len() {
            return None;
        }
        self.0.by_role = self.0.by_role.map(shift);
        self.0.white = shift(self.0.white);
        self.0.en_passant = self.0.en_passant.and_then(|square| shift(square.bit()).first());
        Some(self)
    }

    /// The position, if it is valid, makes no false claim, and has a move that led to it.
    pub fn position(&self) -> Option<Position> {
        let (position, dropped) = self.0.validate(false).ok()?;
        (!dropped.any() && self.has_last_move(&position)).then_some(position)
    }

    /// Whether some move can have given the check, or made the en passant square, with no check before it.
    fn has_last_move(&self, position: &Position) -> bool {
        let mover = !position.side();
        if let Some(passed) = self.0.en_passant {
            return was_no_check(position, passed.offset(-mover.forward()), passed.offset(mover.forward()), false);
        }
        !position.is_check()
            || position.them().into_iter().any(|to| {
                let role = man_on(position, to).role;
                let (quiet, taking) = match role {
                    Role::Pawn => (to.bit().forward(!mover), attacks::pawn(!mover, to)),
                    _ => (Bitboard::EMPTY, Portable.attacks(role, to, position.occupied())),
                };
                let barred = position.occupied() | Bitboard::BACK_RANKS.when(role == Role::Pawn);
                ((quiet | taking) & !barred).into_iter().any(|from| was_no_check(position, from, to, taking.has(from)))
            })
    }
}

/// Whether the side to move was out of check before the other side moved from one square to another.
fn was_no_check(position: &Position, from: Square, to: Square, took: bool) -> bool {
    let side = position.side();
    let king = position.king(side);
    let occupied = position.occupied() & !to.bit().when(!took) | from.bit();
    let reach = match man_on(position, to).role {
        Role::Pawn => attacks::pawn(!side, from),
        role => Portable.attacks(role, from, occupied),
    };
    !reach.has(king) && (position.attackers(Portable, !side, king, occupied) & !to.bit()).is_empty()
}
