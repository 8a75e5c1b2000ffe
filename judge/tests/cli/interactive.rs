//! An interactive verdict depends on what was said, and never on the scheduler.

use crate::fixture::Project;

fn with_patient_interactor(input: &str) -> Project {
    let project = Project::empty();
    project.helper("interactor", include_str!("../programs/patient.rs"));
    project.write("testdata/p/1.in", input);
    project
}

#[test]
fn a_bad_query_and_then_a_crash_is_always_wa() {
    let project = with_patient_interactor("");
    for case in 2..=50 {
        project.write(&format!("testdata/p/{case}.in"), "");
    }
    // Directly, and through the relay.
    for settings in ["", "output-limit = 1"] {
        let rows = project.settings(settings).act("bad-query", &["--json", "--jobs", "4"]).json();
        assert!(rows.len() == 50 && rows.iter().all(|row| row["verdict"] == "WA"), "{rows:?}");
    }
}

#[test]
fn a_bad_query_is_wa_however_late_the_interactor_reads_it() {
    let project = with_patient_interactor("late");
    for settings in ["", "output-limit = 1"] {
        project.settings(settings).act("bad-query", &["--json"]).exits(1).says("\"WA\"");
    }
}

#[test]
fn a_crash_after_closing_stdout_is_re_and_sleep_between_queries_counts() {
    let project = with_patient_interactor("");
    project.act("hang-up", &[]).gives("RE").says("exit status 3");
    project.act("doze", &["--time-limit", "250ms", "--json"]).exits(1).says("wall-clock limit");
}

#[cfg(unix)]
#[test]
fn flooding_a_slow_interactor_is_the_solutions_tle_and_no_missing_flush() {
    let ran = with_patient_interactor("slow").act("flood", &["--time-limit", "100ms"]);
    ran.gives("TLE").says("more than the interactor had read").omits("flush");
}

#[cfg(unix)]
#[test]
fn many_jobs_fit_within_few_open_files() {
    let project = with_patient_interactor("");
    for case in 1..=32 {
        project.write(&format!("testdata/p/{case}.in"), "");
    }
    let ran = project.under("ulimit -n 256", "ignore-input", &["--jobs", "16"]);
    ran.gives(&["AC"; 32].join(" "));
}

#[test]
fn the_example_interactor_works_shows_a_pass_when_asked_and_doubts_a_received_sample() {
    let project = Project::empty();
    project.write("testdata/p/1.in", "37\n").judge(&["new", "p", "--interactor"]).exits(0);
    project.write("talk", "? 50\n! 37\n");
    project.act("copy talk -", &[]).gives("ERR").says("interactor.rs is still the example");
    project.adopt("problems/p/interactor.rs");
    project.act("copy talk -", &[]).gives("AC").omits("? 50");
    project.act("copy talk -", &["--verbose"]).gives("AC").says("solution   > ? 50");
    project.write("talk", "! 36\n").act("copy talk -", &[]).gives("WA").says("is 37, not 36");
    project.write("talk", "! 37\n? 9\n").act("copy talk -", &[]).gives("WA").says("goes on after");
    project.case("p/sample-1", "<\n=\n", "? 50\n? 25\n! 25\n");
    project.act("copy talk -", &["--case", "sample-1"]).gives("ERR").says("probably a dialogue");
}

#[test]
fn a_log_that_no_checker_reads_passes_only_if_it_is_the_answer() {
    let project = Project::with_case("37", "6");
    project.helper("interactor", include_str!("../programs/interactor.rs"));
    project.write("talk", "37\n").act("copy talk -", &[]).gives("ERR").says("no checker reads it");
    project.case("p/1", "37", "1").act("copy talk -", &[]).gives("AC");
}
