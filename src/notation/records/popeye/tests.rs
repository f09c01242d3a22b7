use crate::notation::records::{Reader, Record};

const SOUND: &str = "pieces white Kc6 Pc7 black Ka7 stipulation #2";
const SOUND_READ: &str = "#2 8/k1P5/2K5/8/8/8/8/8 w - -";

fn records(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes()).map(Result::unwrap).collect()
}

/// Each record's stipulation and position, or its error.
fn read(text: &str) -> Vec<String> {
    let summary = |record: &Record| match record.problem() {
        Ok(problem) => format!("{} {}", problem.stipulation(), problem.position()).replace(" 0 1", ""),
        Err(error) => error.to_string(),
    };
    records(text).iter().map(summary).collect()
}

#[test]
fn each_language_and_layout_gives_the_same_problem() {
    for text in [
        "BeginProblem\nPieces White Kc6 Qa1 Sb1 Pc7\n Black Ka8 Rh8 Ba7\nStipulation h#2\nEndProblem",
        "beg sti h# 2 opt nobo maxs 3 in be prot my file.txt\npie whi K c6 qa1 pie w sb1,pc7 bla ka8,rh8;ba7 end",
        "begin latex a b.tex\nG G pieces that hop\nrr r end\nlatexpieces\nN N x\nfo k6rb1P7K37QS stip h#2,0",
        "begin forsyth k6r/b1P5/2K5/32/QS/ stip h#2 option MatesIn1 KeepMatingPiece TrivialTriesAvoid Search",
        "anfang\nprotokoll\nforderung\nh#2 steine weiß kc6 da1 sb1 bc7\nschwarz ka8 th8 la7 option ohnebrett maxzeit 9",
        "steine weiss kc6 da1 sb1 bc7 schwarz ka8 th8 la7\nforderung h#2",
        "AnfangProblem fors k6t/l1B5/2K5/8/8/8/8/DS6 ford H‡2 LaTeX \"my file.tex\"\nEndeProblem\nfree text",
        "DebutProbleme\nÉnoncé h#2\nPièces bla Rc6 Da1 Cb1 Pc7 noir Ra8 Th8 Fa7\nOption SansEchiquier\nFinProbleme",
        "forsyth k6r/b1P5/2K5/8/8/8/8/QS6\n# a comment\nstipulation h#2",
    ] {
        assert_eq!(read(text), ["h#2 k6r/b1P5/2K5/8/8/8/8/QN6 b - -"], "{text}");
    }
}

#[test]
fn each_kind_of_twin_changes_the_diagram() {
    for (twin, placement) in [
        ("move c2 d3", "8/8/8/5k2/8/3P4/1K6/8"),
        ("exchange c2 b2", "8/8/8/5k2/8/8/1PK5/8"),
        ("add black Sh8h7 white Rc2", "7n/7n/8/5k2/8/8/1KR5/8"),
        ("rem c2 add white Qa1 move a1 a2", "8/8/8/5k2/8/8/QK6/8"),
        ("substitute P R", "8/8/8/5k2/8/8/1KR5/8"),
        ("rotate 90", "8/8/3k4/8/8/6P1/6K1/8"),
        ("rotate 180", "8/5PK1/8/8/2k5/8/8/8"),
        ("rotate 270", "8/1K6/1P6/8/8/4k3/8/8"),
        ("mirror a1<-->h1", "8/8/8/2k5/8/8/5PK1/8"),
        ("mirror a1<-->a8", "8/1KP5/8/8/5k2/8/8/8"),
        ("mirror a1<-->h8", "8/6K1/6P1/8/8/3k4/8/8"),
        ("mirror a8<-->h1", "8/8/4k3/8/8/1P6/1K6/8"),
        ("shift b2 a3", "8/8/4k3/8/8/KP6/8/8"),
        ("polishtype", "8/8/8/5K2/8/8/1kp5/8"),
        ("move c2 c3 twin move b2 a1", "8/8/8/5k2/8/8/2P5/K7"),
        ("move c2 c3\nrem why not\ntwin continued move b2 a1", "8/8/8/5k2/8/2P5/8/K7"),
    ] {
        let found = read(&format!("begin pieces white Kb2 Pc2 black Kf5 stip #2 twin {twin} end"));
        assert_eq!(found[0], "#2 8/8/8/5k2/8/8/1KP5/8 w - -");
        assert_eq!(found.last().unwrap(), &format!("#2 {placement} w - -"), "{twin}");
    }
}

