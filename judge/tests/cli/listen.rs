//! `judge listen`, with these tests playing the browser.

use std::fs::File;
use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::Child;

use serde_json::{Value, json};
use toml::{Table, toml};

use crate::fixture::{Project, Ran, wait_until};

const JSON: &str = "Content-Type: application/json\r\n";

struct Listener<'a> {
    project: &'a Project,
    child: Child,
    addresses: Vec<SocketAddr>,
}

impl<'a> Listener<'a> {
    fn start(project: &'a Project, count: usize) -> Self {
        Self::run(project, &["listen", "--port=0", &format!("--count={count}")])
    }

    fn run(project: &'a Project, words: &[&str]) -> Self {
        let log = File::create(project.path("log")).unwrap();
        let mut command = project.command(words);
        let child = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        let mut listener = Self { project, child, addresses: Vec::new() };
        wait_until("it listens", || project.read("log").contains("listening on"));
        listener.addresses = project.read("log").split_whitespace().flat_map(str::parse).collect();
        listener
    }

    /// The status of the answer.
    fn send(&self, address: usize, request: &str) -> String {
        send(self.addresses[address], request)
    }

    fn finish(mut self) -> Ran {
        wait_until("it stops", || self.child.try_wait().unwrap().is_some());
        let code = self.child.wait().unwrap().code();
        Ran { code, stdout: self.project.read("log"), stderr: String::new() }
    }
}

impl Drop for Listener<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn send(address: SocketAddr, request: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer.split(' ').nth(1).unwrap_or_default().to_owned()
}

/// What a click on the extension does.
pub fn click(address: SocketAddr, message: &Value) {
    assert_eq!(send(address, &post(JSON, message)), "200");
}

