//! One cart in the editors: its document, kept in step with the game and with its files.

use std::io;
use std::rc::Rc;

use anyhow::Result;
use kart8_console::assets::{AssetError, Assets, ChangedFile, Import, Imports};
use kart8_console::cart::{self, Cart, Format, FormatError};
use kart8_console::{Area, Edits, Files, Machine, Status};

use super::document::{Data, Document};
use super::kind::TabKind;
use super::merge::Merged;
use super::recovery::Unsaved;
use super::shared_memory::SharedMemory;
use super::workspace::Workspace;
use crate::event::{Events, Notice, Severity};
use crate::session::{Command, Session};

pub struct Work {
    pub document: Document,
    pub shared_memory: SharedMemory,
    workspace: Rc<dyn Workspace>,
    /// What the game runs.
    origin: Sources,
    /// What a save writes to: the same, unless the cart had to be saved as a new one.
    home: Sources,
    /// What the files held when they were last read.
    saved: Box<Data>,
    /// Whether the files hold something that the document has overruled.
    has_conflict: bool,
    edits: Edits,
    /// What the game has been given, or `None` before the first time.
    sent: Option<Box<Data>>,
    /// What the workspace keeps against a kill.
    kept: Option<Vec<u8>>,
}

/// Where a cart's data comes from.
#[derive(Clone, PartialEq, Eq)]
struct Sources {
    cart: String,
    imports: Vec<Import>,
}

impl Work {
    pub fn open(workspace: Rc<dyn Workspace>, machine: &Machine) -> Result<Self> {
        let mut origin = Sources::of(machine);
        if !has_started(machine)
            && let Ok(found) = Imports::find(SharedFiles(Rc::clone(&workspace)), &origin.cart)
        {
            origin.imports = found.at_start;
        }
        let saved = origin.read(&*workspace)?.cart().data.clone();
        let pictures = origin.imports.iter().map(|import| import.path.clone()).collect();
        Ok(Self {
            document: Document::new(&saved),
            shared_memory: SharedMemory::default(),
            edits: Edits::new(origin.cart.clone(), pictures),
            home: origin.clone(),
            has_conflict: false,
            sent: None,
            kept: None,
            workspace,
            origin,
            saved,
        })
    }

    /// Whether the game has gone on to another cart, or to other pictures.
    pub fn is_left_behind_by(&self, machine: &Machine) -> bool {
        has_started(machine) && (machine.cart_path() != self.origin.cart || machine.imports() != self.origin.imports)
    }

    /// The cart that a save writes to.
    pub fn name(&self) -> &str {
        &self.home.cart
    }

    pub fn is_unsaved(&self) -> bool {
        *self.document.data() != *self.saved
    }

    /// Ends a step that was made in `tab`.
    pub fn commit(&mut self, tab: TabKind) {
        self.shared_memory.note_change(tab, self.document.committed(), self.document.data());
        self.document.commit(Some(tab));
    }

    pub fn send_to(&mut self, session: &mut Session) {
        let data = self.document.data();
        if self.sent.as_deref() == Some(data) {
            return;
        }
        let sent = self.sent.get_or_insert_with(|| self.saved.clone());
        for (address, &byte) in data.iter().enumerate() {
            if byte != sent[address] {
                self.edits.set(address, byte);
            }
        }
        **sent = *data;
        session.send(Command::Edit(Box::new(self.edits.clone())));
    }

    /// Takes in whatever has changed in the files, as a step that can be undone.
    pub fn refresh(&mut self, events: &mut Events) -> Result<Assets> {
        let assets = self.home.read(&*self.workspace)?;
        let merged = Merged::of(&self.saved, self.document.data(), &assets.cart().data);
        self.sent.get_or_insert_with(|| self.saved.clone());
        self.saved.clone_from(&assets.cart().data);
        self.adopt(&merged, events);
        Ok(assets)
    }

    /// Where the sides conflict, ours shows and theirs is one undo away.
    fn adopt(&mut self, merged: &Merged, events: &mut Events) {
        for data in [&merged.preferring_theirs, &merged.preferring_ours] {
            *self.document.data_mut() = **data;
            self.document.commit(None);
        }
        if merged.conflicts() > 0 {
            self.has_conflict = true;
            events.warn(
                "the files were changed where you have unsaved edits. Yours show, Ctrl-Z shows theirs, and saving \
                 keeps a copy of theirs",
            );
        }
    }

    /// Gives what to tell the author. The work stays as it is if this fails.
    pub fn save(&mut self, events: &mut Events) -> Result<Notice> {
        let mut assets = self.refresh(events)?;
        if !self.is_unsaved() {
            self.has_conflict = false;
            return Ok(notice(Severity::Information, "there is nothing new to save".to_owned()));
        }
        if let Some(home) = self.new_home(&assets)? {
            self.home = home;
            assets = self.home.read(&*self.workspace)?;
        }
        let changed = self.changed_files(&assets)?;
        let mut copies = Vec::new();
        if self.has_conflict {
            for file in &changed {
                copies.push(self.copy_aside(&file.path)?);
            }
            self.has_conflict = false;
        }
        let files: Vec<_> = changed.into_iter().map(|file| (file.path, file.contents)).collect();
        self.workspace.replace(&files)?;
        *self.saved = *self.document.data();
        self.keep_against_a_kill(events);

        let names: Vec<_> = files.iter().map(|(path, _)| path.as_str()).collect();
        let text = format!("saved {}", names.join(" and "));
        Ok(if copies.is_empty() {
            notice(Severity::Information, text)
        } else {
            notice(Severity::Warning, format!("{text}; the version that conflicted is now {}", copies.join(" and ")))
        })
    }

