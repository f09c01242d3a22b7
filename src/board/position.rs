//! A valid position, and playing a move on it.

use super::attacks::{self, table};
use super::{Bitboard, Color, Cpu, Kind, Move, Piece, Portable, Role, Square};

/// A position without its clocks, packed with no loss.
pub type Identity = ([u64; 4], Color);

/// The pieces of both sides but the kings, by the way they move. A queen is both `diagonal` and `straight`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Men {
    pub pawns: Bitboard,
    pub knights: Bitboard,
    pub diagonal: Bitboard,
    pub straight: Bitboard,
}

impl Men {
    /// Full in each set that the piece belongs to.
    const fn mask(role: Role) -> Self {
        Self {
            pawns: Bitboard::FULL.when(matches!(role, Role::Pawn)),
            knights: Bitboard::FULL.when(matches!(role, Role::Knight)),
            diagonal: Bitboard::FULL.when(matches!(role, Role::Bishop | Role::Queen)),
            straight: Bitboard::FULL.when(matches!(role, Role::Rook | Role::Queen)),
        }
    }

    /// Clears `emptied`, then puts on `filled` the piece that a move of this kind brings.
    #[inline(always)]
    fn moved(self, emptied: Bitboard, filled: Bitboard, kind: Kind) -> Self {
        const ARRIVING: [Men; 13] =
            table!(13, Men::mask(Role::King), |kind| Men::mask(Kind::from_index(kind as u16).arriving()));
        let arriving = &ARRIVING[kind as usize];
        Self {
            pawns: self.pawns & !emptied | filled & arriving.pawns,
            knights: self.knights & !emptied | filled & arriving.knights,
            diagonal: self.diagonal & !emptied | filled & arriving.diagonal,
            straight: self.straight & !emptied | filled & arriving.straight,
        }
    }
}

/// A position that can be played: one king a side, no pawn on a back rank, and the side not to move out of check.
///
/// It parses from a FEN and displays as one.
///
/// ```
/// let position: destrier::Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
/// assert_eq!(position.legal_moves().count(), 15);
///
/// let next = position.try_play(position.parse_move("Rh8")?)?;
/// assert!(next.is_check());
/// assert_eq!(next.to_string(), "4k2R/8/8/8/8/8/8/4K3 b - - 1 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Two positions are equal, and hash alike, when they display as the same FEN. That includes both move counters.
///
/// ```
/// use std::collections::HashSet;
///
/// use destrier::{Game, Position};
///
/// let mut seen = HashSet::from([Position::default()]);
/// for moves in [["Nf3", "Nf6", "Nc3"], ["Nc3", "Nf6", "Nf3"]] {
///     let mut game = Game::default();
///     for text in moves {
///         game.play_text(text)?;
///     }
///     seen.insert(*game.position());
/// }
/// assert_eq!(seen.len(), 2);
/// assert!(seen.contains(&Position::START));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) men: Men,
    /// The pieces of the side to move.
    pub(super) us: Bitboard,
    pub(super) them: Bitboard,
    /// The rooks that may still castle.
    pub(super) castling: Bitboard,
    pub(super) our_king: Square,
    pub(super) their_king: Square,
    /// Set only where the capture is legal, so that equal positions compare equal.
    pub(super) en_passant: Option<Square>,
    pub(super) side: Color,
    pub(super) halfmoves: u16,
    pub(super) fullmoves: u32,
}

impl Default for Position {
    /// [`Position::START`].
    fn default() -> Self {
        Self::START
    }
}

impl Position {
    /// The position that a game of standard chess starts from.
    pub const START: Self = Self {
        men: Men {
            pawns: Bitboard(0x00ff_0000_0000_ff00),
            knights: Bitboard(0x4200_0000_0000_0042),
            diagonal: Bitboard(0x2c00_0000_0000_002c),
            straight: Bitboard(0x8900_0000_0000_0089),
        },
        us: Bitboard(0xffff),
        them: Bitboard(0xffff << 48),
        castling: Bitboard(0x8100_0000_0000_0081),
        our_king: Square::E1,
        their_king: Square::E8,
        en_passant: None,
        side: Color::White,
        halfmoves: 0,
        fullmoves: 1,
    };

    /// The side to move.
    #[inline(always)]
    pub fn side(&self) -> Color {
        self.side
    }

    /// The pieces of the side to move.
    #[inline(always)]
    pub(crate) fn us(&self) -> Bitboard {
        self.us
    }

    #[inline(always)]
    pub(crate) fn them(&self) -> Bitboard {
        self.them
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.us | self.them
    }

    #[inline(always)]
    pub(crate) fn by_color(&self, side: Color) -> Bitboard {
        if side == self.side { self.us } else { self.them }
    }

