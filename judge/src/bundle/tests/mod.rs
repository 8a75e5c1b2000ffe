//! Joining and pruning, without cargo and without the compiler's say. What they give must
//! compile at once.

mod pruning;
mod sources;

use std::fs;
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use super::crates::{Crate, Crates};
use super::minify::minify;
use super::prune::{self, Pruner};
use super::source::{self, Joined};
use super::syntax::Source;
use super::text::Text;

/// A solution in `src/bin/p.rs`, and the library `lib` in `src/lib.rs`.
struct Package {
    folder: TempDir,
    features: Vec<String>,
    edition: &'static str,
}

impl Package {
    fn new(solution: &str) -> Self {
        let package =
            Self { folder: TempDir::new().unwrap(), features: Vec::new(), edition: "2021" };
        package.write("src/bin/p.rs", solution);
        package
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    fn crates(&self) -> Crates {
        Crates::with_library(Crate {
            name: "lib".into(),
            root: self.folder.path().join("src/lib.rs"),
            folder: self.folder.path().to_owned(),
            features: self.features.clone(),
            edition: self.edition.into(),
            ..Crate::default()
        })
    }

    fn join(&self) -> Result<Joined> {
        let solution = self.folder.path().join("src/bin/p.rs");
        source::join(&solution, &self.crates(), "2021", &|_| unreachable!("it has no build script"))
    }

    fn bundle(&self) -> Text {
        let joined = self.join().unwrap();
        let source = Source::lex(&joined.text).unwrap();
        let nodes = prune::outline(&source, &["lib"]).unwrap();
        Pruner::new(&source, &nodes).edits().apply(&joined.text).between("", "\n")
    }

    #[track_caller]
    fn bundle_and_run(&self, prints: &str) -> String {
        run(&self.bundle(), prints)
    }

    #[track_caller]
    fn minify_and_run(&self, prints: &str) -> String {
        run(&minify(&self.bundle(), 0).unwrap(), prints)
    }
}

/// Compiles a text alone with bare rustc, checks what it prints, and gives it back.
#[track_caller]
fn run(text: &str, prints: &str) -> String {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("pasted.rs"), text).unwrap();
    let mut rustc = Command::new("rustc");
    let compiled =
        rustc.args(["--edition=2021", "pasted.rs"]).current_dir(&folder).output().unwrap();
    assert!(compiled.status.success(), "{text}\n{}", String::from_utf8_lossy(&compiled.stderr));
    let ran = Command::new(folder.path().join("pasted")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&ran.stdout), prints, "{text}");
    text.to_owned()
}
