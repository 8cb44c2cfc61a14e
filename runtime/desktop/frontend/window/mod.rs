//! Playing in a window, in real time.

mod clipboard;
mod display;
#[cfg(feature = "gamepads")]
mod gamepads;
mod help;
mod hotkeys;
mod keyboard;
mod meter;
mod mouse;
mod overlays;

use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use kart8_console::{Button, Capture, Input};

use clipboard::Clipboard;
use display::Display;
use hotkeys::Action;
use keyboard::Keyboard;
use meter::Meter;
use mouse::Pointer;
use overlays::{Compositor, Scene};

use crate::cli::RunArgs;
use crate::frontend::controls::anyones;
use crate::frontend::live::{Command, Live, Pace};
use crate::frontend::session::Session;
use crate::frontend::settings::{self, MAX_VOLUME, Settings};
use crate::platform::interrupt;
use crate::platform::pacing::{self, Pacer};
use crate::platform::speakers::Speakers;

/// minifb reports mouse buttons by their state alone, so a click between two looks would be lost.
const MOUSE_POLL_INTERVAL: Duration = Duration::from_millis(3);

pub fn run(args: &RunArgs) -> Result<ExitCode> {
    let settings_file = args.settings.clone().or_else(settings::default_path);
    let settings = settings_file.as_deref().map(Settings::read).transpose()?.unwrap_or_default();
    let mut session = Session::new(args, &settings)?;
    let keyboard = Keyboard::default();
    let scale = args.scale.unwrap_or(settings.scale.0);
    let display = Display::open(scale, args.fill_screen || settings.fill_screen, keyboard.listener())?;
    interrupt::listen();
    session.open_outputs(args)?;
    if args.cart.is_none() {
        session.notices.flash("f1 lists the keys");
    }

    let mut player = Player {
        volume: session.volume(),
        live: Live::new(session, args)?,
        settings,
        settings_file,
        display,
        compositor: Compositor::default(),
        keyboard,
        pointer: Pointer::default(),
        clipboard: Clipboard::default(),
        #[cfg(feature = "gamepads")]
        gamepads: gamepads::Gamepads::open(),
        speakers: None,
        muted: args.mute,
        help_page: None,
        meter: None,
        tapped_pace: None,
        pause_held: false,
        quitting: false,
    };
    player.apply_volume();
    let played = player.play();
    let status = player.into_live().finish();
    played.and(status)
}

struct Player {
    live: Live,
    settings: Settings,
    settings_file: Option<PathBuf>,
    display: Display,
    compositor: Compositor,
    keyboard: Keyboard,
    pointer: Pointer,
    clipboard: Clipboard,
    #[cfg(feature = "gamepads")]
    gamepads: gamepads::Gamepads,
    /// Opened when first needed, so that `--mute` leaves the sound device alone.
    speakers: Option<Speakers>,
    volume: u8,
    muted: bool,
    /// The cart waits while the help shows.
    help_page: Option<usize>,
    meter: Option<Meter>,
    /// So that a tap shorter than a frame still counts.
    tapped_pace: Option<Pace>,
    pause_held: bool,
    quitting: bool,
}

impl Player {
    fn play(&mut self) -> Result<()> {
        let mut pacer = Pacer::new(Instant::now());
        while self.display.is_open() && !self.quitting && !self.live.session.is_over() {
            self.wait_until(pacer.deadline());
            self.poll();
            for action in self.keyboard.take_actions() {
                self.perform(action);
            }
            // Frames that are late are run but not drawn, for as long as that helps.
            let give_up = Instant::now() + pacing::FRAME;
            for _ in 0..pacer.take_due(Instant::now()) {
                self.advance();
                if self.live.session.is_over() || Instant::now() > give_up {
                    break;
                }
            }
            self.show()?;
        }
        Ok(())
    }

    /// Closes the window and the speakers before the slow work of finishing files.
    fn into_live(self) -> Live {
        self.live
    }

    fn wait_until(&mut self, deadline: Instant) {
        while self.live.session.wants_keyboard() && Instant::now() + MOUSE_POLL_INTERVAL < deadline {
            thread::sleep(MOUSE_POLL_INTERVAL);
            self.poll();
        }
        thread::sleep(deadline.saturating_duration_since(Instant::now()));
    }

    fn poll(&mut self) {
        self.display.poll();
        self.note_events();
    }

