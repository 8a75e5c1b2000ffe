//! What the Nimble solution and its helpers do beyond the cases in `testdata/`.

mod common;

use std::fs;

use common::*;
use proptest::collection::vec;
use proptest::prelude::*;

const NIMBLE: &str = env!("CARGO_BIN_EXE_nimble_game");
const SAMPLE: &str = "2\n5\n0 2 3 0 6\n4\n0 0 0 0\n";
const ANSWER: &str = "First\nSecond\n";

fn one_game(counts: impl ExactSizeIterator<Item = u64>) -> String {
    let squares = counts.len();
    let counts: Vec<_> = counts.map(|count| count.to_string()).collect();
    format!("1\n{squares}\n{}\n", counts.join(" "))
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    assert_eq!(output(run(NIMBLE, format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")))), ANSWER);
}

#[test]
fn the_final_newline_is_optional() {
    assert_eq!(output(run(NIMBLE, SAMPLE.trim_end())), ANSWER);
}

#[test]
fn numbers_and_blanks_may_straddle_the_reads_of_a_long_input() {
    // With coins on square 1 alone, every move spends one: the first player wins an odd count.
    let counts = (0..50_000_u64).map(|i| 10_u64.pow(i as u32 % 19) + i / 3);
    let games: String = counts.clone().map(|count| format!("2\n{count} {count}\n")).collect();
    let answer: String = counts.map(|count| ["Second\n", "First\n"][count as usize % 2]).collect();
    let blanks = " ".repeat(200_000);
    let input = format!("50000{blanks}{games}{blanks}");
    // Only the fast one reads through a window.
    for program in [NIMBLE.into(), helper("nimble_game/accepted/fast.rs")] {
        assert!(output(run(&program, input.clone())) == answer, "{program:?}");
    }
}

#[test]
fn answers_go_to_output_path_when_it_is_set() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answers");
    fs::write(&path, "left over from an earlier, longer run").unwrap();
    assert_eq!(output(command(NIMBLE).env("OUTPUT_PATH", &path).write_stdin(SAMPLE).assert()), "");
    assert_eq!(fs::read_to_string(path).unwrap(), ANSWER);
}

#[test]
fn an_output_path_that_cannot_be_created_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("missing/answers");
    let run = command(NIMBLE).env("OUTPUT_PATH", path).write_stdin(SAMPLE).assert();
    assert_refused(run, "cannot create OUTPUT_PATH");
}

#[test]
fn impossible_input_is_refused_with_the_reason() {
    for (input, reason) in [
        ("-1\n", "expected the number of games, found \"-1\""),
        ("1\nx\n", "expected the number of squares, found \"x\""),
        ("1\n2\n0 -3\n", "expected a count of coins, found \"-3\""),
        ("1\n2\n1.5 0\n", "found \"1.5\""),
        ("1\n2\n0 1234567:9\n", "found \"1234567:9\""),
        ("1\n2\n0 123456789x\n", "found \"123456789x\""),
        ("1\n1\n5 5\n", "expected the end of the input"),
        ("9999999999999999999\n", "ends before the number of squares"),
        ("1\n9999999999999999999\n", "ends before a count of coins"),
        ("99999999999999999999\n", "expected the number of games"),
    ] {
        assert_refused(run(NIMBLE, input), reason);
    }
    assert_refused(run(NIMBLE, *b"1 1 \xff"), "expected a count of coins");
}

#[test]
fn input_cut_short_anywhere_is_refused() {
    for length in 0..SAMPLE.trim_end().len() {
        assert_refused(run(NIMBLE, &SAMPLE[..length]), "the input ends before");
    }
}

#[test]
fn a_closed_stdout_is_an_error_and_no_panic() {
    let input = format!("30000\n{}", "1\n0\n".repeat(30_000));
    assert_refused(run_with_closed_stdout(NIMBLE, &input), "error: ");
}

#[test]
fn the_reference_declines_games_too_large_to_search() {
    let reference = helper("nimble_game/reference.rs");
    run(&reference, "1\n2\n0 1000000000\n").code(3).stdout("");
    run(&reference, one_game([1; 100].into_iter())).code(3).stdout("");
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn pairs_of_coins_never_change_the_winner(game in vec((0..2_u64, 0..500_000_000_u64), 1..9)) {
        let bare = one_game(game.iter().map(|(coins, _)| *coins));
        let padded = one_game(game.iter().map(|(coins, pairs)| coins + 2 * pairs));
        let winner = output(run(helper("nimble_game/reference.rs"), bare));
        prop_assert_eq!(output(run(NIMBLE, padded)), winner);
    }

    #[test]
    fn any_blanks_may_stand_between_numbers(blanks in vec("[ \t\r\n]{1,3}", 12)) {
        let tokens = SAMPLE.split_whitespace();
        let input: String = blanks.iter().zip(tokens).flat_map(|(a, b)| [a, b]).collect();
        prop_assert_eq!(output(run(NIMBLE, input)), ANSWER);
    }

    #[test]
    fn no_bad_token_causes_a_panic(at in 0..12_usize, token in "-?[0-9]{1,21}|[0-5]|\\PC{0,4}") {
        let mut tokens: Vec<_> = SAMPLE.split_whitespace().collect();
        tokens[at] = &token;
        assert_answered_or_refused(run(NIMBLE, tokens.join(" ")));
    }
}
