//! The console's character set, and how text files write it in UTF-8.

/// P8SCII from UTF-8. Whatever has no P8SCII character passes through as its bytes, so the input need not be valid.
pub fn decode(utf8: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(utf8.len());
    for chunk in utf8.utf8_chunks() {
        for line in chunk.valid().split_inclusive('\n') {
            // Every cart is decoded as it starts, and nearly all of its lines are ASCII.
            if line.is_ascii() {
                bytes.extend(line.as_bytes());
                continue;
            }
            for (typed, byte) in characters(line) {
                match byte {
                    Some(byte) => bytes.push(byte),
                    None => bytes.extend(typed.as_bytes()),
                }
            }
        }
        bytes.extend(chunk.invalid());
    }
    bytes
}

/// UTF-8 from P8SCII. [`decode`] gives the same bytes back.
pub fn encode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for &byte in bytes {
        text.push(character_of(byte));
        if is_emoji(byte) {
            text.push(EMOJI_SELECTOR);
        }
    }
    text
}

/// Each character of `text` as it is typed there, with its P8SCII byte if it has one.
pub(crate) fn characters(mut text: &str) -> impl Iterator<Item = (&str, Option<u8>)> {
    std::iter::from_fn(move || {
        let character = text.chars().next()?;
        let mut length = character.len_utf8();
        let mut byte = byte_of(character);
        if byte.is_some_and(is_emoji) {
            if text[length..].starts_with(EMOJI_SELECTOR) {
                length += EMOJI_SELECTOR.len_utf8();
            } else {
                byte = None;
            }
        }
        let (typed, rest) = text.split_at(length);
        text = rest;
        Some((typed, byte))
    })
}

/// Text as its author probably typed it. An accented letter is decoded to several bytes, which [`encode`] would
/// show as kana; real kana hardly ever add up to valid UTF-8.
pub fn as_typed(bytes: &[u8]) -> String {
    let restore = |typed: char| if typed.is_ascii() { character_of(typed as u8) } else { typed };
    match str::from_utf8(bytes) {
        Ok(text) => text.chars().map(restore).collect(),
        Err(_) => encode(bytes),
    }
}

const EMOJI_SELECTOR: char = '\u{fe0f}';
const FIRST_GLYPH: u8 = 0x7f;

#[rustfmt::skip]
const CONTROLS: [char; 32] = [
    '\0', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '\t', '\n', 'ᵇ', 'ᶜ', '\r', 'ᵉ', 'ᶠ',
    '▮', '■', '□', '⁙', '⁘', '‖', '◀', '▶', '「', '」', '¥', '•', '、', '。', '゛', '゜',
];

#[rustfmt::skip]
const GLYPHS: [char; 129] = [
    '○',
    '█', '▒', '🐱', '⬇', '░', '✽', '●', '♥', '☉', '웃', '⌂', '⬅', '😐', '♪', '🅾', '◆',
    '…', '➡', '★', '⧗', '⬆', 'ˇ', '∧', '❎', '▤', '▥', 'あ', 'い', 'う', 'え', 'お', 'か',
    'き', 'く', 'け', 'こ', 'さ', 'し', 'す', 'せ', 'そ', 'た', 'ち', 'つ', 'て', 'と', 'な', 'に',
    'ぬ', 'ね', 'の', 'は', 'ひ', 'ふ', 'へ', 'ほ', 'ま', 'み', 'む', 'め', 'も', 'や', 'ゆ', 'よ',
    'ら', 'り', 'る', 'れ', 'ろ', 'わ', 'を', 'ん', 'っ', 'ゃ', 'ゅ', 'ょ', 'ア', 'イ', 'ウ', 'エ',
    'オ', 'カ', 'キ', 'ク', 'ケ', 'コ', 'サ', 'シ', 'ス', 'セ', 'ソ', 'タ', 'チ', 'ツ', 'テ', 'ト',
    'ナ', 'ニ', 'ヌ', 'ネ', 'ノ', 'ハ', 'ヒ', 'フ', 'ヘ', 'ホ', 'マ', 'ミ', 'ム', 'メ', 'モ', 'ヤ',
    'ユ', 'ヨ', 'ラ', 'リ', 'ル', 'レ', 'ロ', 'ワ', 'ヲ', 'ン', 'ッ', 'ャ', 'ュ', 'ョ', '◜', '◝',
];

/// The four arrows and the O button.
fn is_emoji(byte: u8) -> bool {
    matches!(byte, 0x83 | 0x8b | 0x8e | 0x91 | 0x94)
}

fn character_of(byte: u8) -> char {
    match byte {
        ..b' ' => CONTROLS[usize::from(byte)],
        b' '..FIRST_GLYPH => char::from(byte),
        FIRST_GLYPH.. => GLYPHS[usize::from(byte - FIRST_GLYPH)],
    }
}

fn byte_of(character: char) -> Option<u8> {
    // The console's editor copies its small capitals as sans-serif italics.
    const ITALICS: std::ops::RangeInclusive<char> = '\u{1d622}'..='\u{1d63b}';

    if character.is_ascii() {
        return Some(character as u8);
    }
    let known = (0..b' ').zip(CONTROLS).chain((FIRST_GLYPH..=u8::MAX).zip(GLYPHS));
    known.chain((b'A'..=b'Z').zip(ITALICS)).find(|&(_, other)| other == character).map(|(byte, _)| byte)
}
