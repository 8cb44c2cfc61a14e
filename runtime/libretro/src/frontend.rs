//! The front end's callbacks, as safe methods.

#![expect(unsafe_code, reason = "this is the C interface")]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_uint};
use std::path::PathBuf;
use std::sync::Mutex;
use std::{mem, ptr};

use kart8_console::Picture;
use kart8_player::escape_controls;
use libretro_sys::{
    self as retro, AudioSampleBatchFn, EnvironmentFn, InputDescriptor, InputPollFn, InputStateFn, KeyboardCallback,
    LogLevel, Message, PixelFormat, Variable, VideoRefreshFn,
};

const MESSAGE_FRAMES: c_uint = 300;
/// A front end goes on sending keys while it runs no frames.
const MAX_KEYSTROKES: usize = 256;

/// Apart from the instance, because they arrive while that is locked and polling for input.
static KEYSTROKES: Mutex<Vec<Keystroke>> = Mutex::new(Vec::new());

/// Each `unsafe` call below rests on the promise with which its callback was set.
#[derive(Default)]
pub struct Frontend {
    pub environment: Option<EnvironmentFn>,
    pub video_refresh: Option<VideoRefreshFn>,
    pub audio_sample_batch: Option<AudioSampleBatchFn>,
    pub input_poll: Option<InputPollFn>,
    pub input_state: Option<InputStateFn>,
    /// RetroArch keeps its address, and reads it again for screenshots and behind its menu.
    frame: RefCell<Vec<u32>>,
}

/// A setting in the front end's menu.
pub struct CoreOption {
    pub key: &'static CStr,
    /// Its label, `; ` and its values with `|` between them. The first is the default.
    pub definition: &'static CStr,
}

/// What a control does, for the front end's menu.
pub struct ControlLabel {
    pub port: c_uint,
    pub device: c_uint,
    pub index: c_uint,
    pub id: c_uint,
    pub text: &'static CStr,
}

pub struct Keystroke {
    pub is_down: bool,
    pub code: c_uint,
    /// 0 if it types none.
    pub character: u32,
}

/// libretro-sys leaves out the variable arguments.
pub type LogFn = unsafe extern "C" fn(LogLevel, *const c_char, ...);

impl Frontend {
    /// # Safety
    /// `data` must be what `libretro.h` asks for with `command`.
    unsafe fn ask<T>(&self, command: c_uint, data: *mut T) -> bool {
        // SAFETY: the caller's promise.
        self.environment.is_some_and(|environment| unsafe { environment(command, data.cast()) })
    }

    pub fn offer_options(&self, options: &[CoreOption]) {
        let variable = |option: &CoreOption| Variable { key: option.key.as_ptr(), value: option.definition.as_ptr() };
        let end = Variable { key: ptr::null(), value: ptr::null() };
        let mut variables: Vec<_> = options.iter().map(variable).chain([end]).collect();
        // SAFETY: an array of variables that ends in nulls.
        unsafe { self.ask(retro::ENVIRONMENT_SET_VARIABLES, variables.as_mut_ptr()) };
    }

    pub fn have_options_changed(&self) -> bool {
        let mut have_changed = false;
        // SAFETY: it takes a bool.
        unsafe { self.ask(retro::ENVIRONMENT_GET_VARIABLE_UPDATE, &raw mut have_changed) && have_changed }
    }

    pub fn option(&self, option: &CoreOption) -> Option<String> {
        let mut variable = Variable { key: option.key.as_ptr(), value: ptr::null() };
        // SAFETY: it takes a variable, whose value it leaves null or makes a C string.
        unsafe { self.ask(retro::ENVIRONMENT_GET_VARIABLE, &raw mut variable).then(|| text(variable.value))? }
    }

    pub fn save_folder(&self) -> Option<PathBuf> {
        let mut path: *const c_char = ptr::null();
        // SAFETY: it takes a pointer, which it leaves null or makes a C string.
        let path = unsafe { self.ask(retro::ENVIRONMENT_GET_SAVE_DIRECTORY, &raw mut path).then(|| text(path))? };
        path.filter(|path| !path.is_empty()).map(PathBuf::from)
    }

    /// Asks for the pixels that [`Self::show`] gives.
    pub fn accepts_true_colour(&self) -> bool {
        let mut format = PixelFormat::ARGB8888;
        // SAFETY: it takes a pixel format.
        unsafe { self.ask(retro::ENVIRONMENT_SET_PIXEL_FORMAT, &raw mut format) }
    }

