//! Destrier.

mod budget;
