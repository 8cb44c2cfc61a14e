//! The screenshots, GIFs and sound that a key or a cart asks for. Encoding and storing them is the host's business.

mod name;

use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;

use kart8_console::{Capture, Picture, SAMPLE_RATE};

pub use name::CaptureName;

/// How many files carts may ask for in a run. The player's own keys have no limit.
const MAX_CART_CAPTURES: usize = 1000;
const MAX_CART_SCALE: u8 = 8;
const MAX_AUDIO_MINUTES: usize = 10;
const MAX_AUDIO_SAMPLES: usize = MAX_AUDIO_MINUTES * 60 * SAMPLE_RATE as usize;
/// Two minutes of GIF.
const MAX_FLIPS: usize = 4000;

#[derive(Debug, PartialEq, Eq)]
pub struct Captured {
    pub name: CaptureName,
    pub folder: Destination,
    pub requester: Requester,
    pub content: Content,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Destination {
    /// Where the host keeps captures.
    #[default]
    Usual,
    BesideCart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requester {
    Player,
    Cart,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Content {
    Screenshot { picture: Arc<Picture>, scale: u8 },
    Label(Arc<Picture>),
    Video { pictures: Vec<Arc<Picture>>, timing: VideoTiming, scale: u8 },
    Audio(Vec<i16>),
}

/// What each picture of a video stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VideoTiming {
    /// 1/60 s of play.
    Sixtieths,
    /// A flip, which is to be exactly one frame of the GIF.
    Flips,
}

#[derive(Clone, Copy, Debug)]
pub struct CaptureSettings {
    /// Of the screenshots that name no scale.
    pub scale: u8,
    pub gif_scale: u8,
    pub gif_seconds: u8,
}

impl Default for CaptureSettings {
    fn default() -> Self {
        Self { scale: 3, gif_scale: 3, gif_seconds: 8 }
    }
}

/// What comes of a frame's requests.
#[derive(Default)]
pub(crate) struct Granted {
    pub captures: Vec<Captured>,
    pub warnings: Vec<String>,
}

pub(crate) struct Captures {
    settings: CaptureSettings,
    title: String,
    /// What the cart has called its captures.
    chosen_name: Option<CaptureName>,
    /// The last seconds, an entry a frame.
    video: VecDeque<Arc<Picture>>,
    flips: VecDeque<Arc<Picture>>,
    audio: Option<Vec<i16>>,
    cart_captures: usize,
    /// What the cart has asked for during this frame.
    requests: Vec<Capture>,
}

impl Captures {
    pub fn new(settings: CaptureSettings) -> Self {
        Self {
            settings,
            title: String::new(),
            chosen_name: None,
            video: VecDeque::new(),
            flips: VecDeque::new(),
            audio: None,
            cart_captures: 0,
            requests: Vec::new(),
        }
    }

    /// Names the captures after a cart that has just been chosen.
    pub fn set_name(&mut self, title: &str) {
        self.title = title.to_owned();
        self.chosen_name = None;
        self.flips.clear();
    }

    /// Notes a cart's request, to be met when the frame is over.
    pub fn request(&mut self, capture: Capture) {
        self.requests.push(capture);
    }

    pub fn end_frame(&mut self, picture: &Arc<Picture>, samples: &[i16]) -> Granted {
        if self.video.len() == usize::from(self.settings.gif_seconds) * 60 {
            self.video.pop_front();
        }
        self.video.push_back(Arc::clone(picture));
        let mut granted = self.grant_requests(picture);
        if let Some(audio) = &mut self.audio
            && audio.len() < MAX_AUDIO_SAMPLES
        {
            audio.extend(samples);
            if audio.len() >= MAX_AUDIO_SAMPLES {
                granted.warnings.push(format!("audio_rec has reached its limit of {MAX_AUDIO_MINUTES} minutes"));
            }
        }
        granted
    }

    fn grant_requests(&mut self, shown: &Arc<Picture>) -> Granted {
        let mut granted = Granted::default();
        let mut picture = Arc::clone(shown);
        let mut folder = Destination::Usual;
        for request in take(&mut self.requests) {
            match request {
                Capture::Picture(at_the_call) => picture = Arc::new(at_the_call),
                Capture::BesideCart => folder = Destination::BesideCart,
                Capture::Name(name) => self.chosen_name = CaptureName::chosen(&name),
                Capture::StartAudio => self.audio = Some(Vec::new()),
                Capture::StartVideo => {
                    self.video.clear();
                    self.flips.clear();
                }
                Capture::Flip(flipped) => {
                    if self.flips.len() == MAX_FLIPS {
                        self.flips.pop_front();
                        granted.warnings.push(format!("rec_frames keeps only the last {MAX_FLIPS} frames"));
                    }
                    self.flips.push_back(Arc::new(flipped));
                }
                request => self.grant_file(request, &picture, take(&mut folder), &mut granted),
            }
        }
        granted
    }

    fn grant_file(&mut self, mut request: Capture, picture: &Arc<Picture>, folder: Destination, granted: &mut Granted) {
        if self.cart_captures == MAX_CART_CAPTURES {
            return granted
                .warnings
                .push(format!("the cart has reached the limit of {MAX_CART_CAPTURES} captures a run"));
        }
        if let Capture::Screenshot { scale: Some(scale) } | Capture::SaveVideo { scale: Some(scale) } = &mut request {
            *scale = MAX_CART_SCALE.min(*scale);
        }
        let Some(mut captured) = self.take(request.clone(), picture, Requester::Cart) else {
            match request {
                Capture::SaveVideo { .. } => granted.warnings.push("no GIF is saved: it would have no frames".into()),
                Capture::SaveAudio => granted.warnings.push("no sound is saved: audio_rec must come first".into()),
                _ => {}
            }
            return;
        };
        captured.folder = folder;
        // Asking again and again for the same picture gives one file a frame.
        if granted.captures.last() != Some(&captured) {
            self.cart_captures += 1;
            granted.captures.push(captured);
        }
    }

    pub fn take(&mut self, capture: Capture, picture: &Arc<Picture>, requester: Requester) -> Option<Captured> {
        let content = match capture {
            Capture::Screenshot { scale } => {
                Content::Screenshot { picture: Arc::clone(picture), scale: scale.unwrap_or(self.settings.scale) }
            }
            Capture::Label => Content::Label(Arc::clone(picture)),
            Capture::SaveVideo { scale } => self.take_video(scale.unwrap_or(self.settings.gif_scale), requester)?,
            Capture::SaveAudio => Content::Audio(self.audio.take()?),
            Capture::StartVideo => {
                self.video.clear();
                return None;
            }
            _ => return None,
        };
        // Neither the player's keys nor a label ever replace a file.
        let name = match &self.chosen_name {
            Some(name) if requester == Requester::Cart && !matches!(content, Content::Label(_)) => name.clone(),
            Some(name) => CaptureName::numbered(&name.stem()),
            None => CaptureName::numbered(&self.title),
        };
        Some(Captured { name, folder: Destination::Usual, requester, content })
    }

    fn take_video(&mut self, scale: u8, requester: Requester) -> Option<Content> {
        let video = take(&mut self.video);
        if requester == Requester::Cart && !self.flips.is_empty() {
            return Some(Content::Video { pictures: take(&mut self.flips).into(), timing: VideoTiming::Flips, scale });
        }
        (!video.is_empty()).then(|| Content::Video { pictures: video.into(), timing: VideoTiming::Sixtieths, scale })
    }
}
