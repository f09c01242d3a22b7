use super::depth_first::SearchEnd;
use super::frontier_search::FrontierSearch;
use super::lookahead::Lookahead;
use crate::budget::{Allowance, Budget};
use crate::tour::model::components::Components;
use crate::tour::model::graph::Graph;
use crate::tour::model::network::Network;
use crate::tour::obstacles::theorems::obstacle;
use crate::tour::oracle::{every_tour, plain_form, random_request};

#[test]
fn the_frontier_search_and_the_lookahead_agree_with_enumeration() {
    let mut random = fastrand::Rng::with_seed(1);
    let budget = Budget::unlimited();
    let allowance = &mut Allowance::new(&budget, u64::MAX);
    let mut verdicts = [0; 2];
    for _ in 0..4000 {
        let Ok(mut request) = random_request(&mut random).resolved() else { continue };
        if request.closed && request.end.is_none() {
            request.start = request.start.or(request.grid.cells().next());
        }
        let graph = Graph::new(&request, allowance).unwrap();
        let components = Components::new(&graph, allowance).unwrap();
        let is_connected = (0..graph.size()).all(|vertex| components.connect(0, vertex));
        if graph.size() < 3 || !is_connected || obstacle(&request, request.start).is_some() {
            continue;
        }
        let tours = every_tour(&request);
        verdicts[usize::from(tours.is_empty())] += 1;
        let start = request.start.and_then(|cell| graph.vertex(cell));
        let network = Network::new(&graph, &request, start, graph.size(), allowance).unwrap();
        let mut results = vec![Lookahead::new(&graph, &network, allowance).unwrap().run(u64::MAX, allowance).unwrap()];
        for mut search in FrontierSearch::from_both_edges(&graph, &request, &network, allowance).unwrap() {
            results.push(search.run(u64::MAX, allowance).unwrap());
        }
        for result in results {
            if let SearchEnd::Found(path) = result {
                let cells = graph.tour(&path).unwrap().cells();
                assert!(request.start.is_none_or(|start| start == cells[0]), "{request:?}");
                assert!(request.end.is_none_or(|end| Some(&end) == cells.last()), "{request:?}");
                assert!(tours.contains(&if request.closed { plain_form(cells) } else { cells }), "{request:?}");
            } else {
                assert!(tours.is_empty(), "{request:?}");
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}
