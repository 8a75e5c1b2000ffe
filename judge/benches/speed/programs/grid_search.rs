//! Recursion, and a struct's small methods.

struct Board {
    size: usize,
    taken: Vec<Vec<bool>>,
}

impl Board {
    fn neighbours(&self, (row, column): (usize, usize)) -> Vec<(usize, usize)> {
        let steps = [(0, 1), (1, 0), (0, !0), (!0, 0)].into_iter();
        let next = steps.map(|(down, right)| (row.wrapping_add(down), column.wrapping_add(right)));
        next.filter(|&cell| self.is_free(cell)).collect()
    }

    fn is_free(&self, (row, column): (usize, usize)) -> bool {
        row < self.size && column < self.size && !self.taken[row][column]
    }

    fn walks(&mut self, cell: (usize, usize), length: usize) -> u64 {
        if length == 0 {
            return 1;
        }
        self.taken[cell.0][cell.1] = true;
        let next = self.neighbours(cell).into_iter();
        let walks = next.map(|cell| self.walks(cell, length - 1)).sum();
        self.taken[cell.0][cell.1] = false;
        walks
    }
}

fn main() {
    let taken = vec![vec![false; 9]; 9];
    println!("{}", Board { size: 9, taken }.walks((4, 4), 17));
}
