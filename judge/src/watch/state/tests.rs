use judge_spec::Bound;

use super::*;
use crate::spec::bounds::Draft;
use crate::watch::screen::Form;
use ExitStatus::{Failed, Passed, Unjudged};

const SUBMIT: Request = Request::Errand(Errand::Submit { is_confirmed: false });

fn errand(problem: &str, errand: Errand) -> Option<Job> {
    Some(Job::Errand { problem: problem.into(), errand })
}

fn save(state: &mut State, path: &str) {
    state.saved(&[Change { path: Path::new("w").join(path), is_new: false }]);
}

fn add(state: &mut State, path: &str) {
    state.saved(&[Change { path: Path::new("w").join(path), is_new: true }]);
}

/// Starts the judging that is due, in a contest of `a`, `b` and `c`.
#[track_caller]
fn begin(state: &mut State, present: &str) {
    assert!(matches!(state.next_job(), Some(Job::Judge { .. })));
    let problems = ["a", "b", "c"].map(String::from).into();
    state.update(Update::Contest { present: present.into(), problems });
}

#[track_caller]
fn judge(state: &mut State, present: &str, read: &[&str], status: ExitStatus) {
    begin(state, present);
    state.update(Update::Read(read.iter().map(|path| Path::new("w").join(path)).collect()));
    state.update(Update::Finished(status));
}

/// `b` includes the source of `a`, and `c` has failed to compile a module of its own.
fn contest() -> State {
    let mut state = State::new("w".as_ref(), false);
    for (name, read, status) in
        [("c", "src/bin/m.rs", Failed), ("b", "src/bin/a.rs", Passed), ("a", "", Passed)]
    {
        state.request(Request::Judge);
        judge(&mut state, name, &[read], status);
    }
    state
}

fn marks(state: &State) -> Vec<ExitStatus> {
    state.screen.contest.iter().map(|entry| entry.status).collect()
}

fn says_not_submitted(state: &State) -> bool {
    state.screen.notices.iter().any(|notice| notice.text == NOT_SUBMITTED)
}

#[test]
fn a_save_takes_the_mark_of_each_problem_that_depends_on_the_file() {
    for (path, left) in [
        ("src/bin/a.rs", [Unjudged, Unjudged, Failed]),
        ("src/bin/b/part.rs", [Passed, Unjudged, Failed]),
        ("src/bin/m.rs", [Passed, Passed, Unjudged]),
        ("testdata/a/1.in", [Unjudged, Passed, Failed]),
        ("problems/c/checker.rs", [Passed, Passed, Unjudged]),
        ("src/bin/elsewhere.rs", [Passed, Passed, Failed]),
        ("problems/defaults.toml", [Unjudged; 3]),
        ("src/lib.rs", [Unjudged; 3]),
    ] {
        let mut state = contest();
        assert_eq!(state.next_job(), None);
        save(&mut state, path);
        assert_eq!(marks(&state), left, "{path}");
        assert!(state.next_job().is_some());
    }
}

#[test]
fn a_run_that_a_save_overtakes_leaves_nothing_and_the_next_waits_for_its_end() {
    let mut state = contest();
    save(&mut state, "src/bin/a.rs");
    begin(&mut state, "a");
    save(&mut state, "src/bin/a.rs");
    assert!(state.is_job_stale());
    assert_eq!(state.next_job(), None);
    state.update(Update::Printed("AC".into()));
    state.update(Update::Finished(Passed));
    assert_eq!((marks(&state)[0], &*state.screen.report), (Unjudged, ""));
    judge(&mut state, "a", &[], Failed);
    assert_eq!((marks(&state)[0], state.next_job()), (Failed, None));
}

#[test]
fn steps_add_up_and_go_round_unless_a_save_comes_after_them() {
    let mut state = contest();
    state.request(Request::Step(-1));
    state.request(Request::Step(-1));
    assert_eq!(state.next_job(), Some(Job::Judge { go_to: Some("b".into()), is_debug: false }));

    let mut state = contest();
    state.request(Request::Step(1));
    save(&mut state, "src/bin/c.rs");
    assert_eq!(state.next_job(), Some(Job::Judge { go_to: None, is_debug: false }));
}

