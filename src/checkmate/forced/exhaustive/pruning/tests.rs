use super::*;
use crate::board::{Kind, Portable, testing};
use crate::budget::Budget;
use crate::checkmate::forced::node::Question;
use crate::checkmate::forced::searcher::Searcher;
use crate::checkmate::forced::{Rules, Table};

/// More cases, for a run by hand after a change to the rules.
fn scale() -> usize {
    std::env::var("PRUNING_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

fn positions(seed: u64, count: usize) -> impl Iterator<Item = Position> {
    let count = count * scale();
    let games = testing::playouts(seed, count / 40).step_by(5);
    games.chain(testing::scattered(seed, count, 9)).chain(testing::scattered(seed + 1, count, 26))
}

/// Whether the attacker, who is to move with the defence just played, has failed. It tries every move.
fn has_failed(aim: Aim, position: &Position) -> bool {
    match aim {
        Aim::Stalemate => true,
        Aim::Selfmate => !position.is_check(),
        Aim::Selfstalemate | Aim::SemiReflexmate | Aim::Reflexmate => false,
        Aim::Mate => position.legal_moves().all(|mv| !position.play(Portable, mv).is_checkmate(Portable)),
    }
}

#[test]
fn every_attack_outside_a_zone_fails_to_its_defence() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut refuted = [0; 3];
    for position in positions(21, 2500).filter(|position| !position.is_check()) {
        let passed = position.pass();
        let mut defences = passed.move_list();
        defences.retain(|mv| !matches!(mv.kind(), Kind::Castle | Kind::DoublePush));
        let likely = defences::likely(Portable, &passed, passed.threats()).into_iter().filter(|&mv| mv != Move::NONE);
        for defence in likely.chain(random.choice(defences.iter().copied())) {
            assert!(defences.contains(&defence), "{passed} {defence}");
            for aim in [Aim::Mate, Aim::Stalemate, Aim::Selfmate] {
                let Some(zone) = zone_of(Portable, aim, defence, &passed.play(Portable, defence)) else { continue };
                let mut listed = MoveList::new();
                zone.list_moves(Portable, &position, position.threats(), &mut listed);
                for attack in position.legal_moves() {
                    assert_eq!(listed.contains(&attack), zone.contains(attack), "{position} {attack}");
                    if !zone.contains(attack) {
                        let after = position.play(Portable, attack).try_play(defence);
                        assert!(
                            after.is_ok_and(|after| has_failed(aim, &after)),
                            "{aim:?} {position} {attack} {defence}"
                        );
                        refuted[aim as usize] += 1;
                    }
                }
            }
        }
    }
    assert!(refuted.iter().all(|&count| count > 20_000), "{refuted:?}");
}

#[test]
fn every_attack_outside_the_zone_of_the_flights_allows_a_step_with_no_check() {
    let mut refuted = 0;
    for position in positions(23, 8000).filter(|position| !position.is_check()) {
        let Some(zone) = flights::zone(Portable, &position, flights::squares(Portable, &position)) else { continue };
        for attack in position.legal_moves().filter(|&attack| !zone.contains(attack)) {
            let next = position.play(Portable, attack);
            let mut steps = next.legal_moves().filter(|mv| mv.kind() == Kind::King);
            assert!(steps.any(|step| !next.play(Portable, step).is_check()), "{position} {attack}");
            refuted += 1;
        }
    }
    assert!(refuted > 100_000, "{refuted}");
}

#[test]
fn switching_it_off_changes_no_answer() {
    let mut table = Table::new(1 << 20).unwrap();
    let budget = Budget::unlimited();
    let mut wins = [0; 6];
    // Chance seldom makes a selfstalemate.
    let selfstalemate = "7k/7p/8/8/8/8/2q5/K5R1 w".parse().unwrap();
    for position in positions(22, 400).chain([selfstalemate]) {
        let others = [Aim::Stalemate, Aim::Selfmate, Aim::Selfstalemate, Aim::SemiReflexmate, Aim::Reflexmate];
        for (aim, moves) in others.map(|aim| (aim, 2)).into_iter().chain([(Aim::Mate, 3)]) {
            let rules = Rules::composed(aim, position.side());
            let [pruned, plain] = [true, false].map(|prunes| {
                table.start_problem();
                let mut searcher = Searcher::new(Portable, &rules, &table, &budget, 0);
                searcher.prunes = prunes;
                let mut question = Question::new(position, moves);
                searcher.deepen(&mut question).unwrap();
                question.at_least
            });
            assert_eq!(pruned, plain, "{aim:?} in {position}");
            wins[aim as usize] += u32::from(plain <= moves);
        }
    }
    assert!(wins.iter().all(|&count| count > 0), "{wins:?}");
}
