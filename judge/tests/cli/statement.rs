//! `judge spec --statement`, `--paste` and `--bounds`, and their keys in `watch`.

use crate::fixture::{Project, Ran, compiled_text, utf16};

const SPEC: &str = "problems/p/input.spec";
const READ: &str = "count: 1..=2e5\nw: [1..=1e19; count]\n";

fn page(promise: &str) -> String {
    format!(
        r"<h3>Constraints</h3><ul><li><var>1 \le count \le 2 \times 10^5</var>
        <li><var>1 \le W_i \le 10^{{19}}</var><li>{promise}</ul>
        <h3>Input</h3><pre><var>count</var>
        <var>W_1</var> <var>\ldots</var> <var>W_{{count}}</var></pre>
        <h3>Output</h3><p>The mean is accepted with an absolute or relative error of <var>10^{{-6}}</var>.</p>
        <h3>Sample Input 1</h3><pre>3
        70 31 50</pre><h3>Sample Output 1</h3><pre>50.333333</pre>"
    )
}

/// The problem `p` as it arrives, with its statement in `page.html`.
fn arrived() -> Project {
    let project = Project::package();
    project.case("p/sample-1", "3\n70 31 50\n", "50.333333\n").write("page.html", page(""));
    project.judge(&["new", "p"]).exits(0);
    project
}

fn read(project: &Project, flags: &[&str]) -> Ran {
    project.judge(&[&["spec", "p", "--statement", "page.html"], flags].concat())
}

#[test]
fn a_statement_gives_the_spec_the_settings_and_the_starter() {
    let project = arrived();
    project.judge(&["spec", "p"]).exits(0);
    project.case("p/custom-1", "1\n-5\n", "-5\n").write("page.html", utf16(&page("")));
    read(&project, &[]).exits(0).says("absolute-error");
    assert_eq!(project.read(SPEC), READ);
    assert!(project.read("src/bin/p.rs").contains("let w: Vec<u64> = (0..count)"));
    let near = compiled_text("fn main() { println!(\"50.33334\"); }");
    project.judge(&["test", "p", "--case", "sample-1", "--command", &near]).gives("AC");

    let again = project.command(&["spec", "p", "--statement", "-"]);
    Ran::of(again, page("")).exits(0);
}

#[test]
fn what_the_user_wrote_stays_unless_it_is_forced() {
    let project = arrived();
    let solution =
        project.read("src/bin/p.rs").replace("    out.flush()", "    // sort\n    out.flush()");
    project.write("src/bin/p.rs", &solution).settings("absolute-error = 1e-9\n");
    project.write(SPEC, "guessed\nn: 1..=500\na: [1..=100; n]\n");
    read(&project, &[]).exits(2).says("has been edited; add --force");
    assert!(project.read(SPEC).contains("500"));

    std::fs::remove_file(project.path(SPEC)).unwrap();
    read(&project, &[]).exits(0).says("yours stays");
    assert_eq!(project.read("problems/p/problem.toml"), "absolute-error = 1e-9\n");

    project.write(SPEC, "n: 1..=");
    read(&project, &["--force"]).exits(0);
    assert_eq!(project.read(SPEC), READ);
    assert!(project.read("problems/p/problem.toml").contains("relative-error"));
    assert_eq!(project.read("src/bin/p.rs"), solution);
}

#[test]
fn a_free_answer_outranks_the_comparison_that_a_problem_arrives_with() {
    let project = arrived();
    project
        .settings("url = \"https://atcoder.jp/contests/abc1/tasks/abc1_a\"\ncheck = \"tokens\"\n");
    project.write("page.html", page("").replace("The mean", "If there are several, print any. It"));
    read(&project, &[]).exits(0);
    assert!(project.read("problems/p/problem.toml").contains("check = \"any\""));
}

#[test]
fn the_statement_of_another_problem_changes_nothing() {
    let project = arrived();
    let before = (project.read("src/bin/p.rs"), project.read("problems/p/problem.toml"));
    project.write("page.html", page("").replace("70 31", "70 32"));
    read(&project, &["--force"]).exits(2).says("page.html: it is another problem's statement");
    assert_eq!(project.list("problems/p"), ["problem.toml"]);
    assert_eq!((project.read("src/bin/p.rs"), project.read("problems/p/problem.toml")), before);
}

