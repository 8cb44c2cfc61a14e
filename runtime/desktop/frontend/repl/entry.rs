//! What a line at the prompt means.

use kart8_player::Command;

use super::debugging;

/// Each command's name, the argument that it may have, and its meaning.
const COMMANDS: [(&str, &str, &str); 11] = [
    (":pause", "", "stop the game's time"),
    (":resume", "", "let it run on"),
    (":step", "[N]", "pause, and run N of the cart's frames (default 1)"),
    (":rewind", "[N]", "pause, and go back N of them (default a second's worth)"),
    (":save", "", "quick-save"),
    (":load", "", "quick-load"),
    (":replay", "", "run the present code from the start, through your input, to this frame"),
    (":restart", "", "start the present code afresh"),
    (":profile", "", "show where the CPU budget has gone so far, or start counting"),
    (":help", "", "show this list"),
    (":quit", "", "end the run"),
];

#[derive(Debug, PartialEq, Eq)]
pub enum Entry {
    Command(Command),
    Debug { name: &'static str, argument: String },
    Help,
    Blank,
}

pub fn all_commands() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    COMMANDS.into_iter().chain(debugging::COMMANDS)
}

pub fn parse_entry(line: &str) -> Result<Entry, String> {
    let words: Vec<_> = line.split_whitespace().collect();
    if let Some((name, ..)) = debugging::COMMANDS.into_iter().find(|(name, ..)| words.first() == Some(name)) {
        return Ok(Entry::Debug { name, argument: line.trim()[name.len()..].trim().to_owned() });
    }
    let command = match words[..] {
        [] => return Ok(Entry::Blank),
        [":help"] => return Ok(Entry::Help),
        [":pause"] => Command::Pause,
        [":resume"] => Command::Resume,
        [":step"] => Command::Step(1),
        [":step", count] => Command::Step(parse_count(count).ok_or_else(|| misuse(":step"))?),
        [":rewind"] => Command::Rewind(None),
        [":rewind", count] => Command::Rewind(Some(parse_count(count).ok_or_else(|| misuse(":rewind"))?)),
        [":save"] => Command::QuickSave,
        [":load"] => Command::QuickLoad,
        [":replay"] => Command::Replay,
        [":restart"] => Command::Restart,
        [":profile"] => Command::Profile,
        [":quit"] => Command::Quit,
        // In Lua only a label begins with a colon.
        [name, ..] if name.starts_with(':') && !name.starts_with("::") => return Err(misuse(name)),
        _ => Command::Evaluate(line.to_owned()),
    };
    Ok(Entry::Command(command))
}

fn parse_count(word: &str) -> Option<u64> {
    word.parse().ok().filter(|&count| count > 0)
}

fn misuse(name: &str) -> String {
    match COMMANDS.iter().find(|(known, ..)| *known == name) {
        Some((_, "", _)) => format!("{name} takes no argument"),
        Some(_) => format!("{name} takes a number of frames, from 1"),
        None => format!("there is no command {name:.40}; :help lists them"),
    }
}

pub fn help() -> String {
    let row = |(name, argument, meaning)| format!("\n  {:13}{meaning}", format!("{name} {argument}"));
    format!(
        "Type an expression to see its value, statements to run them, or:{}",
        all_commands().map(row).collect::<String>()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_command_works_and_is_in_the_manual() {
        for (name, ..) in COMMANDS {
            assert!(parse_entry(name).is_ok(), "{name}");
            assert!(include_str!("../../../../docs/live-coding.md").contains(&format!("`{name}")), "{name}");
        }
    }

    #[test]
    fn counts_are_checked_and_labels_are_lua() {
        assert_eq!(parse_entry(" :step 12 "), Ok(Entry::Command(Command::Step(12))));
        for line in [":step 0", ":step -1", ":step 1 2", ":pause 1", ":stop"] {
            assert!(parse_entry(line).is_err(), "{line}");
        }
        assert_eq!(parse_entry("::top:: x=1"), Ok(Entry::Command(Command::Evaluate("::top:: x=1".into()))));
    }
}
