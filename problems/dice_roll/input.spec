n: 1..=20, m: 1..=20, x: 0..n, y: 0..m, k: 1..=1000
repeat n { map: [0..=10; m] }   # Today's statement stops at 9, but older ones allow 10.
moves: [1..=4; k]
require map[x][y] == 0
