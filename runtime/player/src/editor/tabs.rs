//! The editors that there are, and the one that shows.

use super::kind::TabKind;
use super::map::MapEditor;
use super::music::MusicPage;
use super::notes;
use super::sfx::SfxPage;
use super::sprites::SpriteEditor;
use super::tab::Tab;

pub struct Tabs {
    all: Vec<Box<dyn Tab>>,
    shown: usize,
}

impl Tabs {
    pub fn new() -> Self {
        let mut all: Vec<Box<dyn Tab>> = vec![Box::new(SpriteEditor::new()), Box::new(MapEditor::new())];
        all.extend(notes::page::tabs(SfxPage::default(), MusicPage::default()));
        Self { all, shown: 0 }
    }

    pub fn kinds(&self) -> Vec<TabKind> {
        self.all.iter().map(|tab| tab.kind()).collect()
    }

    pub fn shown(&self) -> &dyn Tab {
        &*self.all[self.shown]
    }

    pub fn shown_mut(&mut self) -> &mut dyn Tab {
        &mut *self.all[self.shown]
    }

    pub fn all_mut(&mut self) -> &mut [Box<dyn Tab>] {
        &mut self.all
    }

    pub fn show(&mut self, kind: TabKind) {
        if let Some(index) = self.all.iter().position(|tab| tab.kind() == kind)
            && index != self.shown
        {
            self.shown_mut().leave();
            self.shown = index;
        }
    }

    /// The tab so many places to the right, going round.
    pub fn neighbour(&self, distance: isize) -> TabKind {
        self.all[(self.shown as isize + distance).rem_euclid(self.all.len() as isize) as usize].kind()
    }
}
