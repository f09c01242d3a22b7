//! The last resort: a panic becomes the error of one command or record, and the process goes on.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};

/// Runs `work`. After an error, the caller must not trust anything that `work` was changing.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Refusal> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        Code::Internal.because(format!("an internal fault in Destrier, please report it: {}", Quoted(cause)))
    })
}

/// Faults for tests to cause. Each is tied to a line number that no other test reaches.
#[cfg(test)]
pub mod planted {
    use crate::Engine;

    pub const IN_PARSER: u64 = 70_001;
    pub const IN_JOB: u64 = 70_101;
    pub const IN_RECORD: u64 = 70_201;

    pub fn trip(place: u64, line: u64) {
        assert!(place != line, "planted");
    }

    fn replies(script: &str) -> Vec<String> {
        let mut output = Vec::new();
        Engine::new().timing(false).run(script.as_bytes(), &mut output).unwrap();
        String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
    }

    #[test]
    fn a_gui_gets_its_move_and_the_next_search_runs() {
        for line in [IN_PARSER, IN_JOB] {
            let padding = "\n".repeat(line as usize - 3);
            let lines =
                replies(&format!("uci\n{padding}position startpos\ngo depth 1\nposition startpos\ngo depth 1\n"));
            let at = lines.iter().position(|reply| reply.contains(&format!("error internal line {line} "))).unwrap();
            assert!(lines[at + 1].starts_with("bestmove"), "{lines:?}");
            assert!(lines[at + 2].starts_with("info depth 1"), "{lines:?}");
            assert_eq!(lines.iter().filter(|reply| reply.starts_with("bestmove")).count(), 2);
        }
    }

    #[test]
    fn a_fault_costs_one_record() {
        let path = std::env::temp_dir().join(format!("destrier-fault-{}.fen", std::process::id()));
        let record = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n";
        std::fs::write(&path, [record, &"\n".repeat(IN_RECORD as usize - 3), record, record, record].concat()).unwrap();
        for verb in ["status", "solve #1"] {
            let lines = replies(&format!("setoption name Threads value 3\n{verb} file {}\n", path.display()));
            let records: Vec<_> = lines.iter().filter(|line| line.starts_with("record")).collect();
            let faults: Vec<_> = records.iter().map(|line| line.contains("internal fault")).collect();
            assert_eq!(faults, [false, false, true, false], "{lines:?}");
            assert!(lines.last().unwrap().contains("records 4 errors 1"), "{lines:?}");
        }
        std::fs::remove_file(path).unwrap();
    }
}
