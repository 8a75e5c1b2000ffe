//! The die as a solid: each face keeps its number for good, and has an outward unit vector that
//! turns as the die rolls. There is no table of which face goes where.

use std::io;

/// The axes point south, east and up.
type Vector = [i32; 3];

const UP: Vector = [0, 0, 1];
const DOWN: Vector = [0, 0, -1];

/// A quarter turn that takes "up" to the direction of travel, and that direction to "down".
fn turn([x, y, z]: Vector, (dx, dy): (i32, i32)) -> Vector {
    let ahead = x * dx + y * dy;
    [x + (z - ahead) * dx, y + (z - ahead) * dy, -ahead]
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<i32>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, m, mut x, mut y, k) = (next(), next(), next(), next(), next());
    let mut map: Vec<i32> = (0..n * m).map(|_| next()).collect();

    let mut normals = [UP, DOWN, [1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]];
    let mut faces = [0; 6];
    for _ in 0..k {
        let (dx, dy) = [(0, 1), (0, -1), (-1, 0), (1, 0)][next() as usize - 1];
        if !(0..n).contains(&(x + dx)) || !(0..m).contains(&(y + dy)) {
            continue;
        }
        (x, y) = (x + dx, y + dy);
        normals = normals.map(|normal| turn(normal, (dx, dy)));
        let facing = |way| normals.iter().position(|&normal| normal == way).unwrap();
        let cell = (x * m + y) as usize;
        if map[cell] == 0 {
            map[cell] = faces[facing(DOWN)];
        } else {
            faces[facing(DOWN)] = map[cell];
            map[cell] = 0;
        }
        println!("{}", faces[facing(UP)]);
    }
}
