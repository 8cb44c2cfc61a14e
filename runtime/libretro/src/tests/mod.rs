//! The core, through its C interface. The carts answer in RAM, from 0x4300 on.

mod carts;
mod frontend;
mod input;
mod states;
