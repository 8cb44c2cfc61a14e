use super::*;

/// Runs a cart to its end, carries out its saves, and gives all its requests.
fn run_on(files: &SharedFiles, cart: &str) -> Vec<Request> {
    let mut machine = Machine::new(files.clone(), cart, Options::default()).unwrap();
    (0..60).for_each(|_| machine.step(&Input::default()));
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
