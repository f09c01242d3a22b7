use super::oracle::random_order;
use super::verify::verify;
use super::*;
use crate::budget::{Budget, Stop};

fn grid(files: u32, ranks: u32) -> Grid {
    Grid::new(files, ranks).unwrap()
}

fn named(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| Cell::from_name(name).unwrap()).collect()
}

fn nodes(limit: u64) -> Budget<'static> {
    Budget::unlimited().with_nodes(limit)
}

/// The verified path of an outcome: empty if it says that there is none.
fn path_of(request: &Request, outcome: Outcome) -> Vec<Cell> {
    let (tour, whole) = match outcome {
        Outcome::Found(tour) => (tour, true),
        Outcome::Partial(tour, _) => (tour, false),
        Outcome::Impossible(_) => return Vec::new(),
        Outcome::Unknown(_) | Outcome::Stuck(_) => panic!("no answer to {request:?}"),
    };
    let path = tour.cells();
    match verify(&request.grid, &path) {
        Ok(closed) => assert!(whole && closed == tour.is_closed(), "{request:?}"),
        Err(Fault { step, flaw }) => {
            assert!(!whole && step == tour.length() + 1 && matches!(flaw, Flaw::Incomplete { .. }), "{request:?}");
        }
    }
    assert_eq!(path.last(), Some(&tour.end()));
    assert!(request.start.is_none_or(|from| from == tour.start()) && request.end.is_none_or(|to| to == tour.end()));
    assert!(path.starts_with(&request.prefix), "{request:?}");
    assert!(tour.is_closed() || !request.closed);
    path
}

fn solved(request: &Request) -> Vec<Cell> {
    path_of(request, solve(request, &nodes(2_000_000)).unwrap())
}

/// Keeps in `best` the first longest path that extends `path`, by trying everything.
fn exhaust(request: &Request, path: &mut Vec<Cell>, best: &mut Vec<Cell>) {
    let head = path[path.len() - 1];
    let leaps = request.grid.leaper().leaps();
    let cycle = path.len() > 2 && leaps.iter().any(|&leap| head.after(leap) == path[0]);
    if path.len() > best.len() && request.end.is_none_or(|to| to == head) && (cycle || !request.closed) {
        best.clone_from(path);
    }
    let mut tried = Vec::new();
    for leap in request.move_order().leaps(request.grid.leaper()) {
        let next = head.after(leap);
        if request.grid.contains(next) && !path.contains(&next) && !tried.contains(&next) {
            tried.push(next);
            path.push(next);
            exhaust(request, path, best);
            path.pop();
        }
    }
}

/// A random path of at most `most` squares.
fn random_path(grid: &Grid, from: Cell, most: usize, random: &mut fastrand::Rng) -> Vec<Cell> {
    let mut path = vec![from];
    for _ in 1..most {
        let next = path[path.len() - 1].after(random.choice(grid.leaper().leaps()).unwrap());
        path.extend((grid.contains(next) && !path.contains(&next)).then_some(next));
    }
    path
}

fn solved_by_default(request: &Request) -> Vec<Cell> {
    path_of(request, solve(request, &Budget::unlimited()).unwrap())
}

/// The exact search alone, as `naive` runs it, judges the heuristic on boards too large to try everything on.
#[test]
fn auto_agrees_with_the_exact_search_on_middling_boards() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut judged = 0;
    for _ in 0..300 {
        let plain = grid(7, random.u64(6..8) as u32);
        let grid = plain.clone().with_holes(plain.cells().filter(|_| random.u8(..9) == 0)).unwrap();
        let cells: Vec<Cell> = grid.cells().collect();
        let prefix = random_path(&grid, *random.choice(&cells).unwrap(), 14, &mut random);
        let to = random.choice(cells).filter(|to| !prefix.contains(to) && random.bool());
        let request = Request { end: to, prefix, closed: random.u8(..4) == 0, longest: true, ..Request::new(grid) };
        let outcomes = [Method::Auto, Method::Naive]
            .map(|method| solve(&Request { method, ..request.clone() }, &nodes(50_000)).unwrap());
        if !outcomes.iter().any(|outcome| matches!(outcome, Outcome::Unknown(_))) {
            let [auto, naive] = outcomes.map(|outcome| path_of(&request, outcome).len());
            assert_eq!(auto, naive, "{request:?}");
            judged += 1;
        }
    }
    assert!(judged > 50, "{judged}");
}

#[test]
fn a_tour_without_its_head_is_finished() {
    for (side, cut) in [(8, 12), (12, 30), (30, 40), (100, 60), (100, 3000)] {
        for seed in 0..4 {
            let plain = Request::new(grid(side, side));
            let known = solved_by_default(&Request { seed: Some(seed), closed: true, ..plain.clone() });
            let begun = Request { prefix: known[..cut].to_vec(), closed: seed % 2 == 0, ..plain };
            assert_eq!(solved_by_default(&begun).len(), known.len());
            let holed = Request::new(grid(side, side).with_holes(begun.prefix).unwrap());
            assert_eq!(solved_by_default(&holed).len(), known.len() - cut);
        }
    }
}

