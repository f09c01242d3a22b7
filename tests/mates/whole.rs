//! Every kind of forced play against its definition, exact or not: the keys, the proof and the whole solution.

use cozy_chess::util::parse_uci_move;
use cozy_chess::{Board, BoardBuilder, Move};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::brute::{after, legal, mated, spell, stuck};
use crate::cases;
use crate::common::{destrier, run};

/// A kind of forced play, known by its sign. That may start with `exact-`.
#[derive(Clone, Copy)]
struct Kind(&'static str);

impl Kind {
    fn is_exact(self) -> bool {
        self.0.starts_with("exact-")
    }

    fn aim(self) -> &'static str {
        self.0.trim_start_matches("exact-")
    }

    /// The fewest moves that a win within `moves` may take.
    fn least(self, moves: u32) -> u32 {
        if self.is_exact() { moves } else { 0 }
    }

    fn has_won(self, board: &Board, attacking: bool) -> bool {
        let is_direct = matches!(self.aim(), "#" | "=");
        attacking != is_direct && stuck(board) && mated(board) == self.0.ends_with('#')
    }

    /// The legal moves, or just the mates if the side to move is bound to give one.
    fn choices(self, board: &Board, attacking: bool) -> Vec<Move> {
        let mut moves = legal(board);
        let is_bound = self.aim() == "r#" || self.aim() == "semi-r#" && !attacking;
        if is_bound && moves.iter().any(|&mv| mated(&after(board, mv))) {
            moves.retain(|&mv| mated(&after(board, mv)));
        }
        moves
    }

    /// Whether the attacker, who is to move, wins within `moves`.
    fn wins(self, board: &Board, moves: u32) -> bool {
        let succeeds = |mv| self.loses(&after(board, mv), moves - 1);
        self.has_won(board, true) && self.least(moves) == 0
            || moves > 0 && self.choices(board, true).into_iter().any(succeeds)
    }

    /// Whether the defender, who is to move, loses within `moves`.
    fn loses(self, board: &Board, moves: u32) -> bool {
        if stuck(board) {
            return self.has_won(board, false) && self.least(moves) == 0;
        }
        self.choices(board, false).into_iter().all(|mv| self.wins(&after(board, mv), moves))
    }

    fn keys(self, board: &Board, moves: u32) -> Vec<Move> {
        let mut keys = self.choices(board, true);
        keys.retain(|&mv| moves > 0 && self.loses(&after(board, mv), moves - 1));
        keys
    }

    /// The attacks that win in the fewest moves, and how many that is.
    fn quickest(self, board: &Board, moves: u32) -> (Vec<Move>, u32) {
        let length = (self.least(moves)..=moves).find(|&length| self.wins(board, length)).unwrap_or(0);
        (self.keys(board, length), length)
    }

    fn attack(self, board: &Board, mv: Move, left: u32) -> Value {
        let next = after(board, mv);
        let passed = next.null_move().filter(|_| !stuck(&next));
        let (threats, length) = passed.as_ref().map_or((Vec::new(), 0), |passed| self.quickest(passed, left));
        let (mut defences, refutations): (Vec<_>, Vec<_>) =
            self.choices(&next, false).into_iter().partition(|&defence| self.wins(&after(&next, defence), left));
        defences.retain(|&defence| {
            let remaining = self.keys(&after(&next, defence), length);
            threats.is_empty() || threats.iter().any(|threat| !remaining.contains(threat))
        });
        json!({
            "move": spell(board, mv),
            "threats": in_order(threats.iter().map(|&threat| self.attack(passed.as_ref().unwrap(), threat, length - 1))),
            "variations": in_order(defences.iter().map(|&defence| self.variation(&next, defence, left))),
            "refutations": names(&next, &refutations),
        })
    }

    fn variation(self, board: &Board, defence: Move, moves: u32) -> Value {
        let next = after(board, defence);
        let (replies, length) = self.quickest(&next, moves);
        let replies = in_order(replies.iter().map(|&reply| self.attack(&next, reply, length - 1)));
        json!({"move": spell(board, defence), "replies": replies})
    }

    /// The variations of those defences that lose within `moves`.
    fn set_play(self, board: &Board, moves: u32) -> Vec<Value> {
        let losing = self.choices(board, false).into_iter().filter(|&mv| self.wins(&after(board, mv), moves));
        in_order(losing.map(|mv| self.variation(board, mv, moves)))
    }

    fn solution(self, board: &Board, moves: u32) -> Value {
        let is_try = |&mv: &Move| {
            let next = after(board, mv);
            let holds = |&defence: &Move| !self.wins(&after(&next, defence), moves - 1);
            self.choices(&next, false).into_iter().filter(holds).take(2).count() == 1
        };
        let tries = self.choices(board, true).into_iter().filter(is_try).map(|mv| self.attack(board, mv, moves - 1));
        let own_length = |mv| (self.least(moves - 1)..moves).find(|&left| self.loses(&after(board, mv), left)).unwrap();
        let keys = self.keys(board, moves).into_iter().map(|mv| self.attack(board, mv, own_length(mv)));
        let set = board.null_move().map_or(Vec::new(), |passed| self.set_play(&passed, moves - 1));
        json!({"set": set, "tries": in_order(tries), "keys": in_order(keys)})
    }

    /// Panics unless each of `nodes`, which are moves of `board`, is followed to a win within `plies`.
    fn verify(self, board: &Board, nodes: &Value, attacking: bool, plies: u32) {
        let nodes = nodes.as_array().unwrap();
        let choices = names(board, &self.choices(board, attacking));
        assert!(self.has_won(board, attacking) || !nodes.is_empty() && plies > 0, "{board}");
        assert!(!self.is_exact() || !nodes.is_empty() || plies <= 1, "play ends too soon in {board}");
        assert!(attacking || nodes.len() == choices.len(), "a defence is missing in {board}");
        for node in nodes {
            let name = node["move"].as_str().unwrap();
            assert!(choices.iter().any(|choice| choice == name), "{name} in {board}");
            self.verify(&after(board, parse_uci_move(board, name).unwrap()), &node["replies"], !attacking, plies - 1);
        }
    }
}