fn post(headers: &str, body: impl ToString) -> String {
    let body = body.to_string();
    format!("POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
}

fn problem(name: &str, url: &str) -> Value {
    json!({"name": name, "url": url, "tests": [{"input": "a  \n", "output": "b\n"}]})
}

pub fn receive(project: &Project, messages: &[Value]) -> Ran {
    let listener = Listener::start(project, messages.len());
    for message in messages {
        click(listener.addresses[0], message);
    }
    listener.finish()
}

fn settings(project: &Project, name: &str) -> Table {
    project.read(&format!("problems/{name}/problem.toml")).parse().unwrap()
}

#[test]
fn a_contest_arrives_with_its_samples_limits_and_files() {
    let project = Project::package();
    let mut first = problem("A", "https://codeforces.com/contest/1520/problem/A");
    (first["timeLimit"], first["memoryLimit"]) = (json!(500), json!(64));
    first["input"] = json!({"type": "file", "fileName": "input.txt"});
    let mut second = problem("B", "https://open.kattis.com/problems/guess");
    (second["timeLimit"], second["memoryLimit"]) = (json!(null), json!(0));
    (second["interactive"], second["input"]) =
        (json!(true), json!({"type": "regex", "pattern": "."}));
    receive(&project, &[first, second]).exits(0).says("judge test cf1520a").says("interactor");
    assert_eq!(project.list("src/bin"), ["cf1520a.rs", "guess.rs"]);
    assert_eq!(project.read("testdata/guess/sample-1.in"), "a  \n");
    let first = toml! {
        title = "A"
        url = "https://codeforces.com/contest/1520/problem/A"
        judge = "codeforces"
        check = "tokens"
        time-limit = "0.5s"
        memory-limit = "64MB"
        input-file = "input.txt"
    };
    let second = toml! {
        title = "B"
        url = "https://open.kattis.com/problems/guess"
        judge = "kattis"
        check = "tokens"
        ignore-case = true
        interactive = true
    };
    assert_eq!([settings(&project, "cf1520a"), settings(&project, "guess")], [first, second]);
}

#[test]
fn a_problem_received_again_by_another_address_keeps_the_users_work() {
    let project = Project::package();
    project.write("src/bin/mine.rs", "code").write("src/bin/abc300_a.rs", "more code");
    let own = "url = 'http://codeforces.com/contest/4/problem/A'\ntime-limit = 3";
    project.write("problems/mine/problem.toml", own);
    let mut again = problem("A", "https://codeforces.com/problemset/problem/4/A?locale=ru");
    (again["timeLimit"], again["memoryLimit"]) = (json!(1000), json!(64));
    let by_hand = problem("A", "https://atcoder.jp/contests/abc300/tasks/abc300_a");
    receive(&project, &[again.clone(), again, by_hand]).exits(0).says("has time-limit = \"1s\"");
    assert_eq!(
        project.read("problems/mine/problem.toml"),
        format!("{own}\nmemory-limit = \"64MB\"\n")
    );
    assert_eq!(project.list("src/bin"), ["abc300_a.rs", "mine.rs"]);
    assert_eq!(
        project.read("src/bin/mine.rs") + &project.read("src/bin/abc300_a.rs"),
        "codemore code"
    );
    assert_eq!(project.list("testdata/mine"), ["sample-1.in", "sample-1.out"]);
}

#[test]
fn distinct_problems_never_share_a_name_in_this_run_or_the_next() {
    let project = Project::package();
    let mut other_group = problem("Sum", "");
    other_group["group"] = json!("Round 2");
    let mut messages = [
        problem("Sum", "https://a.example/p?id=1"),
        problem("Sum", "https://a.example/p?id=2"),
        problem("Sum", "https://open.kattis.com/problems/sum"),
        problem("Sum", ""),
        other_group,
        problem("합", ""),
        problem("곱", ""),
        problem("Build", "https://a.example/3"),
    ];
    for _ in 0..2 {
        receive(&project, &messages).exits(0);
        assert_eq!(project.list("testdata").len(), messages.len());
        messages.reverse();
    }
    assert_eq!(project.list("src/bin").iter().filter(|name| *name == "build.rs").count(), 0);
}

#[test]
fn a_title_or_a_file_name_stays_text() {
    let project = Project::package();
    let title = "../\"x\"\nfn main() {}\r\u{202e}\u{1b}[2J";
    let mut message = problem(title, "https://a.example/\n1");
    message["output"] = json!({"type": "file", "fileName": "../out"});
    project.write("templates/solution.rs", "CODE");
    receive(&project, &[message]).exits(0).omits("\u{1b}").says("`output-file`");
    let settings = settings(&project, "x_fn_main_2j");
    assert_eq!((settings["title"].as_str(), settings.len()), (Some(title), 3));
    assert!(settings.contains_key("unsupported"));
    let source = project.read("src/bin/x_fn_main_2j.rs");
    assert!(source.lines().filter(|line| !line.starts_with("// ")).eq(["", "CODE"]), "{source}");
    assert!(!source.contains(['\r', '\u{202e}']));
}

#[test]
fn bad_and_stalled_requests_stop_nothing_and_make_nothing() {
    let project = Project::package();
    let listener = Listener::start(&project, 1);
    assert!(listener.addresses.iter().all(|address| address.ip().is_loopback()));
    let mut stalled = TcpStream::connect(listener.addresses[0]).unwrap();
    stalled.write_all(b"POST / HT").unwrap();
    let bad = problem("Bad", "https://a.example/1");
    for (request, status) in [
        (post(&format!("{JSON}Origin: https://a.example\r\n"), &bad), "403"),
        (post(&format!("{JSON}origin: null\r\n"), &bad), "403"),
        (post("Content-Type: text/plain\r\n", &bad), "415"),
        (post(JSON, &bad).replace("POST", "PUT"), "405"),
        (post(JSON, "{}"), "400"),
        (post(JSON, "[".repeat(10_000)), "400"),
        (post(JSON, format!("{bad} ")).trim_end().to_owned(), "400"),
        (post(&format!("{JSON}Content-Length: 99999999999\r\n"), ""), "413"),
        (format!("POST / HTTP/1.1\r\n{JSON}\r\n"), "411"),
        (post(&format!("X: {}\r\n{JSON}", "x".repeat(70_000)), &bad), "400"),
        ("\0\0\0\n".to_owned(), "400"),
    ] {
        assert_eq!(listener.send(0, &request), status, "{request:.200}");
    }
    let has_ipv6 = TcpListener::bind("[::1]:0").is_ok();
    let headers = "content-type: application/json; charset=utf-8\r\nOrigin: moz-extension://1\r\n";
    let good = post(headers, problem("Good", "https://a.example/2"));
    assert_eq!(listener.send(has_ipv6.into(), &good), "200");
    listener.finish().exits(0).says("web page");
    assert_eq!(project.list("testdata"), ["good"]);
}

#[test]
fn a_problem_that_cannot_be_saved_does_not_cost_the_next() {
    let project = Project::package();
    project.write("testdata/one", "a file in the way");
    let messages = ["One", "Two"].map(|name| problem(name, "https://a.example/"));
    receive(&project, &messages).exits(2).says("cannot create");
    assert_eq!(project.list("testdata/two"), ["sample-1.in", "sample-1.out"]);
}

#[test]
fn a_port_in_use_is_an_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    Project::package().judge(&["listen", "--port", &port]).exits(2).says("is in use");
}

