use std::io::Write;

use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;
use crate::notation::records::Reader;

const GAME: &str = "[Event \"?\"]\n\n1. f3 e5\n2. g4 Qh4# 0-1\n\n";
const SKIPPABLE_FRAME: &[u8] = b"\x50\x2a\x4d\x18\x04\0\0\0size";

fn archives(text: &[u8]) -> [Vec<u8>; 3] {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text).unwrap();
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    bzip2.write_all(text).unwrap();
    [gzip.finish().unwrap(), bzip2.finish().unwrap(), compress_to_vec(text, CompressionLevel::Fastest)]
}

fn unpack(source: impl Read) -> (Vec<u8>, io::Result<usize>) {
    let mut text = Vec::new();
    let end = Unpacker::new(source).read_to_end(&mut text);
    (text, end)
}

#[test]
fn members_join_wherever_the_reads_fall() {
    let members = archives(GAME.as_bytes());
    let joined = members.iter().zip(archives(b"")).map(|(member, empty)| [member, &empty[..], member].concat());
    for bytes in joined.chain([[SKIPPABLE_FRAME, &members[2]].concat().repeat(2)]) {
        for cut in 0..bytes.len() {
            let text = io::read_to_string(Unpacker::new(bytes[..cut].chain(&bytes[cut..])));
            assert_eq!(text.unwrap(), GAME.repeat(2));
        }
    }
}

#[test]
fn zeros_after_a_gzip_member_are_padding() {
    let [gzip, ..] = archives(GAME.as_bytes());
    let padded = [&gzip[..], &[0; 10_000], &gzip, &[0]].concat();
    assert_eq!(io::read_to_string(Unpacker::new(&padded[..])).unwrap(), GAME.repeat(2));
}

#[test]
fn text_that_starts_like_an_archive_is_text() {
    for text in ["", "B", "BZh9 is a name\n", "(1. e4)\n", "P*M\n", "R7/8", "8/8\0\0\0\n", "a\x01b\n\x01\x01\x01"] {
        assert_eq!(io::read_to_string(Unpacker::new(text.as_bytes())).unwrap(), text);
    }
}

#[test]
fn every_cut_is_an_error_after_whole_games() {
    for member in archives(GAME.repeat(2).as_bytes()) {
        for cut in 1..member.len() {
            let mut records: Vec<_> = Reader::new(member.chain(&member[..cut])).collect();
            let error = records.pop().unwrap().expect_err("the last item is the error");
            assert!(error.to_string().ends_with("cut short"), "{error}");
            assert!(records.len() >= 2);
            for record in records {
                assert_eq!(record.unwrap().game().unwrap().status().verdict(), crate::Verdict::Checkmate);
            }
        }
    }
}

#[test]
fn a_cut_loses_only_its_own_block() {
    let text = (0..50_000).map(|number| format!("{number}\n")).collect::<String>().into_bytes();
    for archive in archives(&text) {
        let (unpacked, end) = unpack(&archive[..archive.len() - 100]);
        assert_eq!(end.unwrap_err().kind(), ErrorKind::UnexpectedEof);
        assert!(text.starts_with(&unpacked) && unpacked.len() + (128 << 10) >= text.len());
    }
}

#[test]
fn no_damage_changes_the_text_in_silence() {
    for archive in archives(GAME.repeat(3).as_bytes()) {
        for at in 7..archive.len() {
            let mut damaged = archive.clone();
            damaged[at] ^= 0x10;
            let (text, end) = unpack(&damaged[..]);
            assert!(end.is_err() || text == GAME.repeat(3).as_bytes());
        }
        let (_, end) = unpack(archive.chain(GAME.as_bytes()));
        assert!(end.unwrap_err().to_string().contains("damaged"));
    }
}

#[test]
fn a_failure_of_the_source_is_not_called_damage() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(ErrorKind::TimedOut.into())
        }
    }
    for archive in archives(GAME.as_bytes()) {
        for cut in 0..archive.len() {
            assert_eq!(unpack(archive[..cut].chain(Broken)).1.unwrap_err().kind(), ErrorKind::TimedOut);
        }
    }
}

#[test]
fn what_is_not_text_is_named_wherever_the_reads_fall() {
    let tar = [&b"games.pgn"[..], &[0; 248], b"ustar", &[0; 250], GAME.as_bytes()].concat();
    let files: [(&[u8], &str); 7] = [
        (b"7z\xbc\xaf\x27\x1c\n", "7z"),
        (b"Rar!\x1a\x07\x01\n", "rar"),
        (b"\xfd7zXZ\0\n", "xz"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\xff\xfe\0\0d\0\0\0", "UTF-32"),
        (b"\x7fELF\x02\x01\x01\0\n", "not text"),
        (&tar, "tar"),
    ];
    for (bytes, name) in files {
        for cut in 0..bytes.len() {
            let (text, end) = unpack(bytes[..cut].chain(&bytes[cut..]));
            assert!(text.is_empty() && end.unwrap_err().to_string().contains(name), "{name}, cut at {cut}");
        }
    }
}
