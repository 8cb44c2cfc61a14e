//! Which keys and gamepad controls press which buttons.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use kart8_console::{Button, Buttons};
use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserializer, IntoDeserializer, SeqAccess, Visitor};

use super::buttons::{BUTTON_NAMES, PLAYERS, button_named};
use super::key::{Key, Layout};
use super::pad::{PadAction, PadControl, PadControls};

/// What marks a key that a settings file names by its place.
const PLACE_PREFIX: &str = "at-";

/// The places of PICO-8's keys for two players, in the order of [`Button::ALL`]. Escape is our addition.
const DEFAULT_KEYS: [[&[Key]; 7]; 2] = {
    use Key::*;
    [
        [&[Left], &[Right], &[Up], &[Down], &[Z, C, N], &[X, V, M], &[Enter, P, Escape]],
        [&[S], &[F], &[E], &[D], &[LeftShift, Tab], &[A, Q, W], &[]],
    ]
};

/// In the order of [`PadAction::all`].
const DEFAULT_PAD: [&[PadControl]; 8] = {
    use PadControl::*;
    [
        &[DpadLeft, StickLeft],
        &[DpadRight, StickRight],
        &[DpadUp, StickUp],
        &[DpadDown, StickDown],
        &[South, North],
        &[East, West],
        &[Start],
        &[LeftShoulder],
    ]
};

/// A key as a settings file names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// Whichever key has this symbol.
    Symbol(Key),
    /// The key in the place where a US keyboard has this one.
    Place(Key),
}

impl Binding {
    /// Only the keys that print differ between layouts.
    pub fn at(place: Key) -> Self {
        if place.prints() { Self::Place(place) } else { Self::Symbol(place) }
    }

    fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().strip_prefix(PLACE_PREFIX) {
            Some(place) => Key::named(place).map(Self::at),
            None => Key::named(name).map(Self::Symbol),
        }
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbol(key) => f.write_str(key.name()),
            Self::Place(key) => write!(f, "{PLACE_PREFIX}{}", key.name()),
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct KeyBindings {
    chosen: BTreeMap<Player, BTreeMap<ButtonName, OneOrMore<Binding>>>,
    #[serde(skip)]
    pub layout: Layout,
}

impl KeyBindings {
    /// The players who have keys by default.
    pub const PLAYERS: usize = DEFAULT_KEYS.len();

    /// The players and buttons that the key in `place` presses.
    pub fn meanings(&self, place: Key) -> impl Iterator<Item = (usize, Button)> {
        let all = (0..PLAYERS).flat_map(|player| Button::ALL.map(|button| (player, button)));
        all.filter(move |&(player, button)| self.keys(player, button).into_iter().any(|key| self.is_at(key, place)))
    }

    /// What the user chose for a button, or else those of its defaults that were not chosen for another.
    pub fn keys(&self, player: usize, button: Button) -> Vec<Binding> {
        if let Some(chosen) = self.chosen.get(&Player(player)).and_then(|table| table.get(&ButtonName::of(button))) {
            return chosen.0.clone();
        }
        let all_chosen = || self.chosen.values().flat_map(BTreeMap::values).flat_map(|keys| &keys.0);
        let is_free = |place: &Key| !all_chosen().any(|&key| self.is_at(key, *place));
        default_places(player, button).iter().copied().filter(is_free).map(Binding::at).collect()
    }

    pub fn defaults(player: usize, button: Button) -> Vec<Binding> {
        default_places(player, button).iter().copied().map(Binding::at).collect()
    }

    pub fn choose(&mut self, player: usize, button: Button, keys: Vec<Binding>) {
        self.chosen.entry(Player(player)).or_default().insert(ButtonName::of(button), OneOrMore(keys));
    }

    pub fn is_at(&self, key: Binding, place: Key) -> bool {
        key == Binding::Place(place) || key == Binding::Symbol(self.layout.symbol_at(place))
    }

    /// What is printed on a button's keys.
    pub fn symbols(&self, player: usize, button: Button) -> Vec<Key> {
        let symbol = |key| match key {
            Binding::Symbol(symbol) => symbol,
            Binding::Place(place) => self.layout.symbol_at(place),
        };
        self.keys(player, button).into_iter().map(symbol).collect()
    }
}

fn default_places(player: usize, button: Button) -> &'static [Key] {
    DEFAULT_KEYS.get(player).map_or(&[], |keys| keys[button as usize])
}

#[derive(Debug, Default, Deserialize)]
pub struct PadBindings(BTreeMap<ActionName, OneOrMore<PadControl>>);

impl PadBindings {
    /// By the same rule as [`KeyBindings::keys`].
    pub fn controls(&self, action: PadAction) -> Vec<PadControl> {
        if let Some(chosen) = self.0.get(&ActionName(action.index())) {
            return chosen.0.clone();
        }
        let mut controls = Self::defaults(action);
        controls.retain(|control| !self.0.values().any(|chosen| chosen.0.contains(control)));
        controls
    }

    pub fn defaults(action: PadAction) -> Vec<PadControl> {
        DEFAULT_PAD[action.index()].to_vec()
    }

    pub fn choose(&mut self, action: PadAction, controls: Vec<PadControl>) {
        self.0.insert(ActionName(action.index()), OneOrMore(controls));
    }

    pub fn asks_for(&self, action: PadAction, held: PadControls) -> bool {
        !held.is_empty() && self.controls(action).into_iter().any(|control| held.contains(control))
    }

    pub fn buttons(&self, held: PadControls) -> Buttons {
        Button::ALL.into_iter().filter(|&button| self.asks_for(PadAction::Press(button), held)).collect()
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Player(usize);

/// An index into [`Button::ALL`].
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct ButtonName(usize);

impl ButtonName {
    fn of(button: Button) -> Self {
        Self(button as usize)
    }
}

/// An index into [`PadAction::all`].
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct ActionName(usize);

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
            .map(Self::of)
    }
}

impl<'de> Deserialize<'de> for ActionName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let find = |name: &str| PadAction::all().position(|action| action.name() == name).map(Self);
        let allowed = Vec::from_iter(PadAction::all().map(PadAction::name)).join(", ");
        deserializer.deserialize_str(LookUp { find, kind: "button", allowed })
    }
}

impl<'de> Deserialize<'de> for PadControl {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let find = |name: &str| Self::ALL.iter().copied().find(|control| control.name() == name);
        let allowed = Vec::from_iter(Self::ALL.iter().map(|control| control.name())).join(", ");
        deserializer.deserialize_str(LookUp { find, kind: "gamepad control", allowed })
    }
}

impl<'de> Deserialize<'de> for Binding {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(LookUp { find: Self::named, kind: "key", allowed: Key::list() })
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
