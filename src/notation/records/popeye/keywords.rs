//! Popeye's keywords in English, German and French. Any of them may be cut short.

use crate::board::Color;
use crate::notation::diagram::{Language, fold};

/// Each meaning, with its words in the order of [`Language::ALL`]. Spaces split the words of one language.
pub type Table<T> = [(T, [&'static str; 3])];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Begin,
    Next,
    End,
    Pieces,
    Forsyth,
    Stipulation,
    Condition,
    Option,
    Twin,
    ZeroPosition,
    /// The rest of the line is the value of this tag.
    Text(&'static str),
    /// The rest of the line names a file for Popeye to write.
    Protocol,
    /// The same, and then come the lines of `LatexPieces`.
    Latex,
    /// Lines follow that name pieces for a printed diagram.
    LatexPieces,
    InitialGameArray,
    Unsupported,
}

pub const COMMANDS: &Table<Command> = &[
    (Command::Begin, ["beginproblem", "anfangproblem", "debutprobleme"]),
    (Command::Next, ["nextproblem", "weiteresproblem", "asuivre"]),
    (Command::End, ["endproblem", "endeproblem", "finprobleme"]),
    (Command::Pieces, ["pieces", "steine", "pieces"]),
    (Command::Forsyth, ["forsyth", "forsyth", "forsyth"]),
    (Command::Stipulation, ["stipulation", "forderung", "enonce"]),
    (Command::Condition, ["conditions", "bedingungen", "conditions"]),
    (Command::Option, ["options", "optionen", "options"]),
    (Command::Twin, ["twin", "zwilling", "jumeau"]),
    (Command::ZeroPosition, ["zeroposition", "nullstellung", "zeroposition"]),
    (Command::Text("Author"), ["author", "autor", "auteur"]),
    (Command::Text("Source"), ["origin source", "quelle", "source"]),
    (Command::Text("Title"), ["title", "titel", "titre"]),
    (Command::Text("Award"), ["award", "auszeichnung", "prix"]),
    (Command::Text("Remark"), ["remark", "bemerkung", "remarque"]),
    (Command::Protocol, ["protocol", "protokoll", "protocole"]),
    (Command::Latex, ["latex", "latex", "latex"]),
    (Command::LatexPieces, ["latexpieces", "latexsteine", "pieceslatex"]),
    (Command::InitialGameArray, ["initialgamearray", "partieanfangsstellung", "positioninitialepartie"]),
    (Command::Unsupported, ["sstipulation", "sforderung", "senonce"]),
];

/// `None` is the side of neutral pieces.
pub const SIDES: &Table<Option<Color>> = &[
    (Some(Color::White), ["white", "weiss", "blancs blanc"]),
    (Some(Color::Black), ["black", "schwarz", "noirs noir"]),
    (None, ["neutral", "neutral", "neutre"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Duplex,
    HalfDuplex,
    WhiteToPlay,
    EnPassant,
    NoCastling,
    SetPlay,
    Variations,
    Try,
    Defence,
    MaxTime,
    /// It changes how Popeye searches or prints, or makes it skip solutions to save time. The problem stays the same.
    Ignored,
    /// It changes the question into one that the solver does not answer.
    Unsupported,
}

pub const SETTINGS: &Table<Setting> = &[
    (Setting::Duplex, ["duplex", "duplex", "duplex"]),
    (Setting::HalfDuplex, ["halfduplex", "halbduplex", "demiduplex"]),
    (Setting::WhiteToPlay, ["whitetoplay", "weissbeginnt", "apparentseul"]),
    (Setting::EnPassant, ["enpassant", "enpassant", "enpassant"]),
    (Setting::NoCastling, ["nocastling", "keinerochade", "sansroquer"]),
    (Setting::SetPlay, ["setplay", "satzspiel", "apparent"]),
    (Setting::Variations, ["variations", "varianten", "variantes"]),
    (Setting::Try, ["try", "verfuehrungen", "essais"]),
    (Setting::Defence, ["defence defense", "widerlegungen", "defense"]),
    (Setting::MaxTime, ["maxtime", "maxzeit", "maxtemps"]),
    (Setting::Ignored, ["noboard", "ohnebrett", "sansechiquier"]),
    (Setting::Ignored, ["movenumbers", "zugnummern", "trace"]),
    (Setting::Ignored, ["startmovenumber uptomovenumber", "startzugnummer biszugnummer", "enroute jusquaucoup"]),
    (Setting::Ignored, ["intelligent", "intelligent", "intelligent"]),
    (Setting::Ignored, ["maxsolutions", "maxloesungen", "maxsolutions"]),
    (Setting::Ignored, ["maxflightsquares", "maxfluchtfelder", "maxcasesfuites"]),
    (Setting::Ignored, ["threat nothreat", "drohung ohnedrohung", "menace sansmenace"]),
    (Setting::Ignored, ["nontrivial", "nichttrivial", "nontrivial"]),
    (Setting::Ignored, ["keepmatingpiece", "haltemattsetzendenstein", "retienspiecematante"]),
    (Setting::Ignored, ["noshortvariations", "ohnekurzvarianten", "sansvariantescourtes"]),
    (Setting::Ignored, ["stoponshortsolutions", "stopnachkurzloesungen", "finapressolutionscourtes"]),
    (Setting::Ignored, ["trivialtriesavoid", "trivialefehlversucheunterdruecken", "trivialessaisupprimer"]),
    (Setting::Ignored, ["matesin1", "mattsin1", "matsen1"]),
    (Setting::Ignored, ["nowk nobk", "ohnewk ohnesk", "sansrb sansrn"]),
    (Setting::Ignored, ["beep", "pieps", "bip"]),
    (Setting::Ignored, ["writegrid suppressgrid", "zeichnegitter ohnegitter", "ajoutegrille sansgrille"]),
    (Setting::Ignored, ["search multisolutions", "suchen mehrereloesungen", "search multisolutions"]),
    (Setting::Ignored, ["nosymmetry", "keinesymmetrie", "nonsymetrique"]),
    (Setting::Ignored, ["unpublishedoption", "nichtpublizierteoption", "optionnonpubliee"]),
    (Setting::Unsupported, ["postkeyplay", "nachschluessel", "aprescle"]),
    (Setting::Unsupported, ["quodlibet", "quodlibet", "quodlibet"]),
    (Setting::Unsupported, ["goalisend", "zielistende", "butestfin"]),
    (Setting::Unsupported, ["nullmoves", "nullzuege", "coupsvides"]),
    (
        Setting::Unsupported,
        ["castlingmutuallyexclusive", "rochadengegenseitigausschliessend", "roquesmutuellementexclusifs"],
    ),
];

/// What a twin does to the diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Move,
    Exchange,
    Shift,
    Add,
    Remove,
    Substitute,
    Rotate,
    Mirror,
    PolishType,
    Continued,
    Stipulation,
    Condition,
}

pub const CHANGES: &Table<Change> = &[
    (Change::Move, ["move", "versetze", "deplacer deplacement"]),
    (Change::Exchange, ["exchange", "tausche vertausche", "echanger"]),
    (Change::Shift, ["shift", "verschiebung verschiebe", "translation"]),
    (Change::Add, ["add", "hinzufuegen", "ajouter"]),
    (Change::Remove, ["remove", "entfernen", "oter"]),
    (Change::Substitute, ["substitute", "ersetzen", "remplacer"]),
    (Change::Rotate, ["rotate", "drehung drehe", "rotation"]),
    (Change::Mirror, ["mirror", "spiegelung spiegele", "miroir"]),
    (Change::PolishType, ["polishtype", "farbwechsel", "couleurechange"]),
    (Change::Continued, ["continued", "ferner", "enplus"]),
    (Change::Stipulation, ["stipulation", "forderung", "enonce"]),
    (Change::Condition, ["condition", "bedingung", "condition"]),
];

/// No keyword has more bytes.
const LONGEST: usize = 40;

/// What `word` means, and in which language. It may be cut short only in the file's `language`, or in any while that
/// is not known.
pub fn find<T: Copy + PartialEq>(table: &Table<T>, word: &str, language: Option<Language>) -> Option<(T, Language)> {
    if word.is_empty() || word.len() > LONGEST {
        return None;
    }
    let word = fold(word.strip_suffix(':').unwrap_or(word));
    language.into_iter().chain(Language::ALL).find_map(|tried| {
        let may_be_short = language.is_none_or(|language| language == tried);
        Some((find_in(table, &word, tried, may_be_short)?, tried))
    })
}

/// The language of `word`, if only one has it.
pub fn only_language<T: Copy + PartialEq>(table: &Table<T>, word: &str) -> Option<Language> {
    let word = fold(word);
    let mut languages = Language::ALL.into_iter().filter(|&tried| find_in(table, &word, tried, true).is_some());
    languages.next().filter(|_| languages.next().is_none())
}

fn find_in<T: Copy + PartialEq>(table: &Table<T>, word: &str, language: Language, may_be_short: bool) -> Option<T> {
    let keywords =
        || table.iter().flat_map(|(meaning, words)| words[language as usize].split(' ').map(|name| (name, *meaning)));
    let mut longer: Vec<_> = keywords().filter(|(name, _)| name.starts_with(word)).collect();
    longer.sort_by_key(|(name, _)| name.len());
    let &(shortest, meaning) = longer.first()?;
    // `lat` is `latex`, although `latexpieces` starts that way too.
    let is_clear = longer.iter().all(|&(name, other)| other == meaning || name.starts_with(shortest));
    (shortest == word || may_be_short && is_clear).then_some(meaning)
}
