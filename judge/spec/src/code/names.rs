//! Names for the variables of the code.

use crate::syntax::Spec;

/// Rust's keywords, and the names that the code or the starter around it needs.
const RESERVED: &str = "_ abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self Self \
    static struct super trait true try type typeof unsafe unsized use virtual where while yield \
    None Some Ok Err Chars input out stdout tokens";

/// The names that are in use.
pub struct Names(Vec<String>);

impl Names {
    pub fn of(spec: &Spec) -> Self {
        let own = spec.variables.iter().map(|variable| variable.name.clone());
        Self(own.chain(RESERVED.split(' ').map(String::from)).collect())
    }

    /// A name of the spec, unless Rust would not take it.
    pub fn own(&self, name: &str) -> String {
        if RESERVED.split(' ').any(|word| word == name) {
            self.unused(&format!("{name}_"))
        } else {
            name.into()
        }
    }

    /// The wish, or else that with a number. It stays free.
    pub fn unused(&self, wish: &str) -> String {
        let mut name = wish.to_owned();
        for number in 2.. {
            if !self.0.contains(&name) {
                break;
            }
            name = format!("{wish}{number}");
        }
        name
    }

    /// The same, but it is in use afterwards.
    pub fn fresh(&mut self, wish: &str) -> String {
        let name = self.unused(wish);
        self.0.push(name.clone());
        name
    }
}
