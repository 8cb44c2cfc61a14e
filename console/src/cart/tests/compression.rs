use super::noise;
use crate::cart::compression::{legacy, pack, pxa, unpack};
use crate::cart::{CODE_BLOCK_SIZE, FormatError, compressed_size};

/// A block whose stream is these bits, in reading order.
fn pxa_block(length: u8, bits: &str) -> Vec<u8> {
    let bits: Vec<_> = bits.bytes().filter(|&bit| bit != b' ').collect();
    let stream = bits.chunks(8).map(|byte| byte.iter().rfold(0, |value, bit| value << 1 | bit & 1));
    b"\0pxa\0".iter().copied().chain([length, 0, 0]).chain(stream).collect()
}

fn legacy_block(length: usize, stream: &[u8]) -> Vec<u8> {
    [b":c:\0", &(length as u16).to_be_bytes()[..], &[0, 0], stream].concat()
}

#[test]
fn pxa_has_literals_copies_and_raw_runs() {
    // `a` has rank 97 = 48 + 49. Then 3 + 7 + 1 bytes from 1 back, a raw `b`, 3 bytes from 2 back, and rank 0.
    let bits = "1 110 100011  011 00000 111 100  010 0000000000 01000110 00000000  00 100000000000000 000  1 0 0000";
    assert_eq!(unpack(&pxa_block(17, bits)).unwrap(), b"aaaaaaaaaaaababaa");
}

#[test]
fn the_legacy_format_has_common_characters_literals_and_copies() {
    assert_eq!(unpack(&legacy_block(8, &[13, 0, b'-', 59, 60, 0x13, 1, 0, 0])).unwrap(), b"a-_a-_\n");
}

#[test]
fn the_shim_of_old_consoles_is_dropped() {
    let code = b"x=1 endif(_update60)_update=function()_update60()_update_buttons()_update60()end";
    let stream: Vec<_> = code.iter().flat_map(|&byte| [0, byte]).collect();
    assert_eq!(unpack(&legacy_block(code.len(), &stream)).unwrap(), b"x=1 end");
}

#[test]
fn corrupt_streams_are_refused() {
    let results = [
        (pxa::decompress(b"\0pxa"), "too early"),
        (pxa::decompress(&pxa_block(9, "1 0 0000")), "too early"),
        (pxa::decompress(&pxa_block(3, "011 00000 000")), "not there"),
        (pxa::decompress(&pxa_block(1, "1 11110 11111111")), "above 255"),
        (pxa::decompress(&pxa_block(1, &"1".repeat(99))), "above 255"),
        (legacy::decompress(&legacy_block(2, &[13])), "too early"),
        (legacy::decompress(&legacy_block(3, &[13, 60, 0])), "not there"),
        (legacy::decompress(&legacy_block(3, &[13, 60, 2])), "not there"),
    ];
    for (result, cause) in results {
        assert!(matches!(result, Err(FormatError::CorruptCode(text)) if text.contains(cause)), "{result:?}");
    }
}

#[test]
fn short_code_is_stored_plain_unless_it_would_be_misread() {
    assert_eq!(pack(b"cls()").unwrap(), b"cls()");
    for code in [&b":c:"[..], b"a\0b", b"\0pxa"] {
        let mut block = pack(code).unwrap();
        block.resize(CODE_BLOCK_SIZE, 0);
        assert_eq!(unpack(&block).unwrap(), code);
    }
}

#[test]
fn the_compressor_finds_the_cheap_encodings() {
    // A 10-bit literal and an 11 + 3 * 14 bit copy; then a raw run, which costs 21 bits more than its bytes.
    assert_eq!(compressed_size(&[b'a'; 102]), 8 + 8);
    assert!(compressed_size(&noise(2000)) <= 8 + 2000 + 3);
}

#[test]
fn code_that_does_not_fit_says_by_how_much() {
    assert!(pack(&noise(CODE_BLOCK_SIZE)).is_ok());
    assert_eq!(pack(&noise(CODE_BLOCK_SIZE + 5)), Err(FormatError::CodeDoesNotFit { excess: 5 }));
    assert_eq!(unpack(&pack(&[b' '; 0xffff]).unwrap()).unwrap().len(), 0xffff);
    assert_eq!(pack(&[b' '; 0x10001]), Err(FormatError::CodeTooLong { excess: 2 }));
}
