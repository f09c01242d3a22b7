//! One record of a file, and reading it as a game.

use crate::board::{Bitboard, Cpu, Dropped, Game, Role, Setup};
use crate::notation::fen::epd;
use crate::notation::moves::move_list;
use crate::notation::moves::movetext;
use crate::notation::moves::movetext::{PlayError, Token};
use crate::notation::{FenError, fen};

/// Why a record cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Position(String),
    Moves(PlayError),
    Syntax(String),
    Limit(String),
}

/// A cause, and the line of the file where it lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: u64,
    pub cause: Cause,
}

/// The main line of a PGN game, as text.
#[derive(Debug, Default)]
pub(super) struct Moves {
    /// The FEN tag and its line.
    pub start: Option<(u64, String)>,
    pub chess960: bool,
    pub plies: u32,
    /// For each ply, its length and its bytes; a null move has none.
    text: Vec<u8>,
    /// The first ply of each line of the file, and that line.
    lines: Vec<(u32, u64)>,
}

impl Moves {
    /// Keeps as much of a token as an error would show.
    #[inline(always)]
    pub fn push(&mut self, token: Token, line: u64) {
        if self.lines.last().is_none_or(|last| last.1 != line) {
            self.lines.push((self.plies, line));
            self.text.reserve(512);
        }
        let bytes = match &token {
            Token::Move(text) => &text[..text.len().min(100)],
            Token::Stray(bracket) => std::slice::from_ref(bracket),
            Token::Null | Token::Result => &[],
        };
        self.plies += 1;
        self.text.push(bytes.len() as u8);
        self.text.extend_from_slice(bytes);
    }

    #[inline(always)]
    pub fn play<C: Cpu>(&self, cpu: C, game: &mut Game) -> Result<(), Fault> {
        let (mut rest, mut ply) = (&self.text[..], 0);
        while let Some((&length, after)) = rest.split_first() {
            let token = match &after[..length.into()] {
                [] => Token::Null,
                &[bracket @ (b')' | b'}')] => Token::Stray(bracket),
                text => Token::Move(text),
            };
            (rest, ply) = (&after[length.into()..], ply + 1);
            if let Err(cause) = movetext::play_token_with(cpu, game, token, ply) {
                let line = self.lines.iter().rfind(|start| start.0 < ply).map_or(0, |start| start.1);
                return Err(Fault { line, cause: Cause::Moves(cause) });
            }
        }
        Ok(())
    }
}

#[derive(Debug)]
enum Body {
    /// A FEN or EPD line, with its line end.
    Position(Vec<u8>),
    Played(Moves),
    Faulty(Cause),
}

#[derive(Debug)]
pub struct Record {
    /// Its first line in the file.
    pub line: u64,
    body: Body,
    stipulation: Option<String>,
}

impl Record {
    pub(super) fn position(line: u64, text: &[u8], stipulation: Option<String>) -> Self {
        Self { line, body: Body::Position([text, b"\n"].concat()), stipulation }
    }

    pub(super) fn played(line: u64, moves: Moves, stipulation: Option<String>) -> Self {
        Self { line, body: Body::Played(moves), stipulation }
    }

    pub(super) fn faulty(Fault { line, cause }: Fault) -> Self {
        Self { line, body: Body::Faulty(cause), stipulation: None }
    }

    /// Its own stipulation, as text such as `#3`: from a CSV column, a PGN tag, or an EPD's `dm 3` or `bm #3`.
    pub fn stipulation(&self) -> Option<String> {
        let (None, Body::Position(text)) = (&self.stipulation, &self.body) else { return self.stipulation.clone() };
        let record = epd::read(str::from_utf8(text).ok()?.trim_end()).ok()?;
        let best =
            record.operand("bm").filter(|operand| operand.trim_start_matches(['h', 's']).starts_with(['#', '=']));
        best.map(str::to_owned).or_else(|| Some(format!("#{}", record.operand("dm")?)))
    }

    /// The record as a problem. The moves of a PGN game that has both a diagram and a stipulation are its solution.
    pub fn unsolved(&self) -> Option<Self> {
        let (Body::Played(Moves { start: start @ Some(_), chess960, .. }), Some(_)) = (&self.body, &self.stipulation)
        else {
            return None;
        };
        let moves = Moves { start: start.clone(), chess960: *chess960, ..Moves::default() };
        Some(Self::played(self.line, moves, self.stipulation.clone()))
    }

    /// The game that it describes, and the claims of its FEN that were dropped.
    #[inline(always)]
    pub fn game<C: Cpu>(&self, cpu: C, chess960: bool) -> Result<(Game, Dropped), Fault> {
        match &self.body {
            Body::Position(text) => {
                if let Some((setup, _)) = fen::read_standard(cpu, text)
                    && let Ok((position, dropped)) = setup.validate_with(cpu, chess960)
                {
                    return Ok((Game::new(position), dropped));
                }
                read_position(self.line, String::from_utf8_lossy(text).trim_end(), |_| chess960)
            }
            Body::Played(moves) => {
                let (mut game, dropped) = match &moves.start {
                    Some((line, text)) => {
                        read_position(*line, text, |setup| chess960 || moves.chess960 || is_unmoved(setup))?
                    }
                    None => Default::default(),
                };
                moves.play(cpu, &mut game).map(|()| (game, dropped))
            }
            Body::Faulty(cause) => Err(Fault { line: self.line, cause: cause.clone() }),
        }
    }
}

/// Whether all the pieces stand as a game starts. Castling rights there can only be Chess960's, tag or no tag.
fn is_unmoved(setup: &Setup) -> bool {
    let officers = setup.by_role[1..].iter().fold(Bitboard::EMPTY, |all, &role| all | role);
    officers == Bitboard::BACK_RANKS && setup.by_role[Role::Pawn as usize] == Bitboard::rank(1) | Bitboard::rank(6)
}

fn read_position(line: u64, text: &str, chess960: impl Fn(&Setup) -> bool) -> Result<(Game, Dropped), Fault> {
    let refuse = |error: FenError| Fault { line, cause: Cause::Position(error.to_string()) };
    let record = epd::read(text).map_err(refuse)?;
    let checked = record.setup.validate(chess960(&record.setup));
    let (position, dropped) = checked.map_err(|cause| refuse(FenError::new(text, cause)))?;
    let mut game = Game::new(position);
    move_list::play(&mut game, record.moves).map_err(|cause| Fault { line, cause: Cause::Moves(cause) })?;
    Ok((game, dropped))
}
