//! Where the evaluation's counts go: into a weighted sum, or to the tuner.

/// Receives how many times each term applies to one side.
pub trait Tally {
    fn add(&mut self, term: usize, times: i32);

    /// Adds to the pressure on the enemy king.
    fn add_pressure(&mut self, term: usize, times: i32);
}
