//! Draws where the typist's presses land, from his real output:
//!
//! ```sh
//! cargo run -q --example presses > docs/presses.svg
//! ```

use std::io::Write;
use std::process::{Command, Stdio};

const PRESSES: usize = 1_000_000;
const SIGMAS: [f64; 2] = [0.5, 2.0];
/// The side of a key, in pixels.
const UNIT: f64 = 48.0;

/// Each row's first key and its width, its plain keys, and its last key, which fills the row.
const ROWS: [(&str, f64, &str, &str); 5] = [
    ("`", 1.0, "1234567890-=", "Backspace"),
    ("Tab", 1.5, "qwertyuiop[]", "\\"),
    ("Caps Lock", 5.0 / 3.0, "asdfghjkl;'", "Return"),
    ("Shift", 13.0 / 6.0, "zxcvbnm,./", "Shift"),
    ("Ctrl, Alt", 4.0, " ", "Ctrl, Alt"),
];

fn main() {
    let (width, height) = (15.0 * UNIT + 16.0, SIGMAS.len() as f64 * 6.0 * UNIT);
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-family="sans-serif">"#
    );
    println!(r#"<rect width="{width}" height="{height}" fill="white"/>"#);
    for (panel, sigma) in SIGMAS.into_iter().enumerate() {
        println!(r#"<g transform="translate(8 {})">"#, panel as f64 * 6.0 * UNIT + 40.0);
        println!(
            r#"<text y="-12" font-size="16">σ = {sigma}: what a million presses aimed at g typed</text>"#
        );
        draw_keyboard(&typed(sigma));
        println!("</g>");
    }
    println!("</svg>");
}

/// In lower case, since a stray Caps Lock does not move the finger.
fn typed(sigma: f64) -> String {
    let mut typist = Command::new(env!("CARGO"))
        .args(["run", "-q", "--bin", "drunk_typist", "--", "--seed", "1"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("cargo runs");
    let mut stdin = typist.stdin.take().expect("stdin is piped");
    std::thread::spawn(move || write!(stdin, "{sigma}\n{}", "g".repeat(PRESSES)));
    let output = typist.wait_with_output().expect("the typist runs");
    assert!(output.status.success(), "the typist failed");
    String::from_utf8_lossy(&output.stdout).to_lowercase()
}

fn draw_keyboard(typed: &str) {
    for (row, (first, first_width, plain, last)) in ROWS.into_iter().enumerate() {
        let mut left = 0.0;
        let mut draw = |label: &str, width: Option<f64>| {
            let width = width.unwrap_or(15.0 - left);
            draw_key(label, [left, row as f64, width].map(|n| n * UNIT), share(label, typed));
            left += width;
        };
        draw(first, Some(first_width));
        for key in plain.chars() {
            draw(&key.to_string(), Some(if key == ' ' { 7.0 } else { 1.0 }));
        }
        draw(last, None);
    }
}

/// `None` for a key that types nothing.
fn share(label: &str, typed: &str) -> Option<f64> {
    let text = match label {
        "Tab" => "\t",
        "Return" => "\n",
        _ if label.len() == 1 => label,
        _ => return None,
    };
    Some(typed.matches(text).count() as f64 / PRESSES as f64)
}

fn draw_key(label: &str, [x, y, width]: [f64; 3], share: Option<f64>) {
    // A logarithmic scale, from one press in ten thousand to all of them.
    let depth = share.map_or(0.0, |share| (1.0 + share.log10() / 4.0).max(0.0));
    let fill =
        share.map_or("#e4e4e4".into(), |_| format!("hsl(212,75%,{:.0}%)", 99.0 - 72.0 * depth));
    let ink = if depth > 0.62 { "white" } else { "black" };
    let figure = match share.map(|share| share * 100.0) {
        Some(percent @ 1.0..) => format!("{percent:.1}%"),
        Some(percent @ 0.005..) => format!("{percent:.2}%"),
        _ => String::new(),
    };
    println!(
        r##"<rect x="{x:.0}" y="{y}" width="{width:.0}" height="{UNIT}" rx="5" fill="{fill}" stroke="#999"/>"##
    );
    for (text, drop, size) in [(label.trim(), 20.0, 14), (&figure, 38.0, 11)] {
        if !text.is_empty() {
            let (x, y) = (x + width / 2.0, y + drop);
            println!(
                r#"<text x="{x:.0}" y="{y}" font-size="{size}" fill="{ink}" text-anchor="middle">{text}</text>"#
            );
        }
    }
}
