//! `judge import`.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::fixture::{Project, Ran, utf16};

fn zip(files: &[(&str, &str)], method: CompressionMethod) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn import(project: &Project, files: &[(&str, &str)], flags: &[&str]) -> Ran {
    project.write("tests.zip", zip(files, CompressionMethod::Deflated));
    project.judge(&[&["import", "p", "tests.zip"], flags].concat())
}

/// Each file of problem `p`, as `name=content`.
fn stored(project: &Project) -> String {
    let show = |name| format!("{name}={}", project.read(&format!("testdata/p/{name}")));
    project.list("testdata/p").into_iter().map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_layout_is_stored_byte_for_byte_from_a_folder_and_is_the_same_from_a_zip() {
    for (input, answer) in [
        ("01.in", "01.out"),
        ("I.01", "O.01"),
        ("data/sample/01.in", "data/sample/01.ans"),
        ("input/input01.txt", "output/output01.txt"),
        ("in/01.txt", "out/01.txt"),
        ("in/01.in", "out/01.out"),
        ("tests/01", "tests/01.a"),
        ("a_input01.txt", "a_output01.txt"),
    ] {
        let project = Project::package();
        let files = [(input, "a  \n"), (answer, "\u{feff}b\r\nc"), ("README.md", "")];
        for (name, text) in files {
            project.write(&format!("download/{name}"), text);
        }
        project.judge(&["import", "p", "download"]).exits(0).says("1 case").says("judge test p");
        import(&project, &files, &[]).exits(0).says("1 case already there");
        assert_eq!(stored(&project), "01.in=a  \n 01.out=\u{feff}b\r\nc");
        assert_eq!(project.list("src/bin"), ["p.rs"]);
    }
}

#[test]
fn odd_paths_in_a_zip_stay_in_the_folder_and_litter_is_ignored() {
    let project = Project::package();
    let files = [
        ("../../up.in", "longer than the next"),
        ("../../up.out", "2"),
        ("win\\a?.in", "3"),
        ("win\\a?.out", "4"),
        ("win/a*.in", "5"),
        ("win/a*.out", "6"),
        ("__MACOSX/x.in", ""),
        ("._up.in", ""),
    ];
    import(&project, &files, &[]).exits(0).omits("unpaired");
    let expected = "up.in=longer than the next up.out=2 \
        win-a_-1.in=3 win-a_-1.out=4 win-a_.in=5 win-a_.out=6";
    assert_eq!(stored(&project), expected);
}

#[test]
fn what_cannot_be_paired_is_listed_and_not_guessed() {
    let project = Project::package();
    let names = ["1.in", "1.out", "2.in", "3.out", "4.in", "4.out", "4.ans"];
    let ran = import(&project, &names.map(|name| (name, name)), &[]);
    ran.exits(2)
        .says("2.in has no answer")
        .says("3.out has no input")
        .says("4.ans is one of several");
    assert_eq!(stored(&project), "1.in=1.in 1.out=1.out");
}

#[test]
fn an_input_alone_is_a_case_of_a_random_problem() {
    let project = Project::package();
    project.settings("check = \"distribution\"");
    import(&project, &[("1.in", "a")], &[]).exits(0);
    assert_eq!(stored(&project), "1.in=a");
}

#[test]
fn only_force_replaces_a_case_or_an_answer() {
    let project = Project::with_case("a", "mine");
    project.write("testdata/p/2.in", "b");
    let files = [("1.in", "c"), ("1.out", "C"), ("x.in", "b"), ("x.out", "B")];
    for _ in 0..2 {
        import(&project, &files, &[]).exits(0);
        assert_eq!(stored(&project), "1-1.in=c 1-1.out=C 1.in=a 1.out=mine 2.in=b 2.out=B");
    }
    let files = [("1.in", "a"), ("1.out", "A"), ("2.in", "d"), ("2.out", "D")];
    import(&project, &files[..2], &[]).exits(2).says("--force");
    assert_eq!(project.read("testdata/p/1.out"), "mine");
    import(&project, &files, &["--force"]).exits(0).says("replaced 2 cases");
    assert_eq!(stored(&project), "1-1.in=c 1-1.out=C 1.in=a 1.out=A 2.in=d 2.out=D");
}

#[test]
fn a_damaged_or_oversized_zip_changes_nothing() {
    let files = [("1.in", "a"), ("1.out", "b"), ("2.in", "c"), ("2.out", "MARK")];
    let whole = zip(&files, CompressionMethod::Stored);
    let places = |mark: &'static [u8]| (0..whole.len()).filter(|&at| whole[at..].starts_with(mark));
    let [mut flipped, mut huge, mut twice] = [(); 3].map(|()| whole.clone());
    places(b"2.in").for_each(|at| twice[at] = b'1');
    places(b"MARK").for_each(|at| flipped[at] = b'm');
    // The top byte of each unpacked size in the zip's directory.
    places(b"PK\x01\x02").for_each(|at| huge[at + 27] = 0xF0);
    let cut = whole[..whole.len() / 2].to_vec();
    for (bytes, cause) in [
        (flipped, "cannot unpack 2.out"),
        (huge, "holds over"),
        (cut, "damaged"),
        (twice, "two files named 1.in"),
    ] {
        let project = Project::package();
        project.write("a.zip", bytes).judge(&["import", "p", "a.zip"]).exits(2).says(cause);
        assert!(project.list("testdata").is_empty() && project.list("problems").is_empty());
    }
}

#[test]
#[ignore = "takes several seconds"]
fn too_many_files_or_tests_are_refused() {
    let project = Project::package();
    let names: Vec<_> = (0..=200_000).map(|number| format!("{number}.in")).collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    project.write("a.zip", zip(&files, CompressionMethod::Stored));
    project.judge(&["import", "p", "a.zip"]).exits(2).says("over 200000 files");
    let tests = vec![r#"{"input": "", "output": ""}"#; 100_001].join(",");
    project.write("a.json", format!(r#"{{"tests": [{tests}]}}"#));
    project.judge(&["import", "p", "a.json"]).exits(2).says("over 100000 tests");
    assert!(project.list("testdata").is_empty());
}

#[test]
fn a_cph_file_is_found_in_its_hidden_folder_however_it_was_saved() {
    let project = Project::package();
    let tests = json!([{"id": 1, "input": "a  \n", "output": "é"}]);
    let saved = json!({"name": "A", "url": "/code/a.cpp", "timeLimit": 1500, "tests": tests});
    let saved = utf16(&saved.to_string());
    project.write("code/.cph/.a.cpp_1.prob", saved).judge(&["import", "p", "code"]).exits(0);
    assert_eq!(stored(&project), "sample-1.in=a  \n sample-1.out=é");
    assert!(project.read("problems/p/problem.toml").contains("time-limit = \"1.5s\""));
}

#[test]
fn what_holds_no_cases_is_an_error_that_names_it() {
    let project = Project::package();
    project.write("notes/README.md", "").write("a.json", "{}").write("a.tgz", b"\x1f\x8b\x08");
    for path in ["notes", "a.json", "a.tgz", "gone"] {
        project.judge(&["import", "p", path]).exits(2).says(path);
    }
    project.judge(&["import", "../p", "notes"]).exits(2).says("cannot name a problem");
    assert!(project.list("testdata").is_empty());
}

#[test]
fn a_folder_of_cases_that_cargo_could_not_name_gets_no_solution() {
    let project = Project::package();
    project.case("two sum/1", "", "").write("a.json", r#"{"tests": []}"#);
    project.judge(&["import", "two sum", "a.json"]).exits(0);
    assert!(project.list("src/bin").is_empty());
}
