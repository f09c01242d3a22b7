//! Reading what another program has said of a position.

use thiserror::Error;

use super::attempt::Attempt;
use super::illegal;
use crate::board::{Position, Role, Square, perft};
use crate::checkmate::Verdict;
use crate::notation::{FenError, Quoted};

/// What a program says of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Its status.
    Status(Verdict),
    /// 0 for no check, 1 for check, or 2 for checkmate.
    Code(u8),
    /// Its legal moves, in any order.
    Moves(Vec<Attempt>),
    /// The leaves of its move tree.
    Perft {
        /// The plies to the leaves.
        depth: u32,
        /// Their number.
        nodes: u64,
    },
}

/// Why a text is no [`Answer`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum AnswerError {
    /// The FEN before it is wrong.
    #[error(transparent)]
    Position(FenError),
    /// A FEN has nothing after it.
    #[error("the FEN has no answer; write one after a semicolon, as in FEN; checkmate")]
    Missing,
    /// It has none of the forms.
    #[error("{} is no answer; write a status such as check, a code from 0 to 2, moves e2e4 Nf3, or D3 8902", Quoted(.0))]
    Unknown(String),
    /// This word is no move in any notation, or names no man that could be meant.
    #[error("{} is no move of the side to move, in UCI or SAN", Quoted(.0))]
    NoMove(String),
    /// This word fits several legal moves.
    #[error("{} fits more than one legal move", Quoted(.0))]
    Ambiguous(String),
    /// A count is deeper than any that can be made.
    #[error("a perft of depth {0} is past the limit of {max}", max = perft::MAX_DEPTH)]
    TooDeep(u32),
}

impl Answer {
    /// Reads one answer about `position`: `checkmate`, `2`, `moves e2e4 Nf3` or `D3 8902`, in any letter case.
    ///
    /// # Errors
    /// If it has none of those forms. A move that is only illegal is no error.
    pub fn read(position: &Position, text: &str) -> Result<Self, AnswerError> {
        // Programs print lists with brackets and quotes, and labels with a colon or an equals sign.
        let words = text.split(|letter: char| letter.is_whitespace() || ",[]{}\"'".contains(letter));
        let words: Vec<_> =
            words.map(|word| word.trim_end_matches([':', '='])).filter(|word| !word.is_empty()).collect();
        let unknown = || AnswerError::Unknown(text.trim().into());
        let (first, rest) = words.split_first().ok_or_else(unknown)?;
        let (depth, nodes) = match (first.to_ascii_lowercase().as_str(), rest) {
            ("moves", ["-"]) => return Ok(Self::Moves(Vec::new())),
            ("moves", _) => {
                return rest.iter().map(|word| read_move(position, word)).collect::<Result<_, _>>().map(Self::Moves);
            }
            ("status" | "code", [word]) => return read_status(word).ok_or_else(unknown),
            (_, []) => return read_status(first).ok_or_else(unknown),
            ("perft", [depth, nodes]) => (*depth, nodes),
            (_, [nodes]) => (first.strip_prefix(['D', 'd']).ok_or_else(unknown)?, nodes),
            _ => return Err(unknown()),
        };
        match (depth.parse(), nodes.parse()) {
            (Ok(depth), Ok(_)) if depth > perft::MAX_DEPTH => Err(AnswerError::TooDeep(depth)),
            (Ok(depth), Ok(nodes)) => Ok(Self::Perft { depth, nodes }),
            _ => Err(unknown()),
        }
    }
}

fn read_status(word: &str) -> Option<Answer> {
    Some(match word.to_ascii_lowercase().as_str() {
        "normal" => Answer::Status(Verdict::Normal),
        "check" => Answer::Status(Verdict::Check),
        "checkmate" => Answer::Status(Verdict::Checkmate),
        "stalemate" => Answer::Status(Verdict::Stalemate),
        code => Answer::Code(code.parse().ok().filter(|&code| code <= 2)?),
    })
}

