n: 2..=4, p: prime(2..=100), die: ("+" | "-") ~ "d" ~ (3..=10)
[1..=i+1; i in n-1]
repeat i in n-1 { [0..=9; n-1-i] }
blank
distinct repeat 2 { 1..=2, 1..=2 }
[1..=9; 1..=5]
graph(n, 2, loops, multi)
let size = 0
repeat 3 {
    one of {
        1, x: 1..=9 => size += 1
        2, k: 1..=size => size -= 1
    }
}
