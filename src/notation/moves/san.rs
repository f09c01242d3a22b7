//! Finding the move that a text means, saying why there is none, and writing SAN.

use std::ops::ControlFlow::Continue;

use thiserror::Error;

use super::spelling::{Plain, Spelling};
use crate::board::movegen::Each;
use crate::board::{Bitboard, Cpu, Game, IllegalMove, Kind, Move, Portable, Position, Role, Square, attacks};
use crate::notation::Quoted;

/// Why the text of a move was refused. Each kind holds a sentence that names the move and the cause.
///
/// ```
/// let error = destrier::Position::START.parse_move("Ke2").unwrap_err();
/// assert!(matches!(error, destrier::MoveError::Illegal(_)));
/// assert_eq!(error.to_string(), "'Ke2' is illegal: a white piece stands on e2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a move in any notation.
    #[error("{0}")]
    Invalid(String),
    /// No legal move fits the text.
    #[error("{0}")]
    Illegal(String),
    /// More than one legal move fits the text.
    #[error("{0}")]
    Ambiguous(String),
}

impl Spelling {
    /// Calls `found` with each legal move that fits.
    #[inline(always)]
    fn fitting<C: Cpu>(self, cpu: C, position: &Position, mut found: impl FnMut(Move)) {
        let rooks = position.castling() & position.us();
        let king = position.king(position.side());
        let (targets, by_men, by_king) = match self {
            Self::Castle { .. } => (rooks, false, true),
            Self::Plain(Plain { role, from, to, .. }) => {
                let by_king = from.has(king) && role.is_none_or(|role| role == Role::King);
                (to.bit() | rooks.when(from == king.bit()), role != Some(Role::King), by_king)
            }
        };
        let mut sink = Each(
            #[inline(always)]
            |mv: Move| {
                if self.fits(mv) {
                    found(mv);
                }
                Continue(())
            },
        );
        let threats = position.threats();
        if by_men {
            let _ = position.generate_men(cpu, threats, targets, &mut sink);
        }
        if by_king {
            let _ = position.generate_king(cpu, threats, targets, &mut sink);
        }
    }

    #[inline(always)]
    fn fits(self, mv: Move) -> bool {
        let castles = mv.kind() == Kind::Castle;
        match self {
            Self::Castle { short } => castles && short == (mv.to() > mv.from()),
            Self::Plain(Plain { role, from, to, promotion }) => {
                let two_steps = castles && mv.castling_squares().0 == to && mv.from().distance(to) > 1;
                // A king takes its own rook only where its square is written too: `e1h1`, but not `Kh1`.
                (mv.to() == to && !(castles && from.many()) || two_steps)
                    && from.has(mv.from())
                    && role.is_none_or(|role| role == mv.role())
                    && promotion == mv.promotion()
            }
        }
    }

    #[inline(never)]
    fn all_fitting(self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.fitting(Portable, position, |mv| moves.push(mv));
        moves
    }
}

/// The one legal move that `text` means in SAN, UCI or long algebraic notation.
#[inline(never)]
pub fn read(position: &Position, text: &[u8]) -> Result<Move, MoveError> {
    read_with(Portable, position, text)
}

/// [`read`], inlined into a hot loop.
#[inline(always)]
pub fn read_with<C: Cpu>(cpu: C, position: &Position, text: &[u8]) -> Result<Move, MoveError> {
    let mut count = 0;
    let mut last = Move::NONE;
    if let Some(spelling) = Spelling::parse(text)
        && (!matches!(text[0], b'A'..=b'H' | b'P') || text[0] == b'B' && text.iter().any(u8::is_ascii_lowercase))
    {
        spelling.fitting(cpu, position, |mv| {
            count += 1;
            last = mv;
        });
    }
    if count == 1 { Ok(last) } else { read_unclear(position, text) }
}

/// Whether `text` starts with a piece of another language. `Cxd4` is a knight's move in French, so it must not be taken
/// for `cxd4`; in `CXD4` the capitals say nothing.
fn has_foreign_piece(text: &[u8]) -> bool {
    let [first, rest @ ..] = text else { return false };
    let as_king = [b"K", rest].concat();
    let is_file = b"ACDFGH".contains(first);
    (is_file && rest.iter().any(|byte| (b'a'..=b'h').contains(byte)) && !rest[0].is_ascii_digit()
        || b"JLSTVW".contains(first))
        && Spelling::parse(&as_king).is_some()
}

