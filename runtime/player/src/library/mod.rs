//! The library: a collection of carts as a grid of labels. It is linked only into a program that calls [`Library::new`].
//!
//! It is no part of a run. It takes all input while it shows, and the run learns only which cart was chosen.

mod browser;
mod catalogue;
mod controls;
mod covers;
mod layer;
mod layout;
mod listing;
mod view;

pub use catalogue::{Catalogue, Description, Mark, Marks, News};
pub use layer::Library;
