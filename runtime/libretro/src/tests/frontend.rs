//! A front end that knows the core only by its C interface.

#![expect(unsafe_code, reason = "this is the other side of the C interface")]

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char, c_uint, c_void};
use std::mem::MaybeUninit;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, ptr, slice};

use libretro_sys::{self as retro, GameInfo, KeyboardCallback, KeyboardEventFn, Message, Variable};
use tempfile::TempDir;

use crate::exports::*;

/// A process has one core.
static TURN: Mutex<()> = Mutex::new(());

thread_local! {
    pub static HOST: RefCell<Host> = RefCell::default();
}

#[derive(Default)]
pub struct Host {
    /// By port, device, index and id.
    pub inputs: HashMap<[c_uint; 4], i16>,
    /// Whether each goes down, its code and its character. They are sent during the next poll, as RetroArch does.
    pub keys: Vec<(bool, c_uint, char)>,
    pub options: HashMap<CString, CString>,
    pub save_folder: Option<CString>,
    /// Like RetroArch, it keeps only the address.
    frame: Option<*const [u32]>,
    pub sound: Vec<[i16; 2]>,
    pub messages: Vec<String>,
    pub shutdowns: u32,
    keyboard: Option<KeyboardEventFn>,
}

pub struct Frontend {
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Frontend {
    pub fn new() -> Self {
        let frontend =
            Self { folder: tempfile::tempdir().unwrap(), _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner) };
        HOST.set(Host { save_folder: Some(frontend.c_path("saves")), ..Host::default() });
        // SAFETY: these do what libretro.h says.
        unsafe {
            retro_set_environment(Some(environment));
            retro_set_video_refresh(Some(video_refresh));
            retro_set_audio_sample_batch(Some(audio_sample_batch));
            retro_set_input_poll(Some(input_poll));
            retro_set_input_state(Some(input_state));
        }
        retro_init();
        frontend
    }

