//! Fits coloured text into so many rows and columns.

use judge_core::util::text::count;
use judge_core::view::style::{DIM, paint};
use textwrap::{Options, WordSplitter};

/// Rows that belong together, of which the first matter most.
pub struct Block {
    pub rows: Vec<String>,
    /// How many it gets before any later block gets one.
    claim: usize,
}

impl Block {
    /// Prose, whose long lines go on in the next row.
    pub fn wrapped(text: &str, width: usize, claim: usize) -> Self {
        Self { rows: text.lines().flat_map(|line| wrap(line, width)).collect(), claim }
    }

    /// Data, whose long lines are cut at the edge.
    pub fn unwrapped(text: &str, claim: usize) -> Self {
        Self { rows: text.lines().map(String::from).collect(), claim }
    }
}

/// The rows of all the blocks, in no more than `room`. What their claims leave is shared evenly.
pub fn share(blocks: Vec<Block>, mut room: usize) -> Vec<String> {
    let mut heights = Vec::new();
    for block in &blocks {
        heights.push(block.rows.len().min(block.claim).min(room));
        room -= heights[heights.len() - 1];
    }
    for _ in 0..blocks.iter().map(|block| block.rows.len()).max().unwrap_or(0) {
        for (block, height) in blocks.iter().zip(&mut heights) {
            if room > 0 && *height < block.rows.len() {
                *height += 1;
                room -= 1;
            }
        }
    }
    let mut rows = Vec::new();
    for (block, height) in blocks.into_iter().zip(heights) {
        let left_out = block.rows.len() - height;
        rows.extend(block.rows.into_iter().take(height));
        if left_out > 0
            && height > 1
            && let Some(last) = rows.last_mut()
        {
            *last = paint(DIM, format_args!("     … {}", count(left_out + 1, "more line")));
        }
    }
    rows
}

pub fn wrap(line: &str, width: usize) -> Vec<String> {
    if console::measure_text_width(line) <= width {
        return vec![line.to_owned()];
    }
    let options =
        Options::new(width).subsequent_indent("     ").word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(line, options).into_iter().map(String::from).collect()
}

pub fn cut(row: &str, width: usize) -> String {
    if console::measure_text_width(row) <= width {
        return row.to_owned();
    }
    console::truncate_str(row, width, "…").into_owned()
}
