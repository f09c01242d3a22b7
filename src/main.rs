//! The `destrier` program.

fn main() -> std::process::ExitCode {
    destrier::run_program(std::env::args_os().skip(1))
}
