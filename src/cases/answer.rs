//! Reading what another program has said of a position.

use std::collections::HashSet;

use thiserror::Error;

use super::attempt::Attempt;
use super::illegal;
use super::rule::Rule;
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
        let words = words.map(|word| word.trim_end_matches([':', '=']).trim_matches(['(', ')']));
        let words: Vec<_> = words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("e.p.")).collect();
        let unknown = || AnswerError::Unknown(text.trim().into());
        let (first, rest) = words.split_first().ok_or_else(unknown)?;
        let (depth, nodes) = match (first.to_ascii_lowercase().as_str(), rest) {
            ("moves", ["-" | "none"]) => return Ok(Self::Moves(Vec::new())),
            ("moves", _) => return read_moves(position, rest).map(Self::Moves),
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

/// The moves of a list. A word that may mean a pawn or a bishop, as `bxc3` may in a list of small letters, is read last.
fn read_moves(position: &Position, words: &[&str]) -> Result<Vec<Attempt>, AnswerError> {
    let mut moves = Vec::new();
    let mut listed = HashSet::new();
    let (open, plain): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| may_be_file_or_bishop(word));
    for word in plain.into_iter().chain(open) {
        let attempt = read_move(position, word, &listed)?;
        listed.insert(attempt);
        moves.push(attempt);
    }
    Ok(moves)
}

/// A capital B is sure to be a bishop only if other letters are small.
fn may_be_file_or_bishop(word: &str) -> bool {
    word.starts_with('b') || word.starts_with('B') && !word.contains(|letter| matches!(letter, 'a'..='h'))
}

/// The move that `word` means: a legal one that is not yet `listed`, or else the one that comes nearest to that.
fn read_move(position: &Position, word: &str, listed: &HashSet<Attempt>) -> Result<Attempt, AnswerError> {
    let readings = readings(position, word);
    let legal: Vec<_> = readings.iter().filter(|&&attempt| illegal::fault(position, attempt).is_none()).collect();
    if legal.windows(2).any(|two| two[0] != two[1] && position.role_at(two[0].from) == position.role_at(two[1].from)) {
        return Err(AnswerError::Ambiguous(word.into()));
    }
    let nearest = readings.into_iter().min_by_key(|attempt| match illegal::fault(position, *attempt) {
        None if !listed.contains(attempt) => (0, None),
        Some(fault) if fault.is_decisive && fault.rule < Rule::NoSuchMove => (1, Some(fault.rule)),
        None => (2, None),
        Some(fault) => (3, Some(fault.rule)),
    });
    nearest.ok_or_else(|| AnswerError::NoMove(word.into()))
}

/// Every move that `word` may mean, legal or not.
///
/// The reader of games cannot serve, since it knows only legal moves, and takes a pawn's bare last step for a queen's.
fn readings(position: &Position, word: &str) -> Vec<Attempt> {
    let small = word.to_ascii_lowercase();
    let letters: Vec<u8> = small.bytes().filter(|letter| !b"-x:=+#!?()/.".contains(letter)).collect();
    match letters.strip_suffix(b"ep").unwrap_or(&letters) {
        b"oo" | b"00" => vec![castling(position, true)],
        b"ooo" | b"000" => vec![castling(position, false)],
        // A pawn's step is not written with its file twice.
        letters @ [b'b', b'b', _] => fitting(position, letters, true),
        letters @ [b'b', ..] if may_be_file_or_bishop(word) => {
            [fitting(position, letters, false), fitting(position, letters, true)].concat()
        }
        letters @ [b'n' | b'b' | b'r' | b'q' | b'k' | b'p', ..] => fitting(position, letters, true),
        letters => fitting(position, letters, false),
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
