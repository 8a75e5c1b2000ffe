//! Makes a failing input smaller. This file chooses the edits, boldest first; `rewrite` applies
//! one, and mends whatever depends on it.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

use crate::data::Parsed;
use crate::rewrite::{self, Cut, Edit, EditSites, Length};
use crate::syntax::Spec;

/// A sequence is cut into at most this many pieces, and more only while nothing else helps. So a
/// part that cannot shrink costs few trials before the other parts have their turn.
const PIECES: [usize; 3] = [4, 16, 64];

impl Spec {
    /// Returns the smallest input that still fails, which may be the first. `still_fails` is given
    /// only legal inputs, and none twice. `should_stop` is asked before each edit.
    pub fn shrink(
        &self,
        input: &[u8],
        still_fails: &mut dyn FnMut(&[u8]) -> bool,
        should_stop: &dyn Fn() -> bool,
    ) -> Vec<u8> {
        let Some(best) =
            self.structure(input).and_then(|parsed| Surveyed::new(self, input.into(), parsed))
        else {
            return input.into();
        };
        let tried = HashSet::from([digest(input)]);
        let mut shrinker =
            StructureShrinker { spec: self, still_fails, should_stop, best, tried, gains: 0 };
        // Stopped or not, the best so far is the result.
        let _ = shrinker.run();
        shrinker.best.input
    }
}

/// An input, with its values and the places in it that can be edited.
struct Surveyed {
    input: Vec<u8>,
    parsed: Vec<Parsed>,
    sites: EditSites,
}

impl Surveyed {
    fn new(spec: &Spec, input: Vec<u8>, parsed: Vec<Parsed>) -> Option<Self> {
        Some(Self { sites: rewrite::survey(spec, &parsed)?, input, parsed })
    }
}

struct Stopped;

struct StructureShrinker<'a> {
    spec: &'a Spec,
    still_fails: &'a mut dyn FnMut(&[u8]) -> bool,
    should_stop: &'a dyn Fn() -> bool,
    best: Surveyed,
    /// Digests, since different edits often give the same input.
    tried: HashSet<u64>,
    /// How many edits have been kept.
    gains: usize,
}

impl StructureShrinker<'_> {
    fn run(&mut self) -> Result<(), Stopped> {
        let mut level = 0;
        while let Some(&pieces) = PIECES.get(level) {
            let gains = self.gains;
            let mut site = 0;
            while site < self.best.sites.lengths.len() {
                self.shorten(site, pieces)?;
                site += 1;
            }
            if self.gains == gains {
                self.lower_together(pieces)?;
                self.lower_each(pieces)?;
            }
            level = if self.gains == gains { level + 1 } else { 0 };
        }
        Ok(())
    }

    /// Drops halves of what one length counts, then quarters, and so on.
    fn shorten(&mut self, site: usize, pieces: usize) -> Result<(), Stopped> {
        let mut step = self.length(site).spare;
        while step > 0 && self.length(site).value / step <= pieces as i128 {
            // From the end, so that a success does not move the pieces still to try.
            let mut end = self.length(site).value;
            while end > 0 && self.length(site).spare > 0 {
                let count = step.min(end).min(self.length(site).spare);
                let cut = Cut { start: end - count, count };
                self.attempt(&Edit::Drop { site, cut })?;
                end -= step;
            }
            step = if step == 1 { 0 } else { ((step + 1) / 2).min(self.length(site).spare) };
        }
        Ok(())
    }

    /// Lowers many values at once, which keeps equal values equal.
    fn lower_together(&mut self, pieces: usize) -> Result<(), Stopped> {
        let count = self.best.sites.distances.len();
        for most in 0..=2 {
            self.cap(0..count, most)?;
        }
        for divisor in [1 << 16, 1 << 4, 2] {
            while self.attempt(&Edit::Divide(divisor))? {}
        }
        let step = count.div_ceil(pieces).max(1);
        for start in (0..count).step_by(step) {
            self.cap(start..start + step, 0)?;
        }
        Ok(())
    }

    /// Lowers the values one by one, once few enough are left to lower.
    fn lower_each(&mut self, pieces: usize) -> Result<(), Stopped> {
        if self.best.sites.distances.iter().filter(|&&distance| distance > 0).count() > 4 * pieces {
            return Ok(());
        }
        for site in 0..self.best.sites.distances.len() {
            for most in 0..=3 {
                self.cap(site..site + 1, most)?;
            }
            while self.cap(site..site + 1, self.distance(site) / 2)? {}
            // A bisection is worth its trials only if the value can fall at all.
            if self.cap(site..site + 1, (self.distance(site) - 1).max(0))? {
                self.bisect(site)?;
            }
        }
        Ok(())
    }

    fn bisect(&mut self, site: usize) -> Result<(), Stopped> {
        let (mut passes, mut fails) = (self.distance(site) / 2, self.distance(site));
        while fails - passes > 1 {
            let middle = passes + (fails - passes) / 2;
            if self.cap(site..site + 1, middle)? {
                fails = middle;
            } else {
                passes = middle;
            }
        }
        Ok(())
    }

    fn length(&self, site: usize) -> Length {
        self.best.sites.lengths.get(site).copied().unwrap_or_default()
    }

    fn distance(&self, site: usize) -> i128 {
        self.best.sites.distances.get(site).copied().unwrap_or(0)
    }

    fn cap(&mut self, sites: Range<usize>, most: i128) -> Result<bool, Stopped> {
        let changes = sites.clone().any(|site| self.distance(site) > most);
        Ok(changes && self.attempt(&Edit::Cap { sites, most })?)
    }

    /// Keeps an edit if the result is new, legal and still failing.
    fn attempt(&mut self, edit: &Edit) -> Result<bool, Stopped> {
        if (self.should_stop)() {
            return Err(Stopped);
        }
        if let Some(input) = rewrite::apply(self.spec, &self.best.parsed, edit)
            && self.tried.insert(digest(&input))
            && let Some(parsed) = self.spec.structure(&input)
            && (self.still_fails)(&input)
            && let Some(case) = Surveyed::new(self.spec, input, parsed)
        {
            self.best = case;
            self.gains += 1;
            return Ok(true);
        }
        Ok(false)
    }
}

fn digest(input: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(input);
    hasher.finish()
}
