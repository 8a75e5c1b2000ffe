//! `judge bundle`, on a package `lib` with one problem, `p`.

mod crates;
mod delivery;
mod differential;
mod editions;
mod judges;
mod large;
mod libraries;
mod locations;
mod meaning;
mod portability;
mod pruning;
mod registry;

use std::process::Command;

use crate::fixture::{Project, Ran};

const SOLUTION: &str = "src/bin/p.rs";
const ANSWER: &str = "testdata/p/1.out";
const PRINTS_ONE: &str = "fn main() {\n    println!(\"1\");\n}\n";

fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n{rest}\n")
}

fn project(solution: &str) -> Project {
    let project = Project::with_case("", "1\n");
    project.write("Cargo.toml", manifest("lib", "")).write(SOLUTION, solution);
    project
}

/// Gives the package dependencies from a registry that is the folder `vendor`.
fn depend(project: &Project, dependencies: &str) {
    let sources = "source.crates-io.replace-with = \"local\"\nsource.local.directory = \"vendor\"";
    project.write(".cargo/config.toml", sources);
    project.write("Cargo.toml", manifest("lib", &format!("[dependencies]\n{dependencies}")));
}

/// Puts a crate in that registry. `rest` continues its manifest.
fn publish(project: &Project, name: &str, version: &str, rest: &str, library: &str) {
    let package =
        format!("[package]\nname = \"{name}\"\nversion = \"{version}\"\nedition = \"2018\"");
    project
        .write(&format!("vendor/{name}/Cargo.toml"), format!("{package}\n{rest}"))
        .write(&format!("vendor/{name}/.cargo-checksum.json"), r#"{"files": {}}"#)
        .write(&format!("vendor/{name}/src/lib.rs"), library);
}

/// A type with `count` methods, which take about 50 bytes each.
fn wide_type(count: usize) -> String {
    let method = |n| format!("    pub fn method_{n}(&self) -> usize {{ self.0 + {n} }}\n");
    format!(
        "pub struct Wide(pub usize);\nimpl Wide {{\n{}}}\n",
        String::from_iter((0..count).map(method))
    )
}

fn command(project: &Project, flags: &[&str]) -> Command {
    project.command_with_tools(&[&["bundle", "p"], flags].concat())
}

fn bundle(project: &Project, flags: &[&str]) -> Ran {
    Ran::of(command(project, flags), "")
}

/// Bundles, then takes nothing on trust: bare rustc compiles the text elsewhere, and it is run.
#[track_caller]
fn bundle_and_run(project: &Project, flags: &[&str], prints: &str) -> String {
    project.write(ANSWER, prints);
    let text = bundle(project, flags).exits(0).stdout.clone();
    let elsewhere = Project::empty();
    let mut rustc = elsewhere.program("rustc");
    rustc.args(["--edition=2021", "--crate-name=pasted", "-"]);
    Ran::of(rustc, text.clone()).exits(0);
    assert_eq!(Ran::of(elsewhere.program(elsewhere.path("pasted")), "").exits(0).stdout, prints);
    text
}

#[track_caller]
fn refused(project: &Project, flags: &[&str], status: i32, complaint: &str) {
    assert_eq!(bundle(project, flags).exits(status).says(complaint).stdout, "");
}

/// Makes a shell script stand in for an outside tool, and gives its path.
#[cfg(unix)]
fn tool(project: &Project, name: &str, body: &str) -> String {
    let path = project.path(&format!("tools/{name}"));
    project.write("tools/draft", format!("#!/bin/sh\n{body}\n"));
    // Another process writes it: a file that we had open while a thread forked could not be run.
    let mut install = project.program("install");
    install.arg("tools/draft").arg(&path);
    Ran::of(install, "").exits(0);
    path.to_str().unwrap().to_owned()
}