#[test]
fn a_zero_position_is_not_solved() {
    let found = read(&format!("{SOUND} zeroposition move a7 a6 twin stip h#1 move c7 d7"));
    assert_eq!(found, ["#2 8/2P5/k1K5/8/8/8/8/8 w - -", "h#1 8/k2P4/2K5/8/8/8/8/8 b - -"]);
    // With no change, it is the first twin.
    assert_eq!(read(&format!("{SOUND} zero twin move a7 a6")), [SOUND_READ, "#2 8/2P5/k1K5/8/8/8/8/8 w - -"]);
}

#[test]
fn a_twin_has_the_stipulation_of_the_diagram_unless_it_is_continued() {
    let found = read(&format!("{SOUND} twin stip =1 twin cont move a7 a6 twin move a7 a6 twin stip x1 twin rem c7"));
    let stipulations: Vec<_> = found.iter().map(|text| text.split(' ').next().unwrap()).collect();
    assert_eq!(stipulations, ["#2", "=1", "=1", "#2", "line", "#2"]);
    assert!(read("anfang steine weiss kc6 schwarz ka7 ford #2 zwilling fo =1")[1].starts_with("=1 "));
}

#[test]
fn the_initial_game_array_is_a_diagram() {
    let found = read("begin initialgamearray stip h#2,5 zero remove a1");
    assert_eq!(found, ["h#2.5 rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq -"]);
}

#[test]
fn max_time_holds_for_one_problem_and_its_twins() {
    let found = records(&format!("begin option maxtime 7 {SOUND} twin move a7 a6 next {SOUND}"));
    let seconds: Vec<_> = found.iter().map(|record| record.max_time().map(|time| time.as_secs())).collect();
    assert_eq!(seconds, [Some(7), Some(7), None]);
}

#[test]
fn options_change_the_question() {
    for (options, wanted) in [
        ("variation", &["h#2 b KQkq -"][..]),
        ("duplex", &["h#2 b KQkq -", "h#2 w KQkq -"]),
        ("halfduplex", &["h#2 w KQkq -"]),
        ("whitetoplay", &["h#1.5 w KQkq -"]),
        ("nocastling a1 e8 noboard", &["h#2 b K -"]),
        ("nocastling a1 nocastling h8b4", &["h#2 b KQq -"]),
        ("duplex halfduplex", &["h#2 b KQkq -", "h#2 w KQkq -"]),
        ("enpassant b3", &["h#2 b KQkq b3"]),
        ("enpassant b2b3b4 f7 f6 f5 duplex", &["h#2 b KQkq b3", "h#2 w KQkq f6"]),
    ] {
        let found = read(&format!("forsyth r3k2r/8/8/4Pp2/pP6/8/8/R3K2R stip h#2 option {options}"));
        let found: Vec<_> = found.iter().map(|text| text.replace(" r3k2r/8/8/4Pp2/pP6/8/8/R3K2R", "")).collect();
        assert_eq!(found, wanted, "{options}");
    }
}