    /// minifb takes in events whenever it is polled or drawn to, and forgets some the next time.
    fn note_events(&mut self) {
        self.keyboard.digest();
        self.pointer.note(self.display.mouse());
        if self.display.lost_focus() {
            self.keyboard.release_all();
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Help => self.help_page = help::next_page(self.help_page),
            Action::Restart => {
                self.help_page = None;
                self.live.perform(Command::Restart);
            }
            Action::Mute => {
                self.muted = !self.muted;
                self.live.session.notices.flash(if self.muted { "sound off" } else { "sound on" });
                self.apply_volume();
            }
            Action::FillScreen => {
                self.keyboard.release_all();
                if let Err(error) = self.display.toggle_fill() {
                    self.live.session.notices.warn(format!("{error:#}"));
                }
            }
            Action::Screenshot => self.live.session.capture(Capture::Screenshot { scale: None }),
            Action::Label => self.live.session.capture(Capture::Label),
            Action::StartVideo => {
                self.live.session.capture(Capture::StartVideo);
                self.live.session.notices.flash("the gif starts here");
            }
            Action::SaveVideo => self.live.session.capture(Capture::SaveVideo { scale: None }),
            Action::Copy => self.clipboard.copy(&mut self.live.session.notices),
            Action::Paste => self.clipboard.paste(&mut self.live.session.notices),
            Action::Quit => self.quitting = true,
            Action::Rewind => self.tapped_pace = Some(Pace::Rewind),
            Action::FastForward => self.tapped_pace = Some(Pace::FastForward),
            Action::Pause => self.live.perform(Command::TogglePause),
            Action::Step => self.live.perform(Command::Step(1)),
            Action::QuickSave => self.live.perform(Command::QuickSave),
            Action::QuickLoad => self.live.perform(Command::QuickLoad),
            Action::Meter => {
                self.meter = self.meter.is_none().then(Meter::default);
                self.measure();
            }
        }
    }

    fn advance(&mut self) {
        let input = self.gather_input();
        let was_pausing = std::mem::replace(&mut self.pause_held, anyones(&input).contains(Button::Pause));
        let pace = self.pace();
        // The help closes on release, so that the press does not reach the cart.
        self.help_page.take_if(|_| was_pausing && !self.pause_held);
        let (scripted, frame) = (self.live.session.is_scripted(), self.live.session.frame());
        if self.live.tick(Some(input), pace)
            && let Some(speakers) = &mut self.speakers
        {
            speakers.play(self.live.session.samples());
        }
        if self.live.session.frame() != frame {
            self.measure();
        }
        if let Some(text) = self.live.session.take_text_to_copy() {
            self.clipboard.offer(text, &mut self.live.session.notices);
        }
        if self.volume != self.live.session.volume() {
            self.volume = self.live.session.volume();
            self.apply_volume();
            if !scripted {
                self.store_volume();
            }
        }
    }

    fn pace(&mut self) -> Pace {
        match self.tapped_pace.take() {
            _ if self.help_page.is_some() => Pace::Still,
            _ if self.keyboard.holds(Action::Rewind) => Pace::Rewind,
            _ if self.keyboard.holds(Action::FastForward) => Pace::FastForward,
            tapped => tapped.unwrap_or(Pace::Normal),
        }
    }

    fn measure(&mut self) {
        if let (Some(meter), Some(machine)) = (&mut self.meter, self.live.session.machine()) {
            meter.push(machine.usage());
        }
    }

    fn gather_input(&mut self) -> Input {
        let mut input = self.keyboard.take_input(&self.settings.keys, self.live.session.wants_keyboard());
        input.mouse = self.pointer.take();
        input.pasted = self.clipboard.take_pasted();
        #[cfg(feature = "gamepads")]
        self.gamepads.add_to(&mut input, &self.settings.pad, &mut self.live.session.notices);
        input
    }

    fn apply_volume(&mut self) {
        if !self.muted && self.speakers.is_none() {
            self.speakers = Some(Speakers::open());
        }
        let level = if self.muted { 0.0 } else { f32::from(self.volume) / f32::from(MAX_VOLUME) };
        self.speakers.iter_mut().for_each(|speakers| speakers.set_volume(level));
    }

    fn store_volume(&mut self) {
        if let Some(file) = &self.settings_file
            && let Err(error) = settings::store_volume(file, self.volume)
        {
            let text = format!("cannot keep the volume in {}: {error:#}", file.display());
            self.live.session.notices.warn_once("settings", text);
        }
    }

    fn show(&mut self) -> Result<()> {
        let scene = Scene {
            picture: self.live.session.picture(),
            failure: self.live.session.failure(),
            notice: self.live.session.notices.showing(),
            help: self.help_page.map(|page| (page, &self.settings.keys)),
            has_picker: self.live.session.has_picker(),
            is_watching: self.live.is_watching(),
            complaint: self.live.complaint(),
            activity: self.live.activity(),
            meter: self.meter.as_ref(),
        };
        self.display.set_title(self.live.session.title());
        if self.live.session.wants_keyboard() {
            self.display.hide_cursor();
        }
        if self.display.show(self.compositor.compose(&scene))? {
            self.note_events();
        }
        Ok(())
    }
}
