//! PICO-8's file for `cartdata`: eight lines of eight numbers, each with its most significant digit first.

use crate::hardware::address::CART_DATA_SIZE;

const NUMBERS_A_LINE: usize = 8;

/// As they lie in RAM.
pub type Numbers = [u8; CART_DATA_SIZE];

pub fn path(id: &str) -> String {
    format!("cdata/{id}.p8d.txt")
}

pub fn format(numbers: &Numbers) -> Vec<u8> {
    let mut text = String::new();
    for line in swap_bytes(*numbers).chunks(4 * NUMBERS_A_LINE) {
        text += &hex::encode(line);
        text.push('\n');
    }
    text.into_bytes()
}

pub fn parse(file: &[u8]) -> Option<Numbers> {
    let digits: String = super::text_of(file)?.split_ascii_whitespace().collect();
    let mut numbers = [0; CART_DATA_SIZE];
    hex::decode_to_slice(digits, &mut numbers).ok()?;
    Some(swap_bytes(numbers))
}

pub fn to_values(numbers: &Numbers) -> Vec<u32> {
    numbers.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

pub fn from_values(values: &[u32]) -> Numbers {
    std::array::from_fn(|index| values[index / 4].to_le_bytes()[index % 4])
}

fn swap_bytes(mut numbers: Numbers) -> Numbers {
    for number in numbers.chunks_mut(4) {
        number.reverse();
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_that_an_editor_has_saved_reads_the_same() {
        let numbers = std::array::from_fn(|index| index as u8);
        let text = String::from_utf8(format(&numbers)).unwrap();
        assert!(text.starts_with("0302010007060504"));
        for variant in [text.replace('\n', "\r\n"), text.to_uppercase(), format!("\u{feff}{}", text.trim_end())] {
            assert_eq!(parse(variant.as_bytes()), Some(numbers));
        }
        assert_eq!(parse(&text.as_bytes()[2..]), None);
    }
}
