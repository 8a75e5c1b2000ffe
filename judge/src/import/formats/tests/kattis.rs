use judge_core::problem::submissions::{ANY, Expectation};
use judge_core::problem::verdict::Verdict::{Ac, Tle, Wa};

use super::{assert_sets, read, settings};
use crate::import::formats::Package;

const SCORING: &str = "problem_format_version: 2025-09\ntype: scoring";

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
fn legacy_points_are_kept_only_where_the_grader_adds_up_the_least_of_each_group() {
    let least = |more: &str| format!("grader_flags: min\n{more}");
    let (thirty, seventy) = (&*least("accept_score: 30"), &*least("accept_score: 70"));
    for (files, expected) in [
        (["", thirty, seventy], &[30.0, 70.0][..]),
        (["accept_score: 50", &least(""), &least("accept_score: '7.5'")], &[50.0, 7.5]),
        (["", "grader_flags: min", "grader_flags: avg first_error min"], &[1.0, 1.0]),
        // The default grader adds up the cases.
        (["", "accept_score: 30", "accept_score: 70"], &[]),
        (["grader_flags: min", thirty, seventy], &[]),
        (["grader_flags: max", thirty, seventy], &[]),
        (["on_reject: break", "grader_flags: min always_accept", seventy], &[]),
        (["", thirty, "grader_flags: min avg"], &[]),
        (["", thirty, &least("reject_score: 5")], &[]),
        (["", thirty, &least("accept_score: -1")], &[]),
        (["", thirty, &least("acept_score: 70")], &[]),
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
        ("{max_score: 60, require_pass: [sample, secret/a]}", &[40.0, 60.0]),
        ("{max_score: 60, require_pass: secret/none}", &[]),
        ("max_score: unbounded", &[]),
        ("", &[]),
    ] {
        assert_eq!(points(SCORING, "test_group.yaml", ["", "max_score: 40", b]), expected, "{b}");
    }
    for secret in ["score_aggregation: min", "score_aggregation: pass-fail"] {
        let files = [secret, "max_score: 100", "max_score: 100"];
        assert_eq!(points(SCORING, "test_group.yaml", files), [0.0; 0], "{secret}");
    }
}

#[test]
fn a_subtask_requires_its_subfolders_and_whatever_must_pass_before_it_is_judged() {
    let b = [("data/secret/b/1.in", "3"), ("data/secret/b/1.ans", "3")];
    let requirements = |problem, more: &[(&str, &str)]| {
        let groups = kattis(problem, &[&b, more].concat()).groups;
        let subtasks = groups.into_iter().filter(|group| group.points.is_some());
        Vec::from_iter(subtasks.map(|group| group.requires.unwrap_or_default().join(" ")))
    };
    let newer = [
        ("data/secret/test_group.yaml", "require_pass: sample"),
        ("data/secret/a/test_group.yaml", "max_score: 40"),
        ("data/secret/a/deep/1.in", "4"),
        ("data/secret/a/deep/1.ans", "4"),
        ("data/secret/b/test_group.yaml", "{max_score: 60, require_pass: secret/a}"),
    ];
    let expected = ["secret/a/deep sample", "secret/a secret/a/deep sample"];
    assert_eq!(requirements(SCORING, &newer), expected);
    // The format's default is `break`, at every level.
    for (top, secret, expected) in [
        ("", "", ["sample", "sample secret/a"]),
        ("on_reject: continue", "", ["", ""]),
        ("on_reject: continue", "on_reject: break", ["", "secret/a"]),
    ] {
        let legacy = [
            ("data/testdata.yaml", top),
            ("data/secret/testdata.yaml", secret),
            ("data/secret/a/testdata.yaml", "grader_flags: min"),
            ("data/secret/b/testdata.yaml", "grader_flags: min"),
        ];
        assert_eq!(requirements("type: scoring", &legacy), expected);
    }
}

#[test]
fn what_the_secret_cases_share_is_the_problems_and_the_samples_keep_their_own() {
    let loose = [("data/secret/testdata.yaml", "output_validator_flags: float_tolerance 1e-6")];
    let package = kattis("", &loose);
    assert_sets(&package, "absolute-error = 1e-6\nrelative-error = 1e-6");
    assert_eq!(settings(&package)["groups"][0]["absolute-error"].as_str(), Some("none"));
}

