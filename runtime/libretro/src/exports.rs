//! The functions of `libretro.h`. No panic gets past them.

#![expect(unsafe_code, reason = "this is the C interface")]

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::mem::MaybeUninit;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::{ptr, slice};

use kart8_console::{Picture, RAM_SIZE, SAMPLE_RATE};
use libretro_sys::{
    API_VERSION, AudioSampleBatchFn, AudioSampleFn, EnvironmentFn, GameGeometry, GameInfo, InputPollFn, InputStateFn,
    MEMORY_SYSTEM_RAM, Region, SystemAvInfo, SystemInfo, SystemTiming, VideoRefreshFn,
};

use crate::instance::Instance;

const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "\0");

struct Shared(Instance);

// SAFETY: only its `Rc`s tie an instance to a thread. Every clone of them lies inside it, and so behind the one lock.
unsafe impl Send for Shared {}

/// Some front ends save states from another thread than the one that runs frames.
static INSTANCE: LazyLock<Mutex<Shared>> = LazyLock::new(|| Mutex::new(Shared(Instance::default())));

/// Gives the default if `act` panics, and the game is then over.
pub fn with_instance<T: Default>(act: impl FnOnce(&mut Instance) -> T) -> T {
    let Shared(instance) = &mut *INSTANCE.lock().unwrap_or_else(PoisonError::into_inner);
    panic::catch_unwind(AssertUnwindSafe(|| act(instance))).unwrap_or_else(|payload| {
        let cause = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        // Dropping a broken game may panic again.
        let _ = panic::catch_unwind(AssertUnwindSafe(|| instance.abandon_game(cause.unwrap_or_default())));
        T::default()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_api_version() -> c_uint {
    API_VERSION
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_get_system_info(info: &mut MaybeUninit<SystemInfo>) {
    info.write(SystemInfo {
        library_name: c"kart8".as_ptr(),
        library_version: VERSION.as_ptr().cast(),
        valid_extensions: c"p8|png|rom|lua".as_ptr(),
        // Includes and the other carts of a game lie beside the first.
        need_fullpath: true,
        block_extract: false,
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_get_system_av_info(info: &mut MaybeUninit<SystemAvInfo>) {
    let side = Picture::SIZE as c_uint;
    info.write(SystemAvInfo {
        geometry: GameGeometry {
            base_width: side,
            base_height: side,
            max_width: side,
            max_height: side,
            aspect_ratio: 1.0,
        },
        timing: SystemTiming { fps: 60.0, sample_rate: SAMPLE_RATE.into() },
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_get_region() -> c_uint {
    Region::NTSC.to_uint()
}

/// # Safety
/// Here and in the other setters, the callback must do what `libretro.h` says, until it is replaced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_environment(callback: Option<EnvironmentFn>) {
    with_instance(|instance| {
        instance.frontend.environment = callback;
        instance.offer_options();
    });
}

/// # Safety
/// See [`retro_set_environment`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_video_refresh(callback: Option<VideoRefreshFn>) {
    with_instance(|instance| instance.frontend.video_refresh = callback);
}

/// Sound goes out in batches only.
#[unsafe(no_mangle)]
pub extern "C" fn retro_set_audio_sample(_callback: Option<AudioSampleFn>) {}

/// # Safety
/// See [`retro_set_environment`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_audio_sample_batch(callback: Option<AudioSampleBatchFn>) {
    with_instance(|instance| instance.frontend.audio_sample_batch = callback);
}

/// # Safety
/// See [`retro_set_environment`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_input_poll(callback: Option<InputPollFn>) {
    with_instance(|instance| instance.frontend.input_poll = callback);
}

/// # Safety
/// See [`retro_set_environment`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_input_state(callback: Option<InputStateFn>) {
    with_instance(|instance| instance.frontend.input_state = callback);
}

/// Every port has a pad, and the first has the mouse and the keyboard as well.
#[unsafe(no_mangle)]
pub extern "C" fn retro_set_controller_port_device(_port: c_uint, _device: c_uint) {}

#[unsafe(no_mangle)]
pub extern "C" fn retro_init() {}

#[unsafe(no_mangle)]
pub extern "C" fn retro_deinit() {
    with_instance(Instance::unload);
}

/// # Safety
/// The game's path must be null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_load_game(game: Option<&GameInfo>) -> bool {
    let path = game.map(|game| game.path).filter(|path| !path.is_null());
    // SAFETY: the caller's promise.
    let path = path.map(|path| PathBuf::from(&*unsafe { CStr::from_ptr(path) }.to_string_lossy()));
    with_instance(|instance| instance.load(path))
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_load_game_special(_kind: c_uint, _games: *const GameInfo, _count: usize) -> bool {
    false
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_unload_game() {
    with_instance(Instance::unload);
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_reset() {
    with_instance(Instance::reset);
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_run() {
    with_instance(Instance::run);
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_serialize_size() -> usize {
    with_instance(|instance| instance.state_room)
}

/// # Safety
/// `data` must be null, or have room for `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_serialize(data: *mut c_void, size: usize) -> bool {
    let state = with_instance(|instance| instance.save_state(size));
    let Some(state) = state.filter(|_| !data.is_null()) else { return false };
    // SAFETY: the caller's promise, and the state is no longer than `size`.
    unsafe {
        ptr::copy_nonoverlapping(state.as_ptr(), data.cast(), state.len());
        data.byte_add(state.len()).cast::<u8>().write_bytes(0, size - state.len());
    }
    true
}

/// # Safety
/// `data` must be null, or hold `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_unserialize(data: *const c_void, size: usize) -> bool {
    // SAFETY: the caller's promise.
    !data.is_null()
        && with_instance(|instance| instance.load_state(unsafe { slice::from_raw_parts(data.cast(), size) }))
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_cheat_reset() {
    with_instance(|instance| instance.memory.clear_cheats());
}

/// # Safety
/// `code` must be null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_cheat_set(index: c_uint, is_enabled: bool, code: *const c_char) {
    // SAFETY: the caller's promise.
    let code = (is_enabled && !code.is_null()).then(|| unsafe { CStr::from_ptr(code) }.to_string_lossy());
    with_instance(|instance| instance.set_cheat(index, code.as_deref()));
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_get_memory_data(kind: c_uint) -> *mut c_void {
    if kind == MEMORY_SYSTEM_RAM { with_instance(|instance| instance.memory.address().cast()) } else { ptr::null_mut() }
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_get_memory_size(kind: c_uint) -> usize {
    if kind == MEMORY_SYSTEM_RAM { RAM_SIZE } else { 0 }
}