fn in_order(nodes: impl Iterator<Item = Value>) -> Vec<Value> {
    let mut nodes: Vec<_> = nodes.collect();
    nodes.sort_by_key(|node| node["move"].to_string());
    nodes
}

fn names(board: &Board, moves: &[Move]) -> Vec<String> {
    let mut names: Vec<_> = moves.iter().map(|&mv| spell(board, mv)).collect();
    names.sort();
    names
}

/// The closing objects of the replies to `commands`.
fn answers(commands: &str) -> Vec<Value> {
    let outcome = run(&mut destrier(&["--no-timing", "--json"]), commands);
    assert_eq!(outcome.status, 0, "{}", outcome.stdout);
    let closing = outcome.stdout.lines().filter(|line| line.starts_with(r#"{"type":"solve""#));
    closing.map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// `board` with one man on another square.
fn nudged(random: &mut Rng, board: &Board) -> Board {
    loop {
        let mut builder = BoardBuilder::from_board(board);
        builder.board.swap(random.choice(board.occupied()).unwrap() as usize, random.usize(..64));
        if let Some(board) = cases::playable(&builder) {
            return board;
        }
    }
}

/// Compares boards of each length up to three. They are a random walk from `fens`, which have solutions.
fn check(kind: Kind, fens: &[&str]) {
    let mut random = Rng::with_seed(16);
    let seeds: Vec<Board> = fens.iter().map(|fen| format!("{fen} - - 0 1").parse().unwrap()).collect();
    let mut longer_solutions = 0;
    for (moves, count) in [(1, 30), (2, 70), (3, 12)] {
        // The boards that need all the moves have the most to show, so the walk goes on from them.
        let mut parents = seeds.clone();
        for index in 0..count {
            let parent = random.choice(&parents).unwrap();
            let board = seeds.get(index).cloned().unwrap_or_else(|| nudged(&mut random, parent));
            if check_board(kind, &board, moves) {
                longer_solutions += usize::from(moves > 1);
                parents.push(board);
            }
        }
    }
    assert!(longer_solutions >= 5, "the cases are too tame: {longer_solutions}");
}

/// Returns whether a key needs all the moves.
fn check_board(kind: Kind, board: &Board, moves: u32) -> bool {
    let command = |options| format!("solve {}{moves} {options} fen {board}\n", kind.0);
    // The harness shows this only when the test fails, and the last one is then the case at fault.
    print!("{}", command(""));
    let commands = ["full tree", "first full"].map(command).concat();
    let [all, first] = &answers(&format!("setoption name Hash value 1\n{commands}"))[..] else {
        panic!("a reply is missing");
    };
    let keys = names(board, &kind.keys(board, moves));
    let shortest = (kind.least(moves).max(1)..=moves).find(|&length| kind.wins(board, length));
    assert_eq!(all["keys"], json!(keys));
    assert_eq!(all["shortest"], json!(shortest));
    assert_eq!(all["solution"], kind.solution(board, moves));
    assert_eq!(first["keys"].as_array().unwrap().len(), keys.len().min(1));
    if !keys.is_empty() {
        kind.verify(board, &all["tree"], true, 2 * moves);
        assert!(keys.iter().any(|key| first["keys"][0] == *key));
        assert!(all["solution"]["keys"].as_array().unwrap().contains(&first["solution"]["keys"][0]));
    }
    let shorter = names(board, &kind.keys(board, moves - 1));
    keys.iter().any(|key| !shorter.contains(key))
}

/// In the last, White has a mate in one.
const REFLEXMATES: [&str; 5] = [
    "8/8/8/P2bn3/8/5P2/2p1k3/1K6 w",
    "8/7B/8/8/pp6/k7/8/K7 w",
    "3N4/8/8/p7/pP6/k7/8/K2B4 w",
    "4K3/7k/7r/1R3n1b/7R/8/8/8 w",
    "7k/6pp/8/8/8/6q1/r7/4R2K w",
];

#[test]
fn mates() {
    for sign in ["#", "exact-#"] {
        check(Kind(sign), &["kbK5/pp6/1P6/8/8/8/8/R7 w", "8/8/8/8/8/2K5/7R/k7 w", "8/k1P5/2K5/8/8/8/8/8 w"]);
    }
}

#[test]
fn stalemates() {
    for sign in ["=", "exact-="] {
        check(Kind(sign), &["k7/8/2K5/8/8/8/8/1R6 w", "7k/7p/5K2/8/8/8/8/6R1 w"]);
    }
}

#[test]
fn selfmates() {
    check(Kind("s#"), &["7k/8/8/5Q2/8/2p5/p1p1p3/2KbN3 w", "8/7B/8/8/pp6/k7/8/K7 w"]);
}

#[test]
fn exact_selfmates() {
    let fens = [
        "8/6R1/8/2P5/pp6/k7/2B5/K7 w",
        "8/8/8/2P2p2/1p1R4/k7/2B5/K7 w",
        "8/8/8/2P5/pp4R1/k7/2B5/K7 w",
        "8/8/8/2PR4/pp6/k7/2B5/K7 w",
        "8/8/8/8/pp6/k7/2BP4/K6R w",
        "7k/8/8/5Q2/8/2p5/p1p1p3/2KbN3 w",
    ];
    check(Kind("exact-s#"), &fens);
}

#[test]
fn selfstalemates() {
    for sign in ["s=", "exact-s="] {
        check(Kind(sign), &["7k/7p/8/8/8/8/2q5/K5R1 w", "7k/7p/7P/8/8/1p6/pP6/K5R1 w"]);
    }
}

#[test]
fn semi_reflexmates() {
    for sign in ["semi-r#", "exact-semi-r#"] {
        check(Kind(sign), &REFLEXMATES);
    }
}

#[test]
fn reflexmates() {
    for sign in ["r#", "exact-r#"] {
        check(Kind(sign), &REFLEXMATES);
    }
}

/// Popeye gives these three keys.
#[test]
fn an_exact_key_may_put_off_its_mate() {
    let replies = answers("solve exact-#3 fen 8/Q4R2/4K3/8/8/8/8/2k5 w\n");
    assert_eq!(replies[0]["keys"], json!(["a7a2", "a7f2", "f7f2"]));
}

#[test]
fn a_side_that_is_mated() {
    let kind = Kind("#");
    let mut random = Rng::with_seed(16);
    let mut lengths = [0; 3];
    while lengths.iter().any(|&count| count < 5) {
        let board = cases::board(&mut random, 0, 2);
        let length = (1..=2).find(|&moves| kind.loses(&board, moves));
        let count = &mut lengths[length.unwrap_or(0) as usize];
        *count += 1;
        if *count > 5 {
            continue;
        }
        let replies =
            answers(&["full", "exact", "exact first"].map(|word| format!("solve #-2 {word} fen {board}\n")).concat());
        assert_eq!(
            replies[0]["solution"],
            json!({"set": kind.set_play(&board, 2), "tries": [], "keys": []}),
            "{board}"
        );
        let mut longest = legal(&board);
        longest.retain(|&mv| length == Some(2) && !kind.wins(&after(&board, mv), 1));
        let longest = names(&board, &longest);
        assert_eq!(replies[1]["keys"], json!(longest), "{board}");
        assert_eq!(longest.iter().any(|key| replies[2]["keys"][0] == *key), length == Some(2), "{board}");
    }
}

#[test]
fn a_solution_cut_short_is_not_shown() {
    let command = |nodes: u64| format!("solve #3 full nodes {nodes} fen 8/8/8/8/8/2K5/7R/k7 w\n");
    let replies = answers(&(0..24).map(|power| command(1 << power)).collect::<String>());
    let whole = replies.last().unwrap();
    assert!(whole["result"] == "solved" && replies[0]["result"] == "unknown");
    for reply in &replies {
        assert!(reply == whole || reply["result"] == "unknown" && reply["solution"].is_null(), "{reply}");
    }
}
