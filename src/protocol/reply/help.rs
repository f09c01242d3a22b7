//! `help`.

use super::process::HelpDone;
use crate::protocol::parse::suggest::unknown;
use crate::protocol::parse::tour::FORMS;
use crate::protocol::parse::verb::meant_command;
use crate::protocol::{Code, Line, Printer, Refusal, Reply};

/// A topic's names, its one-line summary, and its page.
const TOPICS: &[(&str, &str, &str)] = &[
    (
        "position",
        "set the board",
        "position startpos [moves M...]
position fen FEN [moves M...]
Moves are UCI (e2e4) or SAN (Nf3), with or without move numbers.
A game may also be in German, French, Spanish, Italian or Dutch letters.
In a script, a refused position leaves no position until the next good one.
Example: position startpos moves 1. e4 e5 2. Nf3",
    ),
    (
        "play undo",
        "make moves, or take them back",
        "play M...    makes the moves, in UCI (e2e4) or SAN (Nf3): all of them, or none
undo [N]     takes back one ply, or N
Both answer with the new FEN. A refused one leaves the game as it was at a
terminal or with an @ID, and leaves no position in a plain script.
Example: play e4 e5 Nf3",
    ),
    (
        "status",
        "check, checkmate or stalemate, and the ways out",
        "status [explain] [startpos|fen FEN [moves M...]]
status [explain] file PATH    each record of FEN, EPD, CSV, JSON or PGN
status format csv|epd|pgn file PATH    the same, for another program
The code is 0 out of check, 1 in check and 2 in checkmate.
explain gives the reasons in words, and names a mate such as back-rank.
With a position of its own it leaves the current one alone.
Example: status explain startpos moves f3 e5 g4 Qh4",
    ),
    (
        "moves",
        "list the legal moves",
        "moves [startpos|fen FEN [moves M...]]
moves [format csv|epd|pgn] file PATH
Lists the legal moves of that position, the current one, or each record.
They are in UCI (g1f3), or in SAN (Nf3) with --san or the option SAN.
Example: moves startpos moves e4",
    ),
    (
        "d",
        "draw the board, as text or SVG",
        "d [flip] [format text|svg] [startpos|fen FEN [moves M...] | white Nd4 ...]
Draws that position, or else the current one, and gives its FEN. It need not
be legal. flip puts Black at the bottom. At the prompt, > PATH saves a reply.
An SVG marks the last move in yellow and a check in red. Its arrows are the
ways out: green for the king, purple for captures and blue for blocks.
Example: destrier d format svg startpos moves e4 d5 Bb5 > check.svg",
    ),
    (
        "go",
        "search for a move, prove a mate, or count moves",
        "go [depth N] [nodes N] [movetime MS] [searchmoves M...] [infinite] [ponder]
   [wtime MS] [btime MS] [winc MS] [binc MS] [movestogo N]
go mate N     proves a mate in N moves or fewer, or that there is none
go perft N    counts the sequences of N plies; searchmoves picks the first
Alone, go searches a million nodes; after uci it searches until stop.",
    ),
    (
        "solve",
        "find every key of a chess problem, with proof",
        "solve STIPULATION [full] [first] [tree] [exact] [duplex] [movetime MS]
      [nodes N] [startpos|fen FEN [moves M...] | white Kc6 Pc7 black Ka7]
#3 or mate 3         the side to move forces mate in 3 moves or fewer
s#3 or selfmate 3    it forces the other side to mate it
r#3, semi-r#3        as s#3, but both sides, or the other, must mate if able
h#2 or helpmate 2    it is mated, with both sides helping; in h#2.5 it mates
hs#3                 both help, until it has a selfmate in one
ser-#9               it alone moves, and mates; also ser-s#9 and ser-h#9
=2, s=3, h=2, ...    the same, with stalemate for mate
#-2 or mated 2       it is mated, whatever it plays
full                 prints the set play, tries, threats, variations and duals
first, tree          stop at one solution; print the proof as a PGN game
exact                the aim must come on the last move, and no sooner
duplex               solves it again with the colours' roles swapped
searchmoves M...     tries only these first moves
file PATH            solves each record of EPD, CSV, PGN, Popeye or Olive
puzzles file PATH    checks each mate of a Lichess puzzle file
format csv|epd|pgn   writes the answers to a file for another program
format html|study    writes them as a page to print, or as chapters of PGN
With no side to move, Black starts h#2, h=2 and ser-h, and White the rest.
With no castling field, a king and rook at home may castle.
A game with a FEN tag is that diagram: its moves are the solution.
The fifty-move rule and repetition do not apply; go mate applies them.
Example: solve mate 2 full white Kc8 Ra1 Pb6 black Ka8 Bb8 Pa7b7",
    ),
    (
        "prove verify",
        "write a proof of a mate or of none, and check one",
        "prove #N [movetime MS] [nodes N] [startpos|fen FEN [moves M...]|white Kc6 ...]
verify [movetime MS] [nodes N] file PATH
prove writes a proof that the side to move mates in N moves or fewer, or that
it cannot, by the rules of solve. A proof of no mate reaches about 5 moves.
verify checks a proof with no search, and exits with status 1 if it fails.
For a knight's tour, see tour verify.
Example: destrier prove mate 2 white Kc6 Pc7 black Ka7 > mate.proof",
    ),
    (
        "scan",
        "find mates, puzzles and wrong results in games",
        "scan WHAT [limit N] [format F] [movetime MS] [nodes N] file PATH
Looks at every position of every record. WHAT is one of:
check, checkmate, stalemate
pattern NAME     a mate such as back-rank or smothered
mate N           the side to move mates in N moves or fewer
mate N unique    with just one key
mate N missed    and played a move that is no key
puzzle N         such a mate along a line with no second solution; also missed
dead             the first of a game from which neither side can mate
wrong-result     a mate or a stalemate that the game's result contradicts,
                 or a win by a side that could not mate, or after fivefold
                 repetition or 75 moves
limit ends the scan after N hits. movetime and nodes hold for each position.
F is html (a page to print), study (for Lichess), csv, epd or pgn.
Example: destrier scan puzzle 3 missed format html file games.pgn > sheet.html",
    ),
    (
        "winnable",
        "tell whether a side can still mate at all",
        "winnable [white|black] [movetime MS] [nodes N] [startpos|fen FEN [moves M...]]
winnable [white|black] [movetime MS] [nodes N] [format csv|epd|pgn] file PATH
Can that side mate by any series of legal moves? With no side given, it is the
one that has just moved. The clocks and repetition play no part.
yes        comes with such a series, which need not be the shortest
no         is proved, and an info string gives the reason
unknown    a limit came first: 5,000,000 nodes, unless you give one
In a file, the limits hold for each record. See also scan dead.
Example: winnable white fen 4k3/8/8/1p2p2p/1P2P2P/8/8/4K3 w",
    ),
    (
        "tour",
        "knight's tours, their counts, and shortest routes",
        "tour [BOARD] [RULES] [longest] [begin SQ...] [seed N] [format F]
     [method M] [order O] [effort] [trace] [movetime MS] [nodes N]
tour count [BOARD] [RULES] [part K of N]
tour all [BOARD] [RULES] [limit N] [format F]
tour verify [BOARD] [RULES] STEPS
tour shortest [BOARD] from SQ to SQ [holes SQ,...] [leaper A,B] [format F]
BOARD      8 (the default), 5x7 for 5 files by 7 ranks,
           or shape .../.X./... with X a hole
RULES      [from SQ] [to SQ] [closed|open] [holes SQ,...] [leaper A,B]
           [symmetric 2|4], closed and the same after a half or quarter turn
SQ         a1 or Na1 is bottom left; or (row,column), from (0,0) at top left
closed     the last square is a move from the first; open is the default
count      the exact number: open tours in both directions, closed ones once
part       one of N parts of a count, which add up to the whole
all        a line for each of those tours, or for the first N
shortest   the fewest moves from one square to another
longest    where there is no tour, a longest path
leaper     another piece: the knight is 1,2
begin      finishes the tour that starts with these squares
seed       another tour for another seed; it picks from random and to random
STEPS      squares a1 b3 ..., letters DFA... (with from),
           or grid 1 4 7 / 6 X 2 / 3 8 5
method     auto, naive (backtracking), warnsdorff, greedy (Warnsdorff's rule
           with no backtracking), or stack (order FGHABCDE, and longest)
order      of the moves: ABCDEFGH, or (row,column) pairs as in (2,1),(1,2),...
effort     counts the placings and backtracks of the method, with no shortcut
from all   a grid of those placings from each start
trace      draws each round, or with format svg animate the whole search
format     squares, grid, letters (as on the right),       . A . B .
           matrix (bare rows of step numbers),             H . . . C
           cells (a line of row and column for each step), . . K . .
           or svg [animate] [numbers|nonumbers]            G . . . D
                                                           . F . E .
Example: tour 6 from c3 closed format grid",
    ),
    (
        "cases compare",
        "test another program's checkmate function or moves",
        "cases N [seed S]
compare [movetime MS] [nodes N] file PATH
cases writes N small positions, a FEN a line, that each turn on one rule.
compare reads each FEN back, with the program's answers after semicolons:
FEN; checkmate         or normal, check, stalemate, or the code 0, 1 or 2
FEN; moves e2e4 Nf3    every legal move, in UCI or SAN
FEN; D3 8902           a perft count, as in perft suites
It explains each wrong answer, and then exits with status 1.
Example: destrier cases 500 | ./my-program | destrier compare file -",
    ),
    (
        "perft",
        "count the sequences of legal moves",
        "perft N [breakdown] [movetime MS] [nodes N] [startpos|fen FEN [moves M...]]
Counts the sequences of N plies, by first move. breakdown adds the captures,
en passant, castles, promotions, checks and mates of the last ply.
Example: perft 4 breakdown startpos",
    ),
    (
        "bench",
        "time the search on fixed positions",
        "bench [DEPTH]
Searches 20 positions on one thread with a table of its own, whatever the
options say. The node count is the same on every machine.",
    ),
    (
        "setoption",
        "set an option",
        "setoption name NAME [value VALUE]
Hash             all the memory that jobs may take, in MiB
Clear Hash       forgets what searches learnt
Threads          the threads for searches, files and counts
MultiPV          how many of the best moves go reports
Skill Level      from 0, for a beginner, to 20, which is full strength
UCI_Elo          a rating from 600 up, if UCI_LimitStrength is true
Move Overhead    milliseconds kept back from the clock
SyzygyPath       folders of Syzygy endgame tables for go
UCI_ShowWDL      true adds the chances of a win, draw and loss to each score
SAN              true writes Nf3 for g1f3, except in info and bestmove
uci lists every option, with its range.
Example: setoption name Threads value 2",
    ),
    (
        "stop ponderhit",
        "end the jobs sent so far, or end pondering",
        "stop\nponderhit\nEach stopped job still closes its reply.",
    ),
    (
        "uci isready ucinewgame",
        "talk to a chess GUI",
        "uci           switches to a GUI's rules and lists the options
isready       answers readyok: in its turn before uci; after it, at once
              during a search, unless --no-timing makes it wait
ucinewgame    forgets what earlier searches learnt",
    ),
    (
        "debug",
        "tell how each answer was reached",
        "debug [on|off]\nSends the log as info string lines. RUST_LOG=debug writes it to stderr.",
    ),
    (
        "@ID",
        "tie a reply to its command",
        "@ID COMMAND
ID is up to 64 printable ASCII characters, with no space. Every line of the
reply starts with @ID, and the last is @ID done ok or @ID done error.
Example: @7 play e4",
    ),
    ("help", "explain a command", "help [COMMAND]"),
    ("quit", "end the process", "quit\nIt waits for earlier jobs, but stops them after uci."),
];

