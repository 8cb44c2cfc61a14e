//! What the editors add to a frame: `cargo bench --bench editors`.

use std::hint::black_box;
use std::io;
use std::rc::Rc;

use anyhow::{Result, bail};
use criterion::{Criterion, criterion_group, criterion_main};
use kart8_console::{Area, Files, MemoryFiles};
use kart8_player::editor::layout::MAIN;
use kart8_player::editor::{Editors, TabKind, Workspace};
use kart8_player::input::{InputEvent, Key, KeyBindings, KeyState, MouseButton};
use kart8_player::{ChosenCart, Config, MemoryCarts, MemorySaves, NoDeadline, Screen, Session};

const CART: &str = "game.lua";

fn editors(criterion: &mut Criterion) {
    let mut screen = open(TabKind::Map);
    tap(&mut screen, Key::Tab);
    tap(&mut screen, Key::G);
    screen.handle(InputEvent::PointerMoved(MAIN.centre()));
    criterion.bench_function("fill the whole map, and show it in the game and the editor", |bencher| {
        bencher.iter(|| {
            tap(&mut screen, Key::W);
            screen.handle(InputEvent::PointerDown(MouseButton::Left));
            screen.handle(InputEvent::PointerUp(MouseButton::Left));
            show_frame(&mut screen);
            let ram = screen.session().machine().unwrap().ram();
            assert!(ram[0x1000] == ram[0x2fff] && ram[0x1000] == ram[0x1fff]);
        });
    });
    for tab in [TabKind::Sprites, TabKind::Map] {
        let mut screen = open(tab);
        let name = format!("a frame with the {} tab open", tab.name());
        criterion.bench_function(&name, |bencher| bencher.iter(|| show_frame(&mut screen)));
    }
}

fn open(tab: TabKind) -> Screen {
    let files = MemoryFiles::default().with(CART, "function _update60() end function _draw() cls() map() end");
    let carts = Rc::new(MemoryCarts::new(files, vec![ChosenCart { path: CART.into(), title: CART.into() }]));
    let config = Config { keeps_history: true, ..Config::default() };
    let session = Session::new(config, carts.clone(), Box::new(MemorySaves::default())).unwrap();
    let editors = Editors::new(Rc::new(ReadOnly(carts))).opened_at(tab);
    let mut screen = Screen::with_editors(session, KeyBindings::default(), editors);
    show_frame(&mut screen);
    screen
}

fn tap(screen: &mut Screen, key: Key) {
    let mut keys = KeyState::default();
    screen.handle(keys.press(key));
    screen.handle(keys.release(key));
}

fn show_frame(screen: &mut Screen) {
    screen.tick(Default::default(), None, &NoDeadline);
    while screen.next_event().is_some() {}
    black_box(screen.draw());
}

struct ReadOnly(Rc<MemoryCarts>);

impl Files for ReadOnly {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        self.0.read(area, path)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.0.list(folder)
    }
}

impl Workspace for ReadOnly {
    fn replace(&self, _: &[(String, Vec<u8>)]) -> Result<()> {
        bail!("it is read-only")
    }

    fn create(&self, _: &str, _: &str, _: &[u8]) -> Result<String> {
        bail!("it is read-only")
    }

    fn copy_if_bundled(&self, _: &str) -> Result<Option<String>> {
        Ok(None)
    }

    fn unsaved(&self, _: &str) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn keep_unsaved(&self, _: &str, _: Option<&[u8]>) -> Result<()> {
        Ok(())
    }

    fn set_unsaved_aside(&self, _: &str) -> Result<String> {
        bail!("it is read-only")
    }
}

criterion_group!(benches, editors);
criterion_main!(benches);
