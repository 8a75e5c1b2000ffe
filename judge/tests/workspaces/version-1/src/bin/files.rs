fn main() {
    std::fs::copy("milk.in", "milk.out").unwrap();
}
