use std::io::{self, BufRead, BufWriter, Write};
use std::str::FromStr;

fn main() -> io::Result<()> {
    let (stdin, stdout) = (io::stdin(), io::stdout());
    let mut input = Tokens { source: stdin.lock(), line: String::new(), at: 0 };
    // In an interactive problem, call `out.flush()?` after each query.
    let mut out = BufWriter::new(stdout.lock());

    let n: i64 = input.read();
    writeln!(out, "{}", n)?;

    out.flush()
}

/// Reads a line at a time, so it never waits for more than an interactor has said.
struct Tokens<R> {
    source: R,
    line: String,
    at: usize,
}

impl<R: BufRead> Tokens<R> {
    #[track_caller]
    fn read<T: FromStr>(&mut self) -> T {
        loop {
            let rest = &self.line.as_bytes()[self.at..];
            let blanks = rest.iter().take_while(|b| b.is_ascii_whitespace()).count();
            let length = rest[blanks..].iter().take_while(|b| !b.is_ascii_whitespace()).count();
            if length > 0 {
                self.at += blanks + length;
                let token = &self.line[self.at - length..self.at];
                match token.parse() {
                    Ok(value) => return value,
                    Err(_) => panic!("{:?} is no {}", token, std::any::type_name::<T>()),
                }
            }
            self.line.clear();
            self.at = 0;
            assert!(self.source.read_line(&mut self.line).unwrap() > 0, "the input ended early");
        }
    }
}
