use super::{assert_sets, read, settings};
use crate::import::Package;

/// A package with a sample and the secret group `a`, and these files besides.
fn kattis(problem: &str, more: &[(&str, &str)]) -> Package {
    let usual = [
        ("problem.yaml", problem),
        ("data/sample/1.in", "1\n"),
        ("data/sample/1.ans", "1\n"),
        ("data/secret/a/1.in", "2\n"),
        ("data/secret/a/1.ans", "2\n"),
    ];
    read(&[&usual, more].concat())
}

#[test]
fn every_version_of_problem_yaml_gives_its_settings() {
    let validator = [("output_validator/v.py", "pass")];
    for (yaml, more, expected) in [
        ("", &[][..], "check = 'tokens'\nignore-case = true\noutput-limit = '8MB'"),
        (
            "name: An interactive multi-pass tale\nsource: interactive\n\
             validator_flags: case_sensitive float_tolerance 1e-4\nlimits: {memory: 64}",
            &[(".timelimit", "3\n")],
            "ignore-case = false\nabsolute-error = 1e-4\nrelative-error = 1e-4\n\
             memory-limit = '64MB'\ntime-limit = '3s'",
        ),
        (
            "problem_format_version: 2023-07-draft\ntype: [interactive, multi-pass]\n\
             name: {sv: Ett, en: One}\nlimits: {time_limit: 1.5, validation_passes: 3}",
            &validator,
            "interactive = true\npasses = 3\ntitle = 'One'\ntime-limit = '1.5s'",
        ),
        ("validation: custom score\ngrading: {objective: min}", &validator, "objective = 'min'"),
        (
            "problem_format_version: 2025-09",
            &[validator[0], ("data/test_group.yaml", "output_validator_args: [a b, 1]")],
            "checker-args = ['a b', '1']\nprotocol = 'kattis'",
        ),
    ] {
        let package = kattis(yaml, more);
        assert_eq!(package.obstacles(), [""; 0]);
        assert_sets(&package, expected);
        let is_interactive = settings(&package).contains_key("interactive");
        assert_eq!(is_interactive, expected.contains("interactive"));
        assert_eq!(settings(&package).contains_key("output-limit"), !is_interactive);
    }
}

/// The points of the groups `secret/a` and `secret/b`, given the settings of `secret`, `a` and `b`.
fn points(problem: &str, file: &str, [secret, a, b]: [&str; 3]) -> Vec<f64> {
    let paths = ["", "a/", "b/"].map(|folder| format!("data/secret/{folder}{file}"));
    let package = kattis(
        problem,
        &[
            (&paths[0], secret),
            (&paths[1], a),
            (&paths[2], b),
            ("data/secret/b/1.in", "3"),
            ("data/secret/b/1.ans", "3"),
        ],
    );
    let points: Vec<f64> = package.groups.iter().filter_map(|group| group.points).collect();
    let says_so = package.notes.iter().any(|note| note.contains("points are left out"));
    assert_eq!(says_so, points.is_empty());
    points
}

#[test]
fn legacy_points_are_kept_only_where_the_grader_takes_the_least_of_a_group() {
    for (files, expected) in [
        (["grader_flags: min", "accept_score: 30", "accept_score: 70"], &[30.0, 70.0][..]),
        (["{grader_flags: min, accept_score: 50}", "", "accept_score: 7.5"], &[50.0, 7.5]),
        (["", "grader_flags: min", "grader_flags: first_error min"], &[1.0, 1.0]),
        // The default grader adds up the cases.
        (["", "accept_score: 30", "accept_score: 70"], &[]),
        (["grader_flags: min", "accept_score: 30", "grader_flags: avg"], &[]),
        (["grader_flags: min", "accept_score: 30", "reject_score: 5"], &[]),
        (["grader_flags: min", "accept_score: 30", "accept_score: -1"], &[]),
    ] {
        assert_eq!(points("type: scoring", "testdata.yaml", files), expected, "{files:?}");
    }
}

#[test]
fn points_of_2025_are_kept_only_where_a_group_passes_or_fails_on_its_own() {
    for (b, expected) in [
        ("max_score: 60", &[40.0, 60.0][..]),
        ("{max_score: 60, score_aggregation: min}", &[40.0, 60.0]),
        ("{max_score: 60, score_aggregation: sum}", &[]),
        ("{max_score: 60, require_pass: secret/a}", &[]),
        ("max_score: unbounded", &[]),
        ("", &[]),
    ] {
        let problem = "problem_format_version: 2025-09\ntype: scoring";
        assert_eq!(points(problem, "test_group.yaml", ["", "max_score: 40", b]), expected, "{b}");
    }
}

#[test]
fn a_group_with_groups_inside_it_is_no_subtask() {
    let package = kattis(
        "type: scoring",
        &[
            ("data/secret/testdata.yaml", "grader_flags: min"),
            ("data/secret/a/deep/1.in", "3"),
            ("data/secret/a/deep/1.ans", "3"),
        ],
    );
    assert_eq!(settings(&package).get("groups"), None);
}
