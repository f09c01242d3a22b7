//! Seeded small positions, crowded near a corner so that many have solutions.

use cozy_chess::{Board, BoardBuilder, Color, File, Piece, Rank, Square};
use fastrand::Rng;

use crate::brute::{Game, Goal, after, legal, stuck};

/// A board with a legal move, on which the side to move has `ours` men beside its king and the other side `theirs`.
pub fn board(random: &mut Rng, ours: usize, theirs: usize) -> Board {
    loop {
        let mut builder = BoardBuilder::empty();
        let side = Color::index(random.usize(..2));
        let files = random.usize(3..=6);
        let ranks = random.usize(3..=5);
        let mirror = 7 * random.usize(..2);
        let flip = 7 * random.usize(..2);
        let men = std::iter::repeat_n(side, ours).chain(std::iter::repeat_n(!side, theirs));
        let men: Vec<_> = men.map(|color| (Piece::index(random.usize(..5)), color)).collect();
        for man in men.into_iter().chain([(Piece::King, side), (Piece::King, !side)]) {
            let file = File::index(random.usize(..files) ^ mirror);
            let rank = Rank::index(random.usize(..ranks) ^ flip);
            *builder.square_mut(Square::new(file, rank)) = Some(man);
        }
        builder.side_to_move = side;
        if let Some(board) = playable(&builder) {
            return board;
        }
    }
}

/// `board` with two men moved to other squares.
fn altered(random: &mut Rng, board: &Board) -> Board {
    loop {
        let mut builder = BoardBuilder::from_board(board);
        for _ in 0..2 {
            let from = random.choice(board.occupied()).unwrap();
            builder.board.swap(from as usize, random.usize(..64));
        }
        if let Some(board) = playable(&builder) {
            return board;
        }
    }
}

pub fn playable(builder: &BoardBuilder) -> Option<Board> {
    let board = builder.build().ok()?;
    let kings_apart = cozy_chess::get_king_moves(board.king(Color::White)).is_disjoint(board.pieces(Piece::King));
    (kings_apart && !stuck(&board)).then_some(board)
}

/// A problem and its answer.
pub struct Case {
    pub board: Board,
    pub goal: Goal,
    pub moves: u32,
    /// Each key in UCI, sorted.
    pub keys: Vec<String>,
    pub solutions: u64,
    pub shortest: Option<u32>,
}

impl Case {
    pub fn new(board: Board, goal: Goal, moves: u32) -> Self {
        let counted = legal(&board).into_iter().map(|mv| (mv, goal.solutions(&board, mv, moves)));
        let found: Vec<_> = counted.filter(|&(_, count)| count > 0).collect();
        let shortest = (1..=moves).find(|&length| found.iter().any(|&(mv, _)| goal.solutions(&board, mv, length) > 0));
        let mut keys: Vec<_> = found.iter().map(|&(mv, _)| crate::brute::spell(&board, mv)).collect();
        keys.sort();
        Self { solutions: found.iter().map(|key| key.1).sum(), board, goal, moves, keys, shortest }
    }

    pub fn command(&self, options: &str) -> String {
        format!("solve {}{} {options} fen {}\n", self.goal.sign(), self.moves, self.board)
    }
}

/// For each length from 1 to 3, so many problems with a solution and as many without.
pub fn problems(goal: Goal, counts: [usize; 3]) -> Vec<Case> {
    let mut random = Rng::with_seed(goal as u64);
    let mut cases = Vec::new();
    for (moves, count) in (1..).zip(counts) {
        let mut wanted = [count; 2];
        while wanted != [0; 2] {
            let (ours, theirs) = match goal {
                Goal::Mate | Goal::Stalemate => (random.usize(1..=3), random.usize(0..=2)),
                Goal::Selfmate => (random.usize(2..=4), random.usize(1..=3)),
                Goal::Helpmate => (random.usize(0..=2), random.usize(1..=2)),
            };
            // Selfmates are too rare to wait for, but one often survives a small change, at the same length or more.
            let solved = cases.iter().filter(|case: &&Case| goal == Goal::Selfmate && case.solutions > 0);
            let parent = random.choice(solved.collect::<Vec<_>>());
            let board = match parent {
                Some(parent) => altered(&mut random, &parent.board),
                None => board(&mut random, ours, theirs),
            };
            let case = Case::new(board, goal, moves);
            let left = &mut wanted[usize::from(case.solutions > 0)];
            if *left > 0 {
                *left -= 1;
                cases.push(case);
            }
        }
    }
    cases
}

/// A game that is near the fifty-move limit or has gone back and forth, and its `position` command. Most start from a
/// mate in two, so that the draw rules have something to spoil.
pub fn game(random: &mut Rng) -> (Game, String) {
    let must_mate = random.u8(..4) > 0;
    let (mut start, key) = loop {
        let ours = random.usize(1..=3);
        let theirs = random.usize(0..=1);
        let start = board(random, ours, theirs);
        let key = legal(&start).into_iter().find(|&mv| Goal::Mate.solutions(&start, mv, 2) > 0);
        if key.is_some() || !must_mate {
            break (start, key);
        }
    };
    let shuffles = random.bool();
    start.set_halfmove_clock(if shuffles { random.choice([0, 0, 88]).unwrap() } else { random.u8(96..=100) });
    let mut command = format!("position fen {start} moves");
    let mut game = Game(vec![start]);
    for ply in 0..if shuffles { random.choice([4, 5, 6, 7, 8, 8, 8, 9]).unwrap() } else { random.usize(..2) } {
        let board = game.board().clone();
        let mut moves = legal(&board);
        moves.retain(|&mv| after(&board, mv).halfmove_clock() > 0 && !stuck(&after(&board, mv)));
        random.shuffle(&mut moves);
        // Playing the key and then taking moves back is what makes the positions of the mate stand twice.
        let preferred = |&&mv: &&_| {
            let next = after(&board, mv);
            let side = board.side_to_move();
            ply == 0 && Some(mv) == key || game.0.iter().any(|earlier| earlier.colors(side) == next.colors(side))
        };
        let Some(&mv) = moves.iter().find(preferred).or(moves.first()) else { break };
        command += &format!(" {}", crate::brute::spell(&board, mv));
        game.0.push(after(&board, mv));
    }
    (game, command)
}
