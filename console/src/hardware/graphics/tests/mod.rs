//! The tuned routines against plain ones, and both against known pixels.

mod comparison;
mod examples;
mod reference;
pub mod scene;