/// Reads a move whose first letter may mean two things, or says why the text is refused.
#[cold]
fn read_unclear(position: &Position, text: &[u8]) -> Result<Move, MoveError> {
    let name = Quoted(&String::from_utf8_lossy(text)).to_string();
    if has_foreign_piece(text) {
        let advice = "write pieces as K, Q, R, B and N, and a pawn's file in lower case";
        return Err(MoveError::Invalid(format!("{name} does not start with an English piece letter: {advice}")));
    }
    let mut readings: Vec<_> = Spelling::parse(text).into_iter().collect();
    let has_two_readings = match (text.first(), readings.first()) {
        (Some(b'B'), _) => !text.iter().any(u8::is_ascii_lowercase) || text.get(1).is_some_and(u8::is_ascii_digit),
        // `bc4` is a bishop's move only if no pawn stands where it would have to start.
        (Some(b'b'), Some(&Spelling::Plain(Plain { role, from, to, .. }))) => {
            let takers = attacks::pawn(!position.side(), to) & from & position.pieces(position.side(), Role::Pawn);
            role.is_some() && takers.is_empty()
        }
        (first, _) => first == Some(&b'b'),
    };
    if has_two_readings {
        readings.extend(Spelling::parse_with(text, text[0] == b'b'));
    }
    let Some(&standard) = readings.first() else {
        return Err(MoveError::Invalid(format!("{name} is not a move: write it as e2e4, Nf3 or O-O")));
    };
    let mut moves: Vec<_> = readings.iter().flat_map(|reading| reading.all_fitting(position)).collect();
    // P is a pawn in English and a knight in Dutch.
    if let ([b'P', rest @ ..], [_]) = (text, &moves[..]) {
        moves.extend(Spelling::parse(&[b"N", rest].concat()).iter().flat_map(|knight| knight.all_fitting(position)));
    }
    moves.dedup();
    match moves[..] {
        [mv] => Ok(mv),
        [] => Err(MoveError::Illegal(format!("{name} is illegal: {}", why_illegal(position, standard)))),
        _ => {
            let choices: Vec<_> = moves.iter().map(|&mv| write(position, mv)).collect();
            Err(MoveError::Ambiguous(format!("{name} is ambiguous: write {}", choices.join(" or "))))
        }
    }
}

fn why_illegal(position: &Position, spelling: Spelling) -> String {
    let side = position.side();
    let in_check = position.is_check();
    let king = position.king(side);
    if position.move_list().is_empty() {
        return format!("the game is over, {side} is {}", if in_check { "checkmated" } else { "stalemated" });
    }
    let plain = match spelling {
        Spelling::Castle { short } => return why_no_castling(position, short),
        Spelling::Plain(plain) => plain,
    };
    let Plain { role, from, to, promotion } = plain;
    if from == king.bit() && king.rank() == to.rank() && king.file() == 4 && king.distance(to) > 1 {
        return why_no_castling(position, to > king);
    }
    if fits_with(position, plain, Some(Role::Queen)) {
        return "the pawn promotes, so add its new piece: Q, R, B or N".into();
    } else if promotion.is_some() && fits_with(position, plain, None) {
        return "only a pawn that reaches the last rank promotes".into();
    }

    let movers = from & role.map_or(position.us(), |role| position.pieces(side, role));
    let piece = role.or_else(|| position.role_at(movers.first()?)).map_or("piece".into(), |role| role.to_string());
    if let Some(square) = from.first()
        && !from.many()
        && movers.is_empty()
    {
        return format!("it is {side}'s move, and there is no {side} {piece} on {square}");
    }
    if let Some(cause) = why_no_en_passant(position, movers, to) {
        return cause;
    }
    match movers.into_iter().find(|&square| position.reach(square).has(to)) {
        _ if position.us().has(to) => format!("a {side} piece stands on {to}"),
        None => format!("no {side} {piece} can move {}to {to}", if from.many() { "" } else { "from there " }),
        Some(square) if square == king => format!("the king would be in check on {to}"),
        Some(_) if in_check => format!("{side} is in check, and would still be"),
        Some(square) => format!("the {piece} on {square} is pinned to its king"),
    }
}

/// Whether a legal move would fit if `promotion` had been written.
fn fits_with(position: &Position, plain: Plain, promotion: Option<Role>) -> bool {
    !Spelling::Plain(Plain { promotion, ..plain }).all_fitting(position).is_empty()
}

