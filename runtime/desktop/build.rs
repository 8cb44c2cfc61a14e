//! `include_dir!` does not tell Cargo when a bundled cart changes.

fn main() {
    println!("cargo::rerun-if-changed=carts");
}
