//! The names of the editors.

/// In the order of the top bar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TabKind {
    #[default]
    Sprites,
    Map,
    Sfx,
    Music,
}

impl TabKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sprites => "sprites",
            Self::Map => "map",
            Self::Sfx => "sfx",
            Self::Music => "music",
        }
    }
}
