//! What captures are called.

const MAX_LENGTH: usize = 48;
const NUMBER: &str = "%d";
const EXTENSIONS: [&str; 3] = [".png", ".gif", ".wav"];
/// Windows takes these, with any digit and extension after them, for devices.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// A file's name without its extension, safe on every platform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CaptureName {
    /// The lowest number that is free goes between the two parts.
    Numbered { before: String, after: String },
    /// It replaces a file of that name.
    Fixed(String),
}

impl CaptureName {
    /// `TITLE_0`, `TITLE_1` and so on.
    pub fn numbered(title: &str) -> Self {
        let stem = safe(&title.replace(NUMBER, "").replace(' ', "_"));
        let stem = match stem.trim_matches(['_', '-']) {
            "" => "kart8",
            stem => stem,
        };
        Self::Numbered { before: format!("{stem}_"), after: String::new() }
    }

    /// The name that `extcmd("set_filename")` gives, unless nothing of it is safe.
    pub(crate) fn chosen(wanted: &str) -> Option<Self> {
        let wanted = EXTENSIONS.iter().find_map(|extension| wanted.strip_suffix(extension)).unwrap_or(wanted);
        let wanted = wanted.trim_start_matches(|character: char| !character.is_alphanumeric() && character != '%');
        if let Some((before, after)) = wanted.replace("%D", NUMBER).split_once(NUMBER) {
            return Some(Self::Numbered { before: safe(before), after: safe(after) });
        }
        let mut name = safe(wanted.trim_end());
        if DEVICES.contains(&name.trim_end_matches(|digit: char| digit.is_ascii_digit()).to_lowercase().as_str()) {
            name.push('_');
        }
        (!name.is_empty()).then_some(Self::Fixed(name))
    }

    /// The name without its number.
    pub fn stem(&self) -> String {
        match self {
            Self::Numbered { before, after } => format!("{before}{after}").trim_end_matches('_').to_owned(),
            Self::Fixed(name) => name.clone(),
        }
    }
}

fn safe(text: &str) -> String {
    let is_safe = |character: char| character.is_alphanumeric() || matches!(character, '-' | ' ');
    text.chars().take(MAX_LENGTH).map(|character| if is_safe(character) { character } else { '_' }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chosen_name_is_numbered_only_where_it_asks_to_be() {
        let fixed = |name: &str| Some(CaptureName::Fixed(name.into()));
        assert_eq!(CaptureName::chosen("my shot.png"), fixed("my shot"));
        assert_eq!(CaptureName::chosen("../a/game.p8"), fixed("a_game_p8"));
        assert_eq!(CaptureName::chosen("COM1"), fixed("COM1_"));
        assert_eq!(CaptureName::chosen(".."), None);
        assert_eq!(CaptureName::chosen("a%db"), Some(CaptureName::Numbered { before: "a".into(), after: "b".into() }));
    }
}
