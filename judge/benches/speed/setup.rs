//! The files and commands that are measured.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::UNIX_EPOCH;

use tempfile::TempDir;

use crate::measure::run;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

pub const ADDER: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().map(|n| n.parse::<u64>().unwrap()).sum::<u64>());
}"#;

/// A scratch folder, and the commands that run in it.
pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Self {
        let bench = Self(TempDir::new().unwrap());
        // Without a fresh record of its latest versions, `oj` would go online to ask.
        let entry =
            format!(r#"{{"time": {}, "version": "0"}}"#, UNIX_EPOCH.elapsed().unwrap().as_secs());
        let record =
            format!(r#"{{"online-judge-tools": {entry}, "online-judge-api-client": {entry}}}"#);
        write(&bench.path("cache/online-judge-tools/pypi.json"), &record);
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("XDG_CACHE_HOME", self.path("cache"));
        command
    }

    pub fn judge_on(&self, cases: &Path, program: &Path, flags: &[&str]) -> Command {
        let mut judge = self.command(JUDGE);
        judge
            .args(["test", "--time-limit=60s", "--cases"])
            .arg(cases)
            .arg("--command")
            .arg(program)
            .args(flags);
        judge
    }

    pub fn oj(&self, cases: &Path, program: &Path) -> Command {
        let mut oj = self.command("oj");
        oj.args(["test", "-d"]).arg(cases).arg("-c").arg(program);
        oj
    }

    pub fn tiny_cases(&self, count: usize) -> PathBuf {
        let folder = self.path(&format!("tiny-{count}"));
        for case in 0..count {
            write(&folder.join(format!("{case}.in")), &format!("{case} 1\n"));
            write(&folder.join(format!("{case}.out")), &format!("{}\n", case + 1));
        }
        folder
    }

    pub fn one_case(&self, name: &str, input: &str, answer: &str) -> PathBuf {
        let folder = self.path(name);
        write(&folder.join("1.in"), input);
        write(&folder.join("1.out"), answer);
        folder
    }

    pub fn adder(&self) -> PathBuf {
        self.program("adder.rs", ADDER)
    }

    /// Writes a source file in the scratch folder, and compiles it.
    pub fn program(&self, name: &str, source: &str) -> PathBuf {
        write(&self.path(name), source);
        self.compile(self.path(name))
    }

    /// A std-only file, with the flags that `judge` builds with.
    pub fn compile(&self, source: impl AsRef<Path>) -> PathBuf {
        let executable = self.path("bin").join(source.as_ref().file_stem().unwrap());
        fs::create_dir_all(self.path("bin")).unwrap();
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2021", "-Copt-level=3", "-Coverflow-checks", "-Cstrip=debuginfo"]);
        run(rustc.arg(shipped(source)).arg("-o").arg(&executable));
        executable
    }
}

/// A shipped solution, as `judge` builds it.
pub fn solution(problem: &str) -> PathBuf {
    let mut judge = Command::new(JUDGE);
    let ran = judge.args(["run", problem, "--verbose"]).current_dir(shipped("")).output().unwrap();
    shipped(String::from_utf8(ran.stderr).unwrap().lines().next().unwrap())
}

pub fn shipped(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(path)
}

pub fn read(path: &str) -> String {
    fs::read_to_string(shipped(path)).unwrap()
}

pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
