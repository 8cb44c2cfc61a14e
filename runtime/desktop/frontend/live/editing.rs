//! From a save in the editor to word of what became of it.

use std::time::Instant;

use anyhow::{Result, ensure};
use kart8_console::{CartError, Picture};

use super::Live;
use super::reload::{self, Method, Reload};
use super::watcher::Watcher;
use crate::frontend::session::Session;
use crate::platform::terminal;

pub struct Watch {
    method: Method,
    watcher: Watcher,
}

impl Watch {
    pub fn new(method: Method, session: &Session) -> Result<Self> {
        let files = session.dependencies();
        ensure!(session.has_picker() || !files.is_empty(), "a bundled cart has no files to watch; name a cart's file");
        Ok(Self { method, watcher: Watcher::new(files, Instant::now()) })
    }
}

impl Live {
    pub(super) fn look_for_saves(&mut self) {
        if let Some(Watch { method, watcher }) = &mut self.watch
            && watcher.has_news(|| self.session.dependencies(), Instant::now())
        {
            let method = *method;
            self.reload(method);
        }
    }

    /// Going back in time undoes play, but not edits.
    pub(super) fn catch_up_with_edits(&mut self) {
        if self.session.timeline().is_some_and(|timeline| timeline.is_out_of_date()) {
            let replays = self.watch.as_ref().is_some_and(|watch| watch.method == Method::Replay);
            self.reload(if replays { Method::Replay } else { Method::Patch });
        }
    }

    pub(super) fn reload(&mut self, method: Method) {
        self.abandon_replay();
        self.session.trust_includes();
        if let Some((timeline, machine)) = self.session.travel() {
            let reload = Reload::begin(method, timeline, machine);
            self.watch.iter_mut().for_each(|watch| watch.watcher.look(self.session.dependencies(), Instant::now()));
            self.conclude(reload);
        }
    }

    pub(super) fn advance_replay(&mut self, deadline: Instant) {
        if let Some(replaying) = self.replaying.take()
            && let Some((timeline, machine)) = self.session.travel()
        {
            let reload = replaying.advance(timeline, machine, deadline);
            self.conclude(reload);
        }
    }

    pub(super) fn abandon_replay(&mut self) {
        if let Some(replaying) = self.replaying.take()
            && let Some((_, machine)) = self.session.travel()
        {
            replaying.abandon(machine);
            self.session.arrive(Vec::new());
        }
    }

    fn conclude(&mut self, mut reload: Reload) {
        self.complaint = None;
        match &mut reload {
            Reload::Replaying(_) => {}
            Reload::Patched { requests, .. } => self.session.arrive(std::mem::take(requests)),
            Reload::Failed => self.session.arrive_at_new_failure(),
            _ => self.session.arrive(Vec::new()),
        }
        match reload {
            Reload::Replaying(replaying) => self.replaying = Some(replaying),
            Reload::Patched { patch, preview, .. } => {
                let changes = reload::describe(patch);
                let (brief, hint) = match patch.has_new_init {
                    true => ("patched; ctrl-r runs _init".into(), "; _init runs again only on a restart or replay"),
                    false => (format!("patched: {changes}"), ""),
                };
                self.accept(preview, brief, &format!("patched at frame {}: {changes}{hint}", self.session.frame()));
            }
            Reload::Replayed { preview } => {
                self.accept(preview, "replayed".into(), &format!("replayed to frame {}", self.session.frame()));
            }
            Reload::Restart => {
                self.restart();
                self.spoil_recording("edits");
                self.session.notices.tell("restarted", "restarted");
            }
            Reload::Failed => self.spoil_recording("edits"),
            Reload::Unreadable(error) => {
                terminal::say(&format!("error: {error}"));
                self.complaint = Some(error.to_string());
            }
            Reload::Mistaken(error) => {
                self.session.report(&error);
                self.complaint = Some(summarise(&error));
            }
        }
    }

    fn accept(&mut self, preview: Picture, brief: String, full: &str) {
        if self.is_paused {
            self.session.show_preview(preview);
        }
        self.spoil_recording("edits");
        self.session.notices.tell(brief, full);
    }
}

fn summarise(error: &CartError) -> String {
    let place = error.location.as_ref().map(|at| format!("{} line {}: ", at.file, at.line)).unwrap_or_default();
    format!("{place}{:.200}", error.message)
}
