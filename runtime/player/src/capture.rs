//! The screenshots, GIFs and sound that a key or a cart asks for. Encoding and storing them is the host's business.

use std::collections::VecDeque;
use std::mem::{discriminant, take};
use std::sync::Arc;

use kart8_console::hardware::sound::SAMPLE_RATE;
use kart8_console::{Capture, Picture};

/// How many files carts may ask for in a run. The player's own keys have no limit.
const MAX_CART_CAPTURES: usize = 1000;
const MAX_CART_SCALE: u8 = 8;
const MAX_AUDIO_SAMPLES: usize = 10 * 60 * SAMPLE_RATE as usize;
const MAX_NAME_LENGTH: usize = 48;

#[derive(Debug)]
pub struct Captured {
    /// The start of a file name that is safe on every platform.
    pub name: String,
    pub requester: Requester,
    pub content: Content,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requester {
    Player,
    Cart,
}

#[derive(Debug)]
pub enum Content {
    Screenshot {
        picture: Arc<Picture>,
        scale: u8,
    },
    Label(Arc<Picture>),
    /// A picture for each frame.
    Video {
        pictures: Vec<Arc<Picture>>,
        scale: u8,
    },
    Audio(Vec<i16>),
}

#[derive(Clone, Copy, Debug)]
pub struct CaptureSettings {
    /// Of the screenshots and GIFs that name no scale.
    pub scale: u8,
    pub gif_seconds: u8,
}

impl Default for CaptureSettings {
    fn default() -> Self {
        Self { scale: 3, gif_seconds: 8 }
    }
}

/// What is left of a frame's requests.
#[derive(Default)]
pub(crate) struct Granted {
    pub captures: Vec<Captured>,
    pub warning: Option<String>,
}

pub(crate) struct Captures {
    settings: CaptureSettings,
    name: String,
    /// The last seconds, an entry a frame.
    video: VecDeque<Arc<Picture>>,
    audio: Option<Vec<i16>>,
    cart_captures: usize,
    /// What the cart has asked for during this frame.
    requests: Vec<Capture>,
}

impl Captures {
    pub fn new(settings: CaptureSettings) -> Self {
        Self {
            settings,
            name: file_stem(""),
            video: VecDeque::new(),
            audio: None,
            cart_captures: 0,
            requests: Vec::new(),
        }
    }

    pub fn set_name(&mut self, name: &str) {
        self.name = file_stem(name);
    }

    /// Notes a cart's request, to be met when the frame's picture is known.
    pub fn request(&mut self, capture: Capture) {
        self.requests.push(capture);
    }

    pub fn end_frame(&mut self, picture: &Arc<Picture>, samples: &[i16]) -> Granted {
        if self.video.len() == usize::from(self.settings.gif_seconds) * 60 {
            self.video.pop_front();
        }
        self.video.push_back(Arc::clone(picture));
        let granted = self.grant_requests(picture);
        if let Some(audio) = &mut self.audio
            && audio.len() < MAX_AUDIO_SAMPLES
        {
            audio.extend(samples);
        }
        granted
    }

    /// A frame has one picture, so it yields one file of each kind however often the cart asks.
    fn grant_requests(&mut self, picture: &Arc<Picture>) -> Granted {
        let mut granted = Granted::default();
        let mut kinds = Vec::new();
        for mut request in take(&mut self.requests) {
            if let Capture::Screenshot { scale } | Capture::SaveVideo { scale } = &mut request {
                *scale = scale.filter(|scale| *scale > 0).map(|scale| scale.min(MAX_CART_SCALE));
            }
            if !matches!(request, Capture::Name(_) | Capture::StartVideo | Capture::StartAudio) {
                if kinds.contains(&discriminant(&request)) {
                    continue;
                }
                if self.cart_captures == MAX_CART_CAPTURES {
                    granted.warning =
                        Some(format!("the cart has reached the limit of {MAX_CART_CAPTURES} captures a run"));
                    continue;
                }
                kinds.push(discriminant(&request));
                self.cart_captures += 1;
            }
            granted.captures.extend(self.take(request, picture, Requester::Cart));
        }
        granted
    }

    pub fn take(&mut self, capture: Capture, picture: &Arc<Picture>, requester: Requester) -> Option<Captured> {
        let content = match capture {
            Capture::Screenshot { scale } => {
                Content::Screenshot { picture: Arc::clone(picture), scale: scale.unwrap_or(self.settings.scale) }
            }
            Capture::Label => Content::Label(Arc::clone(picture)),
            Capture::SaveVideo { scale } if !self.video.is_empty() => {
                Content::Video { pictures: take(&mut self.video).into(), scale: scale.unwrap_or(self.settings.scale) }
            }
            Capture::SaveAudio => Content::Audio(self.audio.take()?),
            other => {
                self.prepare(other);
                return None;
            }
        };
        Some(Captured { name: self.name.clone(), requester, content })
    }

    fn prepare(&mut self, capture: Capture) {
        match capture {
            Capture::Name(name) => self.set_name(&name),
            Capture::StartVideo => self.video.clear(),
            Capture::StartAudio => self.audio = Some(Vec::new()),
            _ => {}
        }
    }
}

/// A name that is safe on every platform. Captures are always numbered, so PICO-8's `%d` is dropped.
fn file_stem(wanted: &str) -> String {
    let safe = |character: char| if character.is_alphanumeric() || character == '-' { character } else { '_' };
    let name: String = wanted.replace("%d", "").chars().take(MAX_NAME_LENGTH).map(safe).collect();
    match name.trim_matches(['_', '-']) {
        "" => "kart8".to_owned(),
        name => name.to_owned(),
    }
}
