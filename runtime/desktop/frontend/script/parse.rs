//! Reading an input file.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use kart8_console::Clock;

use super::{Cue, MOUSE_BUTTON_NAMES, Script};
use crate::frontend::controls::{BUTTON_NAMES, NamedKey, PLAYERS, button_named};
use crate::frontend::settings::MAX_VOLUME;

/// `path` is for messages.
pub fn parse(text: &str, path: &Path) -> Result<Script> {
    let mut script = Script::default();
    for (number, line) in (1u64..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let parsed = split_words(line).and_then(|words| parse_line(&words, &mut script));
        parsed.with_context(|| format!("{}, line {number}", path.display()))?;
    }
    Ok(script)
}

/// Splits at white space and stops at a comment, but neither within quotes.
fn split_words(line: &str) -> Result<Vec<&str>> {
    let (mut quoted, mut escaped, mut comment) = (false, false, false);
    let separates = |character: char| {
        quoted ^= character == '"' && !escaped && !comment;
        escaped = quoted && character == '\\' && !escaped;
        comment |= character == '#' && !quoted;
        comment || (character.is_whitespace() && !quoted)
    };
    let words = line.split(separates).filter(|word| !word.is_empty()).collect();
    ensure!(!quoted, "a closing quote is missing");
    Ok(words)
}

fn parse_line(words: &[&str], script: &mut Script) -> Result<()> {
    match *words {
        [] => {}
        [frame, ref words @ ..] if frame.starts_with(|first: char| first.is_ascii_digit()) => {
            let cue = start_cue(number(frame, "a frame number")?, &mut script.cues)?;
            words.iter().try_for_each(|word| parse_word(word, cue))?;
        }
        ["seed", seed] => script.seed = Some(number(seed, "a seed from 0 to 4294967295")?),
        ["clock", moment] => script.clock = Some(clock(moment)?),
        ["param", text] => script.parameter = Some(quoted(text)?),
        ["volume", volume] => {
            let level = volume.parse().ok().filter(|level| *level <= MAX_VOLUME);
            script.volume = Some(level.ok_or_else(|| expected("a volume from 0 to 8", volume))?);
        }
        ["isolated"] => {
            script.saves.get_or_insert_default();
        }
        ["save", path, ref digits @ ..] => {
            script.saves.get_or_insert_default().insert(quoted(path)?, hexadecimal(&digits.concat())?);
        }
        _ => bail!(
            "a line starts with a frame number, or is one of: seed N, clock SECONDS,OFFSET, param \"TEXT\", \
             volume N, isolated, save \"PATH\" HEX"
        ),
    }
    Ok(())
}

fn start_cue(frame: u64, cues: &mut Vec<Cue>) -> Result<&mut Cue> {
    let mut cue = Cue { frame, ..Cue::default() };
    if let Some(previous) = cues.last() {
        ensure!(frame >= previous.frame, "frame {frame} comes after frame {}; they must rise", previous.frame);
        (cue.input.mouse.x, cue.input.mouse.y) = (previous.input.mouse.x, previous.input.mouse.y);
    }
    cues.pop_if(|previous| previous.frame == frame);
    Ok(cues.push_mut(cue))
}

fn parse_word(word: &str, cue: &mut Cue) -> Result<()> {
    let input = &mut cue.input;
    match word.split_once('=') {
        Some(("mouse", position)) => (input.mouse.x, input.mouse.y) = pair(position, "a position such as 64,20")?,
        Some(("click", name)) => {
            let bit = MOUSE_BUTTON_NAMES.iter().position(|known| *known == name);
            input.mouse.buttons |= 1 << bit.ok_or_else(|| expected("left, right or middle", name))?;
        }
        Some(("wheel", "up")) => input.mouse.wheel = 1,
        Some(("wheel", "down")) => input.mouse.wheel = -1,
        Some(("wheel", turn)) => return Err(expected("up or down", turn)),
        Some(("key", name)) => {
            let key = NamedKey::named(name).ok_or_else(|| expected(&format!("a key ({})", NamedKey::list()), name))?;
            input.keys.push(key.scancode);
        }
        Some(("scancode", code)) => input.keys.push(number(code, "a scancode from 0 to 255")?),
        Some(("type", text)) => input.typed.push_str(&quoted(text)?),
        Some(("paste", text)) => input.pasted = Some(quoted(text)?),
        Some(("clock", moment)) => input.clock = Some(clock(moment)?),
        None if word == "restart" => cue.restart = true,
        None if word == "end" => cue.end = true,
        _ => {
            let (name, player) = word.split_once(':').unwrap_or((word, "0"));
            let others = "mouse=, click=, wheel=, key=, scancode=, type=, paste=, clock=, restart or end";
            let unknown = || expected(&format!("a button ({}), {others}", BUTTON_NAMES.join(", ")), word);
            let button = button_named(name).ok_or_else(unknown)?;
            let index = player.parse::<usize>().ok().filter(|index| *index < PLAYERS);
            input.buttons[index.ok_or_else(|| expected("a player from 0 to 7", player))?].insert(button);
        }
    }
    Ok(())
}

fn number<T: FromStr>(word: &str, wanted: &str) -> Result<T> {
    word.parse().map_err(|_| expected(wanted, word))
}

fn pair<A: FromStr, B: FromStr>(word: &str, wanted: &str) -> Result<(A, B)> {
    let parsed = word.split_once(',').and_then(|(first, second)| first.parse().ok().zip(second.parse().ok()));
    parsed.ok_or_else(|| expected(wanted, word))
}

fn clock(word: &str) -> Result<Clock> {
    let (unix_seconds, utc_offset) =
        pair(word, "seconds since 1970 and seconds ahead of UTC, such as 1700000000,3600")?;
    Ok(Clock { unix_seconds, utc_offset })
}

fn quoted(word: &str) -> Result<String> {
    serde_json::from_str(word).map_err(|_| expected("text in double quotes, with JSON's escapes", word))
}

fn hexadecimal(digits: &str) -> Result<Vec<u8>> {
    let byte =
        |pair: &[u8]| Some((char::from(pair[0]).to_digit(16)? << 4 | char::from(*pair.get(1)?).to_digit(16)?) as u8);
    let bytes: Option<_> = digits.as_bytes().chunks(2).map(byte).collect();
    bytes.ok_or_else(|| expected("two hexadecimal digits for each byte", digits))
}

fn expected(wanted: &str, found: &str) -> anyhow::Error {
    anyhow!("found `{found:.40}` but expected {wanted}")
}
