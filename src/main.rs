#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    dragons_hollow::main()
}

/// It runs in the page and in each worker, which then call what `window/launch/browser.rs` exports.
#[cfg(target_family = "wasm")]
fn main() {
    dragons_hollow::show_panics_on_the_page();
}
