//! What the targets in `scripts/fuzz` call. They reach the parsers alone, so no input opens a file or starts a search.

use crate::board::{Color, Game, Portable, Position};
use crate::budget::Budget;
use crate::cases::{Answer, AnswerLine, compare};
use crate::notation::fen::epd;
use crate::notation::records::Reader;
use crate::notation::text::{lines, typography};
use crate::notation::{fen, is_harmless};
use crate::proof::verify;
use crate::protocol::{Command, PositionText, Refusal, SolveCommand, Statement, WinnableCommand, normalize};

fn check_refusal(refusal: &Refusal) {
    let message = &refusal.message;
    assert!(!message.is_empty() && message.len() < 4000 && message.chars().all(is_harmless), "{message:?}");
}

/// Whatever was accepted can be scanned, and written as a FEN that reads back the same.
fn check_game(game: &Game) {
    let _ = game.status();
    let text = game.position().to_string();
    assert_eq!(text.parse::<Position>().as_ref(), Ok(game.position()), "{text}");
    let as_chess960 = fen::read(&text).ok().and_then(|(setup, _)| setup.validate(true).ok());
    assert_eq!(as_chess960.as_ref().map(|(position, _)| position), Some(game.position()), "{text}");
}

fn check_position(text: PositionText, chess960: bool) {
    for starter in [None, Some(Color::Black)] {
        match text.read(chess960, true, starter) {
            Ok((game, _)) => check_game(&game),
            Err(refusal) => check_refusal(&refusal),
        }
    }
}

/// Parses each line as a command, and reads its position.
pub fn command(bytes: &[u8]) {
    for line in lines::split(bytes) {
        let Ok(text) = normalize(line) else { continue };
        match Statement::parse(&text).command {
            Ok(
                Command::Position(position)
                | Command::Status { position: Some(position), .. }
                | Command::Solve(SolveCommand { position: Some(position), .. })
                | Command::Winnable(WinnableCommand { position: Some(position), .. }),
            ) => check_position(position, false),
            Ok(_) => {}
            Err(refusal) => check_refusal(&refusal),
        }
    }
}

/// Reads a FEN and what follows it. Where the fast reader accepts it, the forgiving one must agree.
pub fn fen(bytes: &[u8]) {
    let decoded = String::from_utf8_lossy(bytes);
    let text = typography::plain(&decoded);
    check_position(PositionText::Fen(&text), bytes.len().is_multiple_of(2));
    if let Some((setup, [])) = fen::read_standard(Portable, &[bytes, b"\n"].concat()) {
        assert_eq!(epd::read(&text).map(|record| record.setup), Ok(setup));
    }
}

/// Reads Popeye's input. Whatever it holds, a problem that is set off from it by a line of its own is still read.
pub fn popeye(bytes: &[u8]) {
    const LAST: &[u8] = b"\nEndProblem\nBeginProblem Pieces White Kc6 Pc7 Black Ka7 Stipulation #2\n";
    let file = [b"BeginProblem\n", bytes, LAST].concat();
    let problems: Vec<_> = Reader::new(&file[..]).flatten().map(|record| record.problem()).collect();
    for problem in &problems {
        match problem {
            Ok(problem) => check_game(&Game::new(*problem.position())),
            Err(error) => check_refusal(&error.clone().into()),
        }
    }
    // Other bytes may change the encoding.
    if bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b" #=".contains(byte)) {
        assert!(problems.last().is_some_and(Result::is_ok));
    }
}

/// Reads a line of answers, and explains them. Counts are left out, since they may be deep.
pub fn answers(bytes: &[u8]) {
    let Ok(line) = String::from_utf8_lossy(bytes).parse::<AnswerLine>() else { return };
    for answer in line.answers.iter().filter(|answer| !matches!(answer, Answer::Perft { .. })) {
        assert!(compare(&line.position, answer, &Budget::unlimited()).is_ok());
    }
}

/// Verifies a proof. One that is valid stays so when it is written out again.
pub fn proof(bytes: &[u8]) {
    if let Ok(proof) = verify(bytes, &Budget::unlimited()) {
        assert_eq!(verify(proof.to_string().as_bytes(), &Budget::unlimited()).ok(), Some(proof));
    }
}

/// Reads a file of any format, and every record in it. The bytes are also read after the start of each format that
/// they would seldom hit on.
pub fn pgn(bytes: &[u8]) {
    const STARTS: [&str; 4] = ["", "id,FEN,Moves\n1,,e4 e5\n", "{\"moves\":\"e4\"}\n", "algebraic:\n  white: [Kc6]\n"];
    let files = STARTS.map(|start| [start.as_bytes(), bytes].concat());
    for record in files.iter().flat_map(|file| Reader::new(&file[..]).flatten()) {
        let _ = (record.stipulation(), record.id(), record.tags().count(), record.problem());
        if let Ok(game) = record.game() {
            check_game(&game);
        }
    }
}
