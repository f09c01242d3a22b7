//! Opening the tables that `SyzygyPath` names.

use std::env;

use super::session::Session;
use crate::checkmate::Syzygy;

impl Session<'_> {
    /// The tables of `SyzygyPath`, if it is set. The first call opens them, and says what was found.
    pub(super) fn syzygy(&mut self) -> Option<Syzygy> {
        let path = self.options.syzygy_path();
        if self.syzygy.is_none() && !path.is_empty() {
            let folders = env::split_paths(path).filter(|folder| !folder.as_os_str().is_empty());
            let syzygy = Syzygy::open_in_background(folders);
            for error in syzygy.errors() {
                self.out.note(format_args!("SyzygyPath: {error}"));
            }
            self.out.note(match syzygy.counts() {
                (0, _) => "SyzygyPath: playing without tables".into(),
                (wdl, dtz) => format!("SyzygyPath: {wdl} WDL and {dtz} DTZ tables, up to {} men", syzygy.max_men()),
            });
            self.syzygy = Some(syzygy);
        }
        self.report_syzygy_errors();
        self.syzygy.clone()
    }

    /// Names the files that have been left out since the last call.
    pub(super) fn report_syzygy_errors(&mut self) {
        for error in self.syzygy.iter().flat_map(Syzygy::take_late_errors) {
            self.out.note(format_args!("SyzygyPath: {error}"));
        }
    }

    /// Follows a change of `SyzygyPath`. What searches have learnt may rest on the old tables.
    pub(super) fn reopen_syzygy(&mut self) {
        self.report_syzygy_errors();
        self.syzygy = None;
        self.tables.forget();
        self.syzygy();
    }
}
