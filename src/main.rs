//! The `lifecity` program.

fn main() -> std::process::ExitCode {
    lifecity::run()
}
