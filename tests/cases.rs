//! One test for each `testdata/*/*.in`, found at run time, and for each check of `judge verify`.

fn main() -> std::process::ExitCode {
    judge::suite()
}