/// A square board with `count` holes of each colour, away from the rim, where they would soon rule a tour out.
fn scattered(side: u32, count: usize, random: &mut fastrand::Rng) -> Grid {
    let mut holes = [0, 1].map(|_| std::collections::BTreeSet::new());
    while holes.iter().any(|holes| holes.len() < count) {
        let cell = Cell { file: random.u32(4..side - 4), rank: random.u32(4..side - 4) };
        if holes[cell.color()].len() < count {
            holes[cell.color()].insert(cell);
        }
    }
    grid(side, side).with_holes(holes.into_iter().flatten()).unwrap()
}

#[test]
fn scattered_holes_are_toured_with_any_ends() {
    let mut random = fastrand::Rng::with_seed(3);
    for count in [1, 50, 250, 400] {
        let any = Request::new(scattered(100, count, &mut random));
        let ends = Request { start: Cell::from_name("c2"), end: Cell::from_name("cv50"), ..any.clone() };
        for request in [Request { closed: true, ..any.clone() }, ends, any] {
            assert_eq!(solved_by_default(&request).len(), 10_000 - 2 * count);
        }
    }
}

#[test]
fn the_colors_prove_a_longest_path_on_a_large_board() {
    let holes = (0..9).map(|index| Cell { file: 5 + 3 * index, rank: 5 + 3 * index });
    let request = Request { longest: true, ..Request::new(grid(40, 40).with_holes(holes).unwrap()) };
    assert_eq!(solved_by_default(&request).len(), 2 * 791 + 1);
    assert_eq!(solved_by_default(&Request { closed: true, ..request.clone() }).len(), 2 * 791);
    let stopped = solve(&request, &nodes(2000));
    assert!(matches!(&stopped, Ok(Outcome::Unknown(Some(path))) if path.length() > 100), "{stopped:?}");
}

#[test]
fn other_leapers_tour_the_boards_that_they_are_known_to() {
    for (a, b, files, ranks) in
        [(2, 3, 10, 10), (1, 4, 10, 10), (3, 4, 14, 14), (2, 3, 50, 50), (0, 1, 30, 30), (2, 5, 14, 14), (3, 4, 60, 60)]
    {
        for closed in [false, true] {
            let grid = grid(files, ranks).with_leaper(Leaper::new(a, b).unwrap());
            assert_eq!(solved_by_default(&Request { closed, ..Request::new(grid) }).len() as u32, files * ranks);
        }
    }
}

#[test]
fn the_common_proofs_turn_up_on_small_boards() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut reasons = Vec::new();
    for _ in 0..20_000 {
        let plain = grid(random.u64(4..8) as u32, 5);
        let grid = plain.clone().with_holes(plain.cells().skip(1).filter(|_| random.u8(..6) == 0)).unwrap();
        let from = grid.cells().next().filter(|_| random.bool());
        let request = Request { start: from, closed: random.u8(..4) == 0, ..Request::new(grid) };
        match solve(&request, &nodes(2_000_000)).unwrap() {
            Outcome::Impossible(reason) => reasons.push(reason),
            outcome => assert!(!path_of(&request, outcome).is_empty()),
        }
    }
    let occurs = |is_wanted: fn(&Reason) -> bool| reasons.iter().any(is_wanted);
    assert!(occurs(|reason| matches!(reason, Reason::ColorCounts { .. })));
    assert!(occurs(|reason| matches!(reason, Reason::Unreachable(..))));
    assert!(occurs(|reason| matches!(reason, Reason::DeadEnd(_))));
    assert!(occurs(|reason| matches!(reason, Reason::ThreeForcedMoves(_))));
    assert!(occurs(|reason| matches!(reason, Reason::NoTwoFactor)));
    assert!(occurs(|reason| matches!(reason, Reason::Exhausted(_))));
}

#[test]
fn a_room_with_one_door_must_hold_an_end() {
    let rooms = grid(9, 4).with_holes(named("e1 e3 e4")).unwrap().with_leaper(Leaper::new(0, 1).unwrap());
    let request = Request { start: Cell::from_name("c2"), end: Cell::from_name("b3"), ..Request::new(rooms) };
    let outcome = solve(&request, &nodes(1000));
    assert!(matches!(outcome, Ok(Outcome::Impossible(Reason::CutSquare(_)))), "{outcome:?}");
}

