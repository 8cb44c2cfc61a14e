//! Sessions and screens in memory: no file, process or real time.

pub mod states;
mod support;

mod commands;
mod debugging;
mod editors;
mod hosts;
mod layers;
mod library;
mod menu;
mod picker;
mod recordings;
mod reloading;
