//! The bytes of a save state: whole numbers of varying length, and runs of bytes.
//!
//! A type describes its fields once, in [`Stored::transfer`], which both writes and reads them. So the two cannot
//! disagree, and a value that would be refused on reading is refused on writing too.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// The name of a part of a state that makes no sense.
pub type Flaw = &'static str;

/// An item may take many times more memory than bytes.
const LONGEST_LIST: usize = 1 << 18;

/// A state that is being written or read. After the first flaw it reads only zeros, so callers need not stop at once.
pub struct Archive<'a> {
    written: Vec<u8>,
    /// `None` while writing.
    unread: Option<&'a [u8]>,
    part: Flaw,
    flaw: Option<Flaw>,
}

/// A part of a save state.
///
/// The order and the meaning of its fields are a stored format. A new field needs a new version of that format, and is
/// skipped in older ones. Implementations name every field, so that a new one cannot be forgotten.
pub trait Stored {
    fn transfer(&mut self, archive: &mut Archive);
}

impl<'a> Archive<'a> {
    pub fn writing(start: Vec<u8>) -> Self {
        Self { written: start, unread: None, part: "", flaw: None }
    }

    pub fn reading(bytes: &'a [u8]) -> Self {
        Self { unread: Some(bytes), ..Self::writing(Vec::new()) }
    }

    pub fn is_reading(&self) -> bool {
        self.unread.is_some()
    }

    /// What has been written. In reading, bytes that are left over are a flaw.
    pub fn finish(mut self) -> Result<Vec<u8>, Flaw> {
        self.require(self.unread.is_none_or(<[u8]>::is_empty));
        self.check().map(|()| self.written)
    }

    /// Names what follows, for when it has a flaw.
    pub fn begin(&mut self, part: Flaw) {
        self.part = part;
    }

    pub fn require(&mut self, holds: bool) {
        if !holds {
            self.flaw.get_or_insert(self.part);
            if let Some(unread) = &mut self.unread {
                *unread = &[];
            }
        }
    }

    pub fn check(&self) -> Result<(), Flaw> {
        self.flaw.map_or(Ok(()), Err)
    }

    /// LEB128.
    pub fn put(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.written.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.written.push(number as u8);
    }

    pub fn take(&mut self) -> u64 {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let Some(&byte) = self.unread.as_mut().and_then(|unread| unread.split_off_first()) else { break };
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number;
            }
        }
        self.require(false);
        0
    }

    pub fn take_up_to(&mut self, most: usize) -> usize {
        let number = self.take();
        self.require(number <= most as u64);
        if self.flaw.is_some() { 0 } else { number as usize }
    }

    /// The number of things that follow, each of which takes at least a byte.
    pub fn take_count(&mut self) -> usize {
        self.take_up_to(self.unread.map_or(0, <[u8]>::len))
    }

    pub fn put_bytes(&mut self, bytes: &[u8]) {
        self.put(bytes.len() as u64);
        self.append(bytes);
    }

    pub fn take_bytes(&mut self) -> &'a [u8] {
        let length = self.take_count();
        let bytes = self.unread.as_mut().and_then(|unread| unread.split_off(..length));
        self.require(bytes.is_some());
        bytes.unwrap_or_default()
    }

    /// Adds what another archive has written.
    pub fn append(&mut self, bytes: &[u8]) {
        self.written.extend_from_slice(bytes);
    }

    /// Bytes whose number is fixed.
    pub fn block(&mut self, bytes: &mut [u8]) {
        if !self.is_reading() {
            return self.put_bytes(bytes);
        }
        match self.take_bytes() {
            stored if stored.len() == bytes.len() => bytes.copy_from_slice(stored),
            _ => self.require(false),
        }
    }

    pub fn each(&mut self, fields: &mut [&mut dyn Stored]) {
        for field in fields {
            field.transfer(self);
        }
    }

    pub fn within<T: Stored + PartialOrd>(&mut self, field: &mut T, range: RangeInclusive<T>) {
        field.transfer(self);
        self.require(range.contains(field));
    }

    /// The length of a list whose items follow.
    pub fn length(&mut self, length: usize) -> usize {
        if self.is_reading() {
            return self.take_count();
        }
        self.put(length as u64);
        length
    }

    /// Zigzag, so that a field can change its width or its sign without changing the format.
    fn integer(&mut self, value: i64) -> i64 {
        if self.is_reading() {
            return from_zigzag(self.take());
        }
        self.put(to_zigzag(value));
        value
    }
}

