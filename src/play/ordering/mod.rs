//! Move ordering: a staged move picker, the history tables, and static exchange evaluation (SEE).

pub mod danger;
pub mod history;
pub mod picker;
pub mod see;
