//! Time, memory, output and stack limits, crashes, and what is left behind.

use crate::fixture::{Project, Ran, actor};

fn silent() -> Project {
    Project::with_case("", "")
}

fn memory_mib(ran: &Ran, case: usize) -> f64 {
    ran.json()[case]["memory_kib"].as_f64().unwrap() / 1024.0
}

#[test]
fn a_busy_loop_is_tle_in_json_too() {
    let rows =
        Project::with_case("", "1\n").act("spin", &["--time-limit", "100ms", "--json"]).json();
    assert_eq!(rows[0]["verdict"], "TLE");
    assert!(rows[0]["cpu_ms"].as_u64().unwrap() >= 100);
}

#[test]
fn a_sleeper_is_tle_by_the_wall_clock() {
    silent().act("sleep", &["--time-limit", "100ms"]).gives("TLE").says("wall-clock limit");
}

#[test]
fn a_sleep_past_the_time_limit_is_undecided() {
    silent().act("nap 900", &["--time-limit", "200ms"]).gives("ERR").says("with its sleep it took");
}

#[cfg(target_os = "linux")]
#[test]
fn a_soft_cap_from_ulimit_is_raised_and_a_hard_one_is_named() {
    silent().under("ulimit -S -s 8192; ulimit -S -v 400000", "reserve 1024", &[]).gives("AC");
    silent()
        .under("ulimit -s 8192", "recurse 1000000", &[])
        .gives("ERR")
        .says("`ulimit -s` caps the stack at 8.0 MiB");
    silent().under("ulimit -v 400000", "reserve 1024", &[]).gives("ERR").says("`ulimit -v`");
    for part in ["index 3", "recurse-in-thread 1000000"] {
        silent().under("ulimit -s 8192; ulimit -v 4000000", part, &[]).gives("RE").omits("ulimit");
    }
}

#[test]
fn endless_output_is_ole_and_little_of_it_is_kept() {
    let project = silent();
    project.act("flood", &["--time-limit", "60s"]).gives("OLE").says("output limit of 64.0 MiB");
    assert!(project.path("target/judge/p/1.got").metadata().unwrap().len() <= 1 << 20);
}

#[test]
fn the_output_limit_is_exact() {
    let project = Project::with_case("12345", "12345");
    project.settings("output-limit = \"5B\"").act("echo", &[]).gives("AC");
    project.settings("output-limit = \"4B\"").act("echo", &[]).gives("OLE");
}

#[test]
fn endless_stderr_is_tle_with_a_short_report() {
    let ran = silent().act("flood-stderr", &["--time-limit", "200ms"]);
    assert!(ran.gives("TLE").stdout.len() < 2000);
}

#[test]
fn too_much_memory_is_mle_however_it_is_taken() {
    for part in ["touch 100", "grow", "delegate grow"] {
        silent().act(part, &["--memory-limit", "64MB"]).gives("MLE").omits("recursion");
    }
}

