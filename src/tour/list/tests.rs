use super::*;
use crate::tour::oracle::{every_tour, plain_form, random_request};

/// A visitor that keeps the tours, once their ends are checked.
fn keeper(request: &Request, tours: &mut Vec<Vec<Cell>>) -> impl FnMut(Listed) {
    move |listed| {
        if let Listed::Tour(path) = listed {
            assert!(request.start.is_none_or(|from| from == path[0]), "{request:?}");
            assert!(request.end.is_none_or(|to| to == path[path.len() - 1]), "{request:?}");
            tours.push(if request.closed { plain_form(path.to_vec()) } else { path.to_vec() });
        }
    }
}

#[test]
fn each_tour_is_listed_once_with_a_guide_or_without() {
    let mut random = fastrand::Rng::with_seed(1);
    let budget = Budget::unlimited();
    let mut several = 0;
    for _ in 0..3000 {
        let request = &random_request(&mut random);
        let expected = Vec::from_iter(every_tour(request));
        let mut tours = Vec::new();
        let mut keep = keeper(request, &mut tours);
        let visit = move |cells: &[Cell]| {
            keep(Listed::Tour(cells));
            ControlFlow::Continue(())
        };
        let listing = list(request, &budget, visit).unwrap();
        tours.sort();
        assert_eq!(tours, expected, "{request:?}");
        assert_eq!(listing, Listing { count: expected.len() as u64, stopped: false });
        several += usize::from(expected.len() > 2);

        if request.grid.cell_count() > 2 && crate::tour::obstacles::theorems::obstacle(request, request.start).is_none()
        {
            let mut tours = Vec::new();
            let allowance = &mut Allowance::new(&budget, u64::MAX);
            let mut keep = keeper(request, &mut tours);
            let mut visit = move |listed: Listed| {
                keep(listed);
                Ok(())
            };
            enumerate(request, None, allowance, &mut visit).unwrap();
            drop(visit);
            tours.sort();
            assert_eq!(tours, expected, "{request:?}");
        }
    }
    assert!(several > 300, "{several}");
}
