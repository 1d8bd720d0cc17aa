//! The `playline` command.

fn main() -> std::process::ExitCode {
    playline::main()
}
