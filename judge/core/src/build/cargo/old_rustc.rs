//! Lets today's cargo drive a judge's old rustc, by standing between them as `RUSTC_WRAPPER`.

use std::env;
use std::path::Path;
use std::process::{self, Command};

use anyhow::{Context, Result};

use crate::process::{Run, os};

/// Tells a copy of our executable that cargo has started it in place of rustc.
const VARIABLE: &str = "JUDGE_WRAPS_RUSTC";

/// Makes a run of cargo use this compiler.
pub(super) fn driving<'a>(cargo: Run<'a>, rustc: &Path) -> Result<Run<'a>> {
    let own = env::current_exe().context("cannot find our own executable")?;
    Ok(cargo
        .env("RUSTC", Some(rustc.into()))
        .env("RUSTC_WRAPPER", Some(own.into()))
        .env(VARIABLE, Some("1".into())))
}

/// Must come first in `main`: the wrapper never returns from here. It drops the flags that
/// compilers before 1.80 refuse, none of which bears on the code.
pub fn serve_if_asked() {
    let mut arguments = env::args_os().skip(1);
    let (Some(_), Some(rustc)) = (env::var_os(VARIABLE), arguments.next()) else { return };
    let mut command = Command::new(rustc);
    while let Some(argument) = arguments.next() {
        if argument == "--check-cfg" {
            arguments.next();
        } else if argument != "--print=split-debuginfo" {
            command.arg(argument);
        }
    }
    eprintln!("cannot run rustc: {}", os::exec(&mut command));
    process::exit(1);
}
