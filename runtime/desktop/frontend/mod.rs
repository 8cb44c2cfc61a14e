//! The ways in which a session is shown and driven.

pub mod capture;
pub mod controls;
pub mod diagnostics;
pub mod headless;
pub mod lettering;
pub mod live;
pub mod notices;
pub mod script;
pub mod session;
pub mod settings;
pub mod standalone;
pub mod window;
