//! FEN and EPD: a one-pass reader for the standard form, a lenient one for the rest, and the writer.

pub mod epd;
mod error;
mod game;
mod lenient;
pub mod link;
mod operations;
mod placement;
mod problem;
mod standard;
mod writer;

pub use error::FenError;
pub use game::{GameError, read_game};
pub use lenient::{read, without_label};
pub use placement::holds_placement;
pub use standard::read_standard;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Portable, cpu::with_cpu, testing};

    #[test]
    fn a_fen_round_trips() {
        for position in testing::playouts(3, 20).chain(testing::scattered(4, 1000, 40)) {
            assert_eq!(position.to_string().parse(), Ok(position));
        }
    }

    #[test]
    fn castling_rights_are_written_in_one_style_that_needs_no_option() {
        for (pieces, rights) in [
            ("r3k2r/8/8/8/8/8/8/R3K2R", "KQkq"),
            ("1r2k2r/8/8/8/8/8/8/1R2K2R", "HBhb"),
            ("r3k2r/8/8/8/8/8/8/R4K1R", "HAha"),
        ] {
            let (position, _) = read(&format!("{pieces} w KQkq -")).unwrap().0.validate(true).unwrap();
            let text = position.to_string();
            assert_eq!(text, format!("{pieces} w {rights} - 0 1"));
            for chess960 in [false, true] {
                assert_eq!(read(&text).unwrap().0.validate(chess960).unwrap().0, position);
            }
        }
    }

    #[test]
    fn a_letter_that_only_folds_to_ascii_is_refused() {
        assert!(read("7k/8/8/8/8/8/8/K7 blac\u{212a}").unwrap_err().to_string().contains("no side to move"));
    }

    #[test]
    fn an_opcode_needs_no_operand() {
        for (rest, moves) in [("c1;", ""), ("c4; id \"a\";", ""), ("noop;", ""), ("c4 ; English", "c4 ; English")] {
            assert_eq!(epd::read(&format!("7k/8/8/8/8/8/2P5/K7 w - - {rest}")).unwrap().moves, moves);
        }
    }

    #[test]
    fn an_opcode_ends_an_operation_that_lacks_its_semicolon() {
        for (rest, mate, id) in [
            ("bm Ra8# dm 1", Some("1"), None),
            ("bm c4 c3 dm 2 id \"a dm 3\" ce 5", Some("2"), Some("a dm 3")),
            ("id \"a\" acd 9 c1 \"b\" dm 4;", Some("4"), Some("a")),
            ("c0 it is no dm 3; id my pv 2", None, Some("my pv 2")),
        ] {
            let text = format!("7k/8/8/8/8/8/2P5/K7 w - - {rest}");
            let line = epd::read(&text).unwrap();
            assert_eq!((line.operand("dm"), line.id()), (mate, id), "{rest}");
        }
    }

    #[test]
    fn the_two_readers_agree_on_damaged_text() {
        let mut random = fastrand::Rng::with_seed(5);
        let mut agreed = 0;
        for position in testing::playouts(6, 100) {
            let mut text = position.to_string().into_bytes();
            let at = random.usize(..text.len());
            let byte = random.choice(*b"Kqp1890/ -wbe3").unwrap();
            match random.u8(..3) {
                0 => text[at] = byte,
                1 => text.insert(at, byte),
                _ => _ = text.remove(at),
            }
            let block = [&text, &b"\nstatus fen 8/8/8/8/8/8/8/8 w - - 0 1\n"[..]].concat();
            assert_eq!(with_cpu!(|cpu| read_standard(cpu, &block)), read_standard(Portable, &block));
            if let Some((setup, _)) = read_standard(Portable, &block) {
                assert_eq!(read(str::from_utf8(&text).unwrap()), Ok((setup, "")), "{}", text.escape_ascii());
                agreed += 1;
            }
        }
        assert!(agreed > 1000);
    }
}
