//! The screen of `watch`, and its keys.

use std::fs;

use judge_compare::{Rules, mismatch};
use judge_core::diagnose::{Diagnosis, Subtest};
use judge_core::evaluate::{Crash, Finding};
use judge_core::problem::case::Case;
use judge_core::util::decode;
use judge_core::view::style::plain;
use proptest::prelude::*;
use snapbox::str;

use super::tally::{Judged, Origin, Tally};
use super::{Entry, Notice, Page, Screen};
use crate::fixture::{assert_reads, ran};
use crate::watch::event::{Errand, Question, Request};
use crate::watch::marks::Mark;
use crate::watch::terminal::{Key, Size};

const SMALL: Size = Size { width: 80, height: 24 };

/// Problem B of three, after a pass, some wrong answers and a panic.
fn failing(wrong: usize, input: &str, failing_test: Option<&str>) -> Screen {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let (answer, output) = (file("answer", "1\n2\n3\n"), file("output", "1\n5\n3\n"));
    let differs = || {
        Finding::Differs(
            mismatch(Rules::default(), &decode::texts(&answer, &output)).unwrap().unwrap().into(),
        )
    };
    let panic = Crash::Panic { place: "src/bin/abc1_b.rs:4:9".into(), message: "oh".into() };
    let findings = [Finding::Accepted]
        .into_iter()
        .chain((0..wrong).map(|_| differs()))
        .chain([Finding::Crashed(panic)]);
    let subtest = failing_test.map(|test| Subtest {
        number: 2,
        count: 3,
        input: file("alone", test),
        answer: None,
        passes_alone: false,
    });
    let diagnosis = Diagnosis { subtest, ..Diagnosis::default() };

    let mut tally = Tally::default();
    for (number, finding) in (1..).zip(findings) {
        let case = Case::new(format!("sample-{number}"), &file("input", input), None);
        let (case, outcome, diagnosis) = (&case, &ran(finding), &diagnosis);
        tally.add(&Judged { problem: "abc1_b", case, outcome, diagnosis, origin: Origin::User });
    }
    tally.total = "1 of 8 cases passed: 6 WA, 1 RE\n".into();
    let entries =
        [("abc1_a", Mark::SamplesPass), ("abc1_b", Mark::Failed), ("abc1_c", Mark::NotJudged)];
    Screen {
        contest: entries
            .map(|(name, mark)| Entry { name: name.into(), mark, is_submitted: false })
            .into(),
        present: "abc1_b".into(),
        body: tally.body(),
        checks: Some(tally.checks),
        ..Screen::default()
    }
}

fn drawn(screen: &Screen, size: Size) -> String {
    screen.draw(size).iter().map(|row| plain(row).trim_end().to_owned() + "\n").collect()
}

#[test]
fn the_contest_the_verdicts_and_the_diff_stay_in_sight_above_a_long_input() {
    let mut screen = failing(6, &format!("{}\n{}", "12345 ".repeat(20), "7\n".repeat(40)), None);
    screen.news.push(Notice::new("received abc1_c: C\n".into()));
    assert_reads(
        drawn(&screen, SMALL),
        str![[r#"
abc1  A✓  [B✗]  C·
samples ✗ WA · limits not checked · answers not checked
1 of 8 cases passed: 6 WA, 1 RE
AC   sample-1
WA   sample-2, sample-3, sample-4 and 3 more
RE   sample-8   panicked at src/bin/abc1_b.rs:4:9: oh

WA   abc1_b/sample-2   12 ms   3.0 MiB
     first difference at line 2, token 1 (1 of 3 lines differs)
       1   1
     - 2   2   expected
     + 2   5   got
       3   3
     input   | 12345 12345 12345 12345 12345 12345 12345 12345 12345 12345 1234…
             | 7
             | 7
             | 7
             | 7
             | 7
             | 7
             | 7
             | 7
     … 32 more lines
b submit  p paste  s stress  v report  ←→ problem  a add  ? keys  q quit

"#]],
    );
}

#[test]
fn the_top_line_tells_six_states_apart() {
    use Mark::{Failed, LimitsPass, NotJudged, SamplesPass, Undecided};
    let marks = [NotJudged, Failed, Undecided, SamplesPass, LimitsPass, LimitsPass, Failed];
    let entry =
        |(letter, mark)| Entry { name: format!("r1_{letter}"), mark, is_submitted: letter > 'e' };
    let contest = ('a'..).zip(marks).map(entry).collect();
    let screen = Screen { contest, present: "r1_a".into(), ..Screen::default() };
    assert!(drawn(&screen, SMALL).starts_with("r1 [A·]  B✗   C?   D✓   E✓✓   F↑   G✗\n"));
}

#[test]
fn only_the_failing_test_is_shown_where_it_is_known() {
    let text = drawn(&failing(6, "whole\n", Some("alone\n")), SMALL);
    assert!(text.contains("input   | alone") && !text.contains("whole"), "{text}");
}

#[test]
fn the_report_scrolls_no_further_than_its_end() {
    let report = (1..=30).map(|number| format!("line {number}\n")).collect();
    let mut screen = Screen { report, ..Screen::default() };
    let mut first_row_after = |key| {
        assert_eq!(screen.press(key, SMALL), None);
        screen.draw(SMALL).swap_remove(2)
    };
    let rows =
        [Key::Char('v'), Key::Down, Key::PageDown, Key::Down, Key::Up].map(&mut first_row_after);
    assert_eq!(rows, ["line 1", "line 2", "line 10", "line 10", "line 9"]);
    assert_eq!(first_row_after(Key::Char('v')), "");
}

#[test]
fn only_y_answers_the_question_and_only_once() {
    for (key, request) in [
        ('y', Some(Request::Errand(Errand::Submit { skips_tests: false, is_confirmed: true }))),
        ('b', None),
        ('n', None),
    ] {
        let question = Question {
            text: "Submit?".into(),
            errand: Errand::Submit { skips_tests: false, is_confirmed: true },
        };
        let mut screen = Screen { question: Some(question), ..Screen::default() };
        assert_eq!(screen.press(Key::Char(key), SMALL), request);
        assert_eq!(screen.press(Key::Char('y'), SMALL), None);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn any_screen_fits_any_size(width in 1_usize..130, height in 1_usize..50, text in "[a 漢\n]{0,400}", is_page: bool) {
        let mut screen = failing(1, &text, None);
        screen.notify(text.clone());
        screen.news.push(Notice::new(text.clone()));
        screen.report = text;
        screen.turn_to(if is_page { Page::Report } else { Page::Verdicts });
        let rows = screen.draw(Size { width, height });
        prop_assert_eq!(rows.len(), height);
        for row in rows {
            let columns: usize = plain(&row).chars().map(|c| if c == '漢' { 2 } else { 1 }).sum();
            prop_assert!(columns <= width, "{row:?}");
        }
    }
}
