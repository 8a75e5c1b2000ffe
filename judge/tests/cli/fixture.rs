//! A throwaway project, and the ways to run `judge` in it.

use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

/// Far longer than anything should take, so that only a hang reaches it. Under Wine, a process
/// takes a hundred times as long to start.
const PATIENCE: Duration = Duration::from_secs(if cfg!(windows) { 600 } else { 180 });

/// The source of a solution that prints its input.
pub const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

pub struct Project {
    folder: TempDir,
}

impl Project {
    /// A folder with nothing in it.
    pub fn empty() -> Self {
        let project = Self { folder: TempDir::new().unwrap() };
        fs::create_dir(project.root()).unwrap();
        project
    }

    /// A workspace whose problem `p` has the one case `1`.
    pub fn with_case(input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> Self {
        let project = Self::empty();
        project.case("p/1", input, answer);
        project
    }

    /// A workspace that is a Cargo package, with no problems yet.
    pub fn package() -> Self {
        let project = Self::empty();
        let manifest = "[package]\nname = \"contest\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
        project.write("Cargo.toml", manifest);
        fs::create_dir(project.path("testdata")).unwrap();
        project
    }

    pub fn copy_of(folder: &Path) -> Self {
        let project = Self::empty();
        for entry in walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap) {
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(folder).unwrap().to_str().unwrap();
                project.write(name, fs::read(entry.path()).unwrap());
            }
        }
        project
    }

    pub fn root(&self) -> PathBuf {
        // The space catches anything that splits a path.
        self.folder.path().join("my contest")
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// The names in a folder, sorted. A missing folder has none.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Adds `testdata/<name>.in` and `.out`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("testdata/{name}.in"), input)
            .write(&format!("testdata/{name}.out"), answer)
    }

    /// Writes the settings of problem `p`.
    pub fn settings(&self, toml: &str) -> &Self {
        self.write("problems/p/problem.toml", toml)
    }

    /// Gives problem `p` a helper as an executable, which spares the test a build.
    pub fn helper(&self, role: &str, source: &str) -> &Self {
        let path = self.path("problems/p").join(role).with_extension(env::consts::EXE_EXTENSION);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let _ = fs::remove_file(&path);
        // Not copied, as a file that we have had open while a thread forked could not be run.
        #[cfg(unix)]
        std::os::unix::fs::symlink(executable_of(source, "main.rs"), path).unwrap();
        #[cfg(windows)]
        fs::copy(executable_of(source, "main.rs"), path).unwrap();
        self
    }

    /// Edits an example checker or interactor, in a way that changes nothing.
    pub fn adopt(&self, path: &str) -> &Self {
        self.write(path, self.read(path).replace("reason", "why"))
    }

    /// Any program, as a user's shell would start it in this project.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.root()).env("XDG_CACHE_HOME", self.folder.path().join("cache"));
        for name in ["CARGO_PKG_NAME", "CARGO_TARGET_DIR", "CLICOLOR_FORCE", "NO_COLOR"] {
            command.env_remove(name);
        }
        // Cargo's additions to this would slow the start of every program.
        command.env_remove("LD_LIBRARY_PATH");
        // Most of the time of these tests would go on optimising programs that run for an instant.
        command.env("RUSTFLAGS", "-Copt-level=0 -Cdebug-assertions=no");
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_judge"));
        command.args(args);
        command
    }

    /// The same, finding the stand-ins in `tools/` before any real tool.
    pub fn command_with_tools(&self, args: &[&str]) -> Command {
        let usual = env::var_os("PATH").unwrap();
        let folders = [self.path("tools")].into_iter().chain(env::split_paths(&usual));
        let mut command = self.command(args);
        command.env("PATH", env::join_paths(folders).unwrap());
        command
    }

    pub fn judge(&self, args: &[&str]) -> Ran {
        Ran::of(self.command(args), "")
    }

    /// `judge test` on `tests/programs/actor.rs`, playing the given part.
    pub fn act(&self, part: &str, flags: &[&str]) -> Ran {
        self.judge(&[&["test", "--command", &actor(part)], flags].concat())
    }

    /// The same, in a shell that has first run a command such as `ulimit -s 8192`.
    #[cfg(unix)]
    pub fn under(&self, ulimit: &str, part: &str, flags: &[&str]) -> Ran {
        self.judge_under(ulimit, &[&["test", "--command", &actor(part)], flags].concat())
    }

    #[cfg(unix)]
    pub fn judge_under(&self, ulimit: &str, args: &[&str]) -> Ran {
        let mut shell = self.program("sh");
        shell
            .args(["-c", &format!("{ulimit}; exec \"$@\""), "sh", env!("CARGO_BIN_EXE_judge")])
            .args(args);
        Ran::of(shell, "")
    }

    /// `judge` with one more variable in its environment.
    pub fn judge_with(&self, name: &str, value: impl AsRef<OsStr>, args: &[&str]) -> Ran {
        let mut command = self.command(args);
        command.env(name, value);
        Ran::of(command, "")
    }

    /// Makes a file look as if it was last saved this many seconds ago.
    pub fn backdate(&self, path: &str, seconds: u64) -> &Self {
        let file = fs::File::options().write(true).open(self.path(path)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
        self
    }

    /// Writes a shell script that can be run.
    #[cfg(unix)]
    pub fn script(&self, path: &str, body: &str) -> PathBuf {
        // Written by another process, as a file that this one has had open may still be busy.
        let mut shell = self.program("sh");
        shell.args(["-c", "cat > \"$0\" && chmod +x \"$0\"", path]);
        Ran::of(shell, format!("#!/bin/sh\n{body}\n")).exits(0);
        self.path(path)
    }
}

