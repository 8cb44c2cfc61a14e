//! Stopping a cart in the middle of a frame, and looking at it there.
//!
//! A [`Debugger`] begins a frame in a [`Machine`](crate::Machine) and runs it from stop to stop.
//! [`Machine::step`](crate::Machine::step) then ends that frame, from wherever it stands. The run is the same with a
//! debugger as without, so a host goes back by restoring a snapshot and running to an earlier [`Offset`].
//!
//! ```
//! use kart8_console::debug::{Breakpoint, Debugger, Frame, Goal};
//! use kart8_console::{Input, Machine, Options};
//!
//! let mut machine = Machine::from_bytes("sum.lua", "for i=1,9 do\n total=i*i\nend", Options::default())?;
//! let mut debugger = Debugger::default();
//! let mut breakpoint = Breakpoint::new("sum.lua", 2);
//! breakpoint.rule.condition = Some("i==4".into());
//! debugger.add_breakpoint(&machine, 1, breakpoint);
//!
//! let input = Input::default();
//! assert!(debugger.run(&mut machine, Frame::new(0, &input), &Goal::default()).is_some());
//! assert_eq!(machine.look(Some(0), "total")?[0].value, "9");
//! machine.step(&input);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bookmark;
mod breakpoint;
mod calls;
mod debugger;
mod evaluation;
mod glance;
mod goal;
mod key;
mod lines;
mod probe;
mod rule;
mod statements;
mod stop;
mod variables;
mod watch;

pub use bookmark::Bookmark;
pub use breakpoint::Breakpoint;
pub use debugger::Debugger;
pub use goal::{Goal, Step, Stride};
pub use rule::{HitCondition, Rule};
pub use stop::{Frame, Offset, Reason, Stop};
pub use variables::{Container, Variable};
