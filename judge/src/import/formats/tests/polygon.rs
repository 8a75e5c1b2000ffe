use super::{assert_sets, files_in, read, settings};

const POLYGON: &str = r#"<problem><names><name language="english" value="A &amp; B"/></names>
    <judging input-file="in.txt" output-file=""><testset name="tests">
      <time-limit>1500</time-limit><memory-limit>67108864</memory-limit><test-count>2</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests><test group="small" points="40"/><test group="big"/></tests>
      <groups><group name="small" points-policy="complete-group"/>
        <group name="big" points="60" points-policy="complete-group">
          <dependencies><dependency group="small"/></dependencies></group></groups>
    </testset></judging>
    <assets><checker><source path="files/near.cpp"/><testset><test-count>1</test-count></testset></checker>
      <solutions><solution tag="main"><source path="solutions/a.rs"/></solution>
        <solution tag="time-limit-exceeded-or-accepted"><source path="solutions/b.rs"/></solution>
      </solutions></assets></problem>"#;

/// A package with this `problem.xml`, and all that `POLYGON` names.
fn files(xml: &str) -> Vec<(&str, &str)> {
    vec![
        ("problem.xml", xml),
        ("files/near.cpp", "#include \"testlib.h\"\n#include <vector>"),
        ("files/testlib.h", ""),
        ("files/gen.cpp", ""),
        ("files/tests/checker-tests/01", "x"),
        ("solutions/a.rs", ""),
        ("solutions/b.rs", ""),
        ("tests/01", "1"),
        ("tests/01.a", "2"),
        ("tests/02", "3"),
        ("tests/02.a", "4"),
    ]
}

#[test]
fn a_package_gives_its_tests_groups_and_programs_with_their_headers() {
    let package = read(&files(POLYGON));
    assert_sets(
        &package,
        "title = 'A & B'\ntime-limit = '1.5s'\nmemory-limit = '64MB'\ninput-file = 'in.txt'
        groups = [{name = 'small', points = 40.0, cases = ['01']},
            {name = 'big', points = 60.0, cases = ['02'], requires = ['small']}]
        online-judge = true",
    );
    assert_eq!(files_in(&package, "checker/"), ["near.cpp", "testlib.h"]);
    assert_eq!(files_in(&package, "accepted/"), ["a.rs"]);
    let expectations = String::from_utf8_lossy(&package.files["submissions.toml"]);
    assert!(expectations.contains(r#"["AC", "TLE"]"#), "{expectations}");
}

#[test]
fn a_package_whose_tests_are_not_generated_cannot_be_judged() {
    assert!(read(&files(POLYGON)[..9]).obstacles()[0].contains("doall.sh"));
}

#[test]
fn points_are_kept_only_if_every_group_is_all_or_nothing() {
    for (old, new, points) in [
        (
            r#"name="small" points-policy"#,
            r#"name="small" points="5" points-policy"#,
            [Some(5.0), Some(60.0)],
        ),
        (r#" points="60""#, "", [Some(40.0), None]),
        (r#"60" points-policy="complete-group"#, r#"60" points-policy="each-test"#, [None, None]),
    ] {
        let package = read(&files(&POLYGON.replace(old, new)));
        assert_eq!(
            Vec::from_iter(package.groups.iter().map(|group| group.points)),
            points,
            "{new}"
        );
        assert_eq!(package.notes.is_empty(), points[0].is_some(), "{:?}", package.notes);
    }
}

#[test]
fn full_marks_are_a_tests_points_or_a_hundred_percent() {
    let percent =
        POLYGON.replace("<judging", r#"<judging treat-points-from-checker-as-percent="true""#);
    let worthless = POLYGON.replace(r#"points="60" "#, "");
    for (xml, marks) in [
        (POLYGON, "{01 = 40.0}"),
        (&worthless, "{01 = 40.0, 02 = 0.0}"),
        (&percent, "{01 = 100.0, 02 = 100.0}"),
    ] {
        let mut files = files(xml);
        files.push(("files/near.cpp", "quitp(40);"));
        assert_sets(&read(&files), &format!("full-marks = {marks}"));
    }
}

#[test]
fn what_we_do_not_know_in_problem_xml_is_a_caveat() {
    assert_eq!(settings(&read(&files(POLYGON))).get("caveat"), None);
    let xml =
        POLYGON.replace("<assets>", "<assets><scorer/>").replace("<test ", "<test weight='2' ");
    let package = read(&files(&xml));
    let caveat = settings(&package)["caveat"].to_string();
    assert!(caveat.contains("`<scorer>`") && caveat.contains("`<test weight>`"), "{caveat}");
    assert!(package.groups.iter().all(|group| group.points.is_none()));
}