pub fn to_zigzag(value: i64) -> u64 {
    (value << 1 ^ value >> 63) as u64
}

pub fn from_zigzag(number: u64) -> i64 {
    (number >> 1) as i64 ^ -((number & 1) as i64)
}

macro_rules! stored_integers {
    ($($integer:ty),+) => {$(
        impl Stored for $integer {
            fn transfer(&mut self, archive: &mut Archive) {
                let wide = archive.integer(*self as i64);
                *self = wide as Self;
                archive.require(*self as i64 == wide);
            }
        }
    )+};
}

stored_integers!(u8, i8, u16, i16, u32, i32, u64, i64, usize);

impl Stored for bool {
    fn transfer(&mut self, archive: &mut Archive) {
        let mut number = u8::from(*self);
        archive.within(&mut number, 0..=1);
        *self = number != 0;
    }
}

impl<T: Stored + Default> Stored for Option<T> {
    fn transfer(&mut self, archive: &mut Archive) {
        let mut is_some = self.is_some();
        is_some.transfer(archive);
        if is_some { self.get_or_insert_default().transfer(archive) } else { *self = None }
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn transfer(&mut self, archive: &mut Archive) {
        archive.each(&mut [&mut self.0, &mut self.1]);
    }
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    fn transfer(&mut self, archive: &mut Archive) {
        for item in self {
            item.transfer(archive);
        }
    }
}

impl<T: Stored + Default> Stored for Vec<T> {
    fn transfer(&mut self, archive: &mut Archive) {
        let length = archive.length(self.len());
        archive.require(length <= LONGEST_LIST);
        self.truncate(length);
        // One at a time, so that a false length cannot claim more memory than the bytes behind it.
        for index in 0..length {
            if archive.flaw.is_some() {
                return;
            }
            if index == self.len() {
                self.push(T::default());
            }
            self[index].transfer(archive);
        }
    }
}

impl Stored for VecDeque<u8> {
    fn transfer(&mut self, archive: &mut Archive) {
        if archive.is_reading() {
            *self = archive.take_bytes().to_vec().into();
        } else {
            archive.put_bytes(self.make_contiguous());
        }
    }
}

impl Stored for Rc<[u8]> {
    fn transfer(&mut self, archive: &mut Archive) {
        if archive.is_reading() { *self = archive.take_bytes().into() } else { archive.put_bytes(self) }
    }
}

impl Stored for String {
    fn transfer(&mut self, archive: &mut Archive) {
        if !archive.is_reading() {
            return archive.put_bytes(self.as_bytes());
        }
        match str::from_utf8(archive.take_bytes()) {
            Ok(text) => *self = text.to_owned(),
            Err(_) => archive.require(false),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes_of(mut value: impl Stored) -> Vec<u8> {
        let mut archive = Archive::writing(Vec::new());
        value.transfer(&mut archive);
        archive.finish().unwrap()
    }

    fn read<T: Stored + Default>(bytes: &[u8]) -> Option<T> {
        let (mut archive, mut value) = (Archive::reading(bytes), T::default());
        value.transfer(&mut archive);
        archive.finish().ok().map(|_| value)
    }

    #[test]
    fn a_number_has_the_same_bytes_whatever_its_type() {
        assert_eq!([bytes_of(150u8), bytes_of(150i64), bytes_of(150usize)], [[0xac, 0x02]; 3]);
        assert_eq!(bytes_of(-1i8), [1]);
        assert_eq!(read(&bytes_of([u64::MAX, 1 << 63])), Some([u64::MAX, 1 << 63]));
    }

    #[test]
    fn what_does_not_fit_is_refused() {
        assert_eq!(read::<u8>(&bytes_of(256)), None);
        assert_eq!(read::<u8>(&[0x80]), None);
        assert_eq!(read::<u8>(&[0, 0]), None);
        assert_eq!(read::<Vec<u8>>(&[0xff, 0xff, 0x7f, 0]), None);
        assert_eq!(read::<String>(&[1, 0xff]), None);
    }
}
