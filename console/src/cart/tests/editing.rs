use super::{p8, savings, with_code};
use crate::cart::image::Rgba;
use crate::cart::{Cart, Format, FormatError, Label, edit};
use crate::hardware::address::{MAP, ROM_END, SHARED_MAP};

fn edit_p8(file: &str, change: impl FnOnce(&mut Cart)) -> String {
    String::from_utf8(edit("game.p8", file.as_bytes(), change).unwrap()).unwrap()
}

#[test]
fn only_the_changed_section_is_rewritten() {
    let file = |sheet: &str| {
        let sections = format!("__lua__ \nx=1  -- é\n__gfx__\n{sheet}\n\n__other__\nkept\n__map__\n0A");
        format!("\u{feff}{}", p8(&sections)).replace('\n', "\r\n")
    };
    assert_eq!(edit_p8(&file("77"), |cart| cart.data[0] = 0x21), file(&format!("{:0<128}", 12)));
    assert_eq!(edit_p8(&file("77"), |_| {}), file("77"));
}

#[test]
fn within_a_section_only_the_changed_digits_are_rewritten() {
    let zeros = format!("{}\n", "0".repeat(128));
    let file = |digits: &str, more: &str| p8(&format!("__gfx__\n7\n\n {digits:0<128} \n{zeros}{more}\n__map__\n"));
    assert_eq!(edit_p8(&file("AB", ""), |cart| cart.data[64] = 0x1a), file("A1", ""));
    assert_eq!(edit_p8(&file("AB", ""), |cart| cart.data[256] = 2), file("AB", &format!("{zeros}{:0<128}\n", 2)));
    assert_eq!(edit_p8(&p8("__gfx__\n7"), |cart| cart.data[64] = 2), p8(&format!("__gfx__\n7\n{:0<128}\n", 2)));
}

#[test]
fn a_new_section_goes_in_its_usual_place() {
    let map = format!("__map__\n{:0<256}\n", "01");
    let add_map = |sections| edit_p8(&p8(sections), |cart| cart.data[MAP] = 1);
    assert_eq!(add_map("__lua__\nx=1\n__sfx__\n"), p8(&format!("__lua__\nx=1\n{map}__sfx__\n")));
    assert_eq!(add_map("__lua__\nx=1"), p8(&format!("__lua__\nx=1\n{map}")));
}

#[test]
fn a_cleared_section_loses_its_repeats_too() {
    let cleared = edit_p8(&p8("__gfx__\n1\n__lua__\nx=1\n__gfx__\n2\n\n"), |cart| cart.data[..MAP].fill(0));
    assert_eq!(cleared, p8("__gfx__\n__lua__\nx=1\n"));
}

#[test]
fn an_early_carts_map_does_not_show_through_new_sprites() {
    let file = p8(&format!("__map__\n{}", "0f\n".repeat(33))).replace("43", "2");
    let cart = Cart::read("old.p8", edit_p8(&file, |cart| cart.data[SHARED_MAP] = 0x10).as_bytes()).unwrap();
    assert_eq!([cart.data[SHARED_MAP], cart.data[MAP]], [0x10, 0x0f]);
}

#[test]
fn however_a_file_was_saved_it_is_edited_or_refused() {
    for file in savings(&p8("__lua__\nx=1\n")) {
        match edit("game.p8", &file, |cart| cart.data[0] = 9) {
            Ok(edited) => assert!(edited.starts_with(&file) && Cart::read("game.p8", &edited).unwrap().data[0] == 9),
            Err(error) => assert!(error == FormatError::EditingUtf16 && file.contains(&0)),
        }
    }
}

#[test]
fn a_picture_keeps_all_but_its_label() {
    let decode = |file: &[u8]| Rgba::decode(file, |_, _| Ok(())).unwrap();
    let mut picture = decode(&with_code("cls()").write(Format::Png).unwrap());
    picture.pixels[500][0] |= 0xfc;
    let label = Label::from_fn(|x, _| x as u8);
    let edited = edit("a.p8.png", &picture.encode().unwrap(), |cart| {
        cart.data[500] = 0x42;
        cart.label = Some(label.clone());
    });
    let edited = edited.unwrap();
    assert_eq!(decode(&edited).pixels[500][0], 0xfc);
    let cart = Cart::read("a.p8.png", &edited).unwrap();
    assert_eq!((cart.data[500], cart.label, &cart.code[..]), (0x42, Some(label), &b"cls()"[..]));
}

#[test]
fn a_rom_keeps_its_code_block_as_it_was_packed() {
    let block = b":c:\0\0\x01\0\0\x0d";
    let edited = edit("a.p8.rom", block, |cart| cart.data[0] = 1).unwrap();
    assert_eq!((edited[0], &edited[ROM_END..][..block.len()]), (1, &block[..]));
}

#[test]
fn a_change_that_the_format_cannot_hold_is_refused() {
    let labelled = edit("a.p8.rom", b"x=1", |cart| cart.label = Some(Label::from_fn(|_, _| 1)));
    assert!(matches!(labelled, Err(FormatError::CannotHold { format: Format::Rom, .. })));
    let drawn_on = edit("a.lua", b"x=1", |cart| cart.data[0] = 1);
    assert!(matches!(drawn_on, Err(FormatError::CannotHold { format: Format::Lua, .. })));
}
