//! The switches of PICO-8's manual.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Switch {
    Run,
    Execute,
    Export,
    Splore,
    Parameter,
    Input,
    Output,
    Home,
    RootPath,
    Desktop,
    Width,
    Height,
    Windowed,
    PixelPerfect,
    Volume,
    ScreenshotScale,
    GifScale,
    GifLength,
    Joystick,
    /// It has no bearing on what a cart does or a command makes.
    Ignored(&'static str),
}

const OBEYED: [(&str, Switch); 20] = [
    ("-run", Switch::Run),
    ("-x", Switch::Execute),
    ("-export", Switch::Export),
    ("-splore", Switch::Splore),
    ("-p", Switch::Parameter),
    ("-param", Switch::Parameter),
    ("-i", Switch::Input),
    ("-o", Switch::Output),
    ("-home", Switch::Home),
    ("-root_path", Switch::RootPath),
    ("-desktop", Switch::Desktop),
    ("-width", Switch::Width),
    ("-height", Switch::Height),
    ("-windowed", Switch::Windowed),
    ("-pixel_perfect", Switch::PixelPerfect),
    ("-volume", Switch::Volume),
    ("-screenshot_scale", Switch::ScreenshotScale),
    ("-gif_scale", Switch::GifScale),
    ("-gif_len", Switch::GifLength),
    ("-joystick", Switch::Joystick),
];

const IGNORED: [&str; 11] = [
    "-preblit_scale",
    "-draw_rect",
    "-display",
    "-gui_theme",
    "-timeout",
    "-software_blit",
    "-foreground_sleep_ms",
    "-background_sleep_ms",
    "-accept_future",
    "-global_api",
    "-show_fps",
];

impl Switch {
    pub fn named(name: &str) -> Option<Self> {
        let obeyed = OBEYED.into_iter().find(|(known, _)| *known == name).map(|(_, switch)| switch);
        obeyed.or_else(|| IGNORED.into_iter().find(|known| *known == name).map(Self::Ignored))
    }

    /// The cart of `-run` and `-x` may stand anywhere on the line.
    pub fn takes_value(self) -> bool {
        !matches!(self, Self::Run | Self::Execute | Self::Splore)
    }
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ignored(name) => f.write_str(name),
            _ => f.write_str(OBEYED.iter().find(|(_, switch)| switch == self).map_or("", |(name, _)| name)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_switch_is_in_the_manual() {
        let manual = include_str!("../../../../docs/switches.md");
        for name in OBEYED.map(|(name, _)| name).into_iter().chain(IGNORED) {
            assert!(manual.contains(&format!("`{name} ")) || manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}
