use fastrand::Rng;

use crate::budget::Budget;
use crate::tour::oracle::{every_tour, random_order, random_request};
use crate::tour::*;

/// The recursive program of a textbook.
struct Student<'a> {
    request: &'a Request,
    path: Vec<Cell>,
    steps: Vec<Action>,
}

impl Student<'_> {
    fn onward(&self, from: Cell) -> Vec<Cell> {
        let mut squares = Vec::new();
        for next in self.request.move_order().leaps(self.request.grid.leaper()).map(|leap| from.after(leap)) {
            if self.request.grid.contains(next) && !self.path.contains(&next) && !squares.contains(&next) {
                squares.push(next);
            }
        }
        squares
    }

    fn visit(&mut self, square: Cell) -> bool {
        let Request { grid, method, .. } = self.request;
        let letter = self.path.last().and_then(|&last| grid.leaper().letter(last, square));
        self.steps.push(letter.map_or(Action::Start(square), |letter| Action::Leap(letter.into(), square)));
        self.path.push(square);
        if self.path.len() as u64 == grid.cell_count()
            && self.request.allows_ends(self.path[0], square, self.path.len())
        {
            return true;
        }
        let mut choices = self.onward(square);
        if *method != Method::Naive {
            choices.sort_by_key(|&next| self.onward(next).len());
        }
        if *method == Method::Greedy {
            return choices.first().is_some_and(|&next| self.visit(next));
        }
        if choices.into_iter().any(|next| self.visit(next)) {
            return true;
        }
        self.steps.push(Action::Backtrack(square));
        self.path.pop();
        false
    }
}

fn is_placing(action: &&Action) -> bool {
    !matches!(action, Action::Backtrack(_))
}

#[test]
fn steps_and_counts_are_those_of_the_recursive_program() {
    let mut random = Rng::with_seed(1);
    for _ in 0..1500 {
        let method = random.choice([Method::Naive, Method::Warnsdorff, Method::Greedy]).unwrap();
        let request = random_request(&mut random).with_method(method).with_order(random_order(&mut random));
        let Ok(request) = &request.resolved() else { continue };
        let mut student = Student { request, path: Vec::new(), steps: Vec::new() };
        let has_tour = student.visit(request.start.unwrap());
        let placed = student.steps.iter().filter(is_placing).count() as u64;

        let mut steps = Vec::new();
        let traced = trace(request, &Budget::unlimited().with_nodes(u64::MAX), |round| steps.push(round.action()));
        assert_eq!(steps, student.steps, "{request:?}");
        for effort in [traced.unwrap(), effort(request, &Budget::unlimited()).unwrap()] {
            assert_eq!((effort.placed, effort.backtracks), (placed, steps.len() as u64 - placed), "{request:?}");
            assert_eq!(effort.outcome.path().map_or(Vec::new(), Tour::cells), student.path, "{request:?}");
            assert_eq!(matches!(effort.outcome, Outcome::Found(_)), has_tour, "{request:?}");
        }

        // A limit ends it just before a placing.
        let limit = random.u64(..placed);
        let cut = effort(request, &Budget::unlimited().with_nodes(limit)).unwrap();
        let mut placings = steps.iter().enumerate().filter(|(_, action)| is_placing(action));
        let (steps_made, _) = placings.nth(limit as usize).unwrap();
        assert!(matches!(cut.outcome, Outcome::Unknown(None)), "{request:?}");
        assert_eq!((cut.placed, cut.backtracks), (limit, steps_made as u64 - limit), "{request:?}");
    }
}

#[test]
fn every_start_costs_what_it_does_alone_on_any_threads() {
    let request = Request::new(Grid::new(5, 5).unwrap()).with_method(Method::Naive);
    let budget = || Budget::unlimited().with_nodes(100_000);
    for (start, shared) in effort_by_start(&request, &budget().with_threads(3)).unwrap() {
        let alone = effort(&request.clone().with_start(start), &budget()).unwrap();
        assert_eq!((shared.placed, shared.backtracks), (alone.placed, alone.backtracks), "{start}");
    }
}

#[test]
fn random_ends_reach_just_the_squares_that_have_a_tour() {
    let request = Request::new(Grid::new(3, 7).unwrap());
    let all: std::collections::BTreeSet<_> = every_tour(&request).iter().map(|tour| [tour[0], tour[20]]).collect();
    for method in [Method::Auto, Method::Naive] {
        let request = request.clone().with_method(method).with_random_start().with_random_end();
        let tours = (0..1500).map(|seed| solve(&request.clone().with_seed(seed), &Budget::unlimited()).unwrap());
        let ends = tours.map(|outcome| outcome.into_tour().map(|tour| [tour.start(), tour.end()]).unwrap());
        assert_eq!(ends.collect::<std::collections::BTreeSet<_>>(), all);
    }
}
