//! Both decompressors, each on every input. What either gives must survive being packed again.

#![no_main]

use kart8_console::cart::compression::{pack, unpack};

/// Packing is far slower than unpacking.
const LONGEST_REPACKED: usize = 256;

libfuzzer_sys::fuzz_target!(|rest: &[u8]| {
    for signature in [b"\0pxa", b":c:\0"] {
        if let Ok(code) = unpack(&[signature, rest].concat())
            && code.len() <= LONGEST_REPACKED
        {
            assert_eq!(unpack(&pack(&code).expect("short code fits")).expect("packed code unpacks"), code);
        }
    }
});
