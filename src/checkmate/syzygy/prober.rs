//! The prober, `pyrrhic-rs`, of which a process can have only one. It is given the folders of every open handle.

use std::sync::{PoisonError, RwLock, RwLockWriteGuard};

use pyrrhic_rs::{DtzProbeValue, EngineAdapter, TableBases, WdlProbeResult};

use super::outcome::{MoveDistance, Wdl};
use crate::board::{Bitboard, Color, Cpu, Portable, Position, Role, Square, attacks};

static PROBER: RwLock<Prober> = RwLock::new(Prober { folders: Vec::new(), tables: None });

struct Prober {
    /// Each as often as it is open.
    folders: Vec<String>,
    tables: Option<TableBases<Attacks>>,
}

impl Prober {
    fn exclusive() -> RwLockWriteGuard<'static, Self> {
        PROBER.write().unwrap_or_else(PoisonError::into_inner)
    }

    fn reload(&mut self) {
        self.tables = None;
        if !self.folders.is_empty() {
            self.tables = TableBases::new(self.folders.join(":")).ok();
        }
    }

    fn wdl(&self, position: &Position) -> Option<Wdl> {
        let [white, black, kings, queens, rooks, bishops, knights, pawns] = bitboards(position);
        let target = en_passant(position);
        let white_moves = position.side() == Color::White;
        let tables = self.tables.as_ref()?;
        let result = tables.probe_wdl(white, black, kings, queens, rooks, bishops, knights, pawns, target, white_moves);
        result.ok().map(wdl_of)
    }
}

/// Adds `folder`, and returns whether the prober runs. It does not if other code in the process has started it.
pub fn open(folder: &str) -> bool {
    let mut prober = Prober::exclusive();
    prober.folders.push(folder.into());
    prober.reload();
    prober.tables.is_some()
}

/// Undoes [`open`].
pub fn close(folder: &str) {
    let mut prober = Prober::exclusive();
    if let Some(index) = prober.folders.iter().position(|open| open == folder) {
        prober.folders.remove(index);
    }
    prober.reload();
}

/// The result with a zero clock. The prober notes a missing table without a lock, so a probe that may meet one, not
/// being `complete`, runs alone.
pub fn wdl(position: &Position, complete: bool) -> Option<Wdl> {
    if complete {
        PROBER.read().unwrap_or_else(PoisonError::into_inner).wdl(position)
    } else {
        Prober::exclusive().wdl(position)
    }
}

/// The distance of each legal move. The position's DTZ file has to be there, or the prober gives up its WDL file too.
pub fn distances(position: &Position) -> Option<Vec<MoveDistance>> {
    let [white, black, kings, queens, rooks, bishops, knights, pawns] = bitboards(position);
    let target = en_passant(position);
    let white_moves = position.side() == Color::White;
    let prober = Prober::exclusive();
    let tables = prober.tables.as_ref()?;
    let root = tables.probe_root(white, black, kings, queens, rooks, bishops, knights, pawns, 0, target, white_moves);
    let distance = |value| match value {
        DtzProbeValue::DtzResult(result) => Some(MoveDistance {
            from: square(result.from_square.into()),
            to: square(result.to_square.into()),
            wdl: wdl_of(result.wdl),
            plies: result.dtz,
        }),
        _ => None,
    };
    Some(root.ok()?.moves.into_iter().map_while(distance).collect())
}

fn bitboards(position: &Position) -> [u64; 8] {
    let [white, black] = [Color::White, Color::Black].map(|side| position.by_color(side).0);
    let of = |role| position.by_role(role).0;
    [white, black, of(Role::King), of(Role::Queen), of(Role::Rook), of(Role::Bishop), of(Role::Knight), of(Role::Pawn)]
}

fn en_passant(position: &Position) -> u32 {
    position.en_passant().map_or(0, |square| square.index() as u32)
}

fn wdl_of(result: WdlProbeResult) -> Wdl {
    match result {
        WdlProbeResult::Loss => Wdl::Loss,
        WdlProbeResult::BlessedLoss => Wdl::BlessedLoss,
        WdlProbeResult::Draw => Wdl::Draw,
        WdlProbeResult::CursedWin => Wdl::CursedWin,
        WdlProbeResult::Win => Wdl::Win,
    }
}

fn square(index: u64) -> Square {
    Square::new(index as u32)
}

#[derive(Clone)]
struct Attacks;

impl EngineAdapter for Attacks {
    fn pawn_attacks(color: pyrrhic_rs::Color, from: u64) -> u64 {
        let side = if color == pyrrhic_rs::Color::White { Color::White } else { Color::Black };
        attacks::pawn(side, square(from)).0
    }

    fn knight_attacks(from: u64) -> u64 {
        attacks::knight(square(from)).0
    }

    fn bishop_attacks(from: u64, occupied: u64) -> u64 {
        Portable.bishop(square(from), Bitboard(occupied)).0
    }

    fn rook_attacks(from: u64, occupied: u64) -> u64 {
        Portable.rook(square(from), Bitboard(occupied)).0
    }

    fn queen_attacks(from: u64, occupied: u64) -> u64 {
        Self::bishop_attacks(from, occupied) | Self::rook_attacks(from, occupied)
    }

    fn king_attacks(from: u64) -> u64 {
        attacks::king(square(from)).0
    }
}
