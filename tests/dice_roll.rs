//! What the dice solution and its helpers do beyond the cases in `testdata/`.

mod common;

use common::*;
use proptest::collection::vec;
use proptest::prelude::*;

const DICE: &str = env!("CARGO_BIN_EXE_dice_roll");
const SAMPLE: &str = "4 2 0 0 8\n0 2\n3 4\n5 6\n7 8\n4 4 4 1 3 3 3 2\n";
const ANSWER: &str = "0\n0\n3\n0\n0\n8\n6\n3\n";

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    assert_eq!(output(run(DICE, format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")))), ANSWER);
}

#[test]
fn the_final_newline_is_optional() {
    assert_eq!(output(run(DICE, SAMPLE.trim_end())), ANSWER);
}

#[test]
fn x_is_the_row_and_y_the_column() {
    // From row 0, column 1, two moves stay on the map. From row 1, column 0, none would.
    assert_eq!(output(run(DICE, "2 2 0 1 2\n0 0\n0 0\n4 2\n")), "0\n0\n");
}

#[test]
fn a_number_picked_up_is_on_top_two_rolls_later_in_every_direction() {
    for input in [
        "1 4 0 0 3\n0 7 0 0\n1 1 1\n",
        "1 4 0 3 3\n0 0 7 0\n2 2 2\n",
        "4 1 3 0 3\n0\n0\n7\n0\n3 3 3\n",
        "4 1 0 0 3\n0\n7\n0\n0\n4 4 4\n",
    ] {
        assert_eq!(output(run(DICE, input)), "0\n0\n7\n", "{input}");
    }
}

#[test]
fn impossible_input_is_refused_with_the_reason() {
    for (input, reason) in [
        ("0 1 0 0 1\n1\n", "the number of rows"),
        ("1 -1 0 0 1\n1\n", "the number of columns"),
        ("1 2 1 0 1\n0 0\n1\n", "the starting row from 0 to 0"),
        ("2 1 0 1 1\n0\n0\n1\n", "the starting column from 0 to 0"),
        ("1 2 0 0 -1\n0 0\n", "the number of moves"),
        ("1 2 0 0 1\n0 11\n1\n", "a cell from 0 to 10, found \"11\""),
        ("1 2 0 0 1\n0 0\n7\n", "a move from 1 to 4, found \"7\""),
        ("1 2 0 0 1\n0 0\n0\n", "a move from 1 to 4, found \"0\""),
        ("1 2 0 0 1\n0 0\n1 1\n", "after the last move"),
        ("999999999 999999999 0 0 1\n", "ends before a cell"),
        ("1 1 0 0 999999999\n0\n", "ends before a move"),
        ("99999999999999999999 1 0 0 1\n", "the number of rows"),
    ] {
        assert_refused(run(DICE, input).stdout(""), reason);
    }
    assert_refused(run(DICE, *b"1 1 \xff"), "UTF-8");
}

#[test]
fn input_cut_short_anywhere_is_refused() {
    for length in 0..SAMPLE.trim_end().len() {
        assert_refused(run(DICE, &SAMPLE[..length]).stdout(""), "the input ends before");
    }
}

#[test]
fn a_closed_stdout_is_an_error_and_no_panic() {
    let input = format!("1 2 0 0 100000\n0 0\n{}", "1 2 ".repeat(50_000));
    assert_refused(run_with_closed_stdout(DICE, &input), "error: ");
}

#[test]
fn generated_inputs_are_answered_as_the_reference_does() {
    let [generator, reference] =
        ["generator", "reference"].map(|name| helper(&format!("dice_roll/{name}.rs")));
    for size in (1..=10).chain([30, 60, 100]).map(|size| size.to_string()) {
        let input = output(command(&generator).args([&size, &size]).assert());
        assert_eq!(output(run(DICE, &*input)), output(run(&reference, &*input)), "{input}");
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_blanks_may_stand_between_numbers(blanks in vec("[ \t\r\n]{1,3}", 21)) {
        let tokens = SAMPLE.split_whitespace();
        let input: String = blanks.iter().zip(tokens).flat_map(|(a, b)| [a, b]).collect();
        prop_assert_eq!(output(run(DICE, input)), ANSWER);
    }

    #[test]
    fn no_bad_token_causes_a_panic(at in 0..21_usize, token in "-?[0-9]{1,21}|[0-5]|\\PC{0,4}") {
        let mut tokens: Vec<_> = SAMPLE.split_whitespace().collect();
        tokens[at] = &token;
        assert_answered_or_refused(run(DICE, tokens.join(" ")));
    }
}
