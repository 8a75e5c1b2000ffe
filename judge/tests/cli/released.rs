//! Workspaces that earlier releases wrote keep their meaning.
//!
//! `tests/workspaces/version-1` was made by the binary of commit 2886f47, and the expected values
//! here are what that binary gave. Never edit either.

use crate::fixture::{Project, shipped};

const TEST_FIELDS: [&str; 7] =
    ["problem", "case", "verdict", "cpu_ms", "wall_ms", "memory_kib", "message"];

fn version_1() -> Project {
    Project::copy_of(&shipped("judge/tests/workspaces/version-1"))
}

#[test]
fn version_1_keeps_its_verdicts_exit_statuses_and_json_fields() {
    let project = version_1();
    for (problem, verdicts, status) in [
        ("coin", "custom-1:AC", 0),
        ("echo", "custom-1:AC unanswered:ERR wrong:WA", 2),
        ("files", "sample-1:AC sample-2:WA", 1),
        ("guess", "custom-1:AC custom-2:WA", 1),
        ("loose", "long:OLE sample-1:AC sample-2:WA", 1),
    ] {
        let rows = project.judge(&["test", problem, "--json"]).exits(status).json();
        let brief = rows.iter().map(|row| format!("{}:{}", row["case"], row["verdict"]));
        assert_eq!(Vec::from_iter(brief).join(" ").replace('"', ""), verdicts);
        for row in &rows {
            assert!(TEST_FIELDS.iter().all(|field| !row[field].is_null()), "{row}");
        }
    }
    let ran = project.judge(&["bundle", "coin", "--for", "my-school", "--skip-tests"]);
    ran.exits(0).says("Ask before");
}

#[test]
fn the_untouched_starters_of_version_1_count_as_absent() {
    let project = version_1();
    project.judge(&["verify", "echo"]).exits(0).says("nothing to verify");
    let rows = project.judge(&["stress", "echo", "--json"]).exits(2).json();
    for field in TEST_FIELDS.iter().chain(&["seed", "runs", "unchecked"]) {
        assert!(!rows[0][field].is_null(), "no {field} in {}", rows[0]);
    }
}
