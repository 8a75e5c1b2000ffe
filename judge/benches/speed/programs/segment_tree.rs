//! Generic code behind a trait, with a library of small functions in a module.

mod modular {
    const MODULUS: u64 = 998_244_353;

    pub fn add(a: u64, b: u64) -> u64 {
        (a + b) % MODULUS
    }

    pub fn multiply(a: u64, b: u64) -> u64 {
        a * b % MODULUS
    }
}

trait Monoid: Copy {
    const IDENTITY: Self;
    fn then(self, other: Self) -> Self;
}

#[derive(Clone, Copy)]
struct Affine(u64, u64);

impl Monoid for Affine {
    const IDENTITY: Self = Self(1, 0);

    fn then(self, other: Self) -> Self {
        let offset = modular::add(modular::multiply(self.1, other.0), other.1);
        Self(modular::multiply(self.0, other.0), offset)
    }
}

struct Tree<M>(Vec<M>);

impl<M: Monoid> Tree<M> {
    fn set(&mut self, index: usize, value: M) {
        let mut at = index + self.0.len() / 2;
        self.0[at] = value;
        while at > 1 {
            at /= 2;
            self.0[at] = self.0[2 * at].then(self.0[2 * at + 1]);
        }
    }
}

fn main() {
    let mut tree = Tree(vec![Affine::IDENTITY; 1 << 17]);
    for step in 0..2_000_000_u64 {
        tree.set((step * 7919 % 65_536) as usize, Affine(step + 2, step));
    }
    println!("{}", tree.0[1].1);
}
