//! Ties the typist, its reference and its golf entry to the statement and to exact probabilities.
//!
//! All three are also compiled in as modules. That lets a test steer their
//! fingers, and type one short text many thousands of times without a process for each.

mod common;
#[path = "common/golf.rs"]
mod golf;
#[path = "common/typist_model.rs"]
mod model;
#[allow(dead_code)]
#[path = "../problems/drunk_typist/reference.rs"]
mod reference;
#[allow(dead_code)]
#[path = "../src/bin/drunk_typist.rs"]
mod solution;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use common::*;
use model::{BACKSPACE, CAPS_LOCK, CTRL, LEFT_SHIFT, Point, RIGHT_SHIFT, centre};
use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::SmallRng;

const TYPIST: &str = env!("CARGO_BIN_EXE_drunk_typist");
const GOLF: &str = "drunk_typist/accepted/golf.rs";
const DRUNK: &str = "1\nNo two tellings of this long sentence should ever come out the same.\n";

fn solution_and_reference() -> [PathBuf; 2] {
    [TYPIST.into(), helper("drunk_typist/reference.rs")]
}

fn seeded_output(program: impl AsRef<Path>, seed: u64, input: &str) -> String {
    output(command(program).env("JUDGE_SEED", seed.to_string()).write_stdin(input).assert())
}

mod input {
    use super::*;

    #[test]
    fn a_byte_order_mark_and_crlf_change_nothing() {
        let windows = format!("\u{feff}{}", DRUNK.replace('\n', "\r\n"));
        assert_eq!(seeded_output(TYPIST, 1, &windows), seeded_output(TYPIST, 1, DRUNK));
    }

    #[test]
    fn sigma_may_be_spelled_in_any_usual_way() {
        for sigma in ["0", "-0", "+0.0", " 0\t", ".0", "1e-300"] {
            assert_eq!(output(run(TYPIST, format!("{sigma}\nHi"))), "Hi", "{sigma}");
        }
    }

    #[test]
    fn an_empty_text_types_nothing_with_or_without_the_newline_after_sigma() {
        assert_eq!(output(run(TYPIST, "0.5\n")), "");
        assert_eq!(output(run(TYPIST, "0.5")), "");
    }

    #[test]
    fn a_vast_sigma_misses_the_keyboard() {
        assert_eq!(seeded_output(TYPIST, 1, &format!("1.7e308\n{}", "Ab".repeat(500))), "");
    }

    #[test]
    fn a_sigma_that_is_negative_missing_or_not_finite_is_refused() {
        for input in ["", "\nHi", "-0.1\nHi", "NaN\nHi", "inf\nHi", "1e999\nHi", "0.5 Hi", "0,5"] {
            assert_refused(run(TYPIST, input).stdout(""), "expected a finite drunkenness");
        }
    }

    #[test]
    fn a_character_not_on_the_keyboard_is_refused_with_its_line() {
        for stray in ['é', '\r', '\0', '\x08', '\x7f', '\u{feff}'] {
            let run = run(TYPIST, format!("0\nfine\nnot{stray}fine\n")).stdout("");
            assert_refused(run, &format!("{stray:?} on line 3 is not on the keyboard"));
        }
        assert_refused(run(TYPIST, *b"0\n\xff"), "UTF-8");
    }

    #[test]
    fn a_closed_stdout_is_an_error_and_no_panic() {
        let input = format!("0\n{}", "a".repeat(100_000));
        assert_refused(run_with_closed_stdout(TYPIST, &input), "error: ");
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn a_sober_typist_copies_any_text(text in "[ -~\t\n]{0,200}") {
            prop_assert_eq!(output(run(TYPIST, format!("0\n{text}"))), text);
        }

        #[test]
        fn no_input_causes_a_panic(input in "-?[0-9.e]{0,4}\r?\n?([ -~\r\n]{0,20}|.{0,5})") {
            let run = command(TYPIST).args(["--seed", "1"]).write_stdin(input).assert();
            assert_answered_or_refused(run);
        }
    }
}

