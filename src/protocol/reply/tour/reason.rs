//! Why a tour cannot exist, as a code and as a sentence.

use crate::tour::Reason;

const COLOUR: &str = "Every move changes colour";
const LINES: &str = "On a board 4 wide, half the squares lie on the two outer lines and no move joins two of them";
const CLASH: &str = "would stand on them at every second step and so see only one colour there, but they have both";
const FORCED: &str = "A square with only two moves left must use both, unless the tour ends there";

/// One word for the kind of proof.
pub fn code(reason: Reason) -> &'static str {
    match reason {
        Reason::ColorCounts { .. } | Reason::RarerColor(_) | Reason::SameColor(..) | Reason::Colorbound => "colour",
        Reason::Unreachable(..) | Reason::Narrow | Reason::Stride(..) | Reason::CutOffByPrefix(_) => "disconnected",
        Reason::InnerLine(_) | Reason::FourWide => "inner-lines",
        Reason::Schwenk => "schwenk",
        Reason::NotSquare | Reason::AsymmetricHole(..) | Reason::CentreSquare(_) => "symmetry",
        Reason::QuarterTurnColor(_) => "colour",
        Reason::NoSymmetricTour => "exhausted",
        Reason::EndsApart(..) => "ends",
        Reason::DeadEnd(_) | Reason::DeadEnds { .. } => "dead-end",
        Reason::ThreeForcedMoves(_)
        | Reason::TooFewMoves(_)
        | Reason::NoEnd
        | Reason::ShortCycle(..)
        | Reason::ShortPath(_) => "forced",
        Reason::CutSquare(_) => "cut",
        Reason::NoTwoFactor => "matching",
        Reason::Exhausted(_) => "exhausted",
    }
}

pub fn sentence(reason: Reason) -> String {
    match reason {
            Reason::ColorCounts { dark, light } => {
                let need = match dark.abs_diff(light) {
                    1 => "a closed tour needs as many squares of one colour as of the other",
                    _ => "a tour can have at most one square more of one colour than of the other",
                };
                format!("{COLOUR}, so {need}, but this board has {dark} and {light}.")
            }
            Reason::RarerColor(cell) => format!("{COLOUR} and one colour has a square more, so a tour starts and ends on that colour; {cell} has the other."
            ),
            Reason::SameColor(from, to) => format!("{COLOUR} and the number of squares is even, so a tour's ends differ in colour; {from} and {to} do not."
            ),
            Reason::NotSquare => "A quarter turn maps only a square board onto itself.".into(),
            Reason::AsymmetricHole(hole, image) => format!("The board itself is not symmetric: the turn takes the hole {hole} to {image}, which is no hole."),
            Reason::CentreSquare(cell) => format!("The turn leaves {cell} in place and pairs off the other squares, so their number is odd, but a closed tour has an even length."),
            Reason::QuarterTurnColor(moves) => {
                let clash = if moves % 2 == 0 { "keep the colour, but the turn changes it" } else { "change the colour, but the turn keeps it" };
                format!("A quarter turn would take each square to the one a quarter of the tour away. {COLOUR}, so those {moves} moves {clash}.")
            }
            Reason::NoSymmetricTour => "Every symmetric choice of moves was tried or ruled out, and none is the tour that was asked for.".into(),
            Reason::Unreachable(from, to) => format!("No sequence of moves leads from {from} to {to}."),
            Reason::Narrow => "On a board under 3 wide, a knight can never reach the squares next to its own.".into(),
            Reason::InnerLine(cell) => format!("{LINES}. A tour with an end on {cell}, on an inner line, {CLASH}."),
            Reason::FourWide => format!("{LINES}. A closed tour {CLASH}."),
            Reason::Schwenk => "By Schwenk's theorem a board 3 wide has a closed tour only if its length is even and at least 10.".into(),
            Reason::EndsApart(from, to) => {
                format!("A closed tour ends one move from its start, and {to} is not one move from {from}.")
            }
            Reason::Colorbound => {
                "This leaper always lands on the colour that it left, and the board has both.".into()
            }
            Reason::Stride(stride, from, to) => format!("This leaper moves by multiples of {stride} files and ranks, so it can never get from {from} to {to}."
            ),
            Reason::CutOffByPrefix(cell) => {
                format!("Once the squares of begin are used, no sequence of moves leads to {cell}.")
            }
            Reason::DeadEnd(cell) => format!("Only one move is open at {cell}, so a tour would have to end there, which the colours or the ends asked for rule out."
            ),
            Reason::DeadEnds { first, count, free } => format!("A square with only one move open must be an end of the tour. There are {count} of them, such as {first}, and {} to spare.",
                if free == 1 { "only one end" } else { "only two ends" }
            ),
            Reason::ThreeForcedMoves(cell) => {
                format!("{FORCED}. Three such moves meet at {cell}, but a tour enters it once and leaves it once.")
            }
            Reason::TooFewMoves(cell) => {
                format!("{FORCED}. Such forced moves use up the neighbours of {cell}, and leave it too few.")
            }
            Reason::NoEnd => format!("{FORCED}. Such forced moves leave no square for one of the tour's ends."),
            Reason::ShortCycle(cell, length) => format!("{FORCED}. Such forced moves close a ring of {length} squares through {cell}, which shuts out the rest."
            ),
            Reason::ShortPath(length) => format!("{FORCED}. Such forced moves lead from the start to the end in {length} squares, and miss the rest."
            ),
            Reason::CutSquare(cell) => format!("Part of the board is reached only through {cell}, and the tour cannot end in that part, so it would visit {cell} twice."
            ),
            Reason::NoTwoFactor => "Every square but the ends needs a move in and a move out, and some group of squares needs more such moves than its neighbours can take.".into(),
            Reason::Exhausted(Some(from)) => {
                format!("Every path from {from} was tried or ruled out, and none is the tour that was asked for.")
            }
            Reason::Exhausted(None) => {
                "Every path from every square was tried or ruled out, and none is the tour that was asked for.".into()
            }
        }
}
