//! The README's picture of `watch`. To take it again, run with `SNAPSHOTS=overwrite`.

use std::fs;

use snapbox::{Assert, Data};

use crate::fixture::{Project, shipped, wait_until};
use crate::terminal::Terminal;

#[test]
fn the_readmes_picture_is_what_watch_shows() {
    let project = Project::package();
    let copy = |from: &str, to: &str| project.write(to, fs::read(shipped(from)).unwrap());
    project.judge(&["new", "round1_a", "round1_b", "round1_c", "round1_d"]).exits(0);
    for side in ["in", "out"] {
        copy(
            &format!("testdata/dice_roll/sample-1.{side}"),
            &format!("testdata/round1_a/sample-1.{side}"),
        );
        for case in ["all-small-games", "one-square"] {
            copy(
                &format!("testdata/nimble_game/{case}.{side}"),
                &format!("testdata/round1_b/{case}.{side}"),
            );
        }
    }
    let terminal = Terminal::watch(&project);
    terminal.shows(&["[A·]"]);
    copy("src/bin/dice_roll.rs", "src/bin/round1_a.rs");
    terminal.shows(&["[A✓]"]);
    copy("problems/nimble_game/rejected/ignores_parity.rs", "src/bin/round1_b.rs");
    terminal.shows(&["[B✗]", "1 of 2 cases passed"]);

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
