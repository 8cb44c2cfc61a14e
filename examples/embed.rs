//! The console as a library: a host that plays a cart with scripted buttons and shows the result in the terminal.
//!
//! Run it with `cargo run --example embed`.

use std::error::Error;

use kart8_console::hardware::palette::RGB;
use kart8_console::{Button, Input, Machine, MemoryFiles, Options, Picture, Request, Status};

const CART: &str = r#"
x = 20
function _init() printh("the cart was given: " .. stat(6)) end
function _update60()
  if (btn(➡️)) x += 1
  if (btnp(❎)) print("\ac3eg")
end
function _draw()
  cls(12)
  rectfill(0, 96, 127, 127, 3)
  circfill(x, 80, 16, 8)
end
"#;

fn main() -> Result<(), Box<dyn Error>> {
    // The console reads no files of its own. Implement `Files` to serve it from a disk or an archive.
    let files = MemoryFiles::default().with("ball.lua", CART);
    let options = Options { parameter: "hello".into(), ..Options::default() };
    let mut machine = Machine::new(files, "ball.lua", options)?;
    let start = machine.snapshot();

    // A real host steps 60 times a second, and shows the picture and plays the samples each time.
    let mut sound = Vec::new();
    for _ in 0..60 {
        machine.step(&Input::holding(&[Button::Right, Button::X]));
        sound.extend_from_slice(machine.samples());
        for request in machine.take_requests() {
            if let Request::Print(line) = request {
                print!("{line}");
            }
        }
    }
    if let Status::Failed(error) = machine.status() {
        return Err(error.clone().into());
    }
    show(machine.picture());
    println!("{} samples, and x is {}", sound.len(), machine.evaluate("x")?.join(", "));

    machine.restore(&start);
    machine.step(&Input::default());
    println!("after rewinding, x is {}", machine.evaluate("x")?.join(", "));
    Ok(())
}

/// Prints every fourth pixel as a coloured block.
fn show(picture: &Picture) {
    for y in (0..Picture::SIZE).step_by(4) {
        for x in (0..Picture::SIZE).step_by(4) {
            let [red, green, blue] = RGB[usize::from(picture.pixel(x, y))];
            print!("\x1b[48;2;{red};{green};{blue}m  ");
        }
        println!("\x1b[0m");
    }
}