#[test]
fn a_sample_that_holds_html_is_kept_but_fails_no_solution() {
    let project = Project::package();
    let mut message = problem("B", "https://codeforc.es/contest/13/problem/B");
    let html = "<div class=\"x\">4</div>\n";
    message["tests"] = json!([
        {"input": "1\n", "output": "2\n"},
        {"input": html, "output": "4\n"},
        {"input": html, "output": html},
    ]);
    receive(&project, &[message]).exits(0);
    project.act("echo", &[]).gives("WA ERR AC").says("sample-2.in holds HTML");
    assert_eq!(project.read("testdata/cf13b/sample-2.in"), html);
    assert_eq!(settings(&project, "cf13b")["check"].as_str(), Some("tokens"));
}

#[test]
fn a_judges_own_settings_may_be_false() {
    let project = Project::package();
    project.write("judges.toml", "codeforces.settings.overflow-checks = false");
    receive(&project, &[problem("A", "https://codeforces.com/contest/1/problem/A")]).exits(0);
    assert_eq!(settings(&project, "cf1a")["overflow-checks"].as_bool(), Some(false));
}

#[cfg(unix)]
#[test]
fn open_starts_the_editor_once_on_the_first_problem_of_a_batch() {
    let project = Project::package();
    project.script("edit", "echo \"$1 ${2##*/}\" >> opened");
    let listener =
        Listener::run(&project, &["listen", "--port=0", "--count=1", "--open", "./edit -n"]);
    let mut message = problem("A", "https://codeforces.com/contest/1/problem/A");
    message["batch"] = json!({ "id": "x", "size": 1 });
    listener.send(0, &post(JSON, message));
    listener.finish().exits(0);
    wait_until("the editor starts", || {
        project.path("opened").exists() && !project.read("opened").is_empty()
    });
    assert_eq!(project.read("opened"), "-n cf1a.rs\n");
}

#[test]
fn watch_receives_in_one_line_with_the_same_guards() {
    let project = Project::package();
    let listener = Listener::run(&project, &["watch", "--listen", "--port=0"]);
    let message = problem("A. Title", "https://codeforces.com/contest/1/problem/A");
    let from_a_page = format!("{JSON}Origin: https://example.org\r\n");
    assert_eq!(listener.send(0, &post(&from_a_page, &message)), "403");
    assert_eq!(listener.send(0, &post(JSON, &message)), "200");
    wait_until("it is shown", || project.read("log").contains("cf1a.rs is still the starter"));
    wait_until("it is named", || project.read("log").contains("received cf1a: A. Title\n"));
    assert!(!project.read("log").contains("made"));
    project.judge(&["watch", "--port=0"]).exits(2).says("--listen");
}