#[test]
fn an_error_names_its_cause_and_costs_no_other_problem() {
    for (extra, cause) in [
        ("condition Madrasi RexInclusive", "'Madrasi'"),
        ("condition", "condition"),
        ("pieces white Nb1 Pa2 black Pa3", "'N' in 'Nb1' is a nightrider"),
        ("pieces white Gb1", "'G' in 'Gb1' is a fairy piece"),
        ("pieces white Royal Qb1", "'Royal'"),
        ("pieces neutral Qb1", "neutral"),
        ("pieces white Qa7", "a7 has both"),
        ("forsyth 8/8/8/8/8/8/8/.le7", "'.le'"),
        ("forsyth 8/7/8", "rank 7"),
        ("forsyth 8//8", "rank 7"),
        ("forsyth 8/8/8/8/8/8/8/8p", "more than 64"),
        ("forsyth 9999", "more than 64"),
        ("forsyth", "Forsyth needs"),
        ("stipulation h==2", "'h==2'"),
        ("stipulation 2->ser-h#3", "'2->ser-h#3'"),
        ("stipulation", "stipulation"),
        ("sstipulation white 1d", "'sstipulation'"),
        ("option quodlibet", "'quodlibet'"),
        ("option no", "'no'"),
        ("option enpassant", "EnPassant needs"),
        ("option maxtime", "MaxTime needs"),
        ("option maxtime 0.5", "MaxTime needs"),
        ("option max 3", "'max'"),
        ("stip ser-#2 option whitetoplay", "WhiteToPlay"),
        ("zero exchange c7 d7", "d7, which is empty"),
        ("stip ser-h#2 option whitetoplay", "WhiteToPlay"),
        ("conditon circe", "'conditon'"),
        ("zero move a1 a2", "a1, which is empty"),
        ("zero move c7", "Move needs"),
        ("zero rotate 45", "Rotate needs"),
        ("zero shift b1 a1", "off the board"),
        ("zero substitute P G", "'G'"),
        ("zero move c7 d7 continued", "Continued"),
    ] {
        let found = read(&format!("beginproblem\n{SOUND} {extra}\nnextproblem\n{SOUND}"));
        assert!(found[0].starts_with("line ") && found[0].contains(cause), "{extra}: {found:?}");
        assert_eq!(found[1..], [SOUND_READ], "{extra}");
    }
}

#[test]
fn letters_of_an_unknown_language_are_not_guessed() {
    assert!(read("forsyth 8/k1B5/2K5/8/8/8/8/8\nforderung #2")[0].contains("language"));
}

#[test]
fn a_bad_twin_costs_only_the_twins_that_build_on_it() {
    let twins = "twin add white Gb1 twin cont move c7 d7 twin move c7 d7 twin cond circe twin cont rem c7 \
                 twin move c7 d7";
    let sound: Vec<_> = records(&format!("{SOUND} {twins}")).iter().map(|record| record.problem().is_ok()).collect();
    assert_eq!(sound, [true, false, false, true, false, false, true]);
}

#[test]
fn a_problem_after_the_end_or_without_its_keyword_is_not_lost() {
    assert_eq!(read(&format!("begin {SOUND} end\nsome notes\nbegin {SOUND} next end")), [SOUND_READ; 2]);
    assert!(read(&format!("begin {SOUND} end stip #2 peices white Ka1"))[1].contains("'peices'"));
    let found = read(&format!("begin {SOUND} twin move a7 a6\n{SOUND}"));
    assert!(found.len() == 3 && found[2].contains("put NextProblem before it"), "{found:?}");
}

#[test]
fn a_title_does_not_make_a_list_popeyes() {
    let found = read("Stipulation #2\n8/k1P5/2K5/8/8/8/8/8 w - - dm 2;");
    assert_eq!(found, [SOUND_READ]);
}

#[test]
fn names_go_into_the_tags_of_each_twin() {
    let text = format!("begin\nauthor A \"next\" \\\nauthor B\norigin end, 1900\n{SOUND}\ntwin move a7 a6 opt duplex");
    let last = records(&text).pop().unwrap();
    let tags: Vec<_> = last.tags().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(tags, ["Author=A \"next\" \\; B", "Source=end, 1900", "Twin=b", "Duplex=2"]);
    assert_eq!((last.number(), last.line()), (4, 6));
}

#[test]
fn no_run_of_words_swallows_the_next_problem() {
    let words = "pieces white Ka1 forsyth stip h# 2 cond option enp nocast a1 twin zero cont move add rem sub rot 90 \
                 mirror shift P latex latexpieces maxtime defence author é wei";
    let words: Vec<_> = words.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..2000 {
        let junk: Vec<_> = (0..6).map(|_| words[random.usize(..words.len())]).collect();
        let found = read(&format!("beginproblem\n{}\nnextproblem\n{SOUND}", junk.join(" ")));
        assert_eq!(found.last().unwrap(), SOUND_READ, "{junk:?}");
    }
}
