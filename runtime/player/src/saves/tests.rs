//! Two runs that share one store.

use kart8_console::SaveFile;
use kart8_console::saves::Slots;

use super::run_saves::RunSaves;
use super::store::{MemorySaves, SaveStore};
use crate::event::Events;

const PATH: &str = "cdata/game.p8d.txt";
const BACKUP: &str = "cdata/game.p8d.txt.undone";

fn file(numbers: [u32; 2]) -> Vec<u8> {
    let mut slots = Slots::empty(PATH);
    slots.values_mut()[..2].copy_from_slice(&numbers);
    slots.to_file()
}

fn numbers_at(store: &MemorySaves, path: &str) -> Option<[u32; 2]> {
    Slots::parse(PATH, &store.read(path).ok()?)?.values().first_chunk().copied()
}

/// A run that has opened the save.
fn run(store: &MemorySaves) -> RunSaves {
    let mut run = RunSaves::kept_in(Box::new(store.clone()));
    let _ = run.read(PATH);
    run
}

fn save(run: &mut RunSaves, numbers: [u32; 2]) {
    run.save(PATH.into(), file(numbers), &mut Events::default());
    run.write_out(&mut Events::default());
}

fn go_to(run: &mut RunSaves, numbers: Option<[u32; 2]>) {
    let contents = numbers.map(|numbers| file(numbers).into());
    run.agree_with(
        vec![SaveFile { path: PATH.into(), is_written: contents.is_some(), contents }],
        &mut Events::default(),
    );
}

#[test]
fn two_runs_that_set_different_slots_keep_both() {
    let store = MemorySaves::default();
    let (mut one, mut other) = (run(&store), run(&store));
    save(&mut one, [1, 0]);
    save(&mut other, [0, 2]);
    save(&mut one, [3, 0]);
    save(&mut one, [4, 0]);
    assert_eq!(numbers_at(&store, PATH), Some([4, 2]));
}

#[test]
fn a_rewind_keeps_the_latest_save_that_it_undoes() {
    let store = MemorySaves::default();
    let mut one = run(&store);
    save(&mut one, [1, 0]);
    save(&mut one, [2, 0]);
    go_to(&mut one, Some([1, 0]));
    go_to(&mut one, None);
    assert_eq!([PATH, BACKUP].map(|path| numbers_at(&store, path)), [None, Some([2, 0])]);
    go_to(&mut one, Some([2, 0]));
    assert_eq!(numbers_at(&store, PATH), Some([2, 0]));
}

#[test]
fn a_rewind_undoes_only_the_slots_that_no_other_run_has_set_since() {
    let store = MemorySaves::default();
    let mut one = run(&store);
    save(&mut one, [1, 1]);
    save(&mut run(&store), [1, 9]);
    go_to(&mut one, None);
    assert_eq!([PATH, BACKUP].map(|path| numbers_at(&store, path)), [Some([0, 9]), Some([1, 9])]);
    go_to(&mut one, Some([1, 1]));
    assert_eq!(numbers_at(&store, PATH), Some([1, 9]));
}

#[test]
fn a_rewind_brings_back_what_another_run_had_saved_in_the_meantime() {
    let store = MemorySaves::default();
    let mut one = run(&store);
    save(&mut run(&store), [5, 0]);
    save(&mut one, [7, 0]);
    save(&mut one, [8, 0]);
    go_to(&mut one, Some([7, 0]));
    go_to(&mut one, None);
    assert_eq!(numbers_at(&store, PATH), Some([5, 0]));
}

#[test]
fn a_save_that_is_damaged_during_the_run_is_set_aside() {
    let store = MemorySaves::default();
    let mut one = run(&store);
    store.write(PATH, b"damage").unwrap();
    save(&mut one, [1, 0]);
    assert_eq!(numbers_at(&store, PATH), Some([1, 0]));
    assert_eq!(store.read(&format!("{PATH}.damaged")).unwrap(), b"damage");
}
