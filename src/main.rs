//! The `playline` command.

/// It packs blocks of one size together, so a player takes less memory and fewer cache misses than
/// with glibc's. That has been measured only on Linux.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    playline::main()
}
