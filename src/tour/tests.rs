use super::verify::{Fault, Flaw, verify};
use super::*;
use crate::budget::{Budget, Limits, Signal};

fn grid(files: u64, ranks: u64) -> Grid {
    Grid::new(files, ranks).unwrap()
}

fn named(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| Cell::from_name(name).unwrap()).collect()
}

fn nodes(limit: u64) -> Budget<'static> {
    Budget::new(Limits { nodes: Some(limit), time: None }, Signal::default(), None)
}

/// The verified path of an outcome: empty if it says that there is none.
fn path_of(request: &Request, outcome: Outcome) -> Vec<Cell> {
    let (tour, whole) = match outcome {
        Outcome::Found(tour) => (tour, true),
        Outcome::Partial(tour, _) => (tour, false),
        Outcome::Impossible(_) => return Vec::new(),
        Outcome::Unknown(_) => panic!("no answer to {request:?}"),
    };
    let mut path = Vec::new();
    tour.walk_cells(|cell| {
        path.push(cell);
        Ok::<_, ()>(())
    })
    .unwrap();
    let short = Fault { step: tour.length() + 1, flaw: Flaw::Incomplete };
    assert_eq!(verify(&request.grid, &path), if whole { Ok(tour.closed()) } else { Err(short) }, "{request:?}");
    assert_eq!(path.last(), Some(&tour.end()));
    assert!(request.from.is_none_or(|from| from == tour.start()) && request.to.is_none_or(|to| to == tour.end()));
    assert!(tour.closed() || !request.closed);
    path
}

fn solved(request: &Request) -> Vec<Cell> {
    path_of(request, solve(request, &nodes(2_000_000)).unwrap())
}

/// Keeps in `best` the first longest path that extends `path`, by trying everything.
fn exhaust(request: &Request, path: &mut Vec<Cell>, best: &mut Vec<Cell>) {
    let (head, leaps) = (path[path.len() - 1], request.grid.leaper().leaps());
    let ring = path.len() > 2 && leaps.iter().any(|&leap| head.after(leap) == path[0]);
    if path.len() > best.len() && request.to.is_none_or(|to| to == head) && (ring || !request.closed) {
        best.clone_from(path);
    }
    let mut tried = Vec::new();
    for letter in request.method.letters() {
        let next = head.after(leaps[usize::from(letter - b'A')]);
        if request.grid.contains(next) && !path.contains(&next) && !tried.contains(&next) {
            tried.push(next);
            path.push(next);
            exhaust(request, path, best);
            path.pop();
        }
    }
}

#[test]
fn every_method_agrees_with_exhaustive_search() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let (files, ranks) =
            random.choice([(1, 1), (2, 5), (3, 3), (3, 4), (4, 3), (3, 5), (4, 4), (3, 7), (5, 4)]).unwrap();
        let holes: Vec<Cell> = grid(files, ranks).cells().skip(1).filter(|_| random.u8(..16) == 0).collect();
        let (a, b) = random.choice([(1, 2), (1, 2), (1, 2), (0, 1), (1, 1), (2, 3)]).unwrap();
        let grid = grid(files, ranks).with_holes(holes).unwrap().with_leaper(Leaper::new(a, b).unwrap());
        let cells: Vec<Cell> = grid.cells().collect();
        let method = random.choice([Method::Auto, Method::Warnsdorff, Method::Naive, Method::Stack]).unwrap();
        let from = random.choice(cells.clone()).filter(|_| method.is_classic() || random.bool());
        let to = random.choice(cells.clone()).filter(|&to| Some(to) != from && random.bool());
        let longest = method == Method::Stack || random.bool();
        let request = Request { from, to, closed: random.u8(..4) == 0, longest, method, ..Request::new(grid) };

        let mut best = Vec::new();
        from.map_or(cells.clone(), |from| vec![from]).iter().for_each(|&s| exhaust(&request, &mut vec![s], &mut best));
        if !longest && best.len() < cells.len() {
            best.clear();
        }
        let path = solved(&request);
        assert_eq!((path.len(), path.first()), (best.len(), best.first()), "{request:?}");
        if method.is_classic() {
            assert_eq!(path, best, "{request:?}");
            assert_eq!(path_of(&request, trace(&request, &nodes(u64::MAX), &mut |_| {}).unwrap()), best);
        }
    }
}

