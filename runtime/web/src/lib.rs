//! The player as a WebAssembly module. `page/module.js` calls [`exports`] and answers [`imports`].
//!
//! An instance plays one game. The page makes a new one for the next, which also gives the memory back.

mod arguments;
mod exports;
mod game;
mod imports;
mod player;
mod storage;
