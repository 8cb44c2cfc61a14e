//! The 64 patterns, each with its marks and the channels that it uses.

use kart8_console::Overlay;
use kart8_console::hardware::sound::score::{Mark, PATTERN_COUNT};

use super::state::{CHANNEL_COLOURS, Focus, PATTERNS, State};
use crate::editor::notes::cell::{PLAYING_COLOUR, SELECTION_COLOUR, UNHEARD_COLOUR};
use crate::editor::notes::studio::Scene;
use crate::editor::widget::{Hint, Icon, Paint, Rect, theme};
use crate::input::Point;

pub const COLUMNS: u8 = 16;
const WIDTH: i32 = 17;
const HEIGHT: i32 = 10;
const MARKS: [(Mark, &str, Icon, i32); 3] = [
    (Mark::LoopStart, "starts a loop", Icon("#.. ##. ### ##. #.."), 0),
    (Mark::LoopBack, "loops back", Icon("..# .## ### .## ..#"), 13),
    (Mark::Stop, "stops", Icon("### ### ###"), 13),
];

fn tile(pattern: u8) -> Rect {
    let (column, row) = (i32::from(pattern % COLUMNS), i32::from(pattern / COLUMNS));
    Rect::new(PATTERNS.x + 1 + column * WIDTH, PATTERNS.y + 1 + row * HEIGHT, WIDTH, HEIGHT)
}

pub fn pattern_at(point: Point) -> Option<u8> {
    (0..PATTERN_COUNT).find(|&pattern| tile(pattern).contains(point))
}

pub fn hint(scene: Scene) -> Option<Hint> {
    let number = pattern_at(scene.pointer)?;
    let pattern = scene.bank.pattern(number);
    let parts: Vec<String> = pattern.parts().map(|(_, sfx)| sfx.to_string()).collect();
    let contents = if parts.is_empty() { "empty".to_owned() } else { format!("sfx {}", parts.join(" ")) };
    let marks: String =
        MARKS.iter().filter(|(mark, ..)| pattern.has(*mark)).map(|(_, name, ..)| format!(", {name}")).collect();
    Some(Hint::new(format!("pattern {number}: {contents}{marks}"), "shift-click: select several"))
}

pub fn draw(canvas: &mut Overlay, state: &State, scene: Scene) {
    canvas.well(PATTERNS);
    let selected = state.selected_patterns(scene.studio.pattern);
    let playing = scene.heard().music_position();
    for number in 0..PATTERN_COUNT {
        let pattern = scene.bank.pattern(number);
        let is_vacant = scene.bank.is_vacant(number);
        let is_shown = number == scene.studio.pattern;
        let face = Rect { width: WIDTH - 1, height: HEIGHT - 1, ..tile(number) };
        let position = playing.filter(|position| position.pattern == number);
        let (ground, ink) = if is_shown && state.focus == Focus::Patterns {
            (theme::ACCENT, theme::WELL)
        } else if selected.contains(&number) {
            (SELECTION_COLOUR, theme::BRIGHT_TEXT)
        } else if position.is_some() {
            (PLAYING_COLOUR, theme::BRIGHT_TEXT)
        } else if is_vacant {
            (theme::WELL, UNHEARD_COLOUR)
        } else {
            (theme::PANEL, theme::TEXT)
        };
        canvas.rounded(face, ground);
        let is_hovered = tile(number).contains(scene.pointer) && !is_shown;
        canvas.label(
            face.x + 4,
            face.y + 1,
            &format!("{number:02}"),
            if is_hovered { theme::BRIGHT_TEXT } else { ink },
        );
        for (mark, _, icon, x) in MARKS.into_iter().filter(|(mark, ..)| pattern.has(*mark)) {
            let colour = if mark == Mark::Stop { theme::DANGER } else { theme::KEY };
            canvas.icon_centred(
                Rect::new(face.x + x, face.y + 1, 3, 5),
                icon,
                if ground == theme::ACCENT { ink } else { colour },
            );
        }
        if !is_vacant {
            for (channel, _) in pattern.parts() {
                let colour = if ground == theme::ACCENT { ink } else { CHANNEL_COLOURS[channel] };
                canvas.fill_rect(face.x + 2 + 3 * channel as i32, face.y + 7, 2, 1, colour);
            }
        }
        if let Some(position) = position {
            let share = (position.ticks * face.width as u32 / scene.bank.pattern_ticks(number).max(1)) as i32;
            canvas.fill_rect(face.x, face.bottom(), (share + 1).min(face.width), 1, theme::LIVE);
        }
    }
}
