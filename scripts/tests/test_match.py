"""The match runner's statistics against worked figures, and its verdicts on engines that misbehave."""

import math
import tempfile
import unittest
from pathlib import Path

import chess

from matches.game import CRASH, ILLEGAL, TIME, Ending, Game, Rules, TimeControl
from matches.player import Entrant
from matches.stats import Tally, elo

# Pair scores of 1, 1/2, 1/2 and 1/2: the mean is 5/8 and the variance 3/64.
FOUR_PAIRS = [(1, 1), (1, 0), (0.5, 0.5), (0, 1)]


class Statistics(unittest.TestCase):
    def test_odds_of_ten_to_one_are_400_elo(self):
        self.assertAlmostEqual(elo(10 / 11), 400)
        self.assertAlmostEqual(elo(1 / 11), -400)

    def test_the_error_comes_from_pairs(self):
        # 0.625 +/- 1.96 * sqrt(3 / 6400) runs from 0.58256 to 0.66744, or from 57.9 to 121.0 Elo.
        self.assertEqual(str(Tally(FOUR_PAIRS * 25)), "200 games  +100 =50 -50  62.5%  Elo +89 +/- 32")

    def test_a_clean_sweep_bounds_nothing(self):
        self.assertEqual(str(Tally([(0, 0)])), "2 games  +0 =0 -2  0.0%  Elo -inf +/- inf")
        self.assertEqual(Tally([(1, 1), (1, 0)]).error(), math.inf)

    def test_sprt(self):
        # 10 Elo is a score of 0.514387: 100 * 0.014387 * (1.25 - 1.014387) / (3 / 32) = 3.616.
        tally = Tally(FOUR_PAIRS * 25)
        self.assertAlmostEqual(tally.llr(0, 10), 3.616, places=2)
        self.assertEqual(tally.accepted(0, 10), 10)
        self.assertEqual(tally.accepted(200, 210), 200)
        self.assertIsNone(Tally(FOUR_PAIRS * 10).accepted(0, 10))
        self.assertIsNone(Tally([(1, 1)] * 5).accepted(0, 10))


class Forfeits(unittest.TestCase):
    def test_each_fault_loses(self):
        for on_go, reason in (("echo bestmove e2e5", ILLEGAL), ("exit", CRASH), (":", TIME)):
            with self.subTest(reason), tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "engine")
                cases = f"uci) echo uciok;; isready) echo readyok;; go) {on_go};;"
                path.write_text(f"#!/bin/sh\nwhile read -r word rest; do case $word in {cases} esac; done\n")
                path.chmod(0o755)
                mock = Entrant("mock", str(path), {})
                game = Game(mock, mock, chess.STARTING_FEN, Rules(TimeControl(1, 0, None), None, False))
                self.assertEqual(game.play(), Ending(chess.BLACK, reason))