#[test]
fn memory_counts_all_the_processes_that_run_at_once() {
    silent().act("team 40", &["--memory-limit", "64MB"]).gives("MLE");
    silent().act("team 40", &["--memory-limit", "200MB", "--time-limit", "60s"]).gives("AC");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_a_fork_shares_counts_once() {
    silent().act("fork 40", &["--memory-limit", "64MB", "--time-limit", "60s"]).gives("AC");
}

#[test]
fn a_memory_limit_too_small_to_measure_fails_only_what_is_clearly_over_it() {
    let limit = ["--memory-limit", "1MB"];
    if cfg!(unix) {
        silent().act("echo", &limit).gives("ERR").says("--memory-limit 8MB --save");
    }
    silent().act("team 20", &limit).gives("MLE").says("memory limit of 1.0 MiB");
}

#[test]
fn memory_that_is_never_touched_does_not_count() {
    silent().act("reserve 1024", &[]).gives("AC");
    silent().act("recurse-in-big-thread 10", &[]).gives("AC");
}

#[test]
fn recursion_a_million_calls_deep_fits_the_stack() {
    silent().act("recurse 1000000", &[]).gives("AC");
}

#[test]
fn a_spawned_thread_has_the_small_stack_that_it_has_on_a_judge() {
    let project = silent();
    let mut command = project.command(&["test", "--command", &actor("recurse-in-thread 1000000")]);
    command.env("RUST_MIN_STACK", "1000000000");
    Ran::of(command, "").gives("RE").says("stack overflow").says("stack_size(");
}

#[cfg(target_os = "linux")]
#[test]
fn endless_recursion_is_mle_and_says_so() {
    for part in ["recurse 1000000000", "recurse-in-big-thread 1000000000"] {
        silent().act(part, &["--memory-limit", "32MB"]).gives("MLE").says("runaway recursion");
    }
}

#[cfg(unix)]
#[test]
fn a_smaller_stack_limit_overflows() {
    let project = silent();
    project.settings("stack-limit = \"8MB\"");
    project.act("recurse 1000000", &[]).gives("RE").says("stack overflow").omits("stack_size(");
}

#[test]
fn a_panic_is_told_with_its_line() {
    let source = include_str!("../programs/actor.rs");
    let line = 1 + source.lines().position(|line| line.contains("\"index\" =>")).unwrap();
    let ran = silent().act("index 7", &[]);
    ran.gives("RE").says(&format!("actor.rs:{line}:")).says("the len is 3 but the index is 7");
    let rows = silent().act("long-panic", &["--json"]).json();
    assert!(rows[0]["message"].as_str().unwrap().contains(": too long: xxx"));
}

#[test]
fn overflow_says_what_a_judge_would_do() {
    silent().act("overflow", &[]).gives("RE").says("wrap silently").says("overflow-checks = false");
}

#[test]
fn other_crashes_are_named() {
    silent().act("reserve 1099511627776", &[]).gives("RE").says("failed allocation");
    #[cfg(unix)]
    for (part, name) in [("abort", "SIGABRT"), ("segfault", "SIGSEGV")] {
        silent().act(part, &[]).gives("RE").says(name);
    }
}

#[test]
fn a_right_answer_with_a_failing_status_is_re() {
    Project::with_case("1\n", "1\n").act("exit 3", &[]).gives("RE").says("exit status 3");
}

#[test]
fn a_line_on_stderr_does_no_harm() {
    silent().act("chatter 1", &[]).gives("AC").omits("debug 1");
    silent().act("chatter 1", &["--verbose"]).gives("AC").says("debug 1");
}

#[test]
fn a_large_input_may_be_echoed_or_left_unread() {
    let megabyte = "123456789\n".repeat(100_000);
    Project::with_case(&megabyte, &megabyte).act("echo", &[]).gives("AC");
    Project::with_case(megabyte.repeat(50), "ok\n").act("ignore-input", &[]).gives("AC");
}

#[test]
fn a_command_that_cannot_start_is_no_verdict() {
    let ran = silent().judge(&["test", "--command", "no-such-program"]);
    ran.gives("ERR").says("`no-such-program`: no such program");
}

#[test]
#[ignore = "moves 100 MB"]
fn reported_memory_is_the_solutions_own_even_after_a_huge_case() {
    let (project, huge) = (Project::empty(), "123456789\n".repeat(10_000_000));
    project.case("p/1", "1\n", "1\n").case("p/2", &huge, &huge).case("p/3", "1\n", "1\n");
    let ran = project.act("echo", &["--json", "--jobs", "1", "--time-limit", "60s"]);
    ran.exits(0);
    assert!((memory_mib(&ran, 2) - memory_mib(&ran, 0)).abs() < 1.0 && memory_mib(&ran, 2) < 6.0);
    let extra = memory_mib(&silent().act("touch 50", &["--json"]), 0) - memory_mib(&ran, 0);
    assert!((extra - 50.0).abs() < 1.0, "{extra}");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::process::Stdio;

    use super::*;
    use crate::fixture::{signal, wait_until};

    fn is_running(project: &Project) -> bool {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", project.read("pid")));
        stat.is_ok_and(|stat| !stat.contains(") Z "))
    }

    /// GNU time's peak resident memory for a command.
    fn gnu_time_mib(project: &Project, command: &str) -> f64 {
        let mut shell = project.program("sh");
        shell.args(["-c", &format!("/usr/bin/time -f %M {command}")]);
        Ran::of(shell, "").stderr.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0
    }

    #[test]
    fn a_child_left_holding_stdout_neither_delays_nor_survives() {
        for how in ["plain", "detached"] {
            let project = Project::with_case("1\n", "1\n");
            project.act(&format!("leave {how} pid"), &[]).gives("AC");
            assert!(!is_running(&project));
        }
    }

    #[test]
    fn no_process_or_scratch_file_outlives_the_harness() {
        for (name, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
            let project = silent();
            // This setting makes every run use a scratch file.
            project.settings("judge = \"hackerrank\"\ntime-limit = 60");
            let mut command = project.command(&["test", "--command", &actor("delegate sleep pid")]);
            let judge = command.stdout(Stdio::piped()).spawn().unwrap();
            wait_until("the solution starts", || project.path("pid").exists());
            signal(&judge, name);
            let ended = judge.wait_with_output().unwrap();
            assert_eq!((ended.status.code(), ended.stdout), (status, vec![]));
            if name == "KILL" {
                wait_until("the solution ends", || !is_running(&project));
                project.act("echo", &[]).gives("AC");
            }
            assert!(!is_running(&project));
            assert_eq!(project.list("target/judge/.scratch"), [""; 0]);
        }
    }

    #[test]
    fn suspending_the_harness_suspends_the_solution() {
        let project = silent();
        let mut command =
            project.command(&["test", "--time-limit", "60", "-c", &actor("sleep pid")]);
        let mut judge = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until("the solution starts", || project.path("pid").exists());
        let stat = format!("/proc/{}/stat", project.read("pid"));
        let is_stopped = || std::fs::read_to_string(&stat).unwrap().contains(") T ");
        signal(&judge, "STOP");
        wait_until("the solution stops", is_stopped);
        signal(&judge, "CONT");
        wait_until("the solution goes on", || !is_stopped());
        signal(&judge, "INT");
        assert_eq!(judge.wait().unwrap().code(), Some(130));
    }

    #[test]
    #[ignore = "takes several seconds"]
    fn waiting_for_a_core_is_not_held_against_a_solution() {
        let project = Project::empty();
        for case in 0..40 {
            project.case(&format!("p/{case}"), "", "");
        }
        // Forty loops share one core, so each takes far longer than the wall backstop of 1.1 s.
        let mut command = project.program("taskset");
        let cores = std::fs::read_to_string("/proc/self/status").unwrap();
        let core =
            cores.split("Cpus_allowed_list:\t").nth(1).unwrap().split(['-', ',', '\n']).next();
        command.args(["-c", core.unwrap(), env!("CARGO_BIN_EXE_judge"), "test", "--jobs", "40"]);
        command.args(["--time-limit", "50ms", "--verbose", "--command", &actor("spin")]);
        Ran::of(command, "").says("40 TLE").says("over the time limit").omits("wall-clock");
    }

    #[test]
    #[ignore = "needs GNU time"]
    fn reported_memory_agrees_with_gnu_time() {
        // The actor takes 2 MiB before it touches any more.
        for command in ["true".to_owned(), actor("touch 0"), actor("touch 4"), actor("touch 200")] {
            let project = silent();
            let ours = memory_mib(&project.judge(&["test", "--json", "--command", &command]), 0);
            let theirs = gnu_time_mib(&project, &command);
            assert!((ours - theirs).abs() <= 1.0, "{command}: {ours} against {theirs}");
        }
    }

    #[test]
    #[ignore = "needs GNU time"]
    fn the_harness_stays_small_whatever_the_solution_prints() {
        let project = Project::with_case("1 ".repeat(25_000_000), "1 ".repeat(24_999_999) + "2");
        for part in ["echo", "flood", "flood-stderr"] {
            let judge = env!("CARGO_BIN_EXE_judge");
            let peak =
                gnu_time_mib(&project, &format!("{judge} test --command \"{}\"", actor(part)));
            assert!(peak < 32.0, "{part}: {peak} MiB");
        }
    }
}