    pub fn label_controls(&self, labels: impl Iterator<Item = ControlLabel>) {
        let describe = |ControlLabel { port, device, index, id, text }| InputDescriptor {
            port,
            device,
            index,
            id,
            description: text.as_ptr(),
        };
        let end = InputDescriptor { port: 0, device: 0, index: 0, id: 0, description: ptr::null() };
        let mut descriptors: Vec<_> = labels.map(describe).chain([end]).collect();
        // SAFETY: an array of descriptors that ends in a null, and whose texts last for ever.
        unsafe { self.ask(retro::ENVIRONMENT_SET_INPUT_DESCRIPTORS, descriptors.as_mut_ptr()) };
    }

    pub fn listen_to_keyboard(&self) {
        let mut callback = KeyboardCallback { callback: hear_key };
        // SAFETY: it takes a keyboard callback.
        unsafe { self.ask(retro::ENVIRONMENT_SET_KEYBOARD_CALLBACK, &raw mut callback) };
    }

    /// Shows a line over the picture, and logs it.
    pub fn warn(&self, text: &str) {
        self.notify(text);
        self.log(LogLevel::Warn, text);
    }

    /// Shows a line over the picture.
    pub fn notify(&self, text: &str) {
        let text = c_string(text);
        let mut message = Message { msg: text.as_ptr(), frames: MESSAGE_FRAMES };
        // SAFETY: it takes a message, and copies its text.
        unsafe { self.ask(retro::ENVIRONMENT_SET_MESSAGE, &raw mut message) };
    }

    pub fn log(&self, level: LogLevel, text: &str) {
        let mut log: Option<LogFn> = None;
        // SAFETY: it takes a structure whose one field is the function, which formats as `printf` does.
        unsafe {
            if self.ask(retro::ENVIRONMENT_GET_LOG_INTERFACE, &raw mut log)
                && let Some(log) = log
            {
                log(level, c"[kart8] %s\n".as_ptr(), c_string(text.trim_end()).as_ptr());
            }
        }
    }

    pub fn shut_down(&self) {
        // SAFETY: it takes nothing.
        unsafe { self.ask(retro::ENVIRONMENT_SHUTDOWN, ptr::null_mut::<()>()) };
    }

    /// Has the front end read its devices, and gives the keys since the last call.
    pub fn poll_input(&self) -> Vec<Keystroke> {
        if let Some(poll) = self.input_poll {
            // SAFETY: it takes nothing.
            unsafe { poll() };
        }
        KEYSTROKES.lock().map(|mut keystrokes| mem::take(&mut *keystrokes)).unwrap_or_default()
    }

    pub fn input(&self, port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16 {
        // SAFETY: it takes any numbers.
        self.input_state.map_or(0, |state| unsafe { state(port, device, index, id) })
    }

    pub fn show(&self, pixels: impl Iterator<Item = u32>) {
        const SIDE: usize = Picture::SIZE;
        let mut frame = self.frame.borrow_mut();
        frame.resize(SIDE * SIDE, 0);
        for (kept, pixel) in frame.iter_mut().zip(pixels) {
            *kept = pixel;
        }
        if let Some(refresh) = self.video_refresh {
            // SAFETY: there are that many pixels.
            unsafe { refresh(frame.as_ptr().cast(), SIDE as c_uint, SIDE as c_uint, SIDE * size_of::<u32>()) };
        }
    }

    pub fn play(&self, stereo: &[[i16; 2]]) {
        if let Some(batch) = self.audio_sample_batch {
            // SAFETY: there are that many pairs of samples.
            unsafe { batch(stereo.as_ptr().cast(), stereo.len()) };
        }
    }
}

extern "C" fn hear_key(is_down: bool, code: c_uint, character: u32, _modifiers: u16) {
    if let Ok(mut keystrokes) = KEYSTROKES.lock() {
        // The oldest goes, so that no release is lost while its press is kept.
        if keystrokes.len() == MAX_KEYSTROKES {
            keystrokes.remove(0);
        }
        keystrokes.push(Keystroke { is_down, code, character });
    }
}

/// # Safety
/// `pointer` must be null or a C string.
unsafe fn text(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}

/// The text may be a cart's own, and end up in a terminal.
fn c_string(text: &str) -> CString {
    CString::new(escape_controls(text)).unwrap_or_default()
}
