//! From UTF-16 and code pages to UTF-8.

use std::borrow::Cow;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::peek::{Peeked, peek};
use super::typography;
use crate::logging::debug;

/// The text after which the code page is settled. The detector is far slower than the parsers.
const EVIDENCE_BYTES: usize = 16 << 10;
/// With fewer different letters than this, the detector takes Western names such as `Loïc` for Baltic or Czech ones.
const EVIDENCE_LETTERS: u32 = 10;

/// Reads UTF-16 as UTF-8, and any other text as it is.
///
/// `DecodeReaderBytes` alone would wait for three bytes, and so hold back a first command such as `d`.
pub enum Utf16Decoder<R> {
    Unread(R),
    Bytes(Peeked<R>),
    Utf16(DecodeReaderBytes<Peeked<R>, Vec<u8>>),
    Failed,
}

impl<R: Read> Utf16Decoder<R> {
    fn start(&mut self) -> io::Result<()> {
        let Self::Unread(source) = std::mem::replace(self, Self::Failed) else { return Ok(()) };
        let (encoding, source) = peek(source, encoding_of)?;
        debug!("encoding: {}", encoding.unwrap_or(UTF_8).name());
        *self = match encoding.filter(|&encoding| encoding != UTF_8) {
            None => Self::Bytes(source),
            utf_16 => Self::Utf16(DecodeReaderBytesBuilder::new().encoding(utf_16).build(source)),
        };
        Ok(())
    }
}

impl<R: Read> Read for Utf16Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Unread(_) => self.start().and_then(|()| self.read(buffer)),
            Self::Bytes(source) => source.read(buffer),
            Self::Utf16(decoder) => decoder.read(buffer),
            Self::Failed => Ok(0),
        }
    }
}

/// The encoding of input that starts with `head`, or `None` if more is needed.
fn encoding_of(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [b'\n' | b'\r', ..] | [1..=126, 1..=255, ..] => Some(UTF_8),
        [9..=126, 0, 9..=126, 0, ..] => Some(UTF_16LE),
        [0, 9..=126, 0, 9..=126, ..] => Some(UTF_16BE),
        [_, _, _, _, ..] => Some(Encoding::for_bom(head).map_or(UTF_8, |(encoding, _)| encoding)),
        _ => None,
    }
}

/// The code page of the lines that are not UTF-8. It is guessed from those lines so far, and never from a later one,
/// which a pipe may not have sent yet. It is Windows-1252 until there is clear evidence for another.
pub struct CodePage {
    detector: Option<Box<EncodingDetector>>,
    /// How much more the detector is to be shown.
    wanted_bytes: usize,
    /// A bit for each byte beyond ASCII that it has been shown.
    letters: u128,
    /// Whether some word made no sense in Windows-1252.
    has_garbled_word: bool,
    guess: &'static Encoding,
}

impl CodePage {
    pub fn guessed() -> Self {
        Self { wanted_bytes: EVIDENCE_BYTES, ..Self::windows_1252() }
    }

    pub fn windows_1252() -> Self {
        Self { detector: None, wanted_bytes: 0, letters: 0, has_garbled_word: false, guess: WINDOWS_1252 }
    }

    pub fn decode<'a>(&mut self, line: &'a [u8]) -> Cow<'a, str> {
        if let Ok(text) = str::from_utf8(line) {
            return text.into();
        }
        if self.wanted_bytes > 0 {
            self.learn_from(line);
        }
        let is_western = self.guess == WINDOWS_1252 || is_notation(line);
        if is_western { WINDOWS_1252 } else { self.guess }.decode_without_bom_handling(line).0
    }

    fn learn_from(&mut self, line: &[u8]) {
        let detector = self.detector.get_or_insert_with(|| Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)));
        for word in line.split(u8::is_ascii_whitespace).filter(|word| !is_notation(word)) {
            let shown = &word[..word.len().min(self.wanted_bytes)];
            self.wanted_bytes -= shown.len();
            self.has_garbled_word |= is_garbled(shown);
            for byte in shown.iter().filter(|byte| !byte.is_ascii()) {
                self.letters |= 1 << (byte - 128);
            }
            detector.feed(shown, false);
            detector.feed(b" ", false);
            if self.wanted_bytes == 0 {
                break;
            }
        }
        if !self.has_garbled_word && self.letters.count_ones() < EVIDENCE_LETTERS {
            return;
        }
        let guess = detector.guess(None, Utf8Detection::Deny);
        if std::mem::replace(&mut self.guess, guess) != guess {
            debug!("encoding: lines that are not UTF-8 are now read as {}", guess.name());
        }
    }
}

/// Whether `word`, read as Windows-1252, is of no Western language: it has three accented letters in a row, as `Òàëü`
/// for `Таль`, or a symbol between letters, as `Rados³aw` for `Radosław`, or Czech's `ř` before a long vowel.
fn is_garbled(word: &[u8]) -> bool {
    let text = WINDOWS_1252.decode_without_bom_handling(word).0;
    let characters: Vec<char> = typography::plain(&text).chars().collect();
    characters.windows(3).any(|three| match *three {
        [_, 'ø', 'á' | 'í'] => true,
        [before, middle, after] if middle.is_alphabetic() => {
            !(before.is_ascii() || middle.is_ascii() || after.is_ascii())
        }
        [before, symbol, after] => !symbol.is_ascii() && before.is_alphabetic() && after.is_alphabetic(),
        _ => false,
    })
}

/// Whether all that is not ASCII is typography in Windows-1252, as in `1… N×f3† ½–½`. That is no evidence of a language.
fn is_notation(bytes: &[u8]) -> bool {
    typography::plain(&WINDOWS_1252.decode_without_bom_handling(bytes).0).is_ascii()
}
