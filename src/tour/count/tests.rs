use super::*;
use crate::tour::Grid;

fn counted(files: u64, ranks: u64, closed: bool, memory: usize) -> Result<String, Refusal> {
    let request = Request { closed, ..Request::new(Grid::new(files, ranks)?) };
    Ok(count(&request, memory, 2, &Budget::unlimited())?.unwrap().to_string())
}

#[test]
fn both_sizes_of_word_give_the_published_count() {
    // OEIS A165134: the directed paths on 5x5.
    let plan = Plan::new(&Request::new(Grid::new(5, 5).unwrap())).unwrap();
    let budget = Budget::unlimited();
    for half in [run::<u64>(&plan, COUNT_MEMORY, 1, &budget), run::<u128>(&plan, COUNT_MEMORY, 1, &budget)] {
        assert_eq!(half.unwrap().to_string(), (1728 / 2).to_string());
    }
}

#[test]
fn too_little_memory_is_refused_and_never_miscounted() {
    assert_eq!(counted(6, 6, true, COUNT_MEMORY).unwrap(), "9862");
    let answers: Vec<_> = (10..26).map(|bits| counted(6, 6, true, 1 << bits)).collect();
    assert!(matches!(answers[0], Err(Refusal::CountOutgrowsHash(0))));
    assert!(answers.iter().flatten().all(|count| count == "9862") && answers.iter().any(Result::is_ok));
}