/// The move that `word` means: a legal one if any fits, or else the one that comes nearest to being legal.
///
/// The reader of games cannot serve, since it knows only legal moves, and takes a pawn's bare last step for a queen's.
fn read_move(position: &Position, word: &str) -> Result<Attempt, AnswerError> {
    let letters: Vec<u8> = word.bytes().filter(|letter| !b"-xX:=+#!?()".contains(letter)).collect();
    let lower = letters.to_ascii_lowercase();
    let lower = lower.strip_suffix(b"e.p.").unwrap_or(&lower);
    let mut readings = match lower {
        b"oo" | b"00" => vec![castling(position, true)],
        b"ooo" | b"000" => vec![castling(position, false)],
        // A capital B is a bishop if the other letters are small, and a small b is the file if the word has capitals.
        [b'b', ..]
            if letters[0] == b'B' && word.bytes().any(|letter| letter.is_ascii_lowercase() && letter != b'x') =>
        {
            fitting(position, lower, true)
        }
        [b'b', ..] => [fitting(position, lower, false), fitting(position, lower, true)].concat(),
        [b'n' | b'r' | b'q' | b'k' | b'p', ..] => fitting(position, lower, true),
        _ => fitting(position, lower, false),
    };
    // A full square, as in UCI, can only be meant as that.
    if lower.len() >= 4
        && readings.first().is_some_and(|first| first.to_string().as_bytes() == lower)
        && letters[0] == lower[0]
    {
        readings.truncate(1);
    }
    let is_legal = |attempt: &&Attempt| illegal::fault(position, **attempt).is_none();
    let role = |attempt: &Attempt| position.role_at(attempt.from);
    match readings.iter().filter(is_legal).collect::<Vec<_>>()[..] {
        [first, second, ..] if first != second && role(first) == role(second) => {
            Err(AnswerError::Ambiguous(word.into()))
        }
        [first, ..] => Ok(*first),
        [] => {
            let nearest =
                readings.into_iter().min_by_key(|&attempt| illegal::fault(position, attempt).map(|fault| fault.rule));
            nearest.ok_or_else(|| AnswerError::NoMove(word.into()))
        }
    }
}

/// Castling as the king's move to its rook, or to its new square if the king is on its classical one.
fn castling(position: &Position, is_short: bool) -> Attempt {
    let from = position.king(position.side());
    let mut rooks = (position.castling() & position.us()).into_iter();
    let rook = rooks.find(|rook| (rook.file() > from.file()) == is_short && from.file() != 4);
    Attempt { from, to: rook.unwrap_or(Square::at(if is_short { 6 } else { 2 }, from.rank())), promotion: None }
}

/// The moves that fit `[piece][file][rank]square[promotion]`, in small letters.
fn fitting(position: &Position, letters: &[u8], starts_with_piece: bool) -> Vec<Attempt> {
    let role_of = |letter: &u8| Role::from_letter(letter.to_ascii_uppercase());
    let (role, letters) = match letters {
        [first, rest @ ..] if starts_with_piece => (role_of(first), rest),
        _ => (Some(Role::Pawn), letters),
    };
    let (promotion, letters) = match letters {
        [rest @ .., last] if role_of(last).is_some() => (role_of(last), rest),
        _ => (None, letters),
    };
    let [hint @ .., file, rank] = letters else { return Vec::new() };
    let Some(to) = Square::from_name(*file, *rank) else { return Vec::new() };
    if let ([file, rank], false) = (hint, starts_with_piece) {
        return Vec::from_iter(Square::from_name(*file, *rank).map(|from| Attempt { from, to, promotion }));
    }
    let hint = if hint.is_empty() && role == Some(Role::Pawn) { std::slice::from_ref(file) } else { hint };
    let men = position.us().into_iter().filter(|&from| position.role_at(from) == role);
    let men = men.filter(|from| hint.len() <= 2 && hint.iter().all(|letter| from.name().contains(letter)));
    men.map(|from| Attempt { from, to, promotion }).collect()
}
