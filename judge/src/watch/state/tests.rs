use judge_core::problem::verdict::Verdict;
use judge_spec::Bound;

use super::*;
use crate::spec::bounds::Draft;
use crate::stress::checks::Checks;
use crate::watch::screen::BoundsForm;
use Mark::{Failed, LimitsPass, NotJudged, SamplesPass as Passed};

const B: Errand = Errand::Submit { skips_tests: false, is_confirmed: false };
const SUBMIT: Request = Request::Errand(B);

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
    let problems =
        ["a", "b", "c"].map(|name| Listed { name: name.into(), ..Listed::default() }).into();
    state.update(Update::Contest { present: present.into(), problems });
}

#[track_caller]
fn judge(state: &mut State, present: &str, read: &[&str], mark: Mark) {
    begin(state, present);
    state.update(Update::Read(read.iter().map(|path| Path::new("w").join(path)).collect()));
    let samples = Check::of(if mark == Failed { Verdict::Wa } else { Verdict::Ac });
    state.update(Update::Checks(Checks { samples, ..Checks::default() }));
    state.update(Update::Finished);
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

fn with_limits(limits: Check) -> Update {
    Update::Checks(Checks { samples: Check::Passed, limits, ..Checks::default() })
}

fn marks(state: &State) -> Vec<Mark> {
    state.screen.contest.iter().map(|entry| entry.mark).collect()
}

fn says_not_submitted(state: &State) -> bool {
    state.screen.notices.iter().any(|notice| notice.text == NOT_SUBMITTED)
}

#[test]
fn a_save_takes_the_mark_of_each_problem_that_depends_on_the_file() {
    for (path, left) in [
        ("src/bin/a.rs", [NotJudged, NotJudged, Failed]),
        ("src/bin/b/part.rs", [Passed, NotJudged, Failed]),
        ("src/bin/m.rs", [Passed, Passed, NotJudged]),
        ("testdata/a/1.in", [NotJudged, Passed, Failed]),
        ("problems/c/checker.rs", [Passed, Passed, NotJudged]),
        ("src/bin/elsewhere.rs", [Passed, Passed, Failed]),
        ("problems/defaults.toml", [NotJudged; 3]),
        ("src/lib.rs", [NotJudged; 3]),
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
    state.update(with_limits(Check::Passed));
    state.update(Update::Finished);
    assert_eq!((marks(&state)[0], &*state.screen.report), (NotJudged, ""));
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
        |state| assert_eq!(state.next_job(), errand("a", B)),
        |state| save(state, "src/bin/b.rs"),
    ];
    for steps in [&[edit, key][..], &[key, edit], &[key, start, edit]] {
        let mut state = contest();
        steps.iter().for_each(|step| step(&mut state));
        assert!(!state.commit());
        state.update(Update::Finished);
        assert!(says_not_submitted(&state));
        begin(&mut state, "b");
    }
}

#[test]
fn nothing_cuts_short_a_bundle_that_is_being_handed_over() {
    let mut state = contest();
    state.request(SUBMIT);
    assert_eq!(state.next_job(), errand("a", B));
    // A key that bounces submits once.
    state.request(SUBMIT);
    assert!(state.commit());
    save(&mut state, "src/bin/a.rs");
    state.update(Update::Printed("copied".into()));
    state.update(Update::Finished);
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
    state.update(Update::Finished);
    assert_eq!(state.next_job(), errand("a", B));
    state.update(Update::Finished);
    begin(&mut state, "a");
}

#[test]
fn the_case_that_stress_saves_neither_stops_it_nor_hides_its_report() {
    let mut state = contest();
    state.request(Request::Errand(Errand::Stress));
    assert_eq!(state.next_job(), errand("a", Errand::Stress));
    add(&mut state, "problems/a/input.spec");
    assert!(!state.is_job_stale());
    state.update(Update::Finished);
    assert_eq!(marks(&state)[0], NotJudged);
    begin(&mut state, "a");
    add(&mut state, "testdata/a/stress-1.in");
    assert!(state.is_job_stale());
    assert_eq!(state.screen.page, Page::Printed);
    save(&mut state, "src/bin/a.rs");
    assert_eq!(state.screen.page, Page::Verdicts);
}

#[test]
fn a_mark_is_earned_as_the_checks_go_and_stays_when_the_user_moves_on() {
    let mut state = contest();
    save(&mut state, "src/bin/a.rs");
    begin(&mut state, "a");
    state.update(with_limits(Check::Running));
    assert_eq!(marks(&state)[0], Passed);
    state.update(with_limits(Check::Passed));
    state.request(Request::Step(1));
    assert!(state.is_job_stale());
    state.update(Update::Finished);
    assert_eq!(marks(&state)[0], LimitsPass);
}

#[test]
fn the_case_that_the_trial_saves_is_not_judged_again_but_any_other_is() {
    let mut state = contest();
    save(&mut state, "src/bin/a.rs");
    begin(&mut state, "a");
    state.update(with_limits(Check::Failed(Verdict::Tle)));
    add(&mut state, "testdata/a/stress-1.in");
    state.update(Update::Finished);
    assert_eq!((marks(&state)[0], state.next_job()), (Failed, None));
    add(&mut state, "testdata/a/custom-1.in");
    begin(&mut state, "a");
}

#[test]
fn pasted_text_goes_into_the_form_of_a_case_and_is_never_taken_for_keys() {
    let (mut state, size) = (contest(), Size { width: 80, height: 24 });
    state.paste("Bq", size);
    assert_eq!((state.next_job(), state.is_quitting), (None, false));
    type_in(&mut state, "a");
    state.paste("2\r\nb q", size);
    state.press(Key::End, size);
    type_in(&mut state, "7\n");
    state.press(Key::End, size);
    let (input, answer) = ("2\nb q\n".into(), "7\n".into());
    assert_eq!(state.next_job(), errand("a", Errand::AddCase { input, answer }));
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
    state.update(Update::Form(BoundsForm::new("a", Ok(draft))));
    state.update(Update::Finished);
    save(&mut state, "src/bin/b.rs");
    judge(&mut state, "b", &[], Passed);

    // 9 would refuse the sample, so it stays to be mended.
    type_in(&mut state, "5\n9\n");
    assert!(state.screen.draw(Size { width: 80, height: 24 }).concat().contains("refuse 1.in"));
    type_in(&mut state, "9\n");
    let bounds = Bound::list("n=2e5 a=99").unwrap();
    assert_eq!(state.next_job(), errand("a", Errand::SetBounds(bounds)));
}
