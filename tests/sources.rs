//! Where records come from: archives, several files, and awkward paths.

#![cfg(unix)]

mod common;

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use common::{Outcome, destrier, run};

const GAME: &str = "1. f3 e5\n2. g4 Qh4# 0-1\n";
const FEN: &str = "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1\n";

/// A new folder with these files.
fn folder(name: &str, files: &[(&[u8], &[u8])]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sources").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.join(OsStr::from_bytes(name)), bytes).unwrap());
    folder
}

fn status_of(folder: &Path, paths: &[&[u8]]) -> Outcome {
    let paths = paths.iter().map(|path| OsStr::from_bytes(path));
    run(destrier(&["--no-timing", "status", "file"]).args(paths).current_dir(folder).env("HOME", folder), "")
}

fn assert_starts(output: &str, starts: &[&str]) {
    assert_eq!(output.lines().count(), starts.len(), "{output}");
    assert!(output.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{output}");
}

/// A gzip stream that holds all of `text`, and has no end.
fn unfinished_gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.flush().unwrap();
    encoder.get_ref().clone()
}

#[test]
fn half_a_game_before_a_cut_is_not_answered() {
    let outcome = run(&mut destrier(&["status", "file", "-"]), unfinished_gzip(&format!("{GAME}\n1. f3 e5\n2. g4")));
    let error = "error file line 1 '-' cannot be read after record 1: the gzip archive is cut short";
    assert_starts(&outcome.stdout, &["record 1 checkmate", error]);
    assert_eq!(outcome.status, 1);
}

#[test]
fn several_files_are_read_in_turn_past_a_bad_one() {
    let cut = unfinished_gzip(GAME);
    let folder = folder("several", &[(b"a b", GAME.as_bytes()), (b"cut", &cut), (b"c", FEN.as_bytes())]);
    let outcome = status_of(&folder, &[b"a b", b"missing", b"cut", b"~/c"]);
    let starts = [
        "info string record 1 starts file a b",
        "record 1 checkmate",
        "error file line 1 'missing'",
        "info string record 2 starts file cut",
        "record 2 checkmate",
        "error file line 1 'cut'",
        "info string record 3 starts file /",
        "record 3 stalemate",
        "status done records 3 errors 0",
    ];
    assert_starts(&outcome.stdout, &starts);
    assert_eq!(outcome.status, 1);
}

/// A zip archive as a program that cannot seek writes it, with each file's size after its data.
fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new_stream(Vec::new());
    for (name, text) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn the_files_of_a_zip_are_read_in_turn_from_a_path_or_a_pipe() {
    let zip = zip_of(&[("w/", ""), ("w/a", GAME), ("__MACOSX/w/._a", "\0\x05"), ("b", "%PDF-1.7\n"), ("c", FEN)]);
    let from_path = status_of(&folder("zip", &[(b"z", &zip)]), &[b"z"]);
    let starts = [
        "info string record 1 starts file z/w/a",
        "record 1 checkmate",
        "error file line 1 'z/b' cannot be read: it is a PDF",
        "info string record 2 starts file z/c",
        "record 2 stalemate",
        "status done records 2 errors 0",
    ];
    assert_starts(&from_path.stdout, &starts);
    let from_pipe = run(&mut destrier(&["--no-timing", "status", "file", "-"]), zip);
    assert_eq!(from_pipe.stdout, from_path.stdout.replace("z/", "-/"));
}

#[test]
fn a_zip_with_nothing_to_read_gets_one_error() {
    let workbook = zip_of(&[("xl/workbook.xml", FEN), ("[Content_Types].xml", "")]);
    let cut = zip_of(&[("a", GAME)])[..60].to_vec();
    for (zip, cause) in [(workbook, "save it as CSV"), (cut, "cut short"), (zip_of(&[]), "no file")] {
        let stdout = run(&mut destrier(&["status", "file", "-"]), zip).stdout;
        assert_starts(&stdout, &["error file"]);
        assert!(stdout.contains(cause), "{stdout}");
    }
}

#[test]
fn words_that_name_one_file_are_one_path() {
    let folder = folder("joined", &[(b"my games", GAME.as_bytes()), (b"my", FEN.as_bytes())]);
    for first in [&b"my"[..], b"~/my"] {
        assert_starts(&status_of(&folder, &[first, b"games"]).stdout, &["record 1 checkmate", "status done"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_need_not_be_utf_8() {
    let folder = folder("bytes", &[(b"R\xe9ti \x81#", GAME.as_bytes()), ("Gr\u{fc}n".as_bytes(), FEN.as_bytes())]);
    assert_starts(&status_of(&folder, &[b"R\xe9ti \x81#"]).stdout, &["record 1 checkmate", "status done"]);
    let script = &b"status file Gr\xfcn\n"[..];
    let outcome = run(destrier(&["--no-timing"]).current_dir(&folder).env("HOME", &folder), script);
    assert_starts(&outcome.stdout, &["record 1 stalemate", "status done"]);
}

#[cfg(target_os = "linux")]
#[test]
fn stop_ends_the_wait_for_the_rest_of_an_archive() {
    let path = folder("fifo", &[]).join("games");
    rustix::fs::mkfifoat(rustix::fs::CWD, &path, rustix::fs::Mode::RWXU).unwrap();
    let mut engine = common::Live::start();
    engine.send(&format!("uci\nstatus file {}", path.display()));
    let mut writer = fs::File::options().write(true).open(&path).unwrap();
    writer.write_all(&unfinished_gzip(&format!("[Event \"?\"]\n\n{GAME}"))).unwrap();
    engine.until("record 1 checkmate");
    engine.send("isready");
    engine.until("readyok");
    engine.send("stop");
    assert_eq!(engine.until("status done").pop().unwrap(), "status done records 1 errors 0");
}
