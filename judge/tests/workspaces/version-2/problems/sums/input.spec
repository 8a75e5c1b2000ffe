guessed
t: 1..=10
repeat t {
    n: 1..=10
    a: [1..=1000; n]
}