#[test]
fn the_limits_that_a_package_leaves_out_are_the_formats() {
    let yaml = "problem_format_version: 2025-09\nlimits: {time_resolution: 0.5}";
    let package = kattis(yaml, &[("output_validator/v.C", "")]);
    assert_sets(&package, "helper-time-limit = '60s'\ncount-stderr = true");
    assert_eq!((package.expectations.time_resolution, package.obstacles().len()), (Some(0.5), 0));
    assert_eq!(settings(&kattis("", &[])).get("count-stderr"), None);
}

#[test]
fn full_marks_on_a_case_follow_from_its_groups_aggregation() {
    for (aggregation, marks) in [("min", "60.0"), ("sum", "30.0")] {
        let group = format!("{{max_score: 60, score_aggregation: {aggregation}}}");
        let more = [
            ("output_validator/v.py", "pass"),
            ("data/secret/a/test_group.yaml", &group),
            ("data/secret/a/2.in", "3"),
            ("data/secret/a/2.ans", "3"),
        ];
        assert_sets(&kattis(SCORING, &more), &format!("full-marks = {{'secret-*' = {marks}}}"));
    }
}

#[test]
fn a_key_that_we_do_not_know_is_a_caveat_and_a_harmless_one_is_not() {
    let harmless = "author: A\nlimits: {code: 64}\nconstants: {n: {value: 5}}";
    let package = kattis(harmless, &[("data/sample/1.yaml", "hint: think")]);
    assert_eq!(settings(&package).get("caveat"), None);
    let package = kattis("limits: {stack: 8}", &[("data/testdata.yaml", "validator_flags: x")]);
    let caveat = settings(&package)["caveat"].to_string();
    assert!(caveat.contains("`limits.stack` in problem.yaml"), "{caveat}");
    assert!(caveat.contains("`validator_flags` in data/testdata.yaml"), "{caveat}");
}

#[test]
fn files_that_the_formats_tools_ignore_are_ignored() {
    let more = [
        ("output_validators/v.py", "pass"),
        ("output_validators/w.py.disabled", "pass"),
        ("output_validators/x.template/main.py", "pass"),
        ("data/secret/-old.in", "1"),
    ];
    let package = kattis("validation: custom", &more);
    assert_eq!(package.obstacles(), [""; 0]);
    assert_eq!(package.cases.len(), 2);
}

#[test]
fn only_a_folders_own_name_replaces_what_is_expected_there() {
    let lenient = "{permitted: [AC, WA, TLE]}";
    for (folder, rules, expected) in [
        ("accepted", format!("'*/*.py': {lenient}"), Expectation::new(&[Ac], &[])),
        ("wrong_answer", format!("wrong_answer/*: {lenient}"), Expectation::new(&[Ac, Wa], &[Wa])),
        (
            "wrong_answer",
            format!("wrong_answer: {lenient}"),
            Expectation::new(&[Ac, Wa, Tle], &[Wa]),
        ),
        ("rejected", "'*': {required: [TLE]}".into(), Expectation::new(ANY, &[Tle])),
        ("wrong_answer", "'*': {required: [WA, TLE]}".into(), Expectation::new(&[Ac, Wa], &[Wa])),
    ] {
        let path = format!("{folder}/a.py");
        let more =
            [(&*format!("submissions/{path}"), ""), ("submissions/submissions.yaml", &rules)];
        let own = kattis("", &more).expectations.expect.remove(&path);
        assert_eq!(own.or(Expectation::of_folder(folder)), Some(expected), "{rules}");
    }
}

#[test]
fn legacy_samples_that_score_are_no_subtask() {
    for (top, has_points) in [("", false), ("grader_flags: ignore_sample", true)] {
        let more = [
            ("data/testdata.yaml", top),
            ("data/sample/testdata.yaml", "accept_score: 10"),
            ("data/secret/a/testdata.yaml", "grader_flags: min"),
        ];
        assert_eq!(!kattis("type: scoring", &more).groups.is_empty(), has_points, "{top}");
    }
}

#[test]
fn a_group_with_groups_inside_it_is_no_subtask() {
    let package = kattis(
        "type: scoring",
        &[
            ("data/secret/a/testdata.yaml", "grader_flags: min"),
            ("data/secret/a/deep/1.in", "3"),
            ("data/secret/a/deep/1.ans", "3"),
        ],
    );
    assert_eq!(settings(&package).get("groups"), None);
}