/// The source of a program that prints the value of an expression.
pub fn printing(expression: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {expression}); }}\n")
}

/// A command that has finished.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: Command, stdin: impl Into<Vec<u8>>) -> Self {
        let mut command = assert_cmd::Command::from_std(command);
        let output = command.write_stdin(stdin).timeout(PATIENCE).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "\n{}", self.text());
        self
    }

    /// Stdout or stderr holds the text.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.text().contains(&portable(text)), "no {text:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn omits(&self, text: &str) -> &Self {
        assert!(!self.text().contains(text), "{text:?} is in:\n{}", self.text());
        self
    }

    /// The rows of `judge test` have these verdicts, and the exit status agrees with them.
    #[track_caller]
    pub fn gives(&self, verdicts: &str) -> &Self {
        let known = ["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "ERR"];
        let words = self.stdout.lines().filter_map(|line| line.split(' ').next());
        let found: Vec<_> = words.filter(|word| known.contains(word)).collect();
        assert_eq!(found.join(" "), verdicts, "\n{}", self.text());
        self.exits(match found {
            _ if found.contains(&"ERR") => 2,
            _ => found.iter().any(|&verdict| verdict != "AC").into(),
        })
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn text(&self) -> String {
        portable(&format!("{}{}", self.stdout, self.stderr))
    }
}

/// A file of this repository.
pub fn shipped(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(path)
}

/// The command that makes the actor play a part.
pub fn actor(part: &str) -> String {
    format!("{} {part}", compiled(&shipped("judge/tests/programs/actor.rs")))
}

/// A std-only file, compiled once for all tests, and quoted for `--command`.
pub fn compiled(file: &Path) -> String {
    let name = file.file_name().unwrap().to_str().unwrap();
    format!("'{}'", executable_of(&fs::read_to_string(file).unwrap(), name).display())
}

/// The same, for the text of a program.
pub fn compiled_text(source: &str) -> String {
    format!("'{}'", executable_of(source, "main.rs").display())
}

/// Compiles a text as a file with this name, unless an earlier test or run has.
fn executable_of(source: &str, name: &str) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    (source, name).hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{:x}.d", hasher.finish()));
    fs::create_dir_all(&folder).unwrap();
    let lock = fs::File::create(folder.join("lock")).unwrap();
    lock.lock().unwrap();
    let executable = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
    if !executable.exists() {
        fs::write(folder.join(name), source).unwrap();
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2021", "-O", "-Coverflow-checks", name]).current_dir(&folder);
        if cfg!(target_env = "msvc") {
            rustc.arg("-Clink-arg=/STACK:268435456");
        }
        Ran::of(rustc, "").exits(0);
    }
    executable
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Sends a signal, such as `INT`, to a process that the test started.
#[cfg(unix)]
pub fn signal(process: &std::process::Child, name: &str) {
    let kill = format!("kill -{name} {}", process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// The source of a program that reads a number as `n`, and then does `body`.
pub fn reading_n(body: &str) -> String {
    let read = "std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap()";
    format!("fn main() {{ let n: i32 = {read}; {body} }}")
}

/// A text as PowerShell saves it.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Text with Windows's paths spelt as on Unix.
fn portable(text: &str) -> String {
    if cfg!(windows) {
        text.replace(".exe", "").replace("\\\\", "/").replace('\\', "/")
    } else {
        text.to_owned()
    }
}