    #[inline(always)]
    pub(crate) fn by_role(&self, role: Role) -> Bitboard {
        match role {
            Role::Pawn => self.men.pawns,
            Role::Knight => self.men.knights,
            Role::Bishop => self.men.diagonal & !self.men.straight,
            Role::Rook => self.men.straight & !self.men.diagonal,
            Role::Queen => self.men.diagonal & self.men.straight,
            Role::King => self.our_king.bit() | self.their_king.bit(),
        }
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, side: Color, role: Role) -> Bitboard {
        self.by_color(side) & self.by_role(role)
    }

    /// The bishops and queens of both sides.
    #[inline(always)]
    pub(crate) fn diagonal(&self) -> Bitboard {
        self.men.diagonal
    }

    /// The rooks and queens of both sides.
    #[inline(always)]
    pub(crate) fn straight(&self) -> Bitboard {
        self.men.straight
    }

    /// The squares that hold another man than in `other`, or none.
    #[inline(always)]
    pub(crate) fn differences(&self, other: &Self) -> Bitboard {
        (self.by_color(Color::White) ^ other.by_color(Color::White))
            | (self.occupied() ^ other.occupied())
            | (self.by_role(Role::Pawn) ^ other.by_role(Role::Pawn))
            | (self.by_role(Role::Knight) ^ other.by_role(Role::Knight))
            | (self.diagonal() ^ other.diagonal())
            | (self.straight() ^ other.straight())
    }

    /// The square of a king.
    #[inline(always)]
    pub fn king(&self, side: Color) -> Square {
        if side == self.side { self.our_king } else { self.their_king }
    }

    /// The rooks that may still castle.
    #[inline(always)]
    pub(crate) fn castling(&self) -> Bitboard {
        self.castling
    }

    /// The squares of the rooks that still have the right to castle, of both sides.
    pub fn castling_rooks(&self) -> impl Iterator<Item = Square> + use<> {
        self.castling.into_iter()
    }

