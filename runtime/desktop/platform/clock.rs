//! The date and time of day.

use kart8_console::Clock;

pub fn now() -> Clock {
    let now = jiff::ZonedDateTime::now();
    Clock { unix_seconds: now.timestamp().as_second(), utc_offset: now.offset().seconds() }
}
