//! The replies of `status`, `play`, `undo`, `moves` and `d`.

use crate::board::{Game, Position};
use crate::checkmate::{Status, Verdict};
use crate::protocol::{DiagramFormat, Line, Printer, Reply};
use crate::render::diagram;

impl Status {
    /// Writes the result and its fields on a line that has been started.
    #[inline(always)]
    pub(crate) fn fields<'p, 'a>(&self, position: &Position, line: Line<'p, 'a>) -> Line<'p, 'a> {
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
            let line = line.squares("checkers", self.checkers()).moves("flee", position, self.flights());
            line.moves("capture", position, self.captures()).moves("block", position, self.blocks())
        };
        let draws = self.draws();
        if draws == Default::default() {
            return line.empty_list("draw");
        }
        let rules = [
            (draws.fifty, "fifty"),
            (draws.fivefold, "fivefold"),
            (draws.material, "material"),
            (draws.seventyfive, "seventyfive"),
            (draws.threefold, "threefold"),
        ];
        line.list("draw", rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1))
    }
}

/// The end of a `play` or an `undo`.
pub struct GameChanged<'a> {
    pub verb: &'static str,
    pub game: &'a Game,
}

impl Reply for GameChanged<'_> {
    fn write(&self, out: &mut Printer) {
        let position = self.game.position();
        let line = out.line(self.verb).string("fen", position);
        line.nested("status", |line| status_fields(self.game, line)).end();
    }
}

/// The reply to `status`.
pub struct GameStatus<'a>(pub &'a Game);

impl Reply for GameStatus<'_> {
    fn write(&self, out: &mut Printer) {
        status_fields(self.0, out.line("status")).end();
    }
}

/// [`Status::fields`] for code that is not hot.
#[inline(never)]
pub(super) fn status_fields<'p, 'a>(game: &Game, line: Line<'p, 'a>) -> Line<'p, 'a> {
    game.status().fields(game.position(), line)
}

pub struct LegalMoves<'a>(pub &'a Position);

impl Reply for LegalMoves<'_> {
    fn write(&self, out: &mut Printer) {
        let moves = self.0.move_list();
        out.line("moves").number("count", moves.len() as u64).moves("legal", self.0, moves.into_iter()).end();
    }
}

/// The reply to `d`.
pub struct Diagram<'a> {
    pub game: &'a Game,
    pub format: DiagramFormat,
}

impl Reply for Diagram<'_> {
    fn write(&self, out: &mut Printer) {
        let position = self.game.position();
        match self.format {
            DiagramFormat::Text if out.style.color => {
                diagram::colored_lines(self.game).iter().for_each(|line| out.colored(line));
            }
            DiagramFormat::Text => diagram::plain_lines(position).iter().for_each(|line| out.picture(line)),
            DiagramFormat::Svg => {
                let aside = out.set_aside(false);
                self.game.to_svg().lines().for_each(|line| out.picture(line));
                out.set_aside(aside);
            }
        }
        out.line("d").string("fen", position).end();
    }
}
