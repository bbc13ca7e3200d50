//! Why an agent stopped, from how its process ended and what it wrote to standard error.

use std::process::ExitStatus;

use crate::level::printable;

const MOST_CHARACTERS: usize = 240;
/// A runtime may sign off with this many lines that are not indented, after it has named the exception.
const MOST_LINES_AFTER: u32 = 12;
/// These begin the report of a failure in the languages whose reports name no `Exception` or `Error`.
const OPENINGS: [&str; 7] = [
    "panicked at",
    "panic: ",
    "fatal error: ",
    "terminate called",
    "Assertion ",
    "overflowed its stack",
    "runtime error: ",
];

/// The lines of a stream that could explain its writer's end. Stack frames are indented, and are passed over.
#[derive(Clone, Default)]
pub struct LastWords {
    last_line: String,
    exception: String,
    lines_after: u32,
    /// Whether the exception's message is on the next line.
    is_unfinished: bool,
    /// Whether Python has begun a traceback, which ends with the exception, whatever that is called.
    is_in_a_traceback: bool,
}

impl LastWords {
    pub fn add(&mut self, line: &str) {
        let text = line.trim();
        if text.is_empty() {
            return;
        }
        if std::mem::take(&mut self.is_unfinished) {
            self.exception = format!("{} {text}", self.exception);
        } else if !line.starts_with([' ', '\t']) {
            text.clone_into(&mut self.last_line);
            self.lines_after = self.lines_after.saturating_add(1);
            if self.is_in_a_traceback || names_an_exception(text) {
                self.take_the_last_line_as_the_exception();
                self.is_unfinished =
                    (text.contains("panicked at") && text.ends_with(':')) || text.contains("after throwing");
            }
            self.is_in_a_traceback = text.ends_with("Traceback (most recent call last):");
        } else if text.starts_with("at ") && self.last_line.contains("Error") {
            // JavaScript's plain `Error` is told from someone's own words by the stack frames below it.
            self.take_the_last_line_as_the_exception();
        }
    }

    fn take_the_last_line_as_the_exception(&mut self) {
        self.exception.clone_from(&self.last_line);
        self.lines_after = 0;
    }

    /// Returns the exception that the stream ended with, if it did.
    pub fn exception(&self) -> Option<String> {
        brief(&self.exception).filter(|_| self.lines_after <= MOST_LINES_AFTER)
    }

    pub fn last_line(&self) -> Option<String> {
        brief(&self.last_line)
    }
}

fn brief(line: &str) -> Option<String> {
    (!line.is_empty()).then(|| printable(line).chars().take(MOST_CHARACTERS).collect())
}

fn names_an_exception(line: &str) -> bool {
    // A name such as `KeyError` counts, and the bare word in someone's own "Error: no way" does not.
    let is_a_class = |word: &str| {
        ["Exception", "Error"].iter().any(|kind| word.len() > kind.len() && word.ends_with(kind))
    };
    let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '.');
    words.any(is_a_class)
        || line.starts_with("Exception")
        || OPENINGS.iter().any(|opening| line.contains(opening))
}

/// Says what crashed a process, or returns `None` if it stopped of its own accord. `status` is `None` if it had to be
/// ended.
pub fn crash(status: Option<ExitStatus>, words: &LastWords) -> Option<String> {
    let has_failed = status.is_some_and(|status| !status.success());
    let exception = words.exception().filter(|_| has_failed || words.lines_after == 0);
    match (status.and_then(fatal_signal), exception) {
        (Some(signal), Some(exception)) => Some(format!("{exception}, and then {signal}")),
        (signal, exception) => signal.or(exception),
    }
}

#[cfg(unix)]
fn fatal_signal(status: ExitStatus) -> Option<String> {
    use std::os::unix::process::ExitStatusExt;
    // A shell script passes its program's signal on as an exit code of 128 more.
    let passed_on = status.code().filter(|code| (129..=159).contains(code)).map(|code| code - 128);
    Some(ExitStatus::from_raw(status.signal().or(passed_on)?).to_string())
}

/// Windows gives a process that it ends a status with the top two bits set, such as 0xC0000005.
#[cfg(windows)]
fn fatal_signal(status: ExitStatus) -> Option<String> {
    status.code().filter(|code| code.cast_unsigned() >> 28 == 0xC).map(|_| status.to_string())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    fn cause(raw_status: i32, errors: &str) -> Option<String> {
        let mut words = LastWords::default();
        errors.lines().for_each(|line| words.add(line));
        crash(Some(ExitStatus::from_raw(raw_status)), &words)
    }

    #[test]
    fn each_languages_exception_is_found() {
        for (errors, expected) in [
            (
                "step 1\nTraceback (most recent call last):\n  File \"a.py\"\n    x[9]\nIndexError: too far",
                "IndexError: too far",
            ),
            ("Traceback (most recent call last):\n  File \"a.py\"\nException: lost", "Exception: lost"),
            (
                "Traceback (most recent call last):\n  File \"a.py\"\n    q.get()\n_queue.Empty",
                "_queue.Empty",
            ),
            ("a.js:1\nthrow e\n^\n\nError: no route\n    at main (a.js:1)\n\nNode.js v20", "Error: no route"),
            (
                "Exception in thread \"main\" java.lang.RuntimeException: plan\n\tat A.main(A.java:3)\n\
                 Caused by: java.lang.NullPointerException: map\n\tat A.go(A.java:9)\n\t... 1 more",
                "Caused by: java.lang.NullPointerException: map",
            ),
            (
                "thread 'main' panicked at a.rs:2:5:\nno route\nnote: run with `RUST_BACKTRACE=1`",
                "thread 'main' panicked at a.rs:2:5: no route",
            ),
            (
                "panic: runtime error: index out of range\n\ngoroutine 1 [running]:\nmain.main()\n\ta.go:5",
                "panic: runtime error: index out of range",
            ),
            (
                "a.js:1\nx.y.z\n^\n\nTypeError: x is undefined\n    at main (a.js:1)\n\nNode.js v20",
                "TypeError: x is undefined",
            ),
        ] {
            assert_eq!(cause(1 << 8, errors).as_deref(), Some(expected));
        }
    }

    #[test]
    fn a_signal_is_named_even_through_a_shell() {
        assert!(cause(11, "step 40").unwrap().contains("SIGSEGV"));
        assert!(cause(139 << 8, "").unwrap().contains("SIGSEGV"));
        let aborted =
            cause(6, "terminate called after throwing an instance of 'std::out_of_range'\n  what():  at")
                .unwrap();
        assert!(aborted.contains("out_of_range' what():  at") && aborted.contains("SIGABRT"), "{aborted}");
    }

    #[test]
    fn giving_up_is_no_crash() {
        assert_eq!(cause(1 << 8, "Error: I cannot find a way"), None);
        assert_eq!(cause(0, "caught KeyError\nno way on"), None);
    }
}
