//! Learns which inputs are too much for a program, from those that were and those that were not.
//!
//! An input is a few measures, such as its bytes and its largest `n`. Only some of them make a
//! brute force slow, and we are not told which. One bound on the bytes would not do: a brute force
//! that is slow on large values would then never get a long input of small ones.

/// The measures of one input. All the inputs of a search have the same number of them.
pub type Measures = [u16];

#[derive(Default)]
pub struct Frontier {
    /// The inputs that were not too much, apart from those that another exceeds in every measure.
    within: Vec<Box<Measures>>,
    beyond: Vec<Excess>,
}

/// An input that was too much, and the measures that are blamed for that.
struct Excess {
    measures: Box<Measures>,
    blamed: Vec<usize>,
}

impl Frontier {
    /// Whether an input is at least as large as one that was too much, in all that was blamed.
    pub fn excludes(&self, measures: &Measures) -> bool {
        self.beyond.iter().any(|excess| excess.is_reached_by(measures))
    }

    pub fn add_within(&mut self, measures: &Measures) {
        if self.within.iter().any(|other| covers(other, measures)) {
            return;
        }
        self.within.retain(|other| !covers(measures, other));
        self.within.push(measures.into());
        // This input shows that the blame was misplaced for these.
        let refuted: Vec<_> =
            self.beyond.extract_if(.., |excess| excess.is_reached_by(measures)).collect();
        for excess in refuted {
            self.add_beyond(&excess.measures);
        }
    }

    /// Blames as few measures as set this input apart from all that are within. If none do, its
    /// cost has some other cause, and nothing is learnt.
    pub fn add_beyond(&mut self, measures: &Measures) {
        let mut alike: Vec<&Measures> = self.within.iter().map(|other| &**other).collect();
        if alike.iter().any(|other| covers(other, measures)) {
            return;
        }
        let mut blamed = if alike.is_empty() { (0..measures.len()).collect() } else { Vec::new() };
        while !alike.is_empty() {
            // How many it sets apart, and then by how far.
            let merit = |&at: &usize| {
                let margins = alike
                    .iter()
                    .filter(|other| other[at] < measures[at])
                    .map(|other| measures[at] - other[at]);
                (margins.clone().count(), margins.min())
            };
            let Some(best) = (0..measures.len()).max_by_key(merit) else { return };
            alike.retain(|other| other[best] >= measures[best]);
            blamed.push(best);
        }
        self.beyond.push(Excess { measures: measures.into(), blamed });
    }
}

impl Excess {
    fn is_reached_by(&self, measures: &Measures) -> bool {
        self.blamed.iter().all(|&at| measures[at] >= self.measures[at])
    }
}

fn covers(larger: &Measures, smaller: &Measures) -> bool {
    larger.iter().zip(smaller).all(|(larger, smaller)| larger >= smaller)
}

#[cfg(test)]
mod tests {
    use super::*;
    use judge_spec::SplitMix;

    /// Tries the random inputs that are not excluded, and one in 32 of the others. Returns how many
    /// of the former were too much, and what share of the affordable ones is allowed in the end.
    fn learn(is_affordable: fn(&Measures) -> bool) -> (usize, f64) {
        let mut random = SplitMix(1);
        let mut input = || [(); 4].map(|()| (random.draw() % 100) as u16);
        let mut frontier = Frontier::default();
        frontier.add_within(&[0; 4]);
        let mut surprises = 0;
        for run in 0..5000 {
            let measures = input();
            let is_excluded = frontier.excludes(&measures);
            if is_excluded && run % 32 > 0 {
                continue;
            }
            if is_affordable(&measures) {
                frontier.add_within(&measures);
            } else {
                frontier.add_beyond(&measures);
                surprises += usize::from(!is_excluded);
            }
        }
        let affordable: Vec<_> =
            (0..5000).map(|_| input()).filter(|input| is_affordable(input)).collect();
        let allowed = affordable.iter().filter(|input| !frontier.excludes(*input)).count();
        (surprises, allowed as f64 / affordable.len() as f64)
    }

    #[test]
    fn one_measure_among_several_is_found_from_few_slow_inputs() {
        let (surprises, allowed) = learn(|measures| measures[2] < 40);
        assert!(surprises < 30 && allowed > 0.95, "{surprises} {allowed}");
    }

    #[test]
    fn a_cost_that_two_measures_share_leaves_each_its_whole_range() {
        let (surprises, allowed) = learn(|measures| measures[0] + measures[3] < 110);
        assert!(surprises < 200 && allowed > 0.9, "{surprises} {allowed}");
    }
}
