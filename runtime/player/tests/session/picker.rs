//! Choosing among several carts.

use kart8_player::input::Key;
use kart8_player::{Command, Config, MemorySaves};

use crate::support::Player;

#[test]
fn a_cart_that_shuts_down_leads_back_and_its_history_goes_with_it() {
    let carts = [("a.lua", "n=0 function _update60() n+=1 end"), ("b.lua", "printh('b') flip() extcmd('shutdown')")];
    let mut player =
        Player::with_carts(&carts, Config { keeps_history: true, ..Config::default() }, MemorySaves::default());
    for key in [Key::Down, Key::X, Key::Up, Key::X] {
        player.tap(&[key]);
        player.run(10);
    }
    assert_eq!((&*player.printed(), player.session().title()), ("b\n", "a.lua"));
    player.send(Command::Rewind(Some(1000)));
    // The second choice was made on frame 30.
    assert_eq!((player.session().frame(), &*player.ask("n")), (31, "nil"));
}
