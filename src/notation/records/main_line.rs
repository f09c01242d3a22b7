//! The main line of a PGN game, kept as text until some thread plays it.

use super::error::{Cause, RecordError};
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Game, Portable};
use crate::notation::moves::movetext::{PlayError, Token, play_token_with};
use crate::notation::moves::piece_letters::{self, ReadMove};
use crate::notation::moves::san;

/// As much of a move as an error message would show.
const MAX_MOVE_BYTES: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct MainLine {
    pub plies: u32,
    /// For each ply, its length and its bytes; a null move has none.
    text: Vec<u8>,
    /// The first ply of each line of the file, and that line.
    lines: Vec<(u32, u64)>,
}

impl MainLine {
    /// Adds a token that stands on this line of the file.
    #[inline(always)]
    pub fn push(&mut self, token: Token, line: u64) {
        if self.lines.last().is_none_or(|last| last.1 != line) {
            self.lines.push((self.plies, line));
            self.text.reserve(512);
        }
        let bytes = match &token {
            Token::Move(text) => &text[..text.len().min(MAX_MOVE_BYTES)],
            Token::Stray(bracket) => std::slice::from_ref(bracket),
            Token::Null | Token::Result => &[],
        };
        self.plies += 1;
        self.text.push(bytes.len() as u8);
        self.text.extend_from_slice(bytes);
    }

    /// Takes back the last `count` plies.
    pub fn take_back(&mut self, count: u32) {
        self.plies = self.plies.saturating_sub(count);
        self.text.truncate(self.start_of(self.plies));
        self.lines.retain(|start| start.0 < self.plies);
    }

    /// Whether the first ply is written as a move or a null move, unlike a stray word.
    pub fn starts_with_move(&self) -> bool {
        let Some((&length, after)) = self.text.split_first() else { return false };
        length == 0 || piece_letters::is_move(&after[..length.into()])
    }

    /// Whether the last ply is written as `word`.
    pub fn ends_with(&self, word: &[u8]) -> bool {
        self.plies > 0 && self.text[self.start_of(self.plies - 1) + 1..] == *word
    }

    /// Where in `text` a ply starts, counted from 0.
    fn start_of(&self, ply: u32) -> usize {
        (0..ply).fold(0, |at, _| at + 1 + usize::from(self.text[at]))
    }

    /// Plays every move. This is the hot loop of reading PGN, and all callers share its one copy for each CPU.
    #[inline(never)]
    pub fn play(&self, game: &mut Game) -> Result<(), RecordError> {
        let first_ply = game.plies().len();
        game.reserve(self.plies as usize);
        let played = with_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || self.play_english(cpu, game)
        ));
        let Err(error) = played else { return Ok(()) };
        let line = self.line_of(game.plies().len() - first_ply);
        piece_letters::retry(game, first_ply, error, |game, read_move| self.play_translated(game, read_move))
            .map_err(|cause| RecordError { line, cause: Cause::Moves(cause) })
    }

    #[inline(always)]
    fn play_english<C: Cpu>(&self, cpu: C, game: &mut Game) -> Result<(), PlayError> {
        let mut rest = &self.text[..];
        let mut ply = 0;
        while let Some(token) = take_token(&mut rest) {
            ply += 1;
            play_token_with(
                cpu,
                #[inline(always)]
                |position, text| san::read_with(cpu, position, text),
                game,
                token,
                ply,
            )?;
        }
        Ok(())
    }

    fn play_translated(&self, game: &mut Game, read_move: ReadMove) -> Result<(), PlayError> {
        let mut rest = &self.text[..];
        let mut tokens = std::iter::from_fn(|| take_token(&mut rest)).zip(1..);
        tokens.try_for_each(|(token, ply)| play_token_with(Portable, &mut *read_move, game, token, ply))
    }

    /// The line of the file that holds a ply, counted from 0.
    fn line_of(&self, ply: usize) -> u64 {
        self.lines.iter().rfind(|start| start.0 as usize <= ply).map_or(0, |start| start.1)
    }
}

/// Takes the first ply off the `text` of a [`MainLine`].
#[inline(always)]
fn take_token<'a>(text: &mut &'a [u8]) -> Option<Token<'a>> {
    let length = *text.split_off_first()?;
    Some(match text.split_off(..length.into())? {
        [] => Token::Null,
        &[bracket @ (b')' | b'}')] => Token::Stray(bracket),
        word => Token::Move(word),
    })
}
