//! The sfx editor.

use kart8_console::hardware::sound::score::{Filters, ROWS};
use kart8_player::Event;
use kart8_player::editor::TabKind;
use kart8_player::input::{InputEvent, MouseButton};
use kart8_player::sound::{Bank, Note, Snippet};

use super::listening::{bank, heard, names, pitch_heard, slot};
use super::rig::{CART, DRAWS_MAP, Rig, cart_with};

const SPEED: (i32, i32) = (203, 18);
const LOOP_START: (i32, i32) = (250, 18);
const LOOP_END: (i32, i32) = (268, 18);
const WAVE_VIEW: (i32, i32) = (152, 18);
const CUSTOM: (i32, i32) = (147, 41);

fn rig() -> Rig {
    Rig::new(TabKind::Sfx, DRAWS_MAP)
}

fn graph(row: i32, pitch: i32) -> (i32, i32) {
    (25 + 8 * row, 177 - 2 * pitch)
}

fn waveform(number: i32) -> (i32, i32) {
    (10 + 16 * number, 41)
}

fn pitches(rig: &Rig, sfx: u8) -> Vec<u8> {
    let notes = (0..ROWS).map(|row| bank(rig).note(sfx, row));
    notes.filter(|note| note.is_audible()).map(|note| note.pitch).collect()
}

#[test]
fn a_quick_stroke_draws_every_note_that_it_crosses_as_one_step() {
    let mut rig = rig();
    rig.drag(&[graph(0, 10), graph(4, 30)]);
    assert_eq!(pitches(&rig, 0), [10, 15, 20, 25, 30]);
    rig.keys("ctrl+z");
    assert_eq!(bank(&rig), Bank::default());
    rig.holding("ctrl", |rig| rig.drag(&[graph(0, 24), graph(3, 30)]));
    assert_eq!(pitches(&rig, 0), [24, 27, 27, 29]);
}

#[test]
fn the_brush_paints_picks_and_sets_every_note() {
    let mut rig = rig();
    rig.drag(&[graph(0, 24), graph(2, 24)]);
    rig.click(waveform(3));
    rig.holding("shift", |rig| rig.click(graph(1, 50)));
    rig.click((graph(2, 0).0, 191));
    rig.holding("shift", |rig| rig.click((249, 41)));
    let note = |instrument, volume| Note { pitch: 24, instrument, volume, effect: 5 };
    assert_eq!([0, 1, 2, 3].map(|row| bank(&rig).note(0, row)), [note(0, 5), note(3, 5), note(0, 2), Note::default()]);
    rig.drag_with(MouseButton::Right, &[graph(0, 50)]);
    rig.click(graph(3, 24));
    assert_eq!(bank(&rig).note(0, 3), note(0, 5));
}

#[test]
fn the_keys_are_a_piano_and_each_note_is_heard_at_once() {
    let mut rig = rig();
    rig.keys("tab");
    for (keys, pitch) in [("z", 12), ("j", 22), ("q", 24), ("2", 25), ("i", 36), ("shift+q", 36), ("apostrophe y", 45)]
    {
        rig.keys(keys);
        assert_eq!((pitches(&rig, 0).pop(), pitch_heard(&mut rig)), (Some(pitch), pitch), "{keys}");
    }
    rig.keys("right-bracket");
    assert_eq!(pitch_heard(&mut rig), 46);
}

#[test]
fn digits_set_the_field_under_the_cursor_and_rows_are_cleared_inserted_and_removed() {
    let mut rig = rig();
    rig.keys("tab q w e r backspace home right 4 up right 6 up right 7 up right 2");
    assert_eq!(bank(&rig).note(0, 0), Note { pitch: 48, instrument: 6, volume: 7, effect: 2 });
    rig.keys("enter");
    assert_eq!(names(&bank(&rig), 0), "c4 . d2 e2");
    rig.keys("shift+delete home delete");
    assert_eq!(names(&bank(&rig), 0), ". . e2");
}

#[test]
fn selected_notes_are_copied_cut_and_transposed_together_or_not_at_all() {
    let mut rig = rig();
    rig.keys("tab q w e home shift+down ctrl+c page-down ctrl+v");
    assert_eq!(names(&bank(&rig), 0), "c2 d2 e2 . . c2 d2");
    rig.keys("ctrl+a shift+right-bracket shift+right-bracket shift+right-bracket");
    assert_eq!(names(&bank(&rig), 0), "c4 d4 e4 . . c4 d4");
    assert!(rig.notices().contains("e4 can go no further"));
    rig.keys("home shift+down ctrl+x");
    assert_eq!(names(&bank(&rig), 0), ". . e4 . . c4 d4");
}

#[test]
fn only_the_selected_fields_are_pasted() {
    let mut rig = rig();
    rig.keys("tab q w e r home right right right 1 2 home shift+down ctrl+c down ctrl+v");
    let notes = [2, 3].map(|row| bank(&rig).note(0, row));
    assert_eq!(notes.map(|note| (note.pitch, note.volume)), [(28, 1), (29, 2)]);
}

