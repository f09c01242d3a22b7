"""Rewrite a copy of the crate so that the numbers of chosen items come from the environment.

It relies on the layout that rustfmt gives, and keeps every line at its number.
"""

import math
import re
from dataclasses import dataclass
from pathlib import Path

VARIABLE = "DESTRIER_SPSA"
# The literal stays as an argument, so that the compiler infers the type that it had.
READER = f"""
mod spsa {{
    pub trait Number {{
        fn of(value: f64) -> Self;
    }}
    macro_rules! numbers {{
        ($($t:ty)*) => {{ $(impl Number for $t {{ fn of(value: f64) -> Self {{ value as $t }} }})* }};
    }}
    numbers!(f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
    static VALUES: std::sync::LazyLock<Vec<f64>> = std::sync::LazyLock::new(|| {{
        let text = std::env::var("{VARIABLE}").unwrap_or_default();
        text.split_whitespace().map(|word| word.parse().expect("a number")).collect()
    }});
    #[inline]
    pub fn number<T: Number>(index: usize, written: T) -> T {{
        VALUES.get(index).map_or(written, |&value| T::of(value))
    }}
}}
"""
NOT_CODE = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'""")
# A decimal literal. A dot on either side would make it a field, an end of a range or the receiver of a method.
LITERAL = re.compile(r"(?<![\w.])(-?\d[\d_]*(?:\.\d[\d_]*)?(?:e-?\d+)?)([fiu](?:\d+|size))?(?![\w.])")
OPERATOR = r"(?:<<|>>|[<>]=?|[=!]=|%|&|\^)"
STRUCTURE_BEFORE = re.compile(rf"(?:\s{OPERATOR}\s+|\.\.=|\.(?:pow|powi|min|max|clamp)\([^()]*)$")
STRUCTURE_AFTER = re.compile(rf"\s+(?:{OPERATOR}|=>|\|)\s")


class FitError(Exception):
    """The fit cannot go on."""


@dataclass(frozen=True)
class Number:
    """A literal that is fitted."""

    item: str
    line: int
    written: float
    is_integer: bool

    def scaled(self, growth: float) -> float:
        """The value whose logarithm is greater by `growth`, so it keeps its sign. A zero moves by that much."""
        return self.written * math.exp(growth) if self.written else growth


def code_of(text: str) -> str:
    """The text with blanks for its comments, strings and characters."""
    return NOT_CODE.sub(lambda found: re.sub(r".", " ", found[0]), text)


def depth(code: str, opening: str, closing: str) -> int:
    return sum(map(code.count, opening)) - sum(map(code.count, closing))


def value_of(literal: re.Match[str]) -> float:
    return float(literal[1].replace("_", ""))


def is_integer(literal: re.Match[str]) -> bool:
    return not re.search(r"[.f]|\de", literal[0])


def is_weight(literal: re.Match[str], body_start: int) -> bool:
    """Whether a literal in a function is no 0, 1, index, shift, mask, bound, exponent, pattern or integer divisor."""
    before = literal.string[body_start : literal.start()]
    return not (
        abs(value_of(literal)) in (0, 1)
        or depth(before, "[", "]") > 0
        or STRUCTURE_BEFORE.search(before)
        or STRUCTURE_AFTER.match(literal.string, literal.end())
        or (is_integer(literal) and before.endswith(("/ ", "/= ")))
    )


def end_of(code: str, start: int, closing: str) -> int:
    """Where the first `closing` is that leaves no bracket open since `start`."""
    ends = (index for index in range(start, len(code)) if code[index] == closing)
    return next(end for end in ends if depth(code[start : end + 1], "([{", ")]}") == 0)


def open_numbers(text: str, literals: list[re.Match[str]], first_index: int) -> str:
    for index, literal in reversed(list(enumerate(literals, first_index))):
        text = f"{text[: literal.start()]}crate::spsa::number({index}, {literal[0]}){text[literal.end() :]}"
    return text


def make_function(text: str, name: str) -> str:
    """Turn a constant into a function, which like a constant gives a new value at each use."""
    found = re.search(rf"\bconst {name}: ([^=]+) =", code_of(text))
    assert found
    end = end_of(found.string, found.end(), ";")
    item = f"fn {name}() -> {found[1]} {{{text[found.end() : end]} }}"
    return text[: found.start()] + item + text[end + 1 :]


def add_calls(text: str, name: str) -> str:
    """Write `NAME()` wherever a constant that is now a function is read."""
    mentions = re.finditer(rf"\buse [^;]*;|\bfn {name}\b|\b({name})\b", code_of(text))
    for found in reversed(list(mentions)):
        if found[1]:
            text = f"{text[: found.end()]}(){text[found.end() :]}"
    return text


def readers(crate: Path, file: Path, name: str) -> list[Path]:
    """The file of a constant, and those that take it from that module."""
    module = file.parent if file.stem == "mod" else file.with_suffix("")

    def takes_it(other: Path) -> bool:
        source = f"(?:{module.name}|super)" if module in other.parents else module.name
        return bool(re.search(rf"\b{source}::(?:\{{[^;]*)?\b{name}\b", code_of(other.read_text())))

    return [other for other in (crate / "src").rglob("*.rs") if other == file or takes_it(other)]


def open_item(crate: Path, file: Path, name: str, first_index: int) -> list[Number]:
    text = file.read_text()
    code = code_of(text)
    items = list(re.finditer(rf"\bconst {re.escape(name)}: [^=]+ =|\bfn {re.escape(name)}\b[^{{]*(?={{)", code))
    if len(items) != 1:
        raise FitError(f"{file.relative_to(crate)} must have one const or fn named {name}, and has {len(items)}")
    is_const = items[0][0].startswith("const")
    start = items[0].end()
    literals = list(LITERAL.finditer(code, start, end_of(code, start, ";" if is_const else "}")))
    if is_const:
        # The length of an array is part of its type.
        literals = [literal for literal in literals if not code.endswith("; ", 0, literal.start())]
    else:
        literals = [literal for literal in literals if is_weight(literal, start)]
    if not literals:
        raise FitError(f"{name} in {file.relative_to(crate)} has no number to fit")
    text = open_numbers(text, literals, first_index)
    file.write_text(make_function(text, name) if is_const else text)
    if is_const:
        for reader in readers(crate, file, name):
            reader.write_text(add_calls(reader.read_text(), name))
    return [Number(name, code.count("\n", 0, it.start()) + 1, value_of(it), is_integer(it)) for it in literals]


def open_items(crate: Path, items: list[tuple[Path, str]]) -> list[Number]:
    """Rewrite `crate` in place. Each item is a path within it and a name. The variable lists the numbers in order."""
    numbers: list[Number] = []
    for path, name in dict.fromkeys(items):
        numbers += open_item(crate, crate / path, name, len(numbers))
    library = crate / "src/lib.rs"
    library.write_text(f"#![allow(non_snake_case)] {library.read_text()}{READER}")
    return numbers
