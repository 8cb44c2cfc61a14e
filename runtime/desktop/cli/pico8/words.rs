//! Sorting a command line into PICO-8's switches, kart8's options and the cart.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, Command, FromArgMatches};

use super::switch::Switch;
use crate::platform::terminal;
use crate::project::Pico8Folders;

/// What PICO-8 tries after a cart's name.
const EXTENSIONS: [&str; 4] = ["", ".p8", ".p8.png", ".p8.rom"];
const HELP_AND_VERSION: [&str; 4] = ["-h", "-V", "--help", "--version"];

#[derive(Default)]
pub struct Words {
    /// Of a switch that is given twice, the last counts.
    switches: BTreeMap<Switch, OsString>,
    /// kart8's own, with their values.
    options: Vec<OsString>,
    pub cart: Option<PathBuf>,
}

impl Words {
    /// `None` if there is no switch among them.
    pub fn sort(arguments: &[OsString], kart8: &Command) -> Result<Option<Self>> {
        let verb = arguments.first().and_then(|first| kart8.find_subcommand(first));
        let Some(first_switch) = first_switch(arguments, verb.unwrap_or(kart8)) else { return Ok(None) };
        let arguments = match verb.map(Command::get_name) {
            Some("run") => &arguments[1..],
            // Carts are called `test` and `new` too.
            Some(_) if arguments.get(1).is_some_and(|second| second == "-export" || second == "-run") => arguments,
            // clap would take `-home` for `-h`, and report success.
            Some(verb) if first_switch.starts_with("-h") => bail!("kart8 {verb} has no option {first_switch}"),
            Some(_) => return Ok(None),
            None => arguments,
        };

        let mut words = Self::default();
        let mut rest = arguments.iter();
        while let Some(word) = rest.next() {
            let text = word.to_string_lossy();
            ensure!(!HELP_AND_VERSION.contains(&&*text), "{text} cannot be given with {first_switch}");
            if text == "--" {
                rest.by_ref().try_for_each(|cart| words.add_cart(cart))?;
            } else if let Some(name) = text.strip_prefix("--") {
                words.options.push(word.clone());
                if takes_value(name, kart8)
                    || kart8.find_subcommand("export").is_some_and(|verb| takes_value(name, verb))
                {
                    words.options.extend(rest.next().cloned());
                }
            } else if is_like_a_switch(&text) {
                let unknown = || format!("{text} is no switch of PICO-8's, and kart8's own options begin with --");
                let switch = Switch::named(&text).with_context(unknown)?;
                let value = if switch.takes_value() { rest.next().cloned() } else { Some(OsString::new()) };
                words.switches.insert(switch, value.with_context(|| format!("{switch} needs a value"))?);
            } else {
                words.add_cart(word)?;
            }
        }
        Ok(Some(words))
    }

    fn add_cart(&mut self, cart: &OsStr) -> Result<()> {
        match self.cart.replace(cart.into()) {
            Some(first) => bail!("name one cart, not both {} and {}", first.display(), cart.display()),
            None => Ok(()),
        }
    }

    pub fn switches(&self) -> impl Iterator<Item = Switch> {
        self.switches.keys().copied()
    }

    pub fn has(&self, switch: Switch) -> bool {
        self.switches.contains_key(&switch)
    }

    pub fn value(&self, switch: Switch) -> Option<&OsStr> {
        self.switches.get(&switch).map(OsString::as_os_str)
    }

    pub fn path(&self, switch: Switch) -> Option<PathBuf> {
        self.value(switch).map(PathBuf::from)
    }

    pub fn number(&self, switch: Switch, range: RangeInclusive<u16>) -> Result<Option<u16>> {
        let Some(value) = self.value(switch) else { return Ok(None) };
        let number = value.to_str().and_then(|text| text.parse().ok()).filter(|number| range.contains(number));
        let (least, most) = range.into_inner();
        number.map(Some).with_context(|| format!("{switch} needs a number from {least} to {most}, not {value:?}"))
    }

    pub fn folders(&self) -> Result<Pico8Folders> {
        let root = self.path(Switch::RootPath);
        if let Some(root) = &root {
            ensure!(root.is_dir(), "-root_path needs a folder, which {} is not", root.display());
        }
        Ok(Pico8Folders { home: self.path(Switch::Home), root })
    }

    /// Where a cart is, in the current folder or else among PICO-8's. One that is in neither stays as it was named.
    pub fn locate(&self, name: &Path) -> Result<PathBuf> {
        let among_carts = self.folders()?.carts().map(|carts| carts.join(name.strip_prefix("/").unwrap_or(name)));
        for place in [Some(name.to_owned()), among_carts].into_iter().flatten() {
            for extension in EXTENSIONS {
                let mut file = place.clone().into_os_string();
                file.push(extension);
                if Path::new(&file).is_file() {
                    return Ok(file.into());
                }
            }
        }
        Ok(name.to_owned())
    }

    /// One of kart8's commands, from its own options on this line and `more`. Bad usage ends the program.
    pub fn parse_with<T: Args + FromArgMatches>(&self, more: Vec<OsString>) -> Result<T> {
        let parser = T::augment_args(Command::new("kart8").no_binary_name(true));
        Ok(T::from_arg_matches(&parser.get_matches_from(self.options.iter().cloned().chain(more)))?)
    }
}

/// An option with its value, which may begin with a dash.
pub fn option(name: &str, value: impl AsRef<OsStr>) -> OsString {
    let mut option = OsString::from(format!("{name}="));
    option.push(value);
    option
}

pub fn warn_of_ignored(what: impl std::fmt::Display, reason: &str) {
    terminal::say(&format!("warning: {what} is ignored: {reason}"));
}

fn first_switch(arguments: &[OsString], command: &Command) -> Option<String> {
    let mut words = arguments.iter().map(|word| word.to_string_lossy()).take_while(|word| word != "--");
    let mut found = Vec::new();
    while let Some(word) = words.next() {
        if word.strip_prefix("--").is_some_and(|name| takes_value(name, command)) {
            words.next();
        } else if is_like_a_switch(&word) && !HELP_AND_VERSION.contains(&&*word) {
            found.push(word.into_owned());
        }
    }
    found.iter().find(|word| word.starts_with("-h")).or(found.first()).cloned()
}

fn is_like_a_switch(word: &str) -> bool {
    word.len() > 1 && word.starts_with('-') && !word.starts_with("--")
}

fn takes_value(name: &str, command: &Command) -> bool {
    let mut options = command.get_arguments().filter(|option| option.get_long() == Some(name));
    options.any(|option| option.get_action().takes_values() && !option.is_require_equals_set())
}