    /// With `code` loaded as `carts/game.p8`.
    pub fn playing(code: &str) -> Self {
        let frontend = Self::new();
        frontend.write_cart("carts/game.p8", code);
        assert!(frontend.load("carts/game.p8"));
        frontend
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn c_path(&self, name: &str) -> CString {
        CString::new(self.path(name).to_str().unwrap()).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn write_cart(&self, name: &str, code: &str) {
        self.write(name, format!("pico-8 cartridge // http://www.pico-8.com\nversion 43\n__lua__\n{code}\n"));
    }

    pub fn load(&self, name: &str) -> bool {
        retro_unload_game();
        let path = self.c_path(name);
        let game = GameInfo { path: path.as_ptr(), data: ptr::null(), size: 0, meta: ptr::null() };
        // SAFETY: the path is a C string.
        unsafe { retro_load_game(Some(&game)) }
    }

    pub fn run(&self, frames: u32) {
        for _ in 0..frames {
            retro_run();
        }
    }

    pub fn set_input(&self, control: [c_uint; 4], value: i16) {
        HOST.with_borrow_mut(|host| host.inputs.insert(control, value));
    }

    pub fn pixels(&self) -> Vec<u32> {
        // SAFETY: the core keeps its last frame.
        HOST.with_borrow(|host| unsafe { &*host.frame.unwrap() }.to_vec())
    }

    pub fn take_messages(&self) -> String {
        HOST.with_borrow_mut(|host| std::mem::take(&mut host.messages)).join("\n")
    }

    pub fn peek<const LENGTH: usize>(&self, address: usize) -> [u8; LENGTH] {
        // SAFETY: the bytes lie inside the RAM.
        unsafe { ram(address, LENGTH).cast::<[u8; LENGTH]>().read() }
    }

    pub fn poke(&self, address: usize, byte: u8) {
        // SAFETY: the byte lies inside the RAM.
        unsafe { ram(address, 1).write(byte) };
    }

    pub fn set_cheat(&self, index: c_uint, is_enabled: bool, code: &CStr) {
        // SAFETY: the code is a C string.
        unsafe { retro_cheat_set(index, is_enabled, code.as_ptr()) };
    }

    pub fn save_state_into(&self, size: usize) -> Option<Vec<u8>> {
        let mut state = vec![0xaa; size];
        // SAFETY: that is its size.
        unsafe { retro_serialize(state.as_mut_ptr().cast(), size) }.then_some(state)
    }

    pub fn save_state(&self) -> Option<Vec<u8>> {
        self.save_state_into(retro_serialize_size())
    }

    pub fn load_state(&self, state: &[u8]) -> bool {
        // SAFETY: that is its size.
        unsafe { retro_unserialize(state.as_ptr().cast(), state.len()) }
    }
}

impl Drop for Frontend {
    fn drop(&mut self) {
        retro_unload_game();
        retro_deinit();
    }
}

/// The core's name, version and extensions.
pub fn system_info() -> [String; 3] {
    let mut info = MaybeUninit::uninit();
    retro_get_system_info(&mut info);
    // SAFETY: the core has filled it with C strings.
    unsafe {
        let info = info.assume_init();
        [info.library_name, info.library_version, info.valid_extensions].map(|pointer| text(pointer))
    }
}

fn ram(address: usize, length: usize) -> *mut u8 {
    assert!(address + length <= retro_get_memory_size(retro::MEMORY_SYSTEM_RAM));
    retro_get_memory_data(retro::MEMORY_SYSTEM_RAM).cast::<u8>().wrapping_add(address)
}

unsafe fn text(pointer: *const c_char) -> String {
    // SAFETY: the caller passes a C string.
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().to_owned()
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    // SAFETY: `data` is what libretro.h says for each command.
    HOST.with_borrow_mut(|host| unsafe {
        match command {
            retro::ENVIRONMENT_SET_PIXEL_FORMAT => return *data.cast::<c_uint>() == 1,
            retro::ENVIRONMENT_GET_SAVE_DIRECTORY => {
                *data.cast() = host.save_folder.as_ref().map_or(ptr::null(), |folder| folder.as_ptr());
            }
            retro::ENVIRONMENT_GET_VARIABLE_UPDATE => *data.cast() = !host.options.is_empty(),
            retro::ENVIRONMENT_GET_VARIABLE => {
                let variable = &mut *data.cast::<Variable>();
                variable.value = host.options.get(CStr::from_ptr(variable.key)).map_or(ptr::null(), |v| v.as_ptr());
            }
            retro::ENVIRONMENT_SET_KEYBOARD_CALLBACK => {
                host.keyboard = Some((*data.cast::<KeyboardCallback>()).callback)
            }
            retro::ENVIRONMENT_SET_MESSAGE => host.messages.push(text((*data.cast::<Message>()).msg)),
            retro::ENVIRONMENT_SHUTDOWN => host.shutdowns += 1,
            _ => return false,
        }
        true
    })
}

extern "C" fn video_refresh(data: *const c_void, _width: c_uint, height: c_uint, pitch: usize) {
    let pixels = ptr::slice_from_raw_parts(data.cast(), height as usize * pitch / size_of::<u32>());
    HOST.with_borrow_mut(|host| host.frame = Some(pixels));
}

unsafe extern "C" fn audio_sample_batch(data: *const i16, frames: usize) -> usize {
    // SAFETY: the core passes that many pairs.
    HOST.with_borrow_mut(|host| host.sound.extend_from_slice(unsafe { slice::from_raw_parts(data.cast(), frames) }));
    frames
}

extern "C" fn input_poll() {
    HOST.with_borrow_mut(|host| {
        for (is_down, code, character) in host.keys.drain(..) {
            // SAFETY: it takes any numbers.
            unsafe { host.keyboard.unwrap()(is_down, code, character.into(), 0) };
        }
    });
}

extern "C" fn input_state(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16 {
    HOST.with_borrow(|host| host.inputs.get(&[port, device, index, id]).copied().unwrap_or(0))
}
