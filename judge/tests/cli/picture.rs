//! The README's picture of `watch`. To take it again, run with `SNAPSHOTS=overwrite`.

use std::fs;

use snapbox::{Assert, Data};

use crate::fixture::{Project, compiled_text, shipped, wait_until};
use crate::terminal::Terminal;

const OVERFLOWS: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut total = 0;
    for word in text.split_whitespace().skip(1) {
        total += word.parse::<i32>().unwrap();
    }
    println!(\"{total}\");
}";

#[test]
fn the_readmes_picture_is_what_watch_shows() {
    let project = Project::package();
    let copy = |from: &str, to: &str| project.write(to, fs::read(shipped(from)).unwrap());
    project.judge(&["new", "round1_a", "round1_b", "round1_c", "round1_d"]).exits(0);
    for (name, problem) in [("round1_a", "dice_roll"), ("round1_b", "nimble_game")] {
        for side in ["in", "out"] {
            copy(
                &format!("testdata/{problem}/sample-1.{side}"),
                &format!("testdata/{name}/sample-1.{side}"),
            );
        }
    }
    project.write("problems/round1_b/input.spec", "t: 1..=9\nrepeat t {\nn: 1..=9\n[0..=9; n]\n}");
    project.case("round1_c/sample-1", "3\n4 1 2\n", "7\n");
    project.write("problems/round1_c/input.spec", "n: 1..=2e5\n[1..=1e9; n]");
    project.write("tools/.keep", "").script("tools/pbcopy", "cat > copied");
    let terminal = Terminal::run(project.command_with_tools(&["watch"]));
    terminal.shows(&["[A·]"]);
    copy("src/bin/dice_roll.rs", "src/bin/round1_a.rs");
    terminal.shows(&["[A✓]"]).press("b").shows(&["[A↑]"]);
    copy("src/bin/nimble_game.rs", "src/bin/round1_b.rs");
    terminal.shows(&["[B✓✓]"]);
    // This search has the time to shrink its find to the end, on any machine.
    project
        .judge(&["stress", "round1_c", "--seed=1", "--command", &compiled_text(OVERFLOWS)])
        .exits(1);
    project.write("src/bin/round1_c.rs", OVERFLOWS);
    terminal.shows(&["[C✗]", "1 of 2 cases passed"]);

    let mut rows = Vec::new();
    wait_until("the frame is whole", || {
        rows = terminal.coloured_rows();
        rows.last().is_some_and(|row| row.contains("quit"))
    });
    let picture = anstyle_svg::Term::new().min_width_px(700).render_svg(&rows.join("\n"));
    let path = shipped("docs/watch.svg");
    if without_measurements(&picture) != without_measurements(&fs::read_to_string(&path).unwrap()) {
        Assert::new().action_env("SNAPSHOTS").eq(picture, Data::read_from(&path, None).raw());
    }
}

/// The words of a picture, apart from each time and size with its unit, and the width that they
/// lead to.
fn without_measurements(picture: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for word in picture.split([' ', '\n', '<', '>', ';', ')']).filter(|word| !word.is_empty()) {
        if ["ms", "s", "KiB", "MiB"].contains(&word) {
            words.pop();
        } else if !word.starts_with("width=") {
            words.push(word);
        }
    }
    words
}
