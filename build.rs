//! `include_dir` does not notice a new file, so Cargo is told to watch the embedded folders.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
}
