//! Watches the folders that are embedded in the program, and gives a Windows program its icon.

use std::env;

fn main() {
    // `include_dir` does not notice a new file by itself.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");

    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resources = winresource::WindowsResource::new();
        resources.set_icon("assets/icon.ico").set("FileDescription", "Dragon's Hollow");
        // A machine that only type-checks for Windows has no resource compiler.
        if let Err(cause) = resources.compile() {
            println!("cargo::warning=the program will have no icon: {cause}");
        }
    }
}
