//! Which keys and gamepad controls press which buttons.

use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;

use kart8_console::Button;
use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserializer, IntoDeserializer, SeqAccess, Visitor};

use super::buttons::{BUTTON_NAMES, PLAYERS, button_named};
use super::key::Key;

/// PICO-8's keys for two players, in the order of [`Button::ALL`]. Escape is our addition.
const DEFAULT_KEYS: [[&[Key]; 7]; 2] = {
    use Key::*;
    [
        [&[Left], &[Right], &[Up], &[Down], &[Z, C, N], &[X, V, M], &[Enter, P, Escape]],
        [&[S], &[F], &[E], &[D], &[LeftShift, Tab], &[A, Q, W], &[]],
    ]
};

const DEFAULT_PAD: [&[PadControl]; 7] = {
    use PadControl::*;
    [
        &[DpadLeft, StickLeft],
        &[DpadRight, StickRight],
        &[DpadUp, StickUp],
        &[DpadDown, StickDown],
        &[South, North],
        &[East, West],
        &[Start],
    ]
};

#[derive(Debug, Default, Deserialize)]
pub struct KeyBindings(HashMap<Player, Chosen<Key>>);

impl KeyBindings {
    /// The players and buttons that `key` presses.
    pub fn meanings(&self, key: Key) -> impl Iterator<Item = (usize, Button)> {
        let all = (0..PLAYERS).flat_map(|player| Button::ALL.map(|button| (player, button)));
        all.filter(move |&(player, button)| self.keys(player, button).contains(&key))
    }

    /// What the user chose for a button, or else those of its defaults that were not chosen for another.
    pub fn keys(&self, player: usize, button: Button) -> Vec<Key> {
        if let Some(chosen) = self.0.get(&Player(player)).and_then(|chosen| chosen.get(button)) {
            return chosen.to_vec();
        }
        let is_free = |key: &Key| !self.0.values().flat_map(Chosen::all).any(|chosen| chosen == key);
        let defaults = DEFAULT_KEYS.get(player).map_or(&[][..], |keys| keys[button as usize]);
        defaults.iter().copied().filter(is_free).collect()
    }
}

#[derive(Debug, Default, Deserialize)]
pub struct PadBindings(Chosen<PadControl>);

impl PadBindings {
    /// By the same rule as [`KeyBindings::keys`].
    pub fn presses(&self, control: PadControl, button: Button) -> bool {
        match self.0.get(button) {
            Some(chosen) => chosen.contains(&control),
            None => DEFAULT_PAD[button as usize].contains(&control) && !self.0.all().any(|taken| *taken == control),
        }
    }
}

/// A gamepad's buttons by position, and the directions of its left stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PadControl {
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    DpadLeft,
    DpadRight,
    DpadUp,
    DpadDown,
    StickLeft,
    StickRight,
    StickUp,
    StickDown,
}

/// One table of the file: the controls that the user chose for some of the buttons.
#[derive(Debug, Deserialize)]
struct Chosen<T>(HashMap<ButtonName, OneOrMore<T>>);

impl<T> Default for Chosen<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T> Chosen<T> {
    fn get(&self, button: Button) -> Option<&[T]> {
        self.0.get(&ButtonName(button)).map(|controls| &*controls.0)
    }

    fn all(&self) -> impl Iterator<Item = &T> {
        self.0.values().flat_map(|controls| &controls.0)
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Player(usize);

#[derive(Debug, PartialEq, Eq, Hash)]
struct ButtonName(Button);

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let find = |name: &str| name.strip_prefix("player")?.parse().ok().filter(|index| *index < PLAYERS).map(Self);
        deserializer.deserialize_str(LookUp { find, kind: "player", allowed: "player0 to player7".to_owned() })
    }
}

impl<'de> Deserialize<'de> for ButtonName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_str(LookUp { find: button_named, kind: "button", allowed: BUTTON_NAMES.join(", ") })
            .map(Self)
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(LookUp { find: Self::named, kind: "key", allowed: Self::list() })
    }
}

/// Looks a name up while it is being read, so that an error points at the name and not at the list around it.
struct LookUp<T> {
    find: fn(&str) -> Option<T>,
    kind: &'static str,
    allowed: String,
}

impl<T> Visitor<'_> for LookUp<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one of {}, in quotes", self.allowed)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<T, E> {
        let Self { find, kind, allowed } = self;
        find(name).ok_or_else(|| E::custom(format!("unknown {kind} `{name}`, expected one of {allowed}")))
    }
}

/// A name or a list of names. An untagged enum would hide which name is wrong.
#[derive(Debug)]
struct OneOrMore<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMore<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NamesVisitor(PhantomData)).map(Self)
    }
}

struct NamesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NamesVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name in quotes, or a list of them")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Vec<T>, E> {
        T::deserialize(name.into_deserializer()).map(|one| vec![one])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, names: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(names))
    }
}