/// The list of commands, or one command's page.
pub struct Help(Option<&'static str>);

impl Help {
    pub fn on(topic: Option<&str>) -> Result<Self, Refusal> {
        let Some(topic) = topic else { return Ok(Self(None)) };
        let topic = page_name(topic);
        let page = TOPICS.iter().find(|(names, ..)| names.split(' ').any(|name| name.eq_ignore_ascii_case(topic)));
        page.map(|&(.., page)| Self(Some(page))).ok_or_else(|| {
            let names: Vec<_> = TOPICS.iter().flat_map(|(names, ..)| names.split(' ')).collect();
            Code::Syntax.because(unknown(topic, &names, "a command"))
        })
    }
}

/// The page that explains `word`, which may be no command itself.
fn page_name(word: &str) -> &str {
    match word.to_ascii_lowercase().as_str() {
        form if FORMS.contains(&form) => "tour",
        "open" | "closed" => "tour",
        "san" => "setoption",
        id if id == "id" || id.starts_with('@') => "@ID",
        other => meant_command(other).and_then(|command| command.split(' ').next()).unwrap_or(word),
    }
}

impl Reply for Help {
    /// Every line is indented, so that none can be taken for a command's closing line.
    fn write(&self, out: &mut Printer) {
        match self.0 {
            Some(page) => page.lines().for_each(|line| out.picture(format_args!("  {line}"))),
            None => {
                for (names, summary, _) in TOPICS {
                    out.picture(format_args!("  {:26}{summary}", names.replace(' ', ", ")));
                }
            }
        }
        out.line(Line::Help(HelpDone { result: "done" }));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::protocol::Style;
    use crate::render::SCREEN_COLUMNS;

    #[test]
    fn every_page_fits_the_screen() {
        let held = Mutex::default();
        let mut out = Printer::holding(&held, Style::default());
        out.send_now(&Help(None));
        for name in TOPICS.iter().flat_map(|(names, ..)| names.split(' ')) {
            out.send_now(&Help::on(Some(name)).unwrap());
        }
        let text = String::from_utf8(held.lock().unwrap().clone()).unwrap();
        let wide: Vec<_> = text.lines().filter(|line| line.len() > SCREEN_COLUMNS).collect();
        assert!(text.contains("tour verify") && wide.is_empty(), "{wide:#?}");
    }
}
