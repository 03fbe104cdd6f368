//! Gives the main thread on Windows the 8 MB of stack that it has elsewhere, which our bounds on nesting assume.

use std::env;

const STACK: u32 = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|kind| kind == "msvc");
        println!("cargo::rustc-link-arg-bins={}{STACK}", if is_msvc { "/STACK:" } else { "-Wl,--stack," });
    }
}
