//! What a helper's exit status means in each protocol.
//!
//! Throughout, `code` is `None` if the helper crashed or exceeded a limit.

/// What a checker or an interactor says by its exit status.
#[derive(Debug, PartialEq)]
pub enum Meaning {
    Accepted,
    Rejected,
    /// testlib's `quitp`.
    Points,
    Partial,
    /// Not a verdict in this protocol, though it looks like one.
    OtherProtocol,
    Failed,
}

impl Meaning {
    pub fn in_testlib(code: Option<i32>, stderr: &[u8]) -> Self {
        // testlib's `_pc(n)` exits with n, so only its words tell `_pc(0)` from a pass.
        let is_partial =
            stderr.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"partially correct"));
        match code {
            Some(_) if is_partial => Self::Partial,
            Some(0) => Self::Accepted,
            Some(1 | 2 | 4 | 8) => Self::Rejected,
            Some(7) => Self::Points,
            Some(42 | 43) => Self::OtherProtocol,
            _ => Self::Failed,
        }
    }

    pub fn in_kattis(code: Option<i32>) -> Self {
        match code {
            Some(42) => Self::Accepted,
            Some(43) => Self::Rejected,
            Some(_) => Self::OtherProtocol,
            None => Self::Failed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_score_is_never_a_pass_whatever_its_exit_status() {
        for (code, stderr, expected) in [
            (0, "ok 1 number", Meaning::Accepted),
            (0, "ok not partially correct", Meaning::Accepted),
            (0, "partially correct (0) half", Meaning::Partial),
            (0, "debugging\npartially correct (0)", Meaning::Partial),
            (3, "partially correct (3)", Meaning::Partial),
            (42, "partially correct (42)", Meaning::Partial),
            (7, "points 0", Meaning::Points),
            (3, "FAIL", Meaning::Failed),
        ] {
            assert_eq!(Meaning::in_testlib(Some(code), stderr.as_bytes()), expected);
        }
    }
}
