fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    print!("{}", text.repeat(usize::from(std::hint::black_box(255u8) + 2)));
}
