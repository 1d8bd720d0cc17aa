//! Cargo notices a change to an embedded file, but not a new file, unless it watches the folder.

fn main() {
    println!("cargo::rerun-if-changed=src/web/assets");
}
