use super::*;

/// Runs a cart to its end, carries out its saves, and gives all its requests.
fn run_on(files: &SharedFiles, cart: &str) -> Vec<Request> {
    let mut machine = Machine::new(files.clone(), cart, Options::default()).unwrap();
    for _ in 0..60 {
        machine.step(&Input::default());
    }
    assert_eq!(*machine.status(), Status::Ended);
    let requests = machine.take_requests();
    for request in &requests {
        if let Request::Save { path, contents } = request {
            files.write(Area::Data, path, contents.clone());
        }
    }
    requests
}

fn printed(text: &str) -> Request {
    Request::Print(format!("{text}\n"))
}

#[test]
fn cart_data_is_kept_in_pico8s_format() {
    let files = SharedFiles::default();
    files.write(Area::Cart, "game.lua", "printh(cartdata'my-id') dset(1,dget(1)+1.5)");
    let first_line = format!("0000000000018000{}\n", "0".repeat(48));
    let contents = (first_line + &format!("{}\n", "0".repeat(64)).repeat(7)).into_bytes();
    assert_eq!(
        run_on(&files, "game.lua"),
        [printed("false"), Request::Save { path: "cdata/my-id.p8d.txt".into(), contents }]
    );
    assert_eq!(run_on(&files, "game.lua")[0], printed("true"));
    assert!(files.read(Area::Data, "cdata/my-id.p8d.txt").unwrap().starts_with(b"0000000000030000"));
}

#[test]
fn a_damaged_save_is_set_aside_before_it_is_replaced() {
    let files = SharedFiles::default();
    files.write(Area::Cart, "game.lua", "printh(cartdata'x') dset(0,1)");
    files.write(Area::Data, "cdata/x.p8d.txt", "0001000");
    let requests = run_on(&files, "game.lua");
    assert_eq!(requests[..2], [Request::SetAside { path: "cdata/x.p8d.txt".into() }, printed("false")]);
}

#[test]
fn a_cartdata_id_cannot_name_another_file() {
    assert!(error_of("cartdata'../x'").message.contains("1 to 64 characters"));
}

#[test]
fn stored_bytes_outlast_the_run_without_hiding_later_edits() {
    let (files, code) = (SharedFiles::default(), "printh(peek(0)..' '..peek(1)) poke(0,9) cstore()");
    files.write(Area::Cart, "game.p8", p8(code, "__gfx__\n1020"));
    assert_eq!(run_on(&files, "game.p8")[0], printed("1 2"));
    files.write(Area::Cart, "game.p8", p8(code, "__gfx__\n1030"));
    assert_eq!(run_on(&files, "game.p8")[0], printed("9 3"));
}

#[test]
fn cstore_can_make_a_cart_that_reload_finds() {
    let files = SharedFiles::default();
    files.write(Area::Cart, "game.lua", "printh(reload(0,5,1,'slot.p8')..' '..@0) poke(0,7) cstore(5,0,1,'slot')");
    assert_eq!(run_on(&files, "game.lua")[0], printed("0 0"));
    assert_eq!(run_on(&files, "game.lua")[0], printed("1 7"));
}

#[test]
fn load_passes_a_parameter_upper_memory_and_a_way_back() {
    let files = MemoryFiles::default()
        .with(
            "game.lua",
            "if (@0x8000==0) x=1 poke(0x8000,5) poke(0x4300,6) poke(0,7) load('#level','home','hard')\nprinth'back'",
        )
        .with("level-2.p8", p8("printh'old'", ""))
        .with("level-10.p8", p8("printh(stat(6)..@0x8000 ..@0x4300 ..@0 ..tostr(x)..stat(100)) extcmd'go_back'", ""));
    assert_eq!(finish(&mut boot_with(files)), "hard560[nil]home back");
}

#[test]
fn a_missing_cart_is_no_error() {
    assert_eq!(finish(&mut boot("printh((load'../outside.p8')) printh((load'#nothing'))")), "false false");
}

#[test]
fn logs_stay_in_the_carts_folder() {
    let files = SharedFiles::default();
    files.write(Area::Cart, "game.lua", "printh('♥','log',true) printh('x','../log')");
    let requests = run_on(&files, "game.lua");
    assert_eq!(requests[0], Request::Log { path: "log.p8l".into(), text: "♥\n".into(), overwrite: true });
    assert!(matches!(requests[1], Request::Warning(_)));
}

