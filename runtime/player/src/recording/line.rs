//! One line of an input file.

use std::str::FromStr;

use anyhow::{Result, anyhow, bail, ensure};
use kart8_console::{Clock, Input, Machine};

use crate::input::{BUTTON_NAMES, Key, MouseButton, PLAYERS, button_named};

/// The newest, which adds the library.
pub const VERSION: u32 = 3;
/// Enough for any other run. Files of version 1 have no version line, and are otherwise the same.
pub const VERSION_WITHOUT_LIBRARY: u32 = 2;
/// Room for the largest save, or the longest paste with every character escaped.
const MAX_LENGTH: usize = 8 << 20;

pub enum Line {
    /// A blank line, a comment, or a version that can be read.
    Empty,
    Cue(Cue),
    Seed(u32),
    Clock(Clock),
    Parameter(String),
    Volume(u8),
    Isolated,
    Library,
    Save {
        path: String,
        contents: Vec<u8>,
    },
}

/// One numbered line. What it holds down stays down until the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cue {
    pub frame: u64,
    pub input: Input,
    /// The cart is restarted before this frame.
    pub restart: bool,
    /// This frame starts the cart of the library that has this path.
    pub cart: Option<String>,
    /// The run was over before this frame.
    pub end: bool,
}

impl Cue {
    /// Drops what lasts for one frame only.
    pub fn keep_only_held(&mut self) {
        self.input.keep_only_held();
        self.restart = false;
        self.cart = None;
        self.end = false;
    }
}

impl Line {
    /// The mouse stays where `previous` left it.
    pub fn parse(line: &[u8], previous: &Cue) -> Result<Self> {
        ensure!(line.len() <= MAX_LENGTH, "the line is over the limit of {} MiB", MAX_LENGTH >> 20);
        let line = String::from_utf8_lossy(line);
        Ok(match *split_words(&line)? {
            [] => Self::Empty,
            [frame, ref words @ ..] if frame.starts_with(|first: char| first.is_ascii_digit()) => {
                Self::Cue(parse_cue(number(frame, "a frame number")?, words, previous)?)
            }
            ["version", version] => {
                let version: u32 = number(version, "a version number")?;
                ensure!(version <= VERSION, "version {version} needs a newer kart8; this one reads up to {VERSION}");
                Self::Empty
            }
            ["seed", seed] => Self::Seed(number(seed, "a seed from 0 to 4294967295")?),
            ["clock", moment] => Self::Clock(clock(moment)?),
            ["param", text] => Self::Parameter(quoted(text)?),
            ["volume", volume] => match volume.parse() {
                Ok(level @ 0..=Machine::FULL_VOLUME) => Self::Volume(level),
                _ => return Err(expected("a volume from 0 to 8", volume)),
            },
            ["isolated"] => Self::Isolated,
            ["library"] => Self::Library,
            ["save", path, ref digits @ ..] => {
                let digits = digits.concat();
                let contents =
                    hex::decode(&digits).map_err(|_| expected("two hexadecimal digits for each byte", &digits))?;
                Self::Save { path: quoted(path)?, contents }
            }
            _ => bail!(
                "a line starts with a frame number, or is one of: version N, seed N, clock SECONDS,OFFSET, \
                 param \"TEXT\", volume N, isolated, library, save \"PATH\" HEX"
            ),
        })
    }
}

/// Splits at white space and stops at a comment, but neither within quotes.
fn split_words(line: &str) -> Result<Vec<&str>> {
    let mut quoted = false;
    let mut escaped = false;
    let mut comment = false;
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

fn parse_cue(frame: u64, words: &[&str], previous: &Cue) -> Result<Cue> {
    ensure!(frame >= previous.frame, "frame {frame} comes after frame {}; they must rise", previous.frame);
    let mut cue = Cue { frame, ..Cue::default() };
    cue.input.mouse.x = previous.input.mouse.x;
    cue.input.mouse.y = previous.input.mouse.y;
    for word in words {
        parse_word(word, &mut cue)?;
    }
    Ok(cue)
}

fn parse_word(word: &str, cue: &mut Cue) -> Result<()> {
    let input = &mut cue.input;
    match word.split_once('=') {
        Some(("mouse", position)) => (input.mouse.x, input.mouse.y) = pair(position, "a position such as 64,20")?,
        Some(("click", name)) => {
            let button = MouseButton::ALL.into_iter().find(|button| button.name() == name);
            input.mouse.buttons |= button.ok_or_else(|| expected("left, right or middle", name))?.bit();
        }
        Some(("wheel", "up")) => input.mouse.wheel = 1,
        Some(("wheel", "down")) => input.mouse.wheel = -1,
        Some(("wheel", turn)) => return Err(expected("up or down", turn)),
        Some(("key", name)) => {
            let key = Key::named(name).ok_or_else(|| expected(&format!("a key ({})", Key::list()), name))?;
            input.keys.push(key.scancode());
        }
        Some(("scancode", code)) => input.keys.push(number(code, "a scancode from 0 to 255")?),
        Some(("type", text)) => input.typed.push_str(&quoted(text)?),
        Some(("paste", text)) => input.pasted = Some(quoted(text)?),
        Some(("clock", moment)) => input.clock = Some(clock(moment)?),
        Some(("cart", path)) => cue.cart = Some(quoted(path)?),
        None if word == "restart" => cue.restart = true,
        None if word == "end" => cue.end = true,
        _ => {
            let (name, player) = word.split_once(':').unwrap_or((word, "0"));
            let others = "mouse=, click=, wheel=, key=, scancode=, type=, paste=, clock=, cart=, restart or end";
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

fn expected(wanted: &str, found: &str) -> anyhow::Error {
    anyhow!("found `{found:.40}` but expected {wanted}")
}
