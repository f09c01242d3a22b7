use super::*;
use crate::budget::Memory;
use crate::tour::oracle::{every_tour, random_request};
use crate::tour::{Grid, Leaper, count, count_part, count_within};

fn counted(files: u32, ranks: u32, closed: bool, memory: usize) -> Result<String, TourError> {
    let request = Request { closed, ..Request::new(Grid::new(files, ranks)?) };
    Ok(count_within(&request, memory, &Budget::unlimited().with_threads(2))?.to_string())
}

#[test]
fn rectangles_have_their_published_counts() {
    let closed = [
        (3, 46, "10145938076107491328"),              // OEIS A070030
        (30, 5, "202407848349722353779265745190616"), // A175855
        (6, 8, "55488142"),                           // A175881
    ];
    let open = [
        (28, 3, "58641619298000"), // A118067
        (4, 20, "40482609620976"), // A079137, doubled
        (6, 6, "6637920"),         // A165134
    ];
    for (closed, table) in [(true, closed), (false, open)] {
        for (files, ranks, expected) in table {
            assert_eq!(counted(files, ranks, closed, Memory::DEFAULT_BYTES).unwrap(), expected, "{files}x{ranks}");
        }
    }
    // A003763: the cycles of a piece that steps to the next square.
    let grid = Grid::new(12, 12).unwrap().with_leaper(Leaper::new(0, 1).unwrap());
    let cycles = count(&Request { closed: true, ..Request::new(grid) }, &Budget::unlimited());
    assert_eq!(cycles.unwrap().to_string(), "1076226888605605706");
}

#[test]
fn small_boards_agree_with_plain_enumeration() {
    let mut random = fastrand::Rng::with_seed(2);
    let budget = Budget::unlimited();
    let mut several = 0;
    let mut mirrored = 0;
    for _ in 0..4000 {
        let request = &random_request(&mut random);
        let expected = every_tour(request).len();
        let answer = count(request, &budget).unwrap();
        assert_eq!(answer.to_string(), expected.to_string(), "{request:?}");

        let parts = random.u32(2..5);
        let part =
            |number| count_part(request, Part::new(number, parts).unwrap(), Memory::DEFAULT_BYTES, &budget).unwrap().0;
        if expected > 0 {
            assert_eq!(Count((1..=parts).map(part).sum()), answer, "{request:?}");
        }

        // The programme alone, in the wider word, also on the boards that a proof spares it.
        if request.grid.cell_count() > 2 && (request.is_cycle() || !request.closed) {
            let plan = Plan::new(request, Layout::Whole, &budget).unwrap();
            let room = &Room::new(budget.memory());
            let live_patterns = LivePatterns::new(&plan, room, &budget).unwrap();
            let undirected = expected >> u8::from(plan.goal.free_ends() == 2);
            let pass = Pass {
                plan: &plan,
                live_patterns: &live_patterns,
                filters: &|_| Vec::new(),
                stage: &|_, _| Stage::Working,
                any: false,
                room,
                budget: &budget,
            };
            let answer = pass.run_in::<u128>().unwrap();
            assert_eq!(answer.to_string(), undirected.to_string(), "{request:?}");
            assert_eq!(has_no_tour(request, &budget), expected == 0, "{request:?}");
            several += usize::from(undirected > 1);
            mirrored += usize::from(undirected > 1 && plan.squares.iter().any(|square| square.mirror.is_some()));
        }
    }
    assert!(several > 400 && mirrored > 100, "{several} {mirrored}");
}

#[test]
fn less_memory_costs_only_time() {
    let request = Request { closed: true, ..Request::new(Grid::new(6, 8).unwrap()) };
    let budget = Budget::unlimited();
    let memory = 3 << 20;
    assert!(matches!(
        run_whole(
            &Plan::new(&request, Layout::Whole, &budget).unwrap(),
            false,
            &Room::new(&Memory::new(memory)),
            &budget
        ),
        Err(Halt::FullAt(_))
    ));
    assert_eq!(counted(6, 8, true, memory).unwrap(), "55488142");
}

#[test]
fn too_little_memory_is_refused_and_never_miscounted() {
    let answers: Vec<_> = (10..26).step_by(3).map(|bits| counted(6, 6, true, 1 << bits)).collect();
    assert!(matches!(answers[0], Err(TourError::CountOutgrowsLimit { .. })));
    assert!(answers.iter().flatten().all(|count| count == "9862") && answers.iter().any(Result::is_ok));
}