#[test]
fn auto_decides_all_ends_up_to_8x8() {
    for (files, ranks) in (1..=8u64).flat_map(|files| (1..=8).map(move |ranks| (files, ranks))) {
        let grid = grid(files, ranks);
        let has_closed = files.min(ranks) >= 5 && files * ranks % 2 == 0;
        for from in grid.cells() {
            let request = Request { from: Some(from), ..Request::new(grid.clone()) };
            assert_eq!(!solved(&Request { closed: true, ..request.clone() }).is_empty(), has_closed);
            assert!(!solved(&request).is_empty() || !has_closed);
            assert!(!solved(&Request { longest: true, ..request.clone() }).is_empty());
            for to in grid.cells().filter(|&to| to != from) {
                let found = !solved(&Request { to: Some(to), ..request.clone() }).is_empty();
                let colours = (from.colour() + to.colour()) as u64 == 1 - files * ranks % 2;
                assert!(files.min(ranks) < 6 || found == colours, "{grid} {from} {to}");
            }
        }
    }
}

#[test]
fn the_stack_draws_its_longest_path_on_3x3() {
    let request = Request { method: Method::Stack, ..Request::new(grid(3, 3)) };
    let mut rounds = Vec::new();
    let outcome = trace(&request, &Budget::unlimited(), &mut |round| rounds.push((round.turn, round.waiting().len())));
    let Ok(Outcome::Partial(path, _)) = outcome else { panic!("{outcome:?}") };
    let rows: Vec<String> = Picture::of(&request.grid, &path).unwrap().lines().skip(1).step_by(2).collect();
    assert_eq!(rows, ["| 1| 4| 7|", "| 6|  | 2|", "| 3| 8| 5|"]);
    let cells = named("a3 c2 b1");
    assert_eq!(rounds[..2], [(Turn::Start(cells[0]), 2), (Turn::Leap('D', cells[1]), 2)]);
    assert_eq!(rounds[8], (Turn::Backtrack(cells[2]), 1));
}

#[test]
fn limits_give_no_verdict() {
    assert!(matches!(solve(&Request::new(grid(8, 8)), &nodes(10)), Ok(Outcome::Unknown(None))));
    let huge = Request::new(grid(999_999, 999_999));
    assert!(solve(&huge, &Budget::unlimited()).unwrap_err().is_limit());
    assert!(matches!(solve(&Request { closed: true, ..huge }, &Budget::unlimited()), Ok(Outcome::Impossible(_))));
}

#[test]
fn names_go_on_past_z() {
    for (name, file) in [("a1", 0), ("z1", 25), ("aa1", 26), ("zz1", 701), ("aaa1", 702)] {
        assert_eq!(Cell::from_name(name), Some(Cell { file, rank: 0 }));
        assert_eq!(Cell { file, rank: 0 }.to_string(), name);
    }
    assert!(["", "a", "1", "a0", "a+1", "é1", "zzzzzzzz1"].iter().all(|name| Cell::from_name(name).is_none()));
}

#[test]
fn the_verifier_names_the_first_bad_step() {
    for (path, step, flaw) in [
        ("a1 b3 a1", 3, Flaw::Repeated),
        ("a1 b2 a1", 2, Flaw::NotALeap),
        ("a1 b3 d4", 3, Flaw::OffBoard),
        ("a1 b3", 3, Flaw::Incomplete),
    ] {
        assert_eq!(verify(&grid(3, 3), &named(path)), Err(Fault { step, flaw }));
    }
}
