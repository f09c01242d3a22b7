"""The rewriting of Rust, the descent on a function with a known minimum, and the split of a suite."""

import random
import tempfile
import unittest
from pathlib import Path

from split_suite import length, split
from steering.descent import minimise
from steering.rewrite import FitError, open_items

COST = """\
/// Not 7, and no `const BASE: i32 = 8;`.
pub const BASE: [Pair; 2] = [Pair { a: -1.5, b: 1 }, Pair { a: 2e-3, b: 1_000 }];

fn score(x: i32, pair: (i32, i32)) -> i32 {
    let shifted = (3 << 16) + TABLE[x + 2] + pair.1 + x.pow(2) + x / 4 + x.clamp(-8, 8); // 99 }
    for _ in 2..=5 {
        log("{ 98");
    }
    match x {
        6 | 7 => 17 * shifted - 14,
        _ if x > 2 => (1.0 + -0.25 * log2(BASE[0].a)) as i32,
        _ => 0,
    }
}

fn other() -> i32 {
    97
}
"""


def rewritten(files, *names):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "src")
        source.mkdir()
        for name, text in {"lib.rs": "", "cost.rs": COST, **files}.items():
            (source / name).write_text(text)
        numbers = open_items(Path(folder), [(Path("src/cost.rs"), name) for name in names])
        return numbers, {path.name: path.read_text() for path in source.iterdir()}


class Rewriting(unittest.TestCase):
    def test_a_const_opens_every_number_of_its_value(self):
        numbers, files = rewritten({}, "BASE")
        self.assertEqual([it.written for it in numbers], [-1.5, 1, 0.002, 1000])
        self.assertEqual([it.is_integer for it in numbers], [False, True, False, True])
        self.assertIn("pub fn BASE() -> [Pair; 2] { [Pair { a: crate::spsa::number(0, -1.5),", files["cost.rs"])
        self.assertIn("log2(BASE()[0].a)", files["cost.rs"])
        self.assertIn("mod spsa", files["lib.rs"])

    def test_a_fn_opens_only_its_weights(self):
        numbers, _ = rewritten({}, "score")
        self.assertEqual([(it.line, it.written) for it in numbers], [(10, 17), (10, 14), (11, -0.25)])

    def test_numbers_are_counted_across_items_and_only_once(self):
        numbers, files = rewritten({}, "other", "score", "other")
        self.assertEqual(len(numbers), 4)
        self.assertIn("crate::spsa::number(0, 97)", files["cost.rs"])
        self.assertIn("crate::spsa::number(1, 17) * shifted - crate::spsa::number(2, 14)", files["cost.rs"])

    def test_other_files_follow_a_const_unless_theirs_is_another(self):
        stranger = "const BASE: u8 = 3;\nfn f() { BASE }"
        others = {"a.rs": "use crate::cost::{BASE, X};\nfn f() { BASE }", "b.rs": "fn f() { cost::BASE }"}
        _, files = rewritten({**others, "c.rs": stranger}, "BASE")
        self.assertEqual(files["a.rs"], "use crate::cost::{BASE, X};\nfn f() { BASE() }")
        self.assertEqual(files["b.rs"], "fn f() { cost::BASE() }")
        self.assertEqual(files["c.rs"], stranger)

    def test_an_unknown_name_is_an_error(self):
        with self.assertRaisesRegex(FitError, "named scor,"):
            rewritten({}, "scor")


class Descent(unittest.TestCase):
    def test_it_finds_the_bottom_of_a_noisy_bowl(self):
        bottom = [0.5, -0.8, 0.0, 0.3]

        def loss(point, seed):
            noise = random.Random(seed)
            return sum((x - best + noise.gauss(0, 0.1)) ** 2 for x, best in zip(point, bottom, strict=True))

        found = minimise(loss, len(bottom), 500, 0.2, 0.05, random.Random(1))
        for x, best in zip(found, bottom, strict=True):
            self.assertAlmostEqual(x, best, delta=0.06)


class Split(unittest.TestCase):
    def test_each_position_is_in_one_part(self):
        lines = [f"board{index} w - - bm #{1 + index % 40};" for index in range(2000)]
        parts = split([*lines, *lines, "board w - - bm #-3;"])
        self.assertCountEqual([line for part in parts.values() for line in part], lines)
        self.assertEqual(len(parts["longer"]), 50)
        self.assertTrue(all(16 <= length(line) <= 29 for line in parts["longer"]))