/// Why none of `movers` may take en passant on `to`. `None` if the men do not stand for such a capture.
fn why_no_en_passant(position: &Position, movers: Bitboard, to: Square) -> Option<String> {
    let side = position.side();
    let taker = (movers & position.pieces(side, Role::Pawn) & attacks::pawn(!side, to)).first()?;
    let taken = (to.bit().forward(!side) & position.pieces(!side, Role::Pawn)).first()?;
    if to.seen_by(side).rank() != 5 || position.occupied().has(to) {
        return None;
    }
    let occupied = position.occupied() ^ taker.bit() ^ taken.bit() ^ to.bit();
    let checkers = position.attackers(Portable, !side, position.king(side), occupied) & !taken.bit();
    let Some(checker) = checkers.first() else {
        return Some(format!("the pawn on {taken} can be taken en passant only straight after its double step"));
    };
    let role = position.role_at(checker)?;
    Some(format!("taking en passant would leave the king in check from the {role} on {checker}"))
}

fn why_no_castling(position: &Position, short: bool) -> String {
    let side = position.side();
    let king = position.king(position.side());
    let Some(rook) = (position.castling() & position.us()).into_iter().find(|&rook| short == (rook > king)) else {
        return format!("{side} has no right to castle on that side");
    };
    let (king_to, rook_to) = Move::new(Kind::Castle, king, rook).castling_squares();
    let path = attacks::between(king, rook) | attacks::between(king, king_to) | king_to.bit() | rook_to.bit();
    match (path & (position.occupied() ^ king.bit() ^ rook.bit())).first() {
        Some(square) => format!("the piece on {square} is in the way of castling"),
        None => "the king may not castle out of, through or into check".into(),
    }
}

/// The SAN of a legal move.
pub fn write(position: &Position, mv: Move) -> String {
    let from = mv.from();
    let captures = position.is_capture(mv);
    let [file, rank] = from.name().map(char::from);
    let mut text = String::new();
    if mv.kind() == Kind::Castle {
        text.push_str(if mv.to() > from { "O-O" } else { "O-O-O" });
    } else {
        if mv.role() == Role::Pawn {
            text.extend(captures.then_some(file));
        } else {
            text.push(mv.role().letter().into());
            let alike = Plain { role: Some(mv.role()), from: !from.bit(), to: mv.to(), promotion: None };
            let others: Vec<_> = Spelling::Plain(alike).all_fitting(position).into_iter().map(Move::from).collect();
            let same_file = others.iter().any(|other| other.file() == from.file());
            let same_rank = others.iter().any(|other| other.rank() == from.rank());
            text.extend((!others.is_empty() && (!same_file || same_rank)).then_some(file));
            text.extend(same_file.then_some(rank));
        }
        text.extend(captures.then_some('x'));
        text.extend(mv.to().name().map(char::from));
        text.extend(mv.promotion().into_iter().flat_map(|role| ['=', role.letter().into()]));
    }
    let next = position.play(Portable, mv);
    if next.is_check() {
        text.push(if next.move_list().is_empty() { '#' } else { '+' });
    }
    text
}

impl Position {
    /// The legal move that `text` means in SAN, UCI or long algebraic notation.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        read(self, text.as_bytes())
    }

    /// The standard algebraic notation of `mv`, if that is legal here.
    ///
    /// ```
    /// let position: destrier::Position = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1".parse()?;
    /// assert_eq!(position.san(position.parse_move("a1a8")?)?, "Ra8#");
    /// assert_eq!(position.san(position.parse_move("e1c1")?)?, "O-O-O");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, mv: Move) -> Result<String, IllegalMove> {
        self.try_play(mv)?;
        Ok(write(self, mv))
    }
}

impl Game {
    /// Plays the move that `text` means in SAN, UCI or long algebraic notation, and returns it.
    pub fn play_text(&mut self, text: &str) -> Result<Move, MoveError> {
        let mv = self.position().parse_move(text)?;
        self.play(Portable, mv);
        Ok(mv)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing;

    #[test]
    fn san_and_uci_round_trip() {
        for position in testing::playouts(7, 10).chain(testing::scattered(8, 400, 40)) {
            for mv in position.move_list() {
                for text in [write(&position, mv), mv.to_string()] {
                    assert_eq!(read(&position, text.as_bytes()), Ok(mv), "{position} {text}");
                }
            }
        }
    }
}
