//! Printing: the fonts and the P8SCII control codes.

pub mod font;
