//! The RAM as the front end sees it, and cheat codes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use kart8_console::RAM_SIZE;

pub struct Memory {
    /// A copy, because the front end keeps its address, and a machine's own RAM moves when a state is loaded.
    mirror: Rc<RefCell<[u8; RAM_SIZE]>>,
    /// By the front end's number for each, the bytes that it holds at their addresses.
    cheats: BTreeMap<u32, Vec<(u16, u8)>>,
}

impl Default for Memory {
    fn default() -> Self {
        Self { mirror: Rc::new(RefCell::new([0; RAM_SIZE])), cheats: BTreeMap::new() }
    }
}

impl Memory {
    /// The front end may read and write there between its calls.
    pub fn address(&self) -> *mut [u8; RAM_SIZE] {
        self.mirror.as_ptr()
    }

    pub fn copy_from(&self, ram: &[u8; RAM_SIZE]) {
        self.mirror.borrow_mut().copy_from_slice(ram);
    }

    /// Brings in what the front end has written, and the cheats.
    pub fn copy_to(&self, ram: &mut [u8; RAM_SIZE]) {
        ram.copy_from_slice(&*self.mirror.borrow());
        for &(address, byte) in self.cheats.values().flatten() {
            ram[usize::from(address)] = byte;
        }
    }

    pub fn set_cheat(&mut self, index: u32, code: Option<&str>) -> Result<(), String> {
        self.cheats.remove(&index);
        if let Some(code) = code {
            let bytes = code.split('+').map(parse_cheat).collect::<Option<_>>();
            let complaint = || format!("the cheat \"{code:.40}\" is not ADDRESS:BYTE in hexadecimal, such as 5e02:09");
            self.cheats.insert(index, bytes.ok_or_else(complaint)?);
        }
        Ok(())
    }

    pub fn clear_cheats(&mut self) {
        self.cheats.clear();
    }
}

fn parse_cheat(code: &str) -> Option<(u16, u8)> {
    let code = code.to_ascii_lowercase();
    let (address, byte) = code.split_once(':')?;
    let [address, byte] = [address, byte].map(|number| number.trim().trim_start_matches("0x"));
    Some((u16::from_str_radix(address, 16).ok()?, u8::from_str_radix(byte, 16).ok()?))
}
