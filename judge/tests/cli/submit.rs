//! `judge submit`, with stand-ins for the clipboard, the browser and the user's tool.

use crate::fixture::{ECHO, Project, Ran, wait_until};

const URL: &str = "https://cses.fi/problemset/task/1068";
const PAGE: &str = "https://cses.fi/problemset/submit/1068/";
const FILE: &str = "target/judge/p/p.rs";

/// A solved problem. Each stand-in writes what it is given to a file.
fn solved(url: &str) -> Project {
    let project = Project::package();
    project.case("p/1", "1\n", "1\n").write("src/bin/p.rs", ECHO);
    project.settings(&format!("judge = 'cses'\nurl = '{url}'")).write("tools/.keep", "");
    project.script("tools/pbcopy", "cat > copied");
    project.script("tools/my browser", "printf %s \"$@\" > opening; mv opening opened");
    project
}

fn submit(project: &Project, browser: &str, words: &[&str]) -> Ran {
    let mut command = project.command_with_tools(&[&["submit"], words].concat());
    command.env("BROWSER", browser);
    Ran::of(command, "")
}

/// Nobody waits for the browser.
fn opened(project: &Project) -> String {
    wait_until("the page opens", || project.path("opened").exists());
    project.read("opened")
}

const BROWSER: &str = "tools/my browser";

#[test]
fn a_proven_bundle_is_written_and_copied_and_its_page_opened() {
    let project = solved(URL);
    let ran = submit(&project, BROWSER, &[]);
    ran.exits(0).says(FILE).says(PAGE).omits("warning");
    assert_eq!([project.read(FILE), project.read("copied")], [ECHO, ECHO]);
    assert_eq!(opened(&project), PAGE);
    let last = ran.stdout.lines().last().unwrap();
    assert!(
        last.starts_with("p copied") && last.contains("cses's 1.75); choose edition 2021"),
        "{last}"
    );
}

#[test]
fn one_that_fails_a_case_gets_nowhere_and_leaves_no_older_file() {
    let project = solved(URL);
    project.write(FILE, "older").case("p/2", "2\n", "3\n");
    submit(&project, BROWSER, &[]).gives("AC WA").omits(PAGE);
    assert!([FILE, "copied", "opened"].iter().all(|file| !project.path(file).exists()));
}

#[test]
fn with_no_clipboard_or_browser_the_file_and_the_page_are_enough() {
    let project = solved(URL);
    for tool in ["pbcopy", "wl-copy", "xclip", "xsel", "powershell.exe"] {
        project.script(&format!("tools/{tool}"), "exit 1");
    }
    submit(&project, "tools/missing", &[])
        .exits(0)
        .says(PAGE)
        .says("not copied")
        .says("cannot start a browser")
        .omits("p copied");
    assert_eq!(project.read(FILE), ECHO);
}

#[test]
fn the_clipboard_is_filled_by_the_first_tool_that_works_which_outlives_the_terminal() {
    let project = solved(URL);
    let solution = format!("{ECHO} // 주사위\n");
    project.write("src/bin/p.rs", &solution);
    for tool in ["pbcopy", "wl-copy", "xsel", "powershell.exe"] {
        project.script(&format!("tools/{tool}"), "exit 1");
    }
    // Only the leader of a process group can signal one by its own id.
    project.script("tools/xclip", "cat > copied; kill -0 -$$");
    submit(&project, "true", &[]).exits(0).says("p copied");
    assert_eq!(project.read("copied"), solution);
}

#[test]
fn only_a_web_address_is_opened_and_it_stays_text() {
    let project = solved("file:///etc/hostname");
    submit(&project, BROWSER, &[]).exits(0).says("no http or https address");
    assert!(!project.path("opened").exists());

    let url = "https://example.org/$(touch${IFS}hit);{file}";
    submit(project.settings(&format!("url = '{url}'")), BROWSER, &[]).exits(0);
    assert_eq!(opened(&project), url);
}

#[test]
fn a_submit_command_takes_the_file_in_place_of_the_browser() {
    let url = "https://example.org/{file}";
    let project = solved(url);
    project.script("tools/send", "echo \"$1\" > sent; cat \"${2#--file=}\" >> sent");
    project.write("judges.toml", "cses.submit-command = ['send', '{url}', '--file={file}']");
    submit(&project, BROWSER, &[]).exits(0).says("p handed to send");
    assert_eq!(project.read("sent"), format!("{url}\n{ECHO}"));
    assert!(!project.path("opened").exists());

    project.script("tools/send", "exit 3");
    submit(&project, BROWSER, &[]).exits(2).says("not submitted").says(FILE);
    submit(project.settings("judge = 'cses'"), BROWSER, &[]).exits(2).says("needs {url}");
}

#[test]
fn a_mistyped_command_suggests_submit_and_never_the_hidden_suite() {
    for word in ["sumbit", "submite", "suit"] {
        Project::empty().judge(&[word]).exits(2).says("submit").omits("suite");
    }
}
