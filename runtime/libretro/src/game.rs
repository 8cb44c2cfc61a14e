//! A cart that is being played.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;
use std::rc::Rc;

use kart8_console::{Area, Button, Clock, FileWrite, Files, Machine, RGB};
use kart8_disk::{DataFolder, DiskFiles};
use kart8_player::capture::CaptureSettings;
use kart8_player::recording::Start;
use kart8_player::{
    Carts, ChosenCart, Command, Config, Event, Includes, NoDeadline, Notice, Screen, Session, Severity, ui,
};
use libretro_sys::LogLevel;

use crate::frontend::Frontend;
use crate::input::Devices;

/// Inside the front end's folder for saves. It is laid out as the program's data folder is.
const SAVES: &str = "kart8";

pub struct Game {
    screen: Screen,
    devices: Devices,
    /// Whether Start has gone down on the error screen.
    wants_restart: bool,
    /// The last of a multicart's carts that the log has named.
    logged_cart: String,
}

impl Game {
    pub fn load(path: &Path, frontend: &Frontend) -> Result<Self, String> {
        let (files, cart) =
            DiskFiles::around(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let saves = frontend.save_folder().unwrap_or_else(|| files.folder().root().to_owned()).join(SAVES);
        let config = Config {
            start: Start { seed: RandomState::new().hash_one(()) as u32, clock: now(), ..Start::default() },
            captures: CaptureSettings { gif_seconds: 1, ..CaptureSettings::default() },
            ..Config::default()
        };
        let session = Session::new(config, Rc::new(CartOnDisk { files, cart }), Box::new(DataFolder::new(saves)));
        let screen = Screen::bare(session.map_err(|error| error.to_string())?);
        Ok(Self { screen, devices: Devices::new(frontend), wants_restart: false, logged_cart: String::new() })
    }

    pub fn run_frame(&mut self, frontend: &Frontend) {
        let pads = self.devices.read(frontend, &mut self.screen);
        // On its release, so that the new run does not take it for a pause.
        if pads.iter().any(|pad| pad.contains(Button::Pause)) {
            self.wants_restart |= self.screen.session().failure().is_some();
        } else if std::mem::take(&mut self.wants_restart) && self.screen.session().failure().is_some() {
            self.screen.session_mut().send(Command::Restart);
        }
        let was_over = self.is_over();
        self.screen.tick(pads, Some(now()), &NoDeadline);
        self.serve_events(frontend);
        self.show(frontend);
        if self.machine().cart_path() != self.logged_cart {
            self.logged_cart = self.machine().cart_path().to_owned();
            frontend.log(LogLevel::Info, &format!("playing {}", self.logged_cart));
        }
        if self.is_over() && !was_over {
            self.flush_saves(frontend);
            frontend.shut_down();
        }
    }

    /// Whether the cart has asked to shut down.
    pub fn is_over(&self) -> bool {
        self.screen.session().is_over()
    }

    pub fn flush_saves(&mut self, frontend: &Frontend) {
        self.screen.session_mut().finish();
        self.serve_events(frontend);
    }

    pub fn machine(&self) -> &Machine {
        self.screen.session().machine().expect("only a picker has no machine")
    }

    pub fn session_mut(&mut self) -> &mut Session {
        self.screen.session_mut()
    }

    fn show(&self, frontend: &Frontend) {
        let mut canvas = self.screen.draw();
        if let Some(error) = self.screen.session().failure() {
            ui::draw_failure(&mut canvas, error, "press start to restart");
        }
        let colours = RGB.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
        frontend.show(canvas.pixels().iter().map(|&pixel| colours[usize::from(pixel) % colours.len()]));
    }

    fn serve_events(&mut self, frontend: &Frontend) {
        while let Some(event) = self.screen.next_event() {
            match event {
                Event::Frame(frame) => frontend.play(&stereo(&frame.samples, self.screen.session().volume())),
                Event::Print(bytes) => frontend.log(LogLevel::Info, &String::from_utf8_lossy(&bytes)),
                Event::Log { text, .. } => frontend.log(LogLevel::Info, &text),
                Event::Notice(notice) => pass_on(notice, frontend),
                Event::Failure(error) => frontend.log(LogLevel::Error, &error.to_string()),
                // Its bytes last as a save.
                Event::Write(FileWrite::Cstore { .. }) => {}
                Event::Capture(_) | Event::Write(_) => {
                    let events = self.screen.session_mut().events();
                    events
                        .warn_once("files", "this cart would write a screenshot or another file, which a core cannot");
                }
                _ => {}
            }
        }
    }
}

fn pass_on(Notice { severity, brief, full }: Notice, frontend: &Frontend) {
    if let Some(text) = brief {
        frontend.notify(&text);
    }
    if let Some(text) = full {
        frontend.log(if severity == Severity::Information { LogLevel::Info } else { LogLevel::Warn }, &text);
    }
}

fn stereo(samples: &[i16], volume: u8) -> Vec<[i16; 2]> {
    let scale = |sample: i16| (i32::from(sample) * i32::from(volume) / i32::from(Machine::FULL_VOLUME)) as i16;
    samples.iter().map(|&sample| [scale(sample); 2]).collect()
}

fn now() -> Clock {
    let now = jiff::ZonedDateTime::now();
    Clock { unix_seconds: now.timestamp().as_second(), utc_offset: now.offset().seconds() }
}

struct CartOnDisk {
    files: DiskFiles,
    cart: String,
}

impl Carts for CartOnDisk {
    fn choose(&self, _index: usize) -> io::Result<ChosenCart> {
        Ok(ChosenCart { path: self.cart.clone(), title: self.cart.clone() })
    }

    fn set_includes(&self, includes: Includes) {
        self.files.confine_includes(includes == Includes::Confined);
    }
}

impl Files for CartOnDisk {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        self.files.read(area, path)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files.list(folder)
    }

    fn folder_identity(&self) -> String {
        self.files.folder_identity()
    }
}
