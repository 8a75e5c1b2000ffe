t: 1..=10^4
repeat t {
    n: 1..=100
    coins: [0..=10^9; n]
}
