//! The music editor's buttons.

use kart8_console::Overlay;
use kart8_console::hardware::sound::score::{CHANNELS, Mark};
use kart8_console::hardware::sound::{SAMPLE_RATE, TICK_SAMPLES};

use super::actions::{self, Action, Number};
use super::channels;
use super::state::{CHANNEL_COLOURS, Following, HEADER_LINE, ROLL, State, TOOL_LINE};
use crate::editor::layout::MAIN;
use crate::editor::notes::studio::Scene;
use crate::editor::notes::toolbar::{self, Toolbar};
use crate::editor::notes::{palette, slots, spinner};
use crate::editor::widget::{Button, Icon, Paint, icon, theme};

const PENCIL: Icon = Icon("...## ..### .###. #.#.. ##...");

pub fn buttons(state: &State, scene: Scene) -> Vec<Button<Action>> {
    let mut buttons = tool_line(state, scene);
    for channel in 0..CHANNELS {
        buttons.extend(header(channel, scene));
    }
    let has_sfx = state.sfx(scene.bank, scene.studio.pattern).is_some();
    let unshare = Toolbar::at(ROLL.right() - 38, HEADER_LINE).sized(39, "own copy", Action::Unshare);
    buttons.push(
        unshare.hint("give the cursor's channel a copy of its sfx, to change alone", "ctrl-d").enabled_if(has_sfx),
    );
    buttons.extend(palette::buttons(TOOL_LINE, scene.studio.brush, Action::Brush, Action::Spin(Number::Octave)));
    buttons.extend(slots::played_buttons(scene.game, |played| Action::GoTo(Some(played))));
    buttons
}

pub fn draw_labels(canvas: &mut Overlay, scene: Scene) {
    palette::draw_labels(canvas, TOOL_LINE);
    let pattern = scene.studio.pattern;
    let mut text = format!("pattern {pattern:02}");
    if let Some(leader) = scene.bank.leader(pattern) {
        let beat_samples = 4 * TICK_SAMPLES as u32 * u32::from(scene.bank.sfx(leader).speed());
        text += &format!("  {} bpm", (60 * SAMPLE_RATE + beat_samples / 2) / beat_samples);
    }
    canvas.label(ROLL.x, HEADER_LINE + 2, &text, theme::FAINT_TEXT);
}

fn tool_line(state: &State, scene: Scene) -> Vec<Button<Action>> {
    let pattern = scene.bank.pattern(scene.studio.pattern);
    let is_playing = scene.studio.preview.playing().is_some();
    let mut line = Toolbar::at(MAIN.x - 1, TOOL_LINE);
    let mut buttons = vec![
        line.sized(17, if is_playing { toolbar::STOP } else { icon::PLAY }, Action::Play)
            .hint("play from this pattern, or stop", "space")
            .chosen_if(is_playing)
            .accent(theme::LIVE),
        line.text("follow", Action::ToggleFollowing)
            .hint("keep the cursor with the music, so that keys record into it", "ctrl-f")
            .chosen_if(state.following == Following::On || (state.following == Following::Suspended && !is_playing))
            .accent(theme::FAINT_TEXT),
    ];
    line.gap(3);
    for (mark, text, meaning, key) in [
        (Mark::LoopStart, "loop start", "a loop starts at this pattern", "ctrl-["),
        (Mark::LoopBack, "loop back", "after this pattern, go back to the loop's start", "ctrl-]"),
        (Mark::Stop, "stop", "after this pattern, stop", "ctrl-."),
    ] {
        buttons.push(line.text(text, Action::ToggleMark(mark)).hint(meaning, key).chosen_if(pattern.has(mark)));
    }
    buttons
}

fn header(channel: usize, scene: Scene) -> [Button<Action>; 6] {
    let sfx = scene.bank.pattern(scene.studio.pattern).sfx(channel);
    let speed = sfx.map(|sfx| scene.bank.sfx(sfx).speed().to_string());
    let muted = scene.studio.preview.muted;
    let mut upper = Toolbar::at(channels::left_of(channel), HEADER_LINE);
    let mut lower = Toolbar::at(channels::left_of(channel), HEADER_LINE + 10);
    [
        upper
            .sized(7, channel.to_string(), Action::ToggleChannel(channel))
            .hint(format!("switch channel {channel} on or off in this pattern"), "ctrl-t")
            .chosen_if(sfx.is_some())
            .accent(CHANNEL_COLOURS[channel]),
        upper
            .sized(13, sfx.map_or("--".to_owned(), |sfx| format!("{sfx:02}")), Action::Spin(Number::Sfx(channel)))
            .hint("the channel's sfx", spinner::KEYS),
        upper
            .sized(9, PENCIL, Action::OpenSfx(channel))
            .hint("open it in the sfx editor", "ctrl-enter")
            .enabled_if(sfx.is_some()),
        lower
            .sized(7, "m", Action::Mute(channel))
            .hint("mute the channel, in the editor only", "alt-m")
            .chosen_if(muted[channel])
            .accent(theme::DANGER),
        lower
            .sized(7, "s", Action::Solo(channel))
            .hint("hear the channel alone", "alt-s")
            .chosen_if(muted == actions::solo(channel))
            .accent(theme::LIVE),
        lower
            .sized(15, speed.unwrap_or_default(), Action::Spin(Number::Speed(channel)))
            .hint("the speed of its sfx, where lower is faster; the keys change all four", "comma period")
            .enabled_if(sfx.is_some()),
    ]
}
