//! The `@ID` that ties a reply to its command.

use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};

const MAX_ID: usize = 64;

/// A request's id, kept as the `@ID ` that starts each line of its reply. The default one stands for none.
#[derive(Clone, Copy, Debug)]
pub struct RequestId {
    prefix: [u8; Self::MAX_PREFIX],
    length: u8,
}

impl RequestId {
    pub const MAX_PREFIX: usize = MAX_ID + 2;

    /// Takes the id, if there is one, off the front of a line.
    pub fn take(line: &mut &[u8]) -> Result<Self, Refusal> {
        let Some(text) = line.trim_ascii_start().strip_prefix(b"@") else { return Ok(Self::default()) };
        let (id, rest) = text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
        *line = rest.strip_prefix(b" ").unwrap_or(rest);
        if !(1..=MAX_ID).contains(&id.len()) || !id.iter().all(u8::is_ascii_graphic) {
            let found = String::from_utf8_lossy(id);
            let form = format!("write @, then 1 to {MAX_ID} printable ASCII characters, a space and the command");
            return Err(Code::Syntax.because(format!("{} is not a request id; {form}", Quoted(&found))));
        }
        let mut prefix = [b' '; Self::MAX_PREFIX];
        prefix[0] = b'@';
        prefix[1..=id.len()].copy_from_slice(id);
        Ok(Self { prefix, length: id.len() as u8 + 2 })
    }

    /// Takes `@ID ` off the front of `lines` and keeps it, if it is just that. This is [`take`](Self::take) for the
    /// hot path of a `status` stream.
    #[inline(always)]
    pub fn take_standard(&mut self, lines: &mut &[u8]) -> Option<()> {
        let window @ [b'@', ..] = lines.first_chunk::<{ Self::MAX_PREFIX }>()? else { return None };
        let space = window.iter().position(|byte| !byte.is_ascii_graphic())?;
        if space == 1 || window[space] != b' ' {
            return None;
        }
        self.prefix = *window;
        self.length = space as u8 + 1;
        *lines = &lines[space + 1..];
        Some(())
    }

    #[inline(always)]
    pub fn is_given(&self) -> bool {
        self.length > 0
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// `@ID ` with padding after it, and its length. Copying a fixed size is quicker.
    #[inline(always)]
    pub fn padded_prefix(&self) -> (&[u8; Self::MAX_PREFIX], usize) {
        (&self.prefix, self.length.into())
    }

    /// The id itself. There must be one.
    pub fn bytes(&self) -> &[u8] {
        &self.prefix[1..usize::from(self.length) - 1]
    }
}

impl Default for RequestId {
    fn default() -> Self {
        Self { prefix: [0; Self::MAX_PREFIX], length: 0 }
    }
}