#[test]
fn a_bound_leaper_is_refused_on_a_board_of_any_size() {
    let outcome =
        |a, b| solve(&Request::new(grid(999_998, 999_998).with_leaper(Leaper::new(a, b).unwrap())), &nodes(1));
    assert!(matches!(outcome(1, 3), Ok(Outcome::Impossible(Reason::Colorbound))));
    assert!(matches!(outcome(3, 6), Ok(Outcome::Impossible(Reason::Stride(3, ..)))));
}

#[test]
fn a_bad_begin_is_refused_by_its_cause() {
    let error = |prefix, from, to| {
        let [from, to] = [from, to].map(Cell::from_name);
        solve(&Request { prefix: named(prefix), start: from, end: to, ..Request::new(grid(5, 5)) }, &nodes(1))
            .unwrap_err()
    };
    assert!(matches!(error("a1 b2", "", ""), TourError::PrefixNotAPath(..)));
    assert!(matches!(error("a1 b3 a1", "", ""), TourError::PrefixRepeats(_)));
    assert!(matches!(error("e1 g2", "", ""), TourError::PrefixOffBoard { .. }));
    assert!(matches!(error("a1 b3", "b3", ""), TourError::PrefixStartsElsewhere { .. }));
    assert!(matches!(error("a1 b3 c5", "", "b3"), TourError::EndInPrefix(_)));
}

#[test]
fn every_method_agrees_with_exhaustive_search() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..6000 {
        let (files, ranks) =
            random.choice([(1, 1), (2, 5), (3, 3), (3, 4), (4, 3), (3, 5), (4, 4), (3, 7), (5, 4)]).unwrap();
        let one_color = random.u8(..12) == 0;
        let is_hole = |cell: &Cell| random.u8(..16) == 0 || one_color && cell.color() == ranks as usize % 2;
        let holes: Vec<Cell> = grid(files, ranks).cells().skip(1).filter(is_hole).collect();
        let (a, b) = random.choice([(1, 2), (1, 2), (1, 2), (0, 1), (1, 1), (2, 3), (0, 2)]).unwrap();
        let grid = grid(files, ranks).with_holes(holes).unwrap().with_leaper(Leaper::new(a, b).unwrap());
        let cells: Vec<Cell> = grid.cells().collect();
        let method = random.choice([Method::Auto, Method::Warnsdorff, Method::Naive, Method::Stack]).unwrap();
        let order = Some(random_order(&mut random)).filter(|_| method != Method::Auto && random.bool());
        let ordered = Request { method, order, ..Request::new(grid.clone()) };
        let from = random.choice(cells.clone()).filter(|_| ordered.has_fixed_order() || random.bool());
        let prefix = from.filter(|_| random.bool()).map_or(Vec::new(), |from| random_path(&grid, from, 5, &mut random));
        let is_free = |to: &Cell| Some(*to) != from && !prefix.iter().rev().skip(1).any(|cell| cell == to);
        let to = random.choice(cells.clone()).filter(|to| is_free(to) && random.bool());
        let longest = method == Method::Stack || random.bool();
        let seed = Some(random.u64(..)).filter(|_| !ordered.has_fixed_order() && random.bool());
        let closed = random.u8(..4) == 0;
        let request = Request { start: from, end: to, closed, longest, seed, prefix, ..ordered };

        let mut best = Vec::new();
        for start in from.map_or(cells.clone(), |from| vec![from]) {
            let mut path = if request.prefix.is_empty() { vec![start] } else { request.prefix.clone() };
            exhaust(&request, &mut path, &mut best);
        }
        if !longest && best.len() < cells.len() {
            best.clear();
        }
        let path = solved(&request);
        assert_eq!(path.len(), best.len(), "{request:?}");
        if best.len() == cells.len() && best[0] == cells[0] {
            assert_eq!(path[0], cells[0], "{request:?}");
        }
        if request.has_fixed_order() {
            assert!(path == best || method == Method::Warnsdorff, "{request:?}");
            assert_eq!(path_of(&request, trace(&request, &nodes(u64::MAX), |_| {}).unwrap().outcome), path);
            assert_eq!(path_of(&request, effort(&request, &nodes(u64::MAX)).unwrap().outcome), path);
        }
    }
}

#[test]
fn auto_decides_all_ends_up_to_8x8() {
    for (files, ranks) in (1..=8u32).flat_map(|files| (1..=8).map(move |ranks| (files, ranks))) {
        let grid = grid(files, ranks);
        let has_closed = files.min(ranks) >= 5 && files * ranks % 2 == 0;
        for from in grid.cells() {
            let request = Request { start: Some(from), ..Request::new(grid.clone()) };
            assert_eq!(!solved(&Request { closed: true, ..request.clone() }).is_empty(), has_closed);
            assert!(!solved(&request).is_empty() || !has_closed);
            assert!(!solved(&Request { longest: true, ..request.clone() }).is_empty());
            for to in grid.cells().filter(|&to| to != from) {
                let found = !solved(&Request { end: Some(to), ..request.clone() }).is_empty();
                let colors = (from.color() + to.color()) as u32 == 1 - files * ranks % 2;
                assert!(files.min(ranks) < 6 || found == colors, "{grid} {from} {to}");
            }
        }
    }
}

