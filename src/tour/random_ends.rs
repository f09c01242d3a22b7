//! Picking a tour's ends at random, among the squares that have a tour.

use fastrand::Rng;

use super::plain::BRIEF_NODES;
use super::{Cell, Method, Request, Tour, TourError, solve};
use crate::budget::{Budget, Limits};

/// Squares are drawn until one has a tour, so all such squares are as likely. After this many, a known tour's end serves.
const DRAWS: usize = 200;

impl Request {
    /// The request with a square for each random end. Where no tour is found at all, those ends are left free.
    pub(crate) fn with_ends_picked(&self, budget: &Budget) -> Result<Self, TourError> {
        if !self.random_start && !self.random_end {
            return Ok(self.clone());
        }
        let seed = self.seed.filter(|_| !self.has_fixed_order());
        let mut picked = Self { random_start: false, random_end: false, seed, ..self.clone() };
        picked.resolved()?;
        // These searches spend none of the job's nodes, which may be there to count a textbook method's steps.
        let first = budget.part(budget.within_what_is_left(Limits::default()));
        let Some(mut known) = any_tour(&picked, &first)? else { return Ok(picked) };
        let limits = Limits { nodes: Some(BRIEF_NODES + 4 * first.nodes()), time: None };
        let tour_for = |request: Self| any_tour(&request, &budget.part(budget.within_what_is_left(limits))).ok()?;
        let mut random = Rng::with_seed(self.seed.unwrap_or(0));
        if self.random_start {
            let mut draws = (0..DRAWS).map(|_| picked.draw(picked.end, &mut random));
            known = draws.find_map(|start| tour_for(picked.clone().with_start(start))).unwrap_or(known);
            picked.start = Some(known.start());
        }
        if self.random_end && self.grid.cell_count() > 1 {
            let mut draws = (0..DRAWS).map(|_| picked.draw(picked.start, &mut random));
            known = draws.find_map(|end| tour_for(picked.clone().with_end(end))).unwrap_or(known);
            picked.end = Some(known.end());
        }
        Ok(picked)
    }

    /// A square that may do as one end, where the other end is `other`.
    fn draw(&self, other: Option<Cell>, random: &mut Rng) -> Cell {
        match other.filter(|_| self.closed) {
            Some(other) => other.after(self.grid.leaper().leaps()[random.u32(..8) as usize]),
            None => Cell::new(random.u32(..self.grid.files()), random.u32(..self.grid.ranks())),
        }
    }
}

/// A whole tour with the ends of `request`, by the quickest method.
fn any_tour(request: &Request, budget: &Budget) -> Result<Option<Tour>, TourError> {
    let start = request.resolved()?.start;
    let quickest = Request { start, method: Method::Auto, order: None, longest: false, ..request.clone() };
    Ok(solve(&quickest, budget)?.into_tour())
}
