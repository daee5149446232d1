//! The `queens` program.

fn main() -> std::process::ExitCode {
    queens_command_line::run(std::env::args_os().collect(), None).into()
}
