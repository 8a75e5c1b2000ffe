//! Incremental builds: who gets a cache, and when a full build takes over.

use crate::fixture::{Project, printing};

const CACHES: &str = "target/judge/.build/incremental";

#[test]
fn only_the_solutions_edited_last_keep_a_cache() {
    let project = Project::package();
    for (name, age) in [("a", 50), ("b", 40), ("c", 30), ("d", 20)] {
        let source = format!("src/bin/{name}.rs");
        project.write(&source, printing("1")).backdate(&source, age);
        project.case(&format!("{name}/1"), "", "1").judge(&["test", name]).gives("AC");
    }
    project.judge(&["test", "a"]).gives("AC");
    assert_eq!(project.list(CACHES), ["b", "c", "d"]);
    project.write("src/bin/a.rs", printing("2")).judge(&["test"]).gives("WA AC AC AC");
    assert_eq!(project.list(CACHES), ["b", "c", "d"]);
}

/// A solution that is heavy, and prints which kind of build it is. The kinds are logged too.
#[cfg(unix)]
fn judge_heavy(project: &Project, body: &str) -> crate::fixture::Ran {
    let wrapper = r#"case "$*" in *p.rs*incremental*|*incremental*p.rs*) KIND=quick;; *p.rs*) KIND=full;; *) exec "$@";; esac
        echo $KIND >> builds; exec "$@" --cfg $KIND"#;
    if !project.path("wrap").exists() {
        project.script("wrap", wrapper);
    }
    let solution = format!(
        "fn main() {{ {body}
            for step in 0..100_000_000_u32 {{ std::hint::black_box(step); }}
            println!(\"{{}}\", if cfg!(full) {{ \"full\" }} else {{ \"quick\" }});
        }}"
    );
    project.write("src/bin/p.rs", solution).settings("time-limit = 20");
    let mut command = project.command(&["test", "p"]);
    command.env("RUSTC_WRAPPER", project.path("wrap")).env("RUSTFLAGS", "-Copt-level=0");
    // Cargo lets this outrank any profile.
    command.env("CARGO_INCREMENTAL", "1");
    crate::fixture::Ran::of(command, "")
}

#[cfg(unix)]
#[test]
fn a_heavy_case_is_timed_on_a_full_build_and_the_next_run_starts_with_one() {
    let project = Project::package();
    project.case("p/1", "", "full");
    judge_heavy(&project, "").gives("AC");
    judge_heavy(&project, "let _edit = 1;").gives("AC");
    assert_eq!(project.read("builds"), "quick\nfull\nfull\n");
}

#[cfg(unix)]
#[test]
fn no_full_build_takes_over_from_a_source_that_was_saved_meanwhile() {
    let project = Project::package();
    project.case("p/1", "", "full").write("next.rs", printing("\"full\""));
    judge_heavy(&project, "std::fs::copy(\"next.rs\", \"src/bin/p.rs\").unwrap();").gives("WA");
}
