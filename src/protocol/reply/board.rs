//! The replies of the process and of the board's commands.

use crate::board::{Move, Position, Square};
use crate::budget::{Budget, Progress, Stage};
use crate::checkmate::{Status, Verdict};
use crate::protocol::{Line, Printer, Refusal, Reply};

/// A refused command.
pub struct Refused<'a> {
    pub refusal: &'a Refusal,
    pub line: u64,
    /// Whether it goes to a GUI, which would take `error` for an unknown reply.
    pub as_info: bool,
}

impl Reply for Refused<'_> {
    fn write(&self, out: &mut Printer) {
        let (code, Self { refusal, line, .. }) = (self.refusal.code.name(), self);
        if self.as_info {
            out.note(format_args!("error {code} line {line} {}", refusal.message));
        } else {
            out.line("error").result(code).number("line", *line).text("message", &refusal.message).end();
        }
    }
}

impl Status {
    /// Writes the result and its fields on a line that has been started.
    #[inline(always)]
    pub(crate) fn complete(&self, line: Line) {
        let line = match self.verdict() {
            Verdict::Normal => line.result("normal").number("code", 0),
            Verdict::Check => line.result("check").number("code", 1),
            Verdict::Checkmate => line.result("checkmate").number("code", 2),
            Verdict::Stalemate => line.result("stalemate").number("code", 0),
        };
        let line = line.word("side", self.side().name()).number("moves", self.move_count().into());
        let line = if self.checkers().next().is_none() {
            line.empty_list("checkers").empty_list("flee").empty_list("capture").empty_list("block")
        } else {
            let line = line.squares("checkers", self.checkers()).moves("flee", self.flights());
            line.moves("capture", self.captures()).moves("block", self.blocks())
        };
        let draws = self.draws();
        if draws == Default::default() {
            return line.empty_list("draw").end();
        }
        let rules = [
            (draws.fifty, "fifty"),
            (draws.fivefold, "fivefold"),
            (draws.material, "material"),
            (draws.seventyfive, "seventyfive"),
            (draws.threefold, "threefold"),
        ];
        line.list("draw", rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1)).end();
    }
}

impl Reply for Status {
    #[inline(always)]
    fn write(&self, out: &mut Printer) {
        self.complete(out.line("status"));
    }
}

pub struct LegalMoves<'a>(pub &'a Position);

impl Reply for LegalMoves<'_> {
    fn write(&self, out: &mut Printer) {
        let moves = self.0.move_list();
        out.line("moves").number("count", moves.len() as u64).moves("legal", moves.into_iter()).end();
    }
}

pub struct Diagram<'a>(pub &'a Position);

impl Reply for Diagram<'_> {
    fn write(&self, out: &mut Printer) {
        let border = "  +-----------------+";
        out.picture(border);
        for rank in (0..8).rev() {
            let letter = |file| self.0.piece_at(Square::at(file, rank)).map_or('.', |piece| piece.letter().into());
            let row: String = (0..8).flat_map(|file| [letter(file), ' ']).collect();
            out.picture(format_args!("{} | {row}|", rank + 1));
        }
        out.picture(border);
        out.picture("    a b c d e f g h");
        out.line("d").string("fen", self.0).end();
    }
}

/// The leaves under each move, and their total.
pub struct Perft<'a> {
    pub counts: &'a [(Move, u64)],
    pub total: u64,
}

impl Reply for Perft<'_> {
    fn write(&self, out: &mut Printer) {
        let mut counts: Vec<_> = self.counts.iter().map(|&(mv, count)| (out.spell(mv), count)).collect();
        counts.sort();
        for (name, count) in counts {
            if out.style.json {
                out.line("perft").string("move", name).string("nodes", count).end();
            } else {
                out.line(&format!("{name}:")).text("nodes", count).end();
            }
        }
        let searched = if out.style.json { "searched" } else { "searched:" };
        out.line("Nodes").result(searched).text("nodes", self.total).end();
    }
}

/// The end of a `go`: the move to play, if there is one, and the reply to ponder on.
#[derive(Clone, Copy, Debug, Default)]
pub struct BestMove {
    pub best: Option<Move>,
    pub ponder: Option<Move>,
}

impl BestMove {
    pub fn of(line: &[Move]) -> Self {
        Self { best: line.first().copied(), ponder: line.get(1).copied() }
    }
}

impl Reply for BestMove {
    fn write(&self, out: &mut Printer) {
        let (best, ponder) =
            (self.best.map_or("(none)".into(), |mv| out.spell(mv)), self.ponder.map(|mv| out.spell(mv)));
        let line = out.line("bestmove").result(&best);
        match ponder {
            Some(ponder) => line.string("ponder", ponder).end(),
            None => line.end(),
        }
    }
}

/// The score of a position with no legal move.
pub struct GameOver {
    pub checkmate: bool,
}

impl Reply for GameOver {
    fn write(&self, out: &mut Printer) {
        out.line("info").number("depth", 0).score(if self.checkmate { "mate" } else { "cp" }, 0).end();
    }
}

/// A proved mate, by a line that runs to it.
pub struct MatingLine<'a> {
    pub line: &'a [Move],
    pub budget: &'a Budget<'a>,
}

impl Reply for MatingLine<'_> {
    fn write(&self, out: &mut Printer) {
        let plies = self.line.len() as i32;
        let moves = if plies % 2 == 1 { (plies + 1) / 2 } else { -plies / 2 };
        let line = out.line("info").number("depth", self.line.len() as u64).score("mate", moves);
        line.effort(self.budget.nodes(), self.budget.elapsed()).variation(self.line).end();
    }
}

impl Reply for Progress {
    fn write(&self, out: &mut Printer) {
        let line = match self.stage {
            Stage::Working => out.line("info"),
            Stage::Depth(depth) => out.line("info").number("depth", depth.into()),
            Stage::Step { step, of, states } => {
                out.line("info").number("step", step).number("of", of).number("states", states)
            }
        };
        line.effort(self.nodes, self.elapsed).end();
    }
}

/// A line of one word, such as `readyok`.
pub struct Word(pub &'static str);

impl Reply for Word {
    fn write(&self, out: &mut Printer) {
        out.line(self.0).end();
    }
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug)]
pub enum OptionKind {
    Spin { default: u64, min: u64, max: u64 },
    Check { default: bool },
    Button,
}

/// The answer to `uci`.
pub struct Identity<'a> {
    pub options: &'a [(&'static str, OptionKind)],
}

impl Reply for Identity<'_> {
    fn write(&self, out: &mut Printer) {
        out.line("id").string("name", concat!("Destrier ", env!("CARGO_PKG_VERSION"))).end();
        out.line("id").string("author", "the Destrier authors").end();
        // In JSON, `type` is taken.
        let label = if out.style.json { "kind" } else { "type" };
        for &(name, kind) in self.options {
            let mut line = out.line("option").word("name", name);
            match kind {
                OptionKind::Spin { default, min, max } => {
                    line = line.word(label, "spin").number("default", default).number("min", min).number("max", max);
                }
                OptionKind::Check { default } => {
                    line = line.word(label, "check");
                    line.name("default");
                    line.either(&[&default.to_string()], &[&default.to_string()]);
                }
                OptionKind::Button => line = line.word(label, "button"),
            }
            line.end();
        }
        out.line("uciok").end();
    }
}
