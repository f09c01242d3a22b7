//! An unchecked description of a position, and its validation.

use std::fmt;

use thiserror::Error;

use super::{Bitboard, Color, Cpu, Portable, Position, Role, Square, position::Men};

/// The castling rights that a setup claims for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CastlingClaims {
    /// `K` in a FEN.
    pub short: bool,
    /// `Q` in a FEN.
    pub long: bool,
    /// Rooks named by their file, a bit each.
    pub files: u8,
}

/// What a FEN says, which need not be a position that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub by_role: [Bitboard; 6],
    pub white: Bitboard,
    pub side: Color,
    pub castling: [CastlingClaims; 2],
    pub en_passant: Option<Square>,
    pub halfmoves: u16,
    pub fullmoves: u32,
}

/// Why a setup cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum SetupError {
    #[error("there is no {0} king")]
    NoKing(Color),
    #[error("there are {1} {0} kings")]
    ExtraKings(Color, u32),
    #[error("the pawn on {0} stands on a back rank")]
    PawnOnBackRank(Square),
    #[error("{0} is in check from {1} but it is {other}'s move", other = !*.0)]
    OpponentInCheck(Color, Square),
}

/// The claims of a setup that its pieces contradict, and that the position does without.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dropped {
    castling: [CastlingClaims; 2],
    en_passant: Option<Square>,
    /// The rooks that are at home beside their king, in a FEN that has no castling field.
    unstated: Bitboard,
}

impl Dropped {
    /// Also tells of the rights that `position`, whose FEN has no castling field, might have had.
    pub fn with_unstated_castling(self, position: &Position) -> Self {
        Self { unstated: position.with_castling_at_home().castling, ..self }
    }

    #[inline]
    pub fn any(&self) -> bool {
        *self != Self::default()
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = String::new();
        for (side, claims) in Color::ALL.into_iter().zip(self.castling) {
            let files = (0..8).map(|file| (claims.files >> file & 1 == 1, char::from(b'A' + file)));
            let lost = [(claims.short, 'K'), (claims.long, 'Q')].into_iter().chain(files).filter(|claim| claim.0);
            letters.extend(lost.map(|(_, letter)| side.pick(letter, letter.to_ascii_lowercase())));
        }
        let mut notes = Vec::new();
        if !letters.is_empty() {
            notes.push(format!("dropped castling {letters}: the king or rook is not at home"));
        }
        notes.extend(self.en_passant.map(|square| format!("dropped en passant {square}: no pawn has just passed it")));
        if self.unstated.any() {
            let mut rights = String::new();
            for (side, letters) in Color::ALL.into_iter().zip(["KQ", "kq"]) {
                let corners = [Square::H1, Square::A1].into_iter().zip(letters.chars());
                rights
                    .extend(corners.filter(|corner| self.unstated.has(corner.0.seen_by(side))).map(|corner| corner.1));
            }
            let advice = format!("add {rights} to allow it everywhere, or - to say that there is none");
            notes.push(format!("the FEN has no castling field, so only solve allows castling; {advice}"));
        }
        f.write_str(&notes.join("; "))
    }
}

impl Position {
    /// The position with castling wherever king and rook are at home, as is the convention of problems.
    pub(crate) fn with_castling_at_home(mut self) -> Self {
        for side in Color::ALL {
            let (rooks, _) = CastlingClaims { short: true, long: true, files: 0 }.grant(&self, side, false);
            self.castling |= rooks;
        }
        self
    }

    /// Whether it has a right to castle that only Chess960 knows.
    pub(crate) fn needs_chess960(&self) -> bool {
        let standard = Self { castling: Bitboard::EMPTY, ..*self }.with_castling_at_home();
        (self.castling & !standard.castling).any()
    }
}

impl Setup {
    /// Checks that the position can be played, whether or not a game could reach it.
    ///
    /// Under `chess960`, `K` and `Q` mean the outermost rook on that side of a king anywhere on its back rank;
    /// otherwise they need the king and the rook on their classical squares.
    #[inline(never)]
    pub fn validate(&self, chess960: bool) -> Result<(Position, Dropped), SetupError> {
        self.validate_with(Portable, chess960)
    }

    /// [`validate`](Self::validate), inlined into a hot loop.
    #[inline(always)]
    pub fn validate_with<C: Cpu>(&self, cpu: C, chess960: bool) -> Result<(Position, Dropped), SetupError> {
        let [pawns, knights, bishops, rooks, queens, kings] = self.by_role;
        let sides = [self.white, (pawns | knights | bishops | rooks | queens | kings) & !self.white];
        let king_of = |side: Color| match kings & sides[side as usize] {
            found if found.many() => Err(SetupError::ExtraKings(side, found.len())),
            found => found.first().ok_or(SetupError::NoKing(side)),
        };
        let kings = [king_of(Color::White)?, king_of(Color::Black)?];
        if let Some(square) = (pawns & Bitboard::BACK_RANKS).first() {
            return Err(SetupError::PawnOnBackRank(square));
        }

        let us = self.side as usize;
        let them = !self.side as usize;
        let mut position = Position {
            men: Men { pawns, knights, diagonal: bishops | queens, straight: rooks | queens },
            us: sides[us],
            them: sides[them],
            castling: Bitboard::EMPTY,
            our_king: kings[us],
            their_king: kings[them],
            en_passant: None,
            side: self.side,
            halfmoves: self.halfmoves,
            fullmoves: self.fullmoves.max(1),
        };
        if let Some(checker) = position.attackers(cpu, self.side, kings[them], position.occupied()).first() {
            return Err(SetupError::OpponentInCheck(!self.side, checker));
        }

        let mut dropped = Dropped::default();
        if self.castling != [CastlingClaims::default(); 2] {
            for side in Color::ALL {
                let (granted, refused) = self.castling[side as usize].grant(&position, side, chess960);
                position.castling |= granted;
                dropped.castling[side as usize] = refused;
            }
        }
        match self.en_passant {
            Some(square) if just_passed(&position, square) => position.allow_en_passant(cpu, square),
            claim => dropped.en_passant = claim,
        }
        Ok((position, dropped))
    }
}

impl CastlingClaims {
    /// The rooks that may castle, at most one on each side of the king, and the claims that fail.
    #[inline(always)]
    fn grant(self, position: &Position, side: Color, chess960: bool) -> (Bitboard, Self) {
        let king = position.king(side);
        let shift = side.back_rank() * 8;
        let rooks = (position.pieces(side, Role::Rook).when(king.rank() == side.back_rank()).0 >> shift) as u8;
        let implied = if chess960 { rooks } else { rooks & 0x81 & u8::from(king.file() == 4).wrapping_neg() };
        let west = (1 << king.file()) - 1;
        let east = 0xfe << king.file();
        let lowest = |files: u8| files & files.wrapping_neg();
        let highest = |files: u8| (0x80_u32 >> files.leading_zeros()) as u8;

        let named = self.files & rooks;
        let long = lowest((named | (implied * u8::from(self.long))) & west);
        let short = highest((named | (implied * u8::from(self.short))) & east);
        let refused = Self {
            short: self.short & (short == 0),
            long: self.long & (long == 0),
            files: self.files & !(long | short),
        };
        (Bitboard(u64::from(long | short) << shift), refused)
    }
}

/// Whether the last move can have been a pawn's double step over `square`.
fn just_passed(position: &Position, square: Square) -> bool {
    let side = position.side();
    let passed = square.bit();
    square.seen_by(side).rank() == 5
        && (position.pieces(!side, Role::Pawn) & passed.forward(!side)).any()
        && (position.occupied() & (passed | passed.forward(side))).is_empty()
}
