//! Writes values as the lines of an input.

use crate::data::{Data, spell};
use crate::syntax::Value;

/// An input being written.
#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
}

impl Writer {
    pub fn value(&mut self, value: &Value, data: &Data) {
        match (value, data) {
            (Value::Array(array), _) => {
                for element in data.list() {
                    self.value(&array.element, element);
                }
            }
            (Value::Number { places: places @ 1.., .. }, _) => {
                self.word(spell(data.number(), *places).as_bytes());
            }
            (_, Data::Number(number)) => self.integer(*number),
            _ => self.word(data.word()),
        }
    }

    pub fn integer(&mut self, number: i128) {
        // By hand, since formatting would take most of the generator's time.
        let Ok(mut rest) = u64::try_from(number.unsigned_abs()) else {
            return self.word(number.to_string().as_bytes());
        };
        let mut digits = [b'-'; 21];
        let mut start = digits.len();
        loop {
            start -= 1;
            digits[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
            if rest == 0 {
                break;
            }
        }
        self.word(&digits[start - usize::from(number < 0)..]);
    }

    fn word(&mut self, word: &[u8]) {
        self.bytes.extend_from_slice(word);
        self.bytes.push(b' ');
    }

    pub fn end_line(&mut self) {
        while self.bytes.last() == Some(&b' ') {
            self.bytes.pop();
        }
        self.bytes.push(b'\n');
    }
}

/// The text of one value.
pub fn spelling(value: &Value, data: &Data) -> Vec<u8> {
    let mut writer = Writer::default();
    writer.value(value, data);
    writer.bytes.pop();
    writer.bytes
}
