//! Pictures and sound as the bytes of files.

mod animation;
mod enlarge;
mod still;
mod trace;
mod wav;

pub use animation::Animation;
pub use still::to_png;
pub use trace::Trace;
pub use wav::Wav;