#[test]
fn ls_lists_carts_and_folders() {
    let files = MemoryFiles::default()
        .with("game.lua", "foreach(ls(),printh)")
        .with("a.p8", "")
        .with("b/c.p8", "")
        .with("d.txt", "");
    assert_eq!(finish(&mut boot_with(files)), "a.p8 b/");
}

#[test]
fn a_snapshot_of_another_machine_is_refused_and_changes_nothing() {
    let [mut one, mut other] = [(); 2].map(|()| boot("n=0 function _update60() n+=1 end"));
    let start = one.snapshot();
    play(&mut one, 3);
    play(&mut other, 5);
    assert_eq!(other.try_restore(&start).unwrap_err().to_string(), "the snapshot is of another machine");
    assert_eq!(one.try_restore(&start), Ok(()));
    assert_eq!([one.frame(), other.frame()], [0, 5]);
}

/// The lines that a run prints.
fn lines(requests: &[Request]) -> Vec<&str> {
    let lines = requests.iter().filter_map(|request| match request {
        Request::Print(line) => Some(line.trim_end()),
        _ => None,
    });
    lines.collect()
}

#[test]
fn an_edit_to_a_stored_byte_wins_even_when_it_is_undone() {
    let files = SharedFiles::default();
    files.write(Area::Cart, "game.p8", p8("poke(0,9,9) cstore()", "__gfx__\n1020"));
    run_on(&files, "game.p8");
    for (sprites, seen, warns) in [("1020", "9 9", false), ("1030", "9 3", true), ("1020", "9 2", false)] {
        files.write(Area::Cart, "game.p8", p8("printh(@0 ..' '..@1)", &format!("__gfx__\n{sprites}")));
        let requests = run_on(&files, "game.p8");
        assert_eq!(lines(&requests), [seen]);
        assert_eq!(requests.iter().any(|request| matches!(request, Request::Warning(_))), warns);
    }
}

#[test]
fn stored_bytes_of_version_1_apply_whole_and_then_give_way_to_edits() {
    let files = SharedFiles::default();
    files.write(Area::Data, &saves::cstore_path("", "game.p8"), "kart8 cstore 1\n0000 0909\nend\n");
    for (sprites, seen) in [("1020", "9 9"), ("1030", "9 3")] {
        files.write(Area::Cart, "game.p8", p8("printh(@0 ..' '..@1)", &format!("__gfx__\n{sprites}")));
        assert_eq!(lines(&run_on(&files, "game.p8")), [seen]);
    }
}

#[test]
fn a_cart_that_cannot_be_read_for_a_while_keeps_its_stored_bytes() {
    let files = SharedFiles::default();
    files.write(Area::Cart, "game.lua", "reload(0,0,2,'level.p8') printh(@0) poke(0,9) cstore(0,0,1,'level.p8')");
    files.write(Area::Cart, "other.lua", "poke(0,5) cstore(1,0,1,'level.p8')");
    files.write(Area::Cart, "level.p8", p8("", "__gfx__\n10"));
    run_on(&files, "game.lua");
    files.write(Area::Cart, "level.p8", "");
    run_on(&files, "other.lua");
    files.write(Area::Cart, "level.p8", p8("", "__gfx__\n10"));
    assert_eq!(lines(&run_on(&files, "game.lua")), ["9"]);
}

#[test]
fn a_write_outside_the_folder_warns() {
    for call in
        ["cstore(0,0,1,'../x.p8')", "save'../x'", "export'../x.png'", "export()", "mkdir'x'", "serial(0x807,0,1)"]
    {
        let files = SharedFiles::default();
        files.write(Area::Cart, "game.lua", call);
        assert!(matches!(run_on(&files, "game.lua")[..], [Request::Warning(_)]), "{call}");
    }
}

#[test]
fn a_save_as_it_stands_has_the_numbers_that_are_yet_to_be_sent() {
    let mut machine = boot("cartdata'x' dset(0,1) function _update() end");
    machine.step(&Input::default());
    let save = machine.save_files().into_iter().find(|save| save.path == "cdata/x.p8d.txt").unwrap();
    assert!(save.contents.unwrap().starts_with(b"00010000"));
}

#[test]
fn a_file_whose_name_has_an_accent_is_found() {
    let files = MemoryFiles::default().with("game.lua", "load'café'").with("café.p8", p8("printh'found'", ""));
    assert_eq!(finish(&mut boot_with(files)), "found");
}
