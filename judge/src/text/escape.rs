//! Keeps other people's text from acting on a terminal or a shell.

use std::fmt::Write;
use std::path::Path;
use std::sync::LazyLock;

/// One line in which every control, invisible or invalid byte is drawn.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut drawn = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            let _ = match character {
                ' '..='~' => drawn.write_char(character),
                '\t' | '\n' | '\r' | '\u{80}'.. => write!(drawn, "{}", character.escape_debug()),
                _ => write!(drawn, "\\x{:02x}", u32::from(character)),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(drawn, "\\x{byte:02x}");
        }
    }
    drawn
}

/// Like [`escape`], for a message that keeps its line breaks.
pub fn escape_lines(message: &str) -> String {
    message.lines().map(escape).collect::<Vec<_>>().join("\n")
}

/// A path as a person here would write it: from the current folder, if it lies within.
pub fn show(path: &Path) -> String {
    static HERE: LazyLock<std::path::PathBuf> =
        LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    let near = path.strip_prefix(&*HERE).ok().filter(|near| !near.as_os_str().is_empty());
    escape(near.unwrap_or(path).as_os_str().as_encoded_bytes())
}

/// One word of a command to paste into a shell.
pub fn quote(word: &str) -> String {
    escape(&*shell_words::quote(word))
}
