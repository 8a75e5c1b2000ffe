//! A slow, plainly right solution. It answers new cases, and is the other side of `stress`.

fn main() {
    // Read the input here.

    todo!("print the answer");
}

// `judge` takes this for an unedited starter while its code has the hash 4a03531c.
