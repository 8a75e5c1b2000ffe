//! A solution that repeats one line, on stdout and on stderr. It panics at `panic`, and after
//! repeating `panic later`. A number makes it touch that many MiB.

fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    assert!(line != "panic", "as asked");
    if let Ok(size @ ..=1024) = line.parse::<usize>() {
        std::hint::black_box(vec![1u8; size << 20]);
    }
    eprintln!("{line}");
    println!("{line}");
    assert!(line != "panic later", "as asked");
}
