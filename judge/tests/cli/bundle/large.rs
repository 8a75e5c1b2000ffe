//! A library the size of a real contestant's, generated.

use super::*;

const TOPICS: usize = 10;
const FILES_A_TOPIC: usize = 20;

/// One file, with `@` for its number and `^` for another's. Every file has a private `Node` and
/// `step`, so telling items apart by name alone would keep them all.
const FILE: &str = r#"//! Structure number @.

use crate::prelude::*;
use std::fmt::{self, Display};
use std::ops::Add;

struct Node {
    value: u64,
}

fn step(node: &Node) -> u64 {
    node.value + @
}

/// Holds a number, and adds @ to it on request.
pub struct Tree@ {
    root: Node,
}

impl Tree@ {
    pub fn new(value: u64) -> Self {
        Self { root: Node { value } }
    }

    pub fn get(&self) -> u64 {
        step(&self.root)
    }
METHODS}

impl Display for Tree@ {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "<{}>", self.get())
    }
}

macro_rules! impl_add {
    ($($t:ty),*) => {$(
        impl Add<u64> for $t {
            type Output = u64;
            fn add(self, other: u64) -> u64 {
                self.get() + other
            }
        }
    )*};
}
impl_add!(Tree@);

pub trait Scale@ {
    fn scale@(self) -> u64;
}

macro_rules! impl_scale {
    ($($t:ty),*) => {$(
        impl Scale@ for $t {
            fn scale@(self) -> u64 {
                self as u64 * Tree^::new(0).get()
            }
        }
    )*};
}
impl_scale!(u8, u32, u64);

#[macro_export]
macro_rules! tree@ {
    ($value:expr) => {
        $crate::prelude::Tree@::new($value)
    };
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_adds() {
        assert_eq!(super::Tree@::new(0).get(), @);
    }
}
"#;

const METHOD: &str = r#"
    /// Folds the numbers below the value, in one of several ways that only add to the bulk.
    pub fn fold_N(&self) -> u64 {
        (0..self.root.value).filter(|n| n % 7 != N).fold(0, |sum, n| sum ^ n.rotate_left(N))
    }
"#;

#[test]
#[ignore = "takes several seconds"]
fn a_little_of_a_600_kb_library_makes_a_small_bundle() {
    let solution = "use lib::prelude::*;\nfn main() { println!(\"{} {} {}\", lib::tree7!(1), Tree150::new(2) + 3, 2u8.scale99()); }";
    let project = project(solution);
    let methods: String = (0..8).map(|n| METHOD.replace('N', &n.to_string())).collect();
    let (mut root, mut prelude, mut size) = (String::new(), String::new(), 0);
    for topic in 0..TOPICS {
        let mut index = String::new();
        for n in topic * FILES_A_TOPIC..(topic + 1) * FILES_A_TOPIC {
            let text = FILE
                .replace("METHODS", &methods)
                .replace('@', &n.to_string())
                .replace("Tree^", &format!("Tree{}", n / 2));
            size += text.len();
            project.write(&format!("src/topic{topic}/file{n}.rs"), text);
            index += &format!("mod file{n};\npub use file{n}::*;\n");
        }
        project.write(&format!("src/topic{topic}/mod.rs"), index);
        root += &format!("pub mod topic{topic};\n");
        prelude += &format!("pub use crate::topic{topic}::*;\n");
    }
    project.write("src/lib.rs", root + "pub mod prelude;\n").write("src/prelude.rs", prelude);
    assert!(size > 600_000, "{size}");

    let text = bundle_and_run(&project, &[], "<8> 155 98\n");
    assert_eq!(text.matches("pub struct Tree").count(), 3, "{text}");
    assert!(text.len() < 12_000 && text.contains("/// Holds a number, and adds 7"), "{text}");
}
