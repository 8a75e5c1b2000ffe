//! The whole of a test target with `harness = false` that links the harness in, and so needs no
//! installed `judge`.

fn main() -> std::process::ExitCode {
    judge::suite()
}
