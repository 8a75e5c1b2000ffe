//! A solution that behaves, or misbehaves, as its first argument says.
//!
//! Every runaway part stops by itself, so that a broken harness cannot take the machine with it.

use std::hint::black_box;
use std::io::{self, BufRead, Read, Write};
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const MIB: usize = 1 << 20;
const FOR_EVER: Duration = Duration::from_secs(30);

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    let number = || args[1].parse::<usize>().unwrap();
    match args[0].as_str() {
        "echo" => echo(),
        "ignore-input" => println!("ok"),
        "chatter" => (1..=number()).for_each(|line| eprintln!("debug {line}")),
        "spin" => until_stopped(|| ()),
        "sleep" => sleep(args.get(1)),
        "nap" => thread::sleep(Duration::from_millis(number() as u64)),
        "flood" => flood(),
        "flood-stderr" => (0..4_000_000).for_each(|_| eprintln!("{:100}", "y")),
        "touch" => drop(black_box(vec![1u8; number() * MIB])),
        "hold" => hold(number()),
        "team" => team(&args[1]),
        #[cfg(unix)]
        "fork" => fork(number()),
        "reserve" => drop(black_box(vec![0u8; number() * MIB])),
        "grow" => drop(black_box(Vec::from_iter((0..1024).map(|_| vec![1u8; MIB])))),
        "recurse" => drop(recurse(number())),
        "recurse-in-thread" => in_thread(thread::Builder::new(), number()),
        "recurse-in-big-thread" => {
            in_thread(thread::Builder::new().stack_size(1024 * MIB), number())
        }
        "index" => println!("{}", [1, 2, 3][number()]),
        "long-panic" => panic!("too long: {}", "x".repeat(MIB)),
        "overflow" => println!("{}", black_box(i32::MAX) + 1),
        "abort" => process::abort(),
        // SAFETY: none; the crash is the point.
        "segfault" => unsafe { black_box(8 as *mut u8).write_volatile(1) },
        "exit" => exit(number()),
        "leave" => leave(&args[1], &args[2]),
        "delegate" => process::exit(again(&args[1..]).status().unwrap().code().unwrap_or(9)),
        "copy" => copy(&args[1], &args[2]),
        "flood-file" => flood_file(&args[1]),
        "clobber" => clobber(),
        "seek" => seek(),
        "bad-query" => bad_query(),
        "hang-up" => hang_up(),
        "doze" => doze(),
        "guess" => guess(&args[1]),
        part => panic!("no such part: {part}"),
    }
}

fn echo() {
    io::copy(&mut io::stdin(), &mut io::stdout()).unwrap();
    io::stdout().flush().unwrap();
}

fn exit(code: usize) {
    echo();
    process::exit(code as i32);
}

/// Prints 400 MB.
fn flood() {
    let line = format!("{:3999}", "y");
    (0..100_000).for_each(|_| println!("{line}"));
}

fn until_stopped(step: impl Fn()) {
    let start = Instant::now();
    while start.elapsed() < FOR_EVER {
        step();
    }
}

/// Sleeps, having written its process id to a file.
fn sleep(pid_file: Option<&String>) {
    if let Some(path) = pid_file {
        fs::write(format!("{path}.part"), process::id().to_string()).unwrap();
        fs::rename(format!("{path}.part"), path).unwrap();
    }
    thread::sleep(FOR_EVER);
}

fn recurse(depth: usize) -> usize {
    let frame = black_box([depth; 8]);
    if depth == 0 { 0 } else { recurse(depth - 1) ^ black_box(&frame)[7] }
}

fn in_thread(builder: thread::Builder, depth: usize) {
    builder.spawn(move || recurse(depth)).unwrap().join().unwrap();
}

fn again(args: &[String]) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(args);
    command
}

/// Holds this many MiB, says so, and waits for its input to end.
fn hold(size: usize) {
    let held = black_box(vec![1u8; size * MIB]);
    println!("held");
    io::stdin().read_to_end(&mut Vec::new()).unwrap();
    drop(black_box(held));
}

