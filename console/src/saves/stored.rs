//! What `cstore` has written to a cart, kept apart from it.
//!
//! The file has a header with its version, a line for each run of bytes, and `end`, which shows that it is whole. A line
//! holds an address, the stored bytes and the cart's own bytes at the time. Version 1 lacks that third column.

use std::fmt::{self, Write};

use crate::hardware::address::ROM_END;

const HEADER: &str = "kart8 cstore 2";
const FIRST_HEADER: &str = "kart8 cstore 1";
const BYTES_A_LINE: usize = 64;

/// Bytes that lie over a cart's data. Each gives way once the cart's author changes the byte beneath it.
#[derive(Clone, PartialEq, Eq)]
pub struct StoredData {
    /// By address.
    bytes: Vec<Option<StoredByte>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct StoredByte {
    value: u8,
    /// What the cart held when it was stored, if that is known.
    original: Option<u8>,
}

impl StoredByte {
    fn applies_to(self, byte: u8) -> bool {
        self.original.is_none_or(|original| original == byte)
    }
}

impl StoredData {
    /// Reads a file of any version. `None` if it is damaged.
    pub fn parse(file: &[u8]) -> Option<Self> {
        let mut lines = super::text_of(file)?.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
        if !matches!(lines.next()?, HEADER | FIRST_HEADER) || lines.next_back()? != "end" {
            return None;
        }
        let mut data = Self::default();
        for line in lines {
            data.parse_line(line)?;
        }
        Some(data)
    }

    fn parse_line(&mut self, line: &str) -> Option<()> {
        let mut columns = line.split_ascii_whitespace();
        let address = usize::from_str_radix(columns.next()?, 16).ok()?;
        let values = hex::decode(columns.next()?).ok()?;
        let originals = columns.next().map(hex::decode).transpose().ok()?;
        if columns.next().is_some() || originals.as_ref().is_some_and(|originals| originals.len() != values.len()) {
            return None;
        }
        let run = self.bytes.get_mut(address..)?.get_mut(..values.len())?;
        for (index, byte) in run.iter_mut().enumerate() {
            let original = originals.as_ref().map(|originals| originals[index]);
            *byte = Some(StoredByte { value: values[index], original });
        }
        Some(())
    }

    /// The file, in the latest version.
    pub fn to_file(&self) -> Vec<u8> {
        let shape = |byte: &Option<StoredByte>| byte.map(|byte| byte.original.is_some());
        let runs = self.bytes.chunk_by(|one, next| shape(one) == shape(next));
        let mut text = format!("{HEADER}\n");
        let mut address = 0;
        for line in runs.flat_map(|run| run.chunks(BYTES_A_LINE)) {
            let values: Vec<u8> = line.iter().flatten().map(|byte| byte.value).collect();
            let originals: Vec<u8> = line.iter().flatten().filter_map(|byte| byte.original).collect();
            if !values.is_empty() {
                let columns = format!("{address:04x} {} {}", hex::encode(values), hex::encode(originals));
                let _ = writeln!(text, "{}", columns.trim_end());
            }
            address += line.len();
        }
        text += "end\n";
        text.into_bytes()
    }

    /// Lays the bytes over a cart's data, and tells how many of its bytes that has changed.
    pub fn apply(&self, data: &mut [u8; ROM_END]) -> usize {
        let mut changed = 0;
        for (stored, byte) in self.bytes.iter().zip(data) {
            if let Some(stored) = stored
                && stored.applies_to(*byte)
                && stored.value != *byte
            {
                *byte = stored.value;
                changed += 1;
            }
        }
        changed
    }

    /// Forgets the bytes that have given way or that the cart now holds itself, and notes what lies beneath the rest.
    /// Tells how many have given way.
    pub(crate) fn catch_up_with(&mut self, data: &[u8; ROM_END]) -> usize {
        let mut given_way = 0;
        for (slot, &byte) in self.bytes.iter_mut().zip(data) {
            let Some(stored) = slot else { continue };
            if stored.value == byte {
                *slot = None;
            } else if stored.applies_to(byte) {
                stored.original = Some(byte);
            } else {
                *slot = None;
                given_way += 1;
            }
        }
        given_way
    }

    /// Stores those of `values` that differ from the cart's `data`.
    pub(crate) fn store(&mut self, address: usize, values: &[u8], data: &[u8; ROM_END]) {
        for (address, &value) in (address..).zip(values) {
            let original = data[address];
            self.bytes[address] = (value != original).then_some(StoredByte { value, original: Some(original) });
        }
    }

    /// Stores values that hold whatever lies beneath them.
    pub(crate) fn force(&mut self, address: usize, values: &[u8]) {
        for (address, &value) in (address..).zip(values) {
            self.bytes[address] = Some(StoredByte { value, original: None });
        }
    }

    pub(super) fn to_values(&self) -> Vec<u32> {
        let pack = |byte: StoredByte| {
            u32::from_le_bytes([1, byte.value, byte.original.is_some().into(), byte.original.unwrap_or(0)])
        };
        self.bytes.iter().map(|byte| byte.map_or(0, pack)).collect()
    }

    pub(super) fn from_values(values: &[u32]) -> Self {
        let unpack = |packed: &u32| {
            let [is_stored, value, has_original, original] = packed.to_le_bytes();
            (is_stored != 0).then_some(StoredByte { value, original: (has_original != 0).then_some(original) })
        };
        Self { bytes: values.iter().map(unpack).collect() }
    }
}

impl Default for StoredData {
    fn default() -> Self {
        Self { bytes: vec![None; ROM_END] }
    }
}

impl fmt::Debug for StoredData {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(&self.to_file()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "kart8 cstore 2\n0001 0a0b 0102\n0003 0c\n42ff ff 00\nend\n";

    #[test]
    fn a_file_survives_reading_merging_and_an_editor() {
        for text in [
            FILE.to_owned(),
            FILE.replace('\n', "\r"),
            FILE.replace('\n', " \r\n\r\n"),
            format!("\u{feff}{}", FILE.trim_end()),
        ] {
            let values = StoredData::parse(text.as_bytes()).unwrap().to_values();
            assert_eq!(StoredData::from_values(&values).to_file(), FILE.as_bytes());
        }
    }

    #[test]
    fn a_damaged_file_is_refused() {
        for (whole, damaged) in [("end\n", ""), ("0102", "01"), ("42ff ff 00", "42ff ffff"), ("0c", "c"), ("0c", "")] {
            assert_eq!(StoredData::parse(FILE.replace(whole, damaged).as_bytes()), None, "{whole}");
        }
    }

    #[test]
    fn a_byte_applies_only_over_the_one_that_it_was_stored_over() {
        let mut data = [0; ROM_END];
        data[..4].copy_from_slice(&[7, 1, 7, 7]);
        assert_eq!(StoredData::parse(FILE.as_bytes()).unwrap().apply(&mut data), 3);
        assert_eq!(data[..4], [7, 10, 7, 12]);
    }
}
