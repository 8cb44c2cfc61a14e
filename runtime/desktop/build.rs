//! `include_dir!` does not tell Cargo when a bundled cart or a script of the page changes.

fn main() {
    println!("cargo::rerun-if-changed=carts");
    println!("cargo::rerun-if-changed=runtime/web/page");
}
