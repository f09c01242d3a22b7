//! `help`.

use crate::protocol::parse::suggest::unknown;
use crate::protocol::parse::tour::FORMS;
use crate::protocol::{Code, Printer, Refusal, Reply};

/// A topic's names, its one-line summary, and its page.
const TOPICS: &[(&str, &str, &str)] = &[
    (
        "position",
        "set the board",
        "position startpos [moves M...]
position fen FEN [moves M...]
Moves are UCI (e2e4) or SAN (Nf3), with or without move numbers.
A refused position leaves no position until the next good one.
Example: position startpos moves 1. e4 e5 2. Nf3",
    ),
    (
        "status",
        "check, checkmate or stalemate, and the ways out",
        "status [explain] [startpos|fen FEN [moves M...]]
status [explain] file PATH    every record of a FEN, EPD, CSV or PGN file
The code is 0 out of check, 1 in check and 2 in checkmate. explain tells the scan in words.
With a position of its own it leaves the current one alone.
Example: status explain startpos moves f3 e5 g4 Qh4",
    ),
    ("moves", "list the legal moves", "moves\nLists the legal moves of the current position."),
    ("d", "draw the board", "d\nDraws the current position and gives its FEN."),
    (
        "go",
        "search for a move, prove a mate, or count moves",
        "go [depth N] [nodes N] [movetime MS] [searchmoves M...] [infinite] [ponder]
   [wtime MS] [btime MS] [winc MS] [binc MS] [movestogo N]
go mate N     proves a mate in N moves or fewer, or that there is none
go perft N    counts the positions N plies on
Alone, go searches a million nodes; after uci it searches until stop.",
    ),
    (
        "solve",
        "find every key of a chess problem, with proof",
        "solve STIPULATION [first] [tree] [movetime MS] [nodes N] [startpos|fen FEN [moves M...]]
#3 or mate 3         the side to move forces mate in 3 moves or fewer
=2 or stalemate 2    it forces stalemate
s#3 or selfmate 3    it forces the other side to mate it
h#2 or helpmate 2    it is mated, with both sides helping
first                stops at one solution
tree                 prints the proof as a PGN game
file PATH            solves every record of a file, which may give its own stipulation (bm #3)
The fifty-move rule and repetition do not apply; go mate applies them.
Example: solve mate 2 tree fen kbK5/pp6/1P6/8/8/8/8/R7 w",
    ),
    (
        "tour",
        "find, count or list knight's tours, or say why there is none",
        "tour [BOARD] [from SQ] [to SQ] [closed] [longest] [method M] [trace] [format F]
     [holes SQ,...] [leaper A,B] [begin SQ...] [seed N] [movetime MS] [nodes N]
tour count [BOARD] [holes SQ,...] [leaper A,B] [from SQ] [to SQ] [closed]
tour all [BOARD] [holes SQ,...] [leaper A,B] [from SQ] [to SQ] [closed] [limit N]
tour verify [BOARD] [holes SQ,...] [leaper A,B] [from SQ] [to SQ] [closed] PATH
BOARD      8 (the default), 5x7 for 5 files by 7 ranks, or shape .../.X./... with X a hole
SQ         a1 is bottom left; or (row,column), from (0,0) at the top left
closed     the last square is a move from the first
count      the exact number: open tours in both directions, closed ones once each
all        a line for each of those tours, or for the first N
longest    where there is no tour, a longest path
leaper     another piece: the knight is 1,2
begin      finishes the tour that starts with these squares
seed       another tour for another seed
PATH       squares a1 b3 ..., letters DFA... (with from), or grid 1 4 7 / 6 X 2 / 3 8 5
method     auto, warnsdorff, naive (tries A to H) or stack (F G H A B C D E, and longest)
trace      draws each round of naive or stack; nodes N bounds it
format     squares, grid, svg, letters: . A . B .
                                        H . . . C
                                        . . K . .
                                        G . . . D
                                        . F . E .
Example: tour 6 from c3 closed format grid",
    ),
    (
        "bench",
        "time the search on fixed positions",
        "bench [DEPTH]
Searches 20 positions on one thread with a table of its own, whatever the options say.
The node count is the same on every machine.",
    ),
    (
        "setoption",
        "set an option",
        "setoption name NAME [value VALUE]
Hash             MiB for searches and large counts; Clear Hash forgets what searches learnt
Threads          how many threads search
MultiPV          how many of the best moves go reports
Skill Level      from 0, for a beginner, to 20, which is full strength
Move Overhead    milliseconds kept back from the clock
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
isready       answers readyok: in its turn before uci, and at once during a search after it
ucinewgame    forgets what earlier searches learnt",
    ),
    (
        "debug",
        "tell how each answer was reached",
        "debug [on|off]\nSends the log as info string lines. RUST_LOG=debug writes it to stderr.",
    ),
    ("help", "explain a command", "help [COMMAND]"),
    ("quit", "end the process", "quit\nIt waits for earlier jobs, but stops them after uci."),
];

/// The list of commands, or one command's page.
pub struct Help(Option<&'static str>);

impl Help {
    pub fn on(topic: Option<&str>) -> Result<Self, Refusal> {
        let Some(topic) = topic else { return Ok(Self(None)) };
        let is_tour = FORMS.iter().any(|form| form.eq_ignore_ascii_case(topic));
        let topic = if is_tour { "tour" } else { topic };
        let page = TOPICS.iter().find(|(names, ..)| names.split(' ').any(|name| name.eq_ignore_ascii_case(topic)));
        page.map(|&(.., page)| Self(Some(page))).ok_or_else(|| {
            let names: Vec<_> = TOPICS.iter().flat_map(|(names, ..)| names.split(' ')).collect();
            Code::Syntax.because(unknown(topic, &names, "a command"))
        })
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
        out.line("help").result("done").end();
    }
}
