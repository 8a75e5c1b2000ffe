t: 1..=3
repeat t {
    n: 2..=5, blank: 1..=4, prime: -1 | 1
    in: sorted(distinct([1..=9; n]))
    let: permutation(n, base = 0)
    tree(n, weight = decimal(0..=1, 2))
    graph(n, 1, directed, acyclic)
    repeat blank {
        one of {
            "ADD", loops: string("a-c", 1..=3)
            2, l: 1..=n, multi: l..=n
        }
    }
}
require sum(n) <= 6
