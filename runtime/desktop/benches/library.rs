//! The library with 10,000 carts on disk: `cargo bench --bench library`.

// The program has no library target, so its two lowest layers are compiled in.
#![allow(dead_code, unused_imports)]
#[path = "../platform/mod.rs"]
mod platform;
#[path = "../project/mod.rs"]
mod project;

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use kart8_console::cart::{Cart, Format, Label};
use kart8_player::input::{InputEvent, Key, KeyBindings, KeyState};
use kart8_player::library::Library;
use kart8_player::{Config, MemorySaves, NoDeadline, Screen, Session};

use project::collection::DiskCatalogue;
use project::{DataFolder, OfferedCarts, Target};

const CARTS: usize = 10_000;
/// The library itself draws nothing in it.
const LABEL_COLOUR: u8 = 27;
/// The selected label and eight thumbnails, each without its black edge.
const FIRST_PAGE_PIXELS: usize = 126 * 128 + 8 * 63 * 64;
const TICK: Duration = Duration::from_micros(16_667);

fn library(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("10,000 carts");
    group.sample_size(10);
    for (name, folders) in [("in one folder", 1), ("in 500 folders", 500)] {
        let top = tempfile::tempdir().unwrap();
        fill(&top.path().join("carts"), folders);
        group.bench_function(format!("{name}: from the start to a page of labels"), |bencher| {
            bencher.iter(|| open(top.path()));
        });
        let mut screen = open(top.path());
        for _ in 0..60 {
            show_frame(&mut screen);
            std::thread::sleep(TICK);
        }
        group.bench_function(format!("{name}: a letter of a search, typed and deleted"), |bencher| {
            bencher.iter(|| {
                screen.handle(InputEvent::Character('7'));
                screen.handle(KeyState::default().press(Key::Backspace));
                black_box(screen.draw());
            });
        });
    }
}

fn fill(top: &Path, folders: usize) {
    let code = format!("-- a title\n-- by an author\n{}", "x=(x or 0)+1\n".repeat(2000));
    let label = Label::from_fn(|x, _| if x < 2 { 0 } else { LABEL_COLOUR });
    let cart = Cart { code: code.into(), label: Some(label), ..Cart::default() };
    let file = cart.write(Format::Png).unwrap();
    for number in 0..CARTS {
        let folder = top.join(format!("{}", number % folders));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(format!("{number}.p8.png")), &file).unwrap();
    }
}

/// Ticks as a window would, until the first page is whole.
fn open(top: &Path) -> Screen {
    let data = DataFolder::new(top.join("data"));
    let carts = Rc::new(OfferedCarts::new(Target::resolve(Some(&top.join("carts"))).unwrap(), data.clone()));
    let catalogue = DiskCatalogue::open(carts.collection().unwrap(), data);
    let mut config = Config::default();
    config.start.has_library = true;
    let session = Session::new(config, carts, Box::new(MemorySaves::default())).unwrap();
    let mut screen = Screen::new(session, KeyBindings::default());
    screen.add_library(Library::new(Box::new(catalogue)));
    while show_frame(&mut screen) < FIRST_PAGE_PIXELS {
        std::thread::sleep(TICK);
    }
    screen
}

/// Gives how many pixels of labels show.
fn show_frame(screen: &mut Screen) -> usize {
    screen.tick(Default::default(), None, &NoDeadline);
    while screen.next_event().is_some() {}
    screen.draw().pixels().iter().filter(|&&colour| colour == LABEL_COLOUR).count()
}

criterion_group!(benches, library);
criterion_main!(benches);
