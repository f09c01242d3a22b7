//! A knight's tours of plain rectangles, built in linear time.

pub mod blocks;
pub mod narrow;
pub mod rectangle;
