use super::*;

/// RAM whose screen has no symmetry.
fn scribbled() -> Ram {
    let mut ram = Ram::default();
    for index in 0..PAGE_SIZE {
        ram[SCREEN + index] = (index * index / 7 + index / 64) as u8;
    }
    ram
}

fn captured(ram: &Ram) -> Picture {
    let mut picture = Picture::default();
    picture.capture(ram);
    picture
}

#[test]
fn every_screen_mode_shows_the_right_pixel_with_and_without_a_line_palette() {
    let mut ram = scribbled();
    let plain = captured(&ram);
    for (mode, line_palette) in [0, 1, 2, 3, 4, 5, 6, 7, 67, 129, 130, 131, 133, 134, 135]
        .into_iter()
        .flat_map(|mode| [(mode, 0), (mode, 0x10)])
    {
        ram[SCREEN_MODE] = mode;
        ram[LINE_PALETTE_MODE] = line_palette;
        let expected = from_fn(|index| {
            let (x, y) = (index % 128, index / 128);
            let (x, y) = match mode {
                1 => (x / 2, y),
                2 => (x, y / 2),
                3 | 67 => (x / 2, y / 2),
                5 => (x.min(127 - x), y),
                6 => (x, y.min(127 - y)),
                7 => (x.min(127 - x), y.min(127 - y)),
                129 => (127 - x, y),
                130 => (x, 127 - y),
                131 | 134 => (127 - x, 127 - y),
                133 => (y, 127 - x),
                135 => (127 - y, x),
                _ => (x, y),
            };
            plain.pixel(x, y)
        });
        assert!(captured(&ram) == Picture::from_indices(&expected), "mode {mode}");
    }
}

#[test]
fn the_display_palette_reaches_the_hidden_colours() {
    let mut ram = Ram::default();
    ram[DISPLAY_PALETTE] = -2i8 as u8;
    assert_eq!(captured(&ram).pixel(5, 5), 30);
}

#[test]
fn line_palettes_follow_the_row_flags() {
    let mut ram = Ram::default();
    ram[SECONDARY_PALETTE..][..3].copy_from_slice(&[8, 0x89, 10]);
    ram[LINE_PALETTE_ROWS + 1] = 0b10;
    let column = |ram: &Ram| [0, 8, 9, 10].map(|y| captured(ram).pixel(0, y));
    ram[LINE_PALETTE_MODE] = 0x10;
    assert_eq!(column(&ram), [0, 0, 8, 0]);
    ram[LINE_PALETTE_MODE] = 0x30;
    assert_eq!(column(&ram), [8, 25, 10, 25]);
    ram[LINE_PALETTE_MODE] = 0x20;
    ram[SCREEN_MODE] = 1;
    ram[SCREEN + 32] = 1;
    assert_eq!(column(&ram), [8, 0, 0, 0]);
}

#[test]
fn rgb_matches_the_indices_in_both_representations() {
    let mut ram = scribbled();
    ram[DISPLAY_PALETTE + 3] = 0x8c;
    let paletted = captured(&ram);
    let expected: Vec<u8> = paletted.to_indices().iter().flat_map(|&index| RGB[usize::from(index)]).collect();
    for picture in [Picture::from_indices(&paletted.to_indices()), paletted] {
        let mut rgb = [0; SIZE * SIZE * 3];
        picture.write_rgb(&mut rgb);
        assert!(rgb[..] == expected);
    }
}

#[test]
fn pictures_that_look_alike_are_equal() {
    let mut ram = Ram::default();
    ram[DISPLAY_PALETTE + 1] = 0;
    let before = captured(&ram);
    ram[SCREEN] = 1;
    assert!(captured(&ram) == before && before == Picture::default());
    ram[SCREEN] = 2;
    assert!(captured(&ram) != before);
}
