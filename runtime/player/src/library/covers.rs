//! The labels of the carts that are in view, and of a few that lately were.

use std::collections::HashMap;

use kart8_console::RGB;
use kart8_console::cart::Label;
use kart8_console::hardware::palette;

use super::catalogue::Catalogue;

/// They take 20 kB each.
const MOST_KEPT: usize = 200;
pub const THUMBNAIL_SIDE: usize = Label::SIDE / 2;

#[derive(Default)]
pub struct Covers {
    /// `None` for a cart that has no label.
    known: HashMap<usize, Option<Cover>>,
    asked_for: Vec<usize>,
}

pub struct Cover {
    pub label: Label,
    /// Row by row.
    pub thumbnail: Vec<u8>,
}

impl Covers {
    pub fn get(&self, cart: usize) -> Option<&Cover> {
        self.known.get(&cart)?.as_ref()
    }

    pub fn has_arrived(&self, cart: usize) -> bool {
        self.known.contains_key(&cart)
    }

    pub fn add(&mut self, cart: usize, label: Option<Label>) {
        self.asked_for.retain(|&asked| asked != cart);
        // The parts of a game often have a label of one colour, which says less than their title.
        let label = label.filter(|label| label.pixels().iter().any(|&colour| colour != label.pixels()[0]));
        self.known.insert(cart, label.map(|label| Cover { thumbnail: halved(&label), label }));
    }

    /// Asks for those of `wanted` that are missing, and makes room for them.
    pub fn fetch(&mut self, wanted: &[usize], catalogue: &mut dyn Catalogue) {
        if self.known.len() > MOST_KEPT {
            self.known.retain(|cart, _| wanted.contains(cart));
        }
        let missing: Vec<_> = wanted.iter().copied().filter(|&cart| !self.has_arrived(cart)).collect();
        if missing.iter().any(|cart| !self.asked_for.contains(cart)) {
            self.asked_for.clone_from(&missing);
            catalogue.ask_for_labels(missing);
        }
    }
}

/// Each pixel is the colour nearest to the mean of four, which keeps thin lines and lettering in sight.
fn halved(label: &Label) -> Vec<u8> {
    let pixel = |x: usize, y: usize| label.pixels()[y * Label::SIDE + x];
    let mut means = HashMap::new();
    let mut thumbnail = Vec::with_capacity(THUMBNAIL_SIDE * THUMBNAIL_SIDE);
    for y in (0..Label::SIDE).step_by(2) {
        for x in (0..Label::SIDE).step_by(2) {
            let block = [pixel(x, y), pixel(x + 1, y), pixel(x, y + 1), pixel(x + 1, y + 1)];
            thumbnail.push(if block == [block[0]; 4] {
                block[0]
            } else {
                *means.entry(block).or_insert_with(|| mean(block))
            });
        }
    }
    thumbnail
}

fn mean(colours: [u8; 4]) -> u8 {
    let sum = |channel: usize| colours.iter().map(|&colour| u16::from(RGB[usize::from(colour)][channel])).sum::<u16>();
    palette::nearest([0, 1, 2].map(|channel| (sum(channel) / 4) as u8), RGB.len())
}