    fn changed_files(&self, assets: &Assets) -> Result<Vec<ChangedFile>, AssetError> {
        assets.edit(|cart| *cart.data = *self.document.data())
    }

    /// Makes a new `.p8` if the cart itself cannot take the edits.
    fn new_home(&self, assets: &Assets) -> Result<Option<Sources>> {
        let Sources { cart, imports } = &self.home;
        if let Some(copy) = self.workspace.copy_if_bundled(cart)? {
            return Ok(Some(Sources { cart: copy, imports: Vec::new() }));
        }
        let Err(AssetError::Unwritable { cause: FormatError::CannotHold { format: Format::Lua, .. }, .. }) =
            self.changed_files(assets)
        else {
            return Ok(None);
        };
        // The code stays in the file that its author has open.
        let name = cart.rsplit('/').next().unwrap_or(cart);
        let empty = Cart::default().write(Format::Text)?;
        let contents = cart::replace_code("new.p8", &empty, &format!("#include {name}\n"))?;
        let cart = self.workspace.create(split_extension(cart).0, Format::Text.extension(), &contents)?;
        Ok(Some(Sources { cart, imports: imports.clone() }))
    }

    fn copy_aside(&self, path: &str) -> Result<String> {
        let (stem, extension) = split_extension(path);
        self.workspace.create(&format!("{stem}-conflict"), extension, &self.workspace.read(Area::Cart, path)?)
    }

    /// Brings the record of unsaved work up to date.
    pub fn keep_against_a_kill(&mut self, events: &mut Events) {
        let unsaved = Unsaved {
            saved: self.saved.clone(),
            edited: Box::new(*self.document.data()),
            has_conflict: self.has_conflict,
        };
        let record = unsaved.to_record();
        if record == self.kept {
            return;
        }
        match self.workspace.keep_unsaved(&self.origin.cart, record.as_deref()) {
            Ok(()) => self.kept = record,
            Err(error) => events.warn_once("unsaved work", format!("cannot keep a copy of unsaved work: {error:#}")),
        }
    }

    /// What an earlier run left unsaved, unless the files have it by now.
    pub fn find_unsaved(&mut self, events: &mut Events) -> Option<Unsaved> {
        let cart = &self.origin.cart;
        let found = self.workspace.unsaved(cart).and_then(|record| {
            self.kept = record;
            self.kept.as_ref().map(|record| Unsaved::read(record, &self.saved)).transpose()
        });
        match found {
            Ok(found) => found.filter(|recovered| recovered.edited != self.saved),
            Err(error) => {
                self.kept = None;
                let place = self.workspace.set_unsaved_aside(cart).map(|place| format!("; it is now {place}"));
                events.warn(format!("cannot read the unsaved work on {cart}: {error:#}{}", place.unwrap_or_default()));
                None
            }
        }
    }

    pub fn recover(&mut self, recovered: &Unsaved, events: &mut Events) {
        self.has_conflict |= recovered.has_conflict;
        self.adopt(&Merged::of(&recovered.saved, &recovered.edited, self.document.data()), events);
    }

    /// Gives up what is unsaved, so that it is not offered back.
    pub fn discard(&mut self, events: &mut Events) {
        *self.document.data_mut() = *self.saved;
        self.document.commit(None);
        self.keep_against_a_kill(events);
    }

    /// The run is ending without a question, as it does on a signal.
    pub fn finish(&mut self, events: &mut Events) {
        self.keep_against_a_kill(events);
        if self.is_unsaved() && self.kept.is_some() {
            let text = format!("{} has unsaved edits, which the editors will offer back", self.origin.cart);
            events.log(Severity::Warning, text);
        }
    }
}

impl Sources {
    fn of(machine: &Machine) -> Self {
        Self { cart: machine.cart_path().to_owned(), imports: machine.imports().to_vec() }
    }

    fn read(&self, workspace: &dyn Workspace) -> Result<Assets, AssetError> {
        Assets::read(workspace, &self.cart, &self.imports)
    }
}

fn notice(severity: Severity, text: String) -> Notice {
    Notice { severity, brief: Some(text.clone()), full: Some(text) }
}

/// Whether the cart has had its chance to import its pictures.
fn has_started(machine: &Machine) -> bool {
    machine.is_at_rest() || *machine.status() == Status::Ended
}

/// `.p8.png` counts as one extension.
fn split_extension(path: &str) -> (&str, &str) {
    let name_start = path.rfind('/').map_or(0, |slash| slash + 1);
    let stem_end = match Format::of(path) {
        Some(format) if path.to_lowercase().ends_with(format.extension()) => path.len() - format.extension().len(),
        _ => path.rfind('.').filter(|&dot| dot > name_start).unwrap_or(path.len()),
    };
    path.split_at(stem_end)
}

/// A machine owns its files.
struct SharedFiles(Rc<dyn Workspace>);

impl Files for SharedFiles {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        self.0.read(area, path)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.0.list(folder)
    }
}