mod seeds {
    use super::*;

    #[test]
    fn runs_without_a_seed_all_differ() {
        for program in solution_and_reference().into_iter().chain([helper(GOLF)]) {
            let outputs: BTreeSet<_> = (0..10).map(|_| output(run(&program, DRUNK))).collect();
            assert_eq!(outputs.len(), 10, "{program:?}");
        }
    }

    #[test]
    fn judge_seed_makes_a_run_repeat() {
        for program in solution_and_reference() {
            let typed = |seed| seeded_output(&program, seed, DRUNK);
            assert_eq!(typed(u64::MAX), typed(u64::MAX));
            assert_ne!(typed(u64::MAX), typed(0));
        }
    }

    #[test]
    fn the_seed_flag_means_the_same_as_judge_seed_and_outranks_it() {
        let mut typist = command(TYPIST);
        typist.args(["--seed", "7"]).env("JUDGE_SEED", "8").write_stdin(DRUNK);
        assert_eq!(output(typist.assert()), seeded_output(TYPIST, 7, DRUNK));
    }

    #[test]
    fn adjacent_seeds_agree_no_more_often_than_chance() {
        let chance: f64 = model::outputs("g", 0.5).values().map(|p| p * p).sum();
        let input = format!("0.5\n{}", "g".repeat(5000));
        for program in solution_and_reference() {
            let [a, b] = [1, 2].map(|seed| seeded_output(&program, seed, &input));
            let agreed = a.bytes().zip(b.bytes()).filter(|(a, b)| a == b).count();
            assert_plausible("agreement", agreed, 5000, chance);
        }
    }

    #[test]
    fn a_bad_seed_or_argument_is_refused() {
        for seed in ["", "-1", "x", "18446744073709551616"] {
            assert_refused(command(TYPIST).args(["--seed", seed]).assert(), "expected --seed");
            assert_refused(command(TYPIST).env("JUDGE_SEED", seed).assert(), "expected JUDGE_SEED");
        }
        for arguments in [&["--seed"][..], &["--sed", "1"], &["--seed", "1", "2"]] {
            assert_refused(command(TYPIST).args(arguments).assert(), "usage");
        }
    }
}

/// Each rule of the statement, for the solution and the reference, with the landings chosen.
mod rules {
    use super::*;

    #[track_caller]
    fn assert_lands(text: &str, landings: &[Point], expected: &str) {
        let aims: Vec<_> = text.chars().flat_map(model::presses).map(centre).collect();
        assert_eq!(aims.len(), landings.len(), "one landing for each press");
        let misses = aims.iter().zip(landings).map(|(aim, at)| [at[0] - aim[0], at[1] - aim[1]]);

        let mut script = misses.clone();
        let typed = solution::Keyboard::default().type_text(text, || script.next().unwrap());
        assert_eq!(String::from_utf8_lossy(&typed), expected, "the solution, at {landings:?}");
        assert_eq!(script.len(), 0, "the solution left presses out");

        let mut script = misses;
        let typed = reference::type_text(&reference::keyboard(), text, || script.next().unwrap());
        assert_eq!(typed, expected, "the reference, at {landings:?}");
        assert_eq!(script.len(), 0, "the reference left presses out");
    }

