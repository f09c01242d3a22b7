//! What the text of one move says, before any position is consulted: SAN, UCI and long algebraic alike.

use crate::board::{Bitboard, Role, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Castle { short: bool },
    Plain(Plain),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plain {
    /// `None` where a whole first square says which piece moves.
    pub role: Option<Role>,
    /// The squares that it may start from.
    pub from: Bitboard,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Spelling {
    /// The standard reading, in which `B` is a bishop and `b` a file.
    #[inline(always)]
    pub fn parse(text: &[u8]) -> Option<Self> {
        Self::parse_with(text, text.first() == Some(&b'B'))
    }

    /// Reads a move whose first letter, if it is a B of either case, is a bishop or a file as `bishop` says.
    #[inline(always)]
    pub fn parse_with(mut text: &[u8], bishop: bool) -> Option<Self> {
        while let [head @ .., b'+' | b'#' | b'!' | b'?' | b'=' | b')' | b':'] = text {
            text = head;
        }
        if let [b'O' | b'o' | b'0', ..] = text {
            let circles = text.iter().filter(|byte| b"Oo0".contains(byte)).count();
            let dashes = text.iter().filter(|&&byte| byte == b'-').count();
            let plausible = circles + dashes == text.len();
            return (plausible && (2..=3).contains(&circles)).then_some(Self::Castle { short: circles == 2 });
        }

        let mut promotion = None;
        if let [head @ .., letter] = text
            && letter.is_ascii_alphabetic()
        {
            text = match head {
                [head @ .., b'=' | b'(' | b'/'] => head,
                _ => head,
            };
            promotion = Some(Role::from_letter(*letter)?);
        }
        let [head @ .., file, rank] = text else { return None };
        let to = Square::from_name(*file, *rank)?;
        let mut head = head;
        if let [rest @ .., b'x' | b'X' | b'-' | b':'] = head {
            head = Some(rest).filter(|rest| !rest.is_empty())?;
        }
        let role = head.first().filter(|letter| bishop || !letter.eq_ignore_ascii_case(&b'b'));
        let role = role.and_then(|&letter| Role::from_letter(letter));
        let (role, from) = match (role, &head[usize::from(role.is_some())..]) {
            (role, &[file, rank]) => (role, Square::from_name(file, rank)?.bit()),
            (None, []) => (Some(Role::Pawn), Bitboard::file(to.file())),
            (role, []) => (role, Bitboard::FULL),
            (Some(role), &[rank @ b'1'..=b'8']) => (Some(role), Bitboard::rank(rank - b'1')),
            (role, &[file]) => (role.or(Some(Role::Pawn)), Bitboard::file(Square::from_name(file, b'1')?.file())),
            _ => return None,
        };
        Some(Self::Plain(Plain { role, from, to, promotion }))
    }
}
