//! The checks on made-up files. The ignored test probes the real tables in the folder that `SYZYGY_PATH` names.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::{env, fs, process, thread};

use super::checksum::Checksum;
use super::files::Files;
use super::material::Material;
use super::{Syzygy, SyzygyError, Wdl};
use crate::board::{Portable, Position, testing};

const ROOK: &str = "1K6/7R/8/8/3k4/8/8/8 w";
const QUEEN: &str = "1K6/7Q/8/8/3k4/8/8/8 w";
const SIX_MEN: &str = "1K6/NB4QR/8/8/5k2/8/8/8 w";
/// The codes of the men.
const KRVK: &[u8] = &[6, 4, 14];
const KQVK: &[u8] = &[6, 5, 14];
const KQRBNVK: &[u8] = &[6, 5, 4, 3, 2, 14];

/// A WDL file by which the first side always wins.
fn table(men: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0x71, 0xe8, 0x23, 0x5d, 1, 0];
    bytes.extend(men.iter().map(|code| code << 4 | code));
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    bytes.extend([128, 4, 128, 0]);
    bytes.resize(64, 0);
    let checksum = Checksum::new(64).add_chunk(&bytes[..]).unwrap().unwrap();
    bytes.extend(checksum.to_le_bytes());
    bytes
}

fn damaged(mut bytes: Vec<u8>, offset: usize) -> Vec<u8> {
    bytes[offset] ^= 1;
    bytes
}

struct Folder(PathBuf);

impl Folder {
    fn new(name: &str, files: &[(&str, Vec<u8>)]) -> Self {
        let path = env::temp_dir().join(format!("destrier-syzygy-{}-{name}", process::id()));
        fs::create_dir_all(&path).unwrap();
        for (name, bytes) in files {
            fs::write(path.join(name), bytes).unwrap();
        }
        Self(path)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn wdl(tables: &Syzygy, fen: &str) -> Option<Wdl> {
    tables.wdl(&fen.parse().unwrap())
}

#[test]
fn a_file_that_is_changed_or_cut_anywhere_is_left_out_alone() {
    let whole = table(KQVK);
    let changed = (0..whole.len()).map(|offset| damaged(whole.clone(), offset));
    let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
    for bytes in changed.chain(cut).chain([table(KRVK), whole.repeat(5)]) {
        let folder = Folder::new("changed", &[("KQvK.rtbw", bytes), ("KRvK.rtbw", table(KRVK))]);
        let tables = Syzygy::open([&folder.0]);
        assert!(matches!(tables.errors(), [error] if error.to_string().contains("KQvK.rtbw")), "{:?}", tables.errors());
        assert_eq!(wdl(&tables, QUEEN), None);
        assert_eq!(wdl(&tables, ROOK), Some(Wdl::Win));
    }
}

#[test]
fn a_sound_copy_takes_the_place_of_a_damaged_one() {
    let first = Folder::new("first", &[("KRvK.rtbw", damaged(table(KRVK), 40))]);
    let second = Folder::new("second", &[("KRvK.rtbw", table(KRVK))]);
    let tables = Syzygy::open([&first.0, &second.0]);
    assert!(matches!(tables.errors(), [SyzygyError::Damaged(_)]));
    assert_eq!(wdl(&tables, ROOK), Some(Wdl::Win));
}

#[test]
fn a_file_that_cannot_be_mapped_after_its_check_is_reported_once() {
    let folder = Folder::new("swapped", &[("KQvK.rtbw", table(KQVK)), ("KRvK.rtbw", table(KRVK))]);
    let tables = Syzygy::open([&folder.0]);
    fs::write(folder.0.join("KQvK.rtbw"), []).unwrap();
    for reports in [1, 0] {
        assert_eq!(wdl(&tables, QUEEN), None);
        assert_eq!(tables.take_late_errors().len(), reports);
        assert_eq!(wdl(&tables, ROOK), Some(Wdl::Win));
    }
}

#[test]
fn the_background_checks_small_tables_ahead_and_large_ones_on_demand() {
    let files = [("KQvK.rtbw", damaged(table(KQVK), 40)), ("KRvK.rtbw", table(KRVK)), ("KQRBNvK.rtbw", table(KQRBNVK))];
    let folder = Folder::new("background", &files);
    let tables = Syzygy::new(Files::find([&folder.0]), 0);
    assert!(tables.errors().is_empty() && tables.max_men() == 6);
    let [rook, queen, six_men] = &tables.files.all[..] else { panic!("there are three files") };
    assert!(*rook.is_sound.wait() && !*queen.is_sound.wait());
    assert!(matches!(tables.take_late_errors()[..], [SyzygyError::Damaged(_)]));
    assert_eq!(wdl(&tables, ROOK), Some(Wdl::Win));
    assert_eq!(wdl(&tables, QUEEN), None);

    assert_eq!(six_men.is_sound.get(), None);
    // The first probe asks for the check.
    wdl(&tables, SIX_MEN);
    assert!(*six_men.is_sound.wait());
    assert_eq!(wdl(&tables, SIX_MEN), Some(Wdl::Win));
}

#[test]
fn the_background_lets_go_of_a_set_that_is_dropped() {
    let folder = Folder::new("dropped", &[("KQRBNvK.rtbw", table(KQRBNVK))]);
    let tables = Syzygy::new(Files::find([&folder.0]), 0);
    assert!(tables.files.checker.get().is_some());
    let files = Arc::downgrade(&tables.files);
    drop(tables);
    // The thread holds the files for one step at most.
    while files.strong_count() > 0 {
        thread::yield_now();
    }
    assert!(files.upgrade().is_none());
}

/// The result of `position` is the best that a move leads to, and a won position has a move that shortens the win.
fn assert_consistent(tables: &Syzygy, position: &Position) {
    let moves = tables.distances(position).unwrap();
    let Some(best) = moves.iter().map(|mv| mv.wdl).max() else { return };
    assert_eq!(tables.wdl(position), Some(best), "{position}");
    let shortest = moves.iter().filter(|mv| mv.wdl == Wdl::Win).min_by_key(|mv| mv.plies);
    if let Some(win) = shortest.filter(|win| win.plies > 1) {
        let replies = tables.distances(&position.play(Portable, win.mv)).unwrap();
        let longest = replies.iter().map(|reply| reply.plies).max().unwrap();
        // Tables that count in moves are a ply off.
        assert!(win.plies.abs_diff(longest + 1) <= 1, "{position}");
    }
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn every_value_follows_from_the_legal_moves() {
    let tables = Syzygy::open(env::var_os("SYZYGY_PATH"));
    let mut materials = BTreeSet::new();
    for position in testing::scattered(1, 10_000, 2) {
        assert_consistent(&tables, &position);
        materials.insert(Material::of(&position));
    }
    assert_eq!(materials.len(), 35);
    // The capture en passant wins, and every other move loses.
    assert_eq!(wdl(&tables, "8/8/8/8/1Pp5/8/5K1k/8 b - b3"), Some(Wdl::Win));
}