    #[track_caller]
    fn assert_hits(text: &str, keys: &[char], expected: &str) {
        assert_lands(text, &keys.iter().copied().map(centre).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn every_key_is_aimed_at_its_centre_and_reaches_to_its_corners() {
        for key in model::keys().filter(|key| key.plain.is_ascii()) {
            for x in [key.low[0] + 1e-6, key.high[0] - 1e-6] {
                for y in [key.low[1] + 1e-6, key.high[1] - 1e-6] {
                    let [plain, shifted] = [key.plain, key.shifted].map(String::from);
                    assert_lands(&plain, &[[x, y]], &plain);
                    assert_lands("G", &[centre(LEFT_SHIFT), [x, y]], &shifted);
                }
            }
        }
    }

    #[test]
    fn left_and_top_edges_belong_to_the_key() {
        assert_lands("wwww", &[[2.5, 1.5], [3.5, 1.5], [3.0, 1.0], [3.0, 2.0]], "wews");
        assert_lands("www", &[[0.0, 0.0], [15.0, 1.5], [7.0, 5.0]], "`");
    }

    #[test]
    fn ctrl_alt_and_the_desk_do_nothing() {
        let ctrl_and_alt = [[0.5, 4.5], [3.999, 4.5], [11.001, 4.5], [14.5, 4.5]];
        let desk = [[-0.001, 0.5], [0.5, -0.001], [15.001, 1.5], [7.0, 5.001], [f64::NAN; 2]];
        for spot in ctrl_and_alt.into_iter().chain(desk) {
            assert_lands("aaa", &[centre('a'), spot, centre('a')], "aa");
        }
    }

    #[test]
    fn either_shift_key_shifts_from_end_to_end() {
        for x in [0.001, 2.166, 12.167, 14.999] {
            assert_lands("A", &[[x, 3.5], centre('a')], "A");
        }
    }

    #[test]
    fn shift_is_released_after_one_press_whatever_that_hits() {
        assert_hits("Aa", &[LEFT_SHIFT, 'a', 'a'], "Aa");
        assert_hits("Aa", &[LEFT_SHIFT, CTRL, 'a'], "a");
    }

    #[test]
    fn a_missed_shift_acts_once_and_unshifted_before_the_second_press() {
        assert_hits("!", &['z', '1'], "z1");
        assert_hits("!", &[CTRL, '1'], "1");
        assert_hits("A", &[CAPS_LOCK, 'a'], "A");
        assert_hits("xA", &['x', BACKSPACE, 'a'], "a");
    }

    #[test]
    fn shift_hit_by_an_ordinary_press_does_not_carry_over() {
        assert_hits("za", &[LEFT_SHIFT, 'a'], "a");
        assert_hits("/a", &[RIGHT_SHIFT, 'a'], "a");
        assert_hits("Za", &[LEFT_SHIFT, LEFT_SHIFT, 'a'], "a");
    }

    #[test]
    fn caps_lock_starts_off_and_toggles_with_or_without_shift() {
        assert_hits("aaaaaa", &['a', CAPS_LOCK, 'a', 'b', CAPS_LOCK, 'a'], "aABa");
        assert_hits("Aa", &[LEFT_SHIFT, CAPS_LOCK, 'a'], "A");
    }

    #[test]
    fn shift_under_caps_lock_gives_lower_case_and_he_never_notices() {
        assert_hits("aAa", &[CAPS_LOCK, LEFT_SHIFT, 'a', 'a'], "aA");
    }

    #[test]
    fn caps_lock_changes_letters_only() {
        assert_hits("a1[`!", &[CAPS_LOCK, '1', '[', '`', LEFT_SHIFT, '1'], "1[`!");
    }

    #[test]
    fn backspace_removes_the_last_character_if_there_is_one() {
        assert_hits("ab\n=", &['a', 'b', '\n', BACKSPACE], "ab");
        assert_hits("ab+", &['a', 'b', LEFT_SHIFT, BACKSPACE], "a");
        assert_hits("==a", &[BACKSPACE, BACKSPACE, 'a'], "a");
    }

    #[test]
    fn the_final_newline_can_be_missed_and_nothing_is_corrected_or_added() {
        assert_hits("a\n", &['s', '\''], "s'");
    }
}

/// Allows six standard deviations, and a few more for counts too small to be near normal.
#[track_caller]
fn assert_plausible(what: &str, count: usize, trials: usize, chance: f64) {
    let mean = trials as f64 * chance;
    let allowed = 6.0 * (mean * (1.0 - chance)).sqrt() + 4.0;
    assert!((count as f64 - mean).abs() < allowed, "{what}: {count} times, expected {mean:.1}");
}

mod probabilities {
    use super::*;

    /// Between them these reach every edge, every wide key and every kind of press.
    const PROBES: [(&str, f64); 8] = [
        ("g", 2.0),
        ("\t", 0.8),
        ("\n", 1.0),
        (" ", 2.0),
        ("A", 1.0),
        ("?", 1.0),
        ("aa", 0.7),
        ("x=", 0.8),
    ];

    fn assert_exact(text: &str, sigma: f64, typed: impl Iterator<Item = String>) {
        let mut counts = BTreeMap::new();
        typed.for_each(|output| *counts.entry(output).or_insert(0) += 1);
        let trials = counts.values().sum();
        for (output, chance) in model::outputs(text, sigma) {
            let what = format!("{text:?} at σ = {sigma} came out as {output:?}");
            assert_plausible(&what, counts.remove(&output).unwrap_or(0), trials, chance);
        }
        assert!(counts.is_empty(), "{text:?} at σ = {sigma} cannot give {counts:?}");
    }

    #[test]
    fn the_integrator_agrees_with_figures_computed_apart_from_it() {
        for (text, sigma, output, figure) in [
            ("g", 0.3, "g", 0.93389),
            ("g", 0.5, "y", 0.01643),
            ("g", 2.0, "", 0.09982),
            (" ", 2.0, "n", 0.05735),
            ("A", 1.0, "A", 0.28528),
            ("A", 1.0, "za", 0.01084),
            ("?", 1.0, "\n", 0.01616),
            ("x=", 0.8, "", 0.10514),
        ] {
            let chance = model::outputs(text, sigma)[output];
            assert!((chance - figure).abs() < 1e-4, "{text:?} as {output:?}: {chance}");
        }
    }

    #[test]
    fn the_solution_types_short_texts_as_the_mathematics_says() {
        let keyboard = solution::Keyboard::default();
        for (text, sigma) in PROBES {
            let mut miss = solution::misses(sigma, SmallRng::seed_from_u64(1));
            let typed = (0..30_000).map(|_| keyboard.type_text(text, &mut miss));
            assert_exact(text, sigma, typed.map(|bytes| String::from_utf8(bytes).unwrap()));
        }
    }

    #[test]
    fn the_reference_types_short_texts_as_the_mathematics_says() {
        let (keys, mut random) = (reference::keyboard(), reference::Random::new(1));
        for (text, sigma) in PROBES {
            let typed = |_| reference::type_text(&keys, text, || random.miss(sigma));
            assert_exact(text, sigma, (0..30_000).map(typed));
        }
    }

    /// At σ = 0.5, `g` all but never hits a key that types nothing, so each byte is one trial.
    fn assert_each_is_a_trial_of_g(typed: &str, presses: usize) {
        assert!(typed.len() + 10 > presses && typed.len() <= presses);
        assert_exact("g", 0.5, typed.chars().map(String::from));
    }

    #[test]
    fn both_programs_type_one_letter_as_the_mathematics_says() {
        for program in solution_and_reference() {
            let typed = seeded_output(&program, 1, &format!("0.5\n{}", "g".repeat(300_000)));
            assert_each_is_a_trial_of_g(&typed, 300_000);
        }
    }

    #[test]
    fn the_golf_entry_types_as_the_mathematics_says() {
        let typed = golf::run(&format!("0.5\n{}", "g".repeat(3_000_000)));
        assert_each_is_a_trial_of_g(&typed, 3_000_000);
        for (text, sigma) in PROBES {
            let input = format!("{sigma}\n{text}");
            assert_exact(text, sigma, (0..3_000).map(|_| golf::run(&input)));
        }
    }
}

#[test]
fn the_golf_entry_is_at_most_800_bytes_and_the_readme_gives_its_size() {
    let size = include_bytes!("../problems/drunk_typist/accepted/golf.rs").len();
    assert!(size <= 800, "{size} bytes");
    let readme = include_str!("../problems/drunk_typist/README.md");
    assert!(readme.contains(&format!("**{size} bytes**")), "the README should say {size} bytes");
}