#[test]
fn whole_sfx_go_through_the_clipboard_as_text_and_change_no_other_byte() {
    let mut rig = rig();
    rig.keys("q equals w");
    rig.holding("shift", |rig| rig.click(slot(0)));
    rig.keys("ctrl+c");
    assert_eq!(Snippet::parse(&rig.clipboard).unwrap(), Snippet::of_sfx(&bank(&rig), 0..2));
    let mut expected = bank(&rig);
    *expected.sfx_mut(20) = expected.sfx_bytes(0);
    *expected.sfx_mut(21) = expected.sfx_bytes(1);
    rig.click(slot(20));
    rig.keys("ctrl+v");
    rig.click(slot(63));
    rig.keys("ctrl+v ctrl+s");
    assert!(rig.notices().contains("cannot paste: 2 sfx do not fit"));
    assert_eq!(Bank::read(&rig.stored(CART)), expected);
}

#[test]
fn numbers_are_clicked_dragged_and_scrolled_and_filters_go_round() {
    let mut rig = rig();
    rig.holding("shift", |rig| rig.click(SPEED));
    rig.drag_with(MouseButton::Right, &[SPEED]);
    rig.drag(&[LOOP_END, (LOOP_END.0 + 12, LOOP_END.1 - 12)]);
    rig.point_at(LOOP_START);
    rig.screen.handle(InputEvent::Wheel(1));
    for x in [10, 32, 60, 100, 100, 140, 140, 140] {
        rig.click((x, 29));
    }
    let bank = bank(&rig);
    assert_eq!((bank.sfx(0).speed(), bank.sfx(0).looped_rows()), (4, Some(1..8)));
    assert_eq!(bank.sfx(0).filters(), Filters { noiz: true, buzz: true, detune: 1, reverb: 2, dampen: 0 });
}

#[test]
fn a_drawn_waveform_is_an_instrument_for_other_sfx() {
    let mut rig = rig();
    rig.keys("equals");
    rig.click(WAVE_VIEW);
    rig.drag(&[(13, 78), (140, 78), (142, 178), (268, 178)]);
    assert_eq!(bank(&rig).sfx(1).drawn_samples(), std::array::from_fn(|index| if index < 32 { 100 } else { -100 }));
    rig.keys("equals");
    rig.click(CUSTOM);
    rig.click(waveform(1));
    rig.keys("y");
    assert_eq!((bank(&rig).note(2, 0).custom_instrument(), pitch_heard(&mut rig)), (Some(1), 33));
}

#[test]
fn a_blank_sfx_is_begun_at_its_top_and_undo_goes_to_the_sfx_that_it_changes() {
    let mut rig = rig();
    rig.keys("q w equals e equals ctrl+z r");
    assert_eq!([0, 1, 2].map(|sfx| names(&bank(&rig), sfx)), ["c2 d2", "f2", ""]);
}

#[test]
fn a_loop_plays_until_it_is_released() {
    let mut rig = rig();
    rig.keys("q");
    rig.click(LOOP_END);
    rig.keys("space");
    heard(&mut rig, 60);
    assert_eq!(pitch_heard(&mut rig), 24);
    rig.keys("a");
    heard(&mut rig, 2);
    assert!(heard(&mut rig, 2).iter().all(|&sample| sample == 0));
}

#[test]
fn a_preset_is_made_played_and_varied() {
    let mut rig = rig();
    rig.keys("alt+1");
    let jump = pitches(&rig, 0);
    assert!(jump.len() > 8 && jump.is_sorted() && heard(&mut rig, 2).iter().any(|&sample| sample != 0));
    rig.keys("alt+6");
    assert!(pitches(&rig, 0).len() == jump.len() && pitches(&rig, 0) != jump);
}

#[test]
fn the_editor_goes_to_an_sfx_that_the_game_played_however_short_it_was() {
    let mut rig = Rig::new(TabKind::Sfx, "sfx(41) sfx(42) function _draw() end");
    rig.keys("ctrl+g q");
    rig.click((330, 163));
    rig.keys("w");
    assert_eq!((pitches(&rig, 42), pitches(&rig, 41)), (vec![24], vec![26]));
}

/// A game that holds a C on sfx 0.
fn humming() -> Rig {
    let cart = cart_with("sfx(0) function _update60() printh(stat(46)..stat(47)..stat(50)) end", |data| {
        let mut bank = Bank::read(data);
        bank.set_note(0, 0, Note { pitch: 24, volume: 5, ..Note::default() });
        bank.sfx_mut(0).set_loop_points(0, 1);
        bank.write(data);
    });
    Rig::with_files(TabKind::Sfx, &[(CART, &cart)])
}

fn recorded(rig: &Rig) -> Vec<i16> {
    let frames = rig.events.iter().filter_map(|event| if let Event::Frame(frame) = event { Some(frame) } else { None });
    frames.flat_map(|frame| frame.samples.to_vec()).collect()
}

#[test]
fn an_edit_is_in_the_games_next_frame_of_sound() {
    let (mut edited, mut untouched) = (humming(), humming());
    edited.keys("i");
    untouched.run(1);
    assert_ne!(recorded(&edited), recorded(&untouched));
}

#[test]
fn previews_leave_the_game_and_its_recording_alone() {
    let (mut previewed, mut untouched) = (humming(), humming());
    previewed.keys("space");
    previewed.click(waveform(6));
    assert!(heard(&mut previewed, 20).iter().any(|&sample| sample != 0));
    untouched.run(22);
    assert_eq!((recorded(&previewed), previewed.printed()), (recorded(&untouched), untouched.printed()));
    assert!(previewed.session().machine().unwrap().ram() == untouched.session().machine().unwrap().ram());
}