#[test]
fn b_is_for_the_source_on_the_screen_or_else_says_that_it_did_nothing() {
    type Step = fn(&mut State);
    let [key, start, edit]: [Step; 3] = [
        |state| state.request(SUBMIT),
        |state| assert_eq!(state.next_job(), errand("a", Errand::Submit { is_confirmed: false })),
        |state| save(state, "src/bin/b.rs"),
    ];
    for steps in [&[edit, key][..], &[key, edit], &[key, start, edit]] {
        let mut state = contest();
        steps.iter().for_each(|step| step(&mut state));
        assert!(!state.commit());
        state.update(Update::Finished(Unjudged));
        assert!(says_not_submitted(&state));
        begin(&mut state, "b");
    }
}

#[test]
fn nothing_cuts_short_a_bundle_that_is_being_handed_over() {
    let mut state = contest();
    state.request(SUBMIT);
    assert_eq!(state.next_job(), errand("a", Errand::Submit { is_confirmed: false }));
    // A key that bounces submits once.
    state.request(SUBMIT);
    assert!(state.commit());
    save(&mut state, "src/bin/a.rs");
    state.update(Update::Printed("copied".into()));
    state.update(Update::Finished(Passed));
    assert_eq!((state.screen.page, &*state.screen.printed), (Page::Printed, "copied"));
    assert!(!says_not_submitted(&state));
    begin(&mut state, "a");
}

#[test]
fn b_cuts_a_run_short_which_is_then_made_again() {
    let mut state = contest();
    save(&mut state, "src/bin/a.rs");
    begin(&mut state, "a");
    state.request(SUBMIT);
    assert!(state.is_job_stale());
    state.update(Update::Finished(Unjudged));
    assert_eq!(state.next_job(), errand("a", Errand::Submit { is_confirmed: false }));
    state.update(Update::Finished(Failed));
    begin(&mut state, "a");
}

#[test]
fn the_case_that_stress_saves_neither_stops_it_nor_hides_its_report() {
    let mut state = contest();
    state.request(Request::Errand(Errand::Stress));
    assert_eq!(state.next_job(), errand("a", Errand::Stress));
    add(&mut state, "problems/a/input.spec");
    assert!(!state.is_job_stale());
    state.update(Update::Finished(Failed));
    assert_eq!(marks(&state)[0], Unjudged);
    begin(&mut state, "a");
    add(&mut state, "testdata/a/stress-1.in");
    assert!(state.is_job_stale());
    assert_eq!(state.screen.page, Page::Printed);
    save(&mut state, "src/bin/a.rs");
    assert_eq!(state.screen.page, Page::Verdicts);
}

fn type_in(state: &mut State, keys: &str) {
    for key in keys.chars() {
        let key = if key == '\n' { Key::Enter } else { Key::Char(key) };
        state.press(key, Size { width: 80, height: 24 });
    }
}

#[test]
fn typed_bounds_go_to_the_problem_of_the_form_however_early_they_come() {
    let mut state = contest();
    type_in(&mut state, "i2e");
    assert_eq!(state.next_job(), errand("a", Errand::OpenForm));
    let text = "guessed\nn: 1..=10\na: [1..=100; n]\n".into();
    let draft = Draft { text, samples: vec![("1.in".into(), b"2\n70 30\n".into())] };
    state.update(Update::Form(Form::new("a", Ok(draft))));
    state.update(Update::Finished(Passed));
    save(&mut state, "src/bin/b.rs");
    judge(&mut state, "b", &[], Passed);

    // 9 would refuse the sample, so it stays to be mended.
    type_in(&mut state, "5\n9\n");
    assert!(state.screen.draw(Size { width: 80, height: 24 }).concat().contains("refuse 1.in"));
    type_in(&mut state, "9\n");
    let bounds = Bound::list("n=2e5 a=99").unwrap();
    assert_eq!(state.next_job(), errand("a", Errand::SetBounds(bounds)));
}
