//! Where PICO-8 itself keeps carts, by its manual. kart8 only reads there.

use std::path::PathBuf;

use directories::BaseDirs;

/// The default is the platform's usual places.
#[derive(Clone, Debug, Default)]
pub struct Pico8Folders {
    /// As `-home` names it.
    pub home: Option<PathBuf>,
    /// As `-root_path` names it.
    pub root: Option<PathBuf>,
}

impl Pico8Folders {
    /// The user's own.
    pub fn carts(&self) -> Option<PathBuf> {
        self.root.clone().or_else(|| Some(self.home_folder()?.join("carts")))
    }

    /// Those from the forum.
    pub fn downloads(&self) -> Option<PathBuf> {
        Some(self.home_folder()?.join("bbs"))
    }

    fn home_folder(&self) -> Option<PathBuf> {
        self.home.clone().or_else(|| {
            let folders = BaseDirs::new()?;
            Some(if cfg!(any(windows, target_os = "macos")) {
                folders.config_dir().join("pico-8")
            } else {
                folders.home_dir().join(".lexaloffle/pico-8")
            })
        })
    }
}