    /// The square where a pawn can legally take en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The halfmove clock: the plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmoves(&self) -> u16 {
        self.halfmoves
    }

    /// The number of the move. It starts at 1, and goes up after each of Black's moves.
    pub fn fullmoves(&self) -> u32 {
        self.fullmoves
    }

    #[inline(always)]
    pub(crate) fn role_at(&self, square: Square) -> Option<Role> {
        let Men { pawns, knights, diagonal, straight } = self.men;
        let bit = |set: Bitboard| usize::from(set.has(square));
        let number = bit(pawns) + 2 * bit(knights) + 3 * bit(diagonal) + 4 * bit(straight);
        const ROLES: [Role; 8] =
            [Role::King, Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::King, Role::King, Role::Queen];
        self.occupied().has(square).then_some(ROLES[number & 7])
    }

    /// The piece on `square`, if there is one.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.us.has(square) { self.side } else { !self.side };
        self.role_at(square).map(|role| Piece { color, role })
    }

    /// Whether `mv`, a legal move of this position, takes a piece.
    #[inline(always)]
    pub fn is_capture(&self, mv: Move) -> bool {
        self.them.has(mv.to()) || mv.kind() == Kind::EnPassant
    }

    /// The pieces of `side` that attack `square` when the `occupied` squares block lines.
    #[inline(always)]
    pub(crate) fn attackers<C: Cpu>(&self, cpu: C, side: Color, square: Square, occupied: Bitboard) -> Bitboard {
        self.by_color(side)
            & (attacks::pawn(!side, square) & self.men.pawns
                | attacks::knight(square) & self.men.knights
                | cpu.bishop(square, occupied) & self.men.diagonal
                | cpu.rook(square, occupied) & self.men.straight
                | attacks::king(square) & self.king(side).bit())
    }

    /// The pieces that check the side to move.
    #[inline(always)]
    pub(crate) fn checkers<C: Cpu>(&self, cpu: C) -> Bitboard {
        self.attackers(cpu, !self.side, self.our_king, self.occupied())
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.checkers(Portable).any()
    }

    /// The position after `mv`, which must be legal.
    #[inline(always)]
    pub(crate) fn play<C: Cpu>(&self, cpu: C, mv: Move) -> Self {
        let kind = mv.kind();
        let from = mv.from().bit();
        let to = mv.to().bit();
        let king_moves = mv.from() == self.our_king;
        let irreversible = (self.men.pawns & from | self.them & to).any();
        let mut next = Self {
            men: self.men.moved(from | to, to, kind),
            us: self.them & !to,
            them: self.us ^ from ^ to,
            castling: self.castling & !(from | to | self.us.when(king_moves)),
            their_king: if king_moves { mv.to() } else { self.our_king },
            halfmoves: if irreversible { 0 } else { self.halfmoves.saturating_add(1) },
            ..self.pass()
        };
        if kind == Kind::Castle {
            let (king, rook) = mv.castling_squares();
            next.men.straight |= rook.bit();
            next.them |= king.bit() | rook.bit();
            next.their_king = king;
        } else if kind == Kind::EnPassant {
            let taken = to.forward(next.side);
            next.men.pawns ^= taken;
            next.us ^= taken;
        } else if ((to.west() | to.east()).when(kind == Kind::DoublePush) & next.us & next.men.pawns).any() {
            next.allow_en_passant(cpu, mv.to().offset(next.side.forward()));
        }
        next
    }

    /// The same diagram with the other side to move, unless the side to move is in check.
    pub(crate) fn with_other_side(&self) -> Option<Self> {
        (!self.is_check()).then(|| Self { halfmoves: self.halfmoves, fullmoves: self.fullmoves, ..self.pass() })
    }

    /// The position after a null move. The side to move must not be in check.
    #[inline(always)]
    pub(crate) fn pass(&self) -> Self {
        Self {
            us: self.them,
            them: self.us,
            our_king: self.their_king,
            their_king: self.our_king,
            en_passant: None,
            side: !self.side,
            halfmoves: self.halfmoves.saturating_add(1),
            fullmoves: self.fullmoves.saturating_add(self.side as u32),
            ..*self
        }
    }

    /// Notes that a pawn has just passed `square`, if one can legally take it there.
    #[inline(always)]
    pub(super) fn allow_en_passant<C: Cpu>(&mut self, cpu: C, square: Square) {
        self.en_passant = self.en_passant_takers(cpu, square).any().then_some(square);
    }

    /// The pawns that can take en passant on `square` and leave their king safe.
    #[inline(always)]
    pub(super) fn en_passant_takers<C: Cpu>(&self, cpu: C, square: Square) -> Bitboard {
        let taken = square.bit().forward(!self.side);
        let mut takers = attacks::pawn(!self.side, square) & self.us & self.men.pawns;
        for from in takers {
            let occupied = self.occupied() ^ from.bit() ^ taken | square.bit();
            takers ^= from.bit().when((self.attackers(cpu, !self.side, self.our_king, occupied) & !taken).any());
        }
        takers
    }

    /// All that the repetition rule compares, without loss. The clocks are left out.
    #[inline(always)]
    pub(crate) fn identity(&self) -> Identity {
        // Four bits a square, one in each word: three for the role and one for the colour. The two codes that no
        // piece uses mark a rook that may castle and the en passant square.
        let Men { pawns, knights, diagonal, straight } = self.men;
        let kings = self.by_role(Role::King);
        let low = pawns | diagonal & !straight | kings | self.castling;
        let middle = knights | diagonal | self.castling;
        let high = straight | kings;
        let white = self.by_color(Color::White) | self.en_passant.map_or(Bitboard::EMPTY, Square::bit);
        ([low.0, middle.0, high.0, white.0], self.side)
    }

    /// A 128-bit hash of [`identity`](Self::identity).
    #[inline(always)]
    pub(crate) fn wide_key(&self) -> [u64; 2] {
        /// Folds the high half of a product back into the low one, so that every bit reaches every other.
        #[inline(always)]
        fn mix(word: u64, odd: u64) -> u64 {
            let product = u128::from(word) * u128::from(odd);
            product as u64 ^ (product >> 64) as u64
        }
        const ODD: [u64; 4] =
            [0x9e37_79b9_7f4a_7c15, 0x6a09_e667_f3bc_c909, 0xbb67_ae85_84ca_a73b, 0xa54f_f53a_5f1d_36f1];
        let ([a, b, c, d], side) = self.identity();
        let left = mix(mix(a, ODD[0]) ^ b, ODD[1]) ^ side.pick(0, ODD[2]);
        let right = mix(mix(c, ODD[2]) ^ d, ODD[3]);
        [mix(mix(left, ODD[2]) ^ right, ODD[0]), mix(mix(right, ODD[1]) ^ left, ODD[3])]
    }

    /// A 64-bit hash of the position without its clocks, the same on every machine.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.wide_key()[0]
    }

    /// Whether neither side has the pieces to mate, however the other plays.
    #[inline(always)]
    pub(crate) fn insufficient_material(&self) -> bool {
        let Men { pawns, knights, diagonal: bishops, straight } = self.men;
        let one_colour = (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        (pawns | straight).is_empty() && (!(knights | bishops).many() || knights.is_empty() && one_colour)
    }
}
