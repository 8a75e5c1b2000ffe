//! Every order of ten points, with a small allocation for each.

fn advance(order: &mut [usize]) -> bool {
    let Some(rise) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    let larger = order.iter().rposition(|&x| x > order[rise]).unwrap();
    order.swap(rise, larger);
    order[rise + 1..].reverse();
    true
}

fn main() {
    let points: Vec<f64> = (0..10).map(|i| f64::from(i * i % 7)).collect();
    let mut order: Vec<usize> = (0..10).collect();
    let mut best = f64::MAX;
    while advance(&mut order) {
        let path: Vec<f64> = order.iter().map(|&i| points[i]).collect();
        let steps = path.windows(2).map(|pair| (pair[0] - pair[1]).abs().sqrt());
        best = best.min(steps.sum());
    }
    println!("{}", best.round());
}