#[test]
fn a_find_is_undecided_and_not_saved_while_a_sentence_is_unread() {
    let project = arrived();
    project.write("page.html", page("The weights are coprime."));
    read(&project, &[]).exits(0).says("unread \"The weights are coprime.\"");
    let crash = compiled_text("fn main() { std::process::exit(3) }");
    let stress = project.judge(&["stress", "p", "--runs", "3", "--command", &crash]);
    stress.exits(2).says("The weights are coprime.").says("judge add p --input");
    assert_eq!(project.list("testdata/p"), ["sample-1.in", "sample-1.out"]);
}

#[test]
fn typed_bounds_must_accept_the_samples() {
    let project = arrived();
    project
        .judge(&["spec", "p", "--bounds", "n=2e5 a=50"])
        .exits(2)
        .says("refuse testdata/p/sample-1.in");
    project.judge(&["spec", "p", "--bounds", "n=2e5"]).exits(0).says("still guessed: a");
    project.judge(&["spec", "p", "--bounds", "a=0..=1e19"]).exits(0).omits("guessed");
    assert_eq!(project.read(SPEC), "n: 1..=2e5\na: [0..=1e19; n]\n");
    assert!(project.read("src/bin/p.rs").contains("Vec<u64>"));
}

#[test]
fn a_package_gets_a_spec_from_its_statement_unless_its_own_data_breaks_that() {
    let statement = r"\section*{Input} The only line contains an integer $n$ ($1 \le n \le 10^3$).";
    for (secret, spec) in [("1000\n", true), ("1001\n", false)] {
        let project = Project::package();
        project
            .write("in/problem.yaml", "name: P\n")
            .write("in/problem_statement/problem.en.tex", statement);
        project.write("in/data/sample/1.in", "7\n").write("in/data/sample/1.ans", "7\n");
        project.write("in/data/secret/1.in", secret).write("in/data/secret/1.ans", "7\n");
        project.judge(&["import", "p", "in"]).exits(0).says(if spec {
            SPEC
        } else {
            "refuses testdata/p/secret-1.in"
        });
        assert_eq!(project.path(SPEC).exists(), spec);
    }
}

#[cfg(unix)]
mod in_a_terminal {
    use super::*;
    use crate::terminal::Terminal;

    /// `watch`, with `page.html` on the clipboard as HTML, and an editor that writes a spec.
    fn watch(project: &Project) -> Terminal {
        project.write("tools/.keep", "");
        project.script("tools/wl-paste", "[ \"$2\" = text/html ] && cat page.html");
        let mut command = project.command_with_tools(&["watch"]);
        let editor = project.script("tools/edit", "sed s/10/7/ \"$1\" > new && mv new \"$1\"");
        command.env("VISUAL", editor.file_name().unwrap());
        let terminal = Terminal::run(command);
        terminal.shows(&["still the starter"]);
        terminal
    }

    #[test]
    fn p_reads_the_clipboard_and_asks_before_it_replaces_an_edited_spec() {
        let project = arrived();
        project.write(SPEC, "n: 1..=5\na: [1..=99; n]\n").write("page.html", "<p>Standings</p>");
        let terminal = watch(&project);
        terminal.press("p").shows(&["holds no statement", "press i"]);
        project.write("page.html", page(""));
        terminal.press("p").shows(&["Replace your problems/p/input.spec? y/n"]);
        terminal.press("y").shows(&["w: [1..=1e19; count]", "absolute-error"]);
        assert_eq!(project.read(SPEC), READ);
    }

    #[test]
    fn i_asks_for_each_guess() {
        let project = arrived();
        let terminal = watch(&project);
        terminal.press("i").shows(&["a: [1..=100; n]", "n is guessed as 1..=10"]);
        terminal.press("2e5\r1e9\r").shows(&["wrote"]);
        assert_eq!(project.read(SPEC), "n: 1..=2e5\na: [1..=1e9; n]\n");
    }

    #[test]
    fn e_opens_the_draft_in_the_editor() {
        let project = arrived();
        let terminal = watch(&project);
        terminal.press("ie");
        let is_edited = || {
            std::fs::read_to_string(project.path(SPEC)).is_ok_and(|it| it.contains("n: 1..=7\n"))
        };
        crate::fixture::wait_until("the editor has run", is_edited);
        terminal.shows(&["still the starter", "q quit"]);
    }
}
