//! Wrong: never copies the bottom face onto a cell that holds 0. Passes every sample.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, m, mut row, mut column, k) = (next(), next(), next(), next(), next());
    let mut map: Vec<Vec<_>> = (0..n).map(|_| (0..m).map(|_| next()).collect()).collect();
    // Top, bottom, east, west, north, south.
    let mut die = [0; 6];
    for _ in 0..k {
        let from;
        (row, column, from) = match next() {
            1 if column + 1 < m => (row, column + 1, [3, 2, 0, 1, 4, 5]),
            2 if column > 0 => (row, column - 1, [2, 3, 1, 0, 4, 5]),
            3 if row > 0 => (row - 1, column, [5, 4, 2, 3, 0, 1]),
            4 if row + 1 < n => (row + 1, column, [4, 5, 2, 3, 1, 0]),
            _ => continue,
        };
        die = from.map(|face| die[face]);
        if map[row][column] != 0 {
            die[1] = map[row][column];
            map[row][column] = 0;
        }
        println!("{}", die[0]);
    }
}