#[test]
fn the_stack_traces_its_longest_path_on_3x3() {
    let request = Request { method: Method::Stack, ..Request::new(grid(3, 3)) };
    let mut rounds = Vec::new();
    let outcome = trace(&request, &Budget::unlimited(), |round| rounds.push((round.action(), round.waiting().count())))
        .map(|effort| effort.outcome);
    let Ok(Outcome::Partial(path, _)) = outcome else { panic!("{outcome:?}") };
    assert_eq!(path.cells(), named("a3 c2 a1 b3 c1 a2 c3 b1"));
    let cells = named("a3 c2 b1");
    assert_eq!(rounds[..2], [(Action::Start(cells[0]), 2), (Action::Leap('D', cells[1]), 2)]);
    assert_eq!(rounds[8], (Action::Backtrack(cells[2]), 1));
}

#[test]
fn limits_give_no_verdict() {
    let searched = |side| Request { method: Method::Warnsdorff, ..Request::new(grid(side, side)) };
    assert!(matches!(solve(&searched(8), &nodes(10)), Ok(Outcome::Unknown(None))));
    assert!(matches!(solve(&Request::new(grid(8, 8)), &nodes(10)), Ok(Outcome::Found(_))));
    let huge = searched(999_999);
    assert!(matches!(solve(&huge, &Budget::unlimited()), Err(TourError::TooLargeToSearch { .. })));
    assert!(matches!(solve(&Request { closed: true, ..huge }, &Budget::unlimited()), Ok(Outcome::Impossible(_))));
}

#[test]
fn every_search_obeys_stop() {
    let stop = Stop::new();
    let budget = || nodes(1).with_stop(&stop);
    let small = Request::new(grid(4, 5));
    let bad_start = Request::new(grid(6, 6).with_holes(named("a1")).unwrap()).with_start(Cell::new(1, 1));
    assert!(matches!(solve(&small, &budget()), Ok(Outcome::Found(_))));
    assert!(other_start(&bad_start, &budget()).is_some());
    stop.raise();
    assert!(matches!(solve(&small, &budget()), Ok(Outcome::Unknown(None))));
    assert_eq!(other_start(&bad_start, &budget()), None);
    assert_eq!(count(&small, &budget()).unwrap_err(), TourError::Stopped);
}

#[test]
fn counts_and_lists_ignore_how_to_search_and_refuse_a_prefix() {
    let budget = Budget::unlimited();
    let listed = |request: &Request| list(request, &budget, |_| std::ops::ControlFlow::Continue(()));
    let request = Request::new(grid(3, 4)).with_method(Method::Stack).with_seed(1).with_longest(true);
    assert_eq!(count(&request, &budget).unwrap().to_string(), "16");
    assert_eq!(listed(&request).unwrap().count(), 16);
    let request = request.with_prefix(named("a1 b3"));
    assert_eq!(count(&request, &budget).unwrap_err(), TourError::PrefixInCount);
    assert_eq!(listed(&request), Err(TourError::PrefixInCount));
}

#[test]
fn a_claim_is_held_to_its_ends() {
    let path = named("a1 b3 c1 a2 c3 b1 a3 c2");
    let grid = grid(3, 3).with_holes(named("b2")).unwrap();
    let claim = Claim::from_step_numbers(grid, (1..9).zip(path.clone()).rev());
    assert_eq!(
        claim.clone().with_start(path[0]).with_end(path[7]).with_closed(true).verify().map(|verified| verified.closed),
        Ok(true)
    );
    let flaw = |claim: Claim| claim.verify().unwrap_err().flaw;
    assert_eq!(flaw(claim.clone().with_start(path[1])), Flaw::WrongStart { found: path[0], wanted: path[1] });
    assert_eq!(flaw(claim.with_end(path[1])), Flaw::WrongEnd { found: path[7], wanted: path[1] });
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
    let cell = |name: &str| name.parse().unwrap();
    for (path, step, flaw) in [
        ("a1 b3 a1", 3, Flaw::Repeated { cell: cell("a1"), earlier: 1 }),
        ("a1 b2 a1", 2, Flaw::NotALeap { from: cell("a1"), to: cell("b2") }),
        ("a1 b3 d4", 3, Flaw::OffBoard { previous: Some(cell("b3")) }),
        ("a1 b3", 3, Flaw::Incomplete { unvisited: cell("a3") }),
    ] {
        assert_eq!(verify(&grid(3, 3), &named(path)), Err(Fault { step, flaw }));
    }
}