/// Has three children hold this many MiB each, at once and for half a second.
fn team(size: &str) {
    let start = |_| {
        let mut child = again(&["hold".into(), size.into()]);
        child.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    };
    let mut children = [(); 3].map(start);
    for child in &mut children {
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    }
    thread::sleep(Duration::from_millis(500));
    for child in &mut children {
        child.wait().unwrap();
    }
}

/// Holds this many MiB for half a second, and shares them with three copies of itself.
#[cfg(unix)]
fn fork(size: usize) {
    extern "C" {
        fn fork() -> i32;
    }
    let held = black_box(vec![1u8; size * MIB]);
    for _ in 0..2 {
        // SAFETY: there is no other thread.
        unsafe { fork() };
    }
    thread::sleep(Duration::from_millis(500));
    drop(black_box(held));
}

/// Answers, and leaves behind a child that holds stdout open.
fn leave(how: &str, pid_file: &str) {
    let mut child = again(&["sleep".into(), pid_file.into()]);
    if how == "detached" {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut child, 0);
    }
    drop(child.spawn());
    while fs::metadata(pid_file).is_err() {
        thread::yield_now();
    }
    echo();
}

/// `-` is stdin or stdout, and `$` the file that `OUTPUT_PATH` names.
fn copy(from: &str, to: &str) {
    let mut text = Vec::new();
    match from {
        "-" => drop(io::stdin().read_to_end(&mut text)),
        _ => text = fs::read(from).unwrap(),
    }
    match to {
        "-" => return io::stdout().write_all(&text).unwrap(),
        "$" => fs::write(env::var("OUTPUT_PATH").unwrap(), text).unwrap(),
        _ => fs::write(to, text).unwrap(),
    }
    println!("debugging output");
}

fn flood_file(name: &str) {
    let mut file = fs::File::create(name).unwrap();
    (0..400).for_each(|_| file.write_all(&[b'y'; MIB]).unwrap());
    sleep(None);
}

/// Searches for a number from 1 to 100, with an interactor that replies `<`, `>` or `=`.
fn guess(manner: &str) {
    let mut out = io::BufWriter::new(io::stdout());
    let mut replies = io::stdin().lock().lines();
    if manner == "high" {
        for guess in 94..=100 {
            println!("{guess}");
            replies.next();
        }
        return;
    }
    let (mut low, mut high) = (1, 100);
    loop {
        let guess = if manner == "linear" { low } else { (low + high) / 2 };
        writeln!(out, "{guess}").unwrap();
        if manner != "unflushed" {
            out.flush().unwrap();
        }
        match replies.next().unwrap().unwrap().trim() {
            _ if manner == "crash" => panic!("lost my place"),
            "<" => high = guess - 1,
            ">" => low = guess + 1,
            _ if manner == "flood" => return flood(),
            _ => return,
        }
    }
}

/// Empties whatever is behind its stdin, as one who meant `/dev/stdout` would, and answers.
fn clobber() {
    let _ = fs::File::create("/dev/stdin");
    println!("1");
}

/// Prints the length of its input without reading it, as a fast reader would find it.
fn seek() {
    let input = fs::metadata("/dev/stdin").unwrap();
    assert!(input.is_file());
    println!("{}", input.len());
}

fn bad_query() {
    println!("-1");
    process::exit(3);
}

/// Closes its stdout, and crashes a while later.
fn hang_up() {
    #[cfg(unix)]
    // SAFETY: nothing prints afterwards.
    drop(unsafe { <fs::File as std::os::fd::FromRawFd>::from_raw_fd(1) });
    thread::sleep(Duration::from_millis(700));
    process::exit(3);
}

/// Sleeps for a moment before each of many queries.
fn doze() {
    for _ in 0..2000 {
        thread::sleep(Duration::from_millis(4));
        println!("1");
        io::stdin().read_line(&mut String::new()).unwrap();
    }
}
