//! The main line of a PGN game, kept as text until some thread plays it.

use super::error::{Cause, RecordError};
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Game};
use crate::notation::moves::movetext::{self, Token};
use crate::notation::moves::san;
use crate::notation::moves::spelling::Spelling;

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
        length == 0 || Spelling::parse(&after[..length.into()]).is_some()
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
        game.reserve(self.plies as usize);
        with_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || self.play_with(cpu, game)
        ))
    }

    #[inline(always)]
    fn play_with<C: Cpu>(&self, cpu: C, game: &mut Game) -> Result<(), RecordError> {
        let mut rest = &self.text[..];
        let mut ply = 0;
        while let Some((&length, after)) = rest.split_first() {
            let token = match &after[..length.into()] {
                [] => Token::Null,
                &[bracket @ (b')' | b'}')] => Token::Stray(bracket),
                text => Token::Move(text),
            };
            rest = &after[length.into()..];
            ply += 1;
            let played = movetext::play_token_with(
                cpu,
                #[inline(always)]
                |position, text| san::read_with(cpu, position, text),
                game,
                token,
                ply,
            );
            if let Err(cause) = played {
                let line = self.lines.iter().rfind(|start| start.0 < ply).map_or(0, |start| start.1);
                return Err(RecordError { line, cause: Cause::Moves(cause) });
            }
        }
        Ok(())
    }
}
