//! Says where a bundle went, or why there is none.

mod compile_error;
pub mod proof;

use judge_core::problem::site::profile::{SiteProfile, Sites, UNKNOWN_VERSION};
use judge_core::util::shell::advice;
use judge_core::util::text::{count, escape, show};
use judge_core::util::units;
use judge_core::view::console::Console;
use judge_core::view::style::{GOOD, WARN, first_lines, paint};

use super::bundling::BundleOptions;
use super::draft::Form;
use super::refusal::{CrateRefusal, Obstacle};
use super::result::{Bundle, BundleFailure, CompiledWith, Mismatch};
use super::warning::BundleWarning;

/// Prints the ways in which the judge may treat a bundle otherwise than our check did.
pub fn warn(console: &Console, bundle: &Bundle, site: &SiteProfile, options: &BundleOptions) {
    for cause in &bundle.warnings {
        console.warning(&caution(cause, &escape(&site.name)));
    }
    if options.skips_tests {
        console.warning("the bundle was not tested");
    }
}

/// Where `bundle` has put the text.
pub fn destination(options: &BundleOptions) -> String {
    options.file.map_or("bundled".to_owned(), |file| format!("written to {}", show(file)))
}

/// Names the problem, what became of its bundle, and the edition to choose on the judge.
pub fn last_line(problem: &str, destination: &str, bundle: &Bundle, site: &SiteProfile) -> String {
    let size = match site.source_limit {
        Some(limit) => {
            format!("{} of {} {}", limit.measure(&bundle.text), limit.most, limit.unit())
        }
        None => format!("{} bytes", bundle.text.len()),
    };
    let form = match bundle.form {
        Form::Verbatim | Form::Readable => "",
        Form::LibrariesMinified => ", libraries minified",
        Form::Minified => ", minified",
    };
    let CompiledWith { rustc, edition, version } = &bundle.compiled_with;
    let judge = escape(&site.name);
    let older = match site.rustc().filter(|theirs| theirs < version) {
        Some(theirs) if bundle.is_version_checked => {
            format!(" (clippy checked it for {judge}'s {theirs})")
        }
        Some(theirs) => {
            paint(WARN, format_args!(" (not checked for {judge}'s {theirs}; install clippy)"))
        }
        None => String::new(),
    };
    let headline = paint(GOOD.bold(), format_args!("{} {destination}", escape(problem)));
    let open = match bundle.unchecked_outputs {
        0 => String::new(),
        cases => {
            paint(WARN, format_args!("; the output is not checked on {}", count(cases, "case")))
        }
    };
    format!(
        "{headline}: {size}{form}; compiled with rustc {rustc}{older}; choose edition {edition}{open}"
    )
}

/// The whole message, not yet escaped.
pub fn failure(failure: &BundleFailure, site: &SiteProfile, sites: &Sites) -> String {
    let judge = name_of(site);
    match failure {
        BundleFailure::Malformed(error) => format!("{error:#}"),
        BundleFailure::DoesNotCompile { with, errors, lacked } => {
            let CompiledWith { rustc, edition, .. } = with;
            let advice = match &lacked[..] {
                [] => "change these lines, or copy in the library code that they need".to_owned(),
                _ => format!(
                    "its crates lack {}; do without, or set `features` in judges.toml if it has them",
                    lacked.join(", ")
                ),
            };
            format!(
                "cargo builds it, but it does not compile as one file for {judge}, with rustc {rustc}, \
                 edition {edition}\n{}{advice}",
                compile_error::all(errors)
            )
        }
        BundleFailure::NotPortable(mismatch, errors) => {
            let (cause, advice) = mismatch_with(judge, mismatch);
            format!("{cause}\n{}{advice}", compile_error::all(errors))
        }
        BundleFailure::Refused(refusals) => {
            Vec::from_iter(refusals.iter().map(|refused| refusal(refused, site, sites))).join("\n")
        }
        BundleFailure::TooLarge { text, limit, attempt } => format!(
            "the bundle is {} {} even when minified, over the limit of {}; {} shows what is in it, \
             and judges.toml can set another source-limit",
            limit.measure(text),
            limit.unit(),
            limit.most,
            show(attempt)
        ),
        BundleFailure::Overpruned(names) => format!(
            "pruning would change the program, and the whole is too large or does not compile\n{}\
             copy the library code that you need into the solution, and please report this",
            String::from_iter(
                names.iter().take(5).map(|name| format!("  the compiler missed {name}\n"))
            )
        ),
    }
}

/// Why a solution that failed a case is not handed over.
pub fn not_passed() -> String {
    format!("no bundle, as it did not pass every case; if the cases are at fault, {}", way_past())
}

/// How to have it handed over untested.
pub fn way_past() -> String {
    advice("press B", "pass --skip-tests")
}

/// For a solution of which cargo says this.
pub fn broken(errors: &str) -> String {
    format!("it does not compile\n{}", first_lines(errors.trim_end(), 400, 6000).join("\n"))
}

/// Why a bundle that failed a case is not handed over, though `test` passes.
pub fn not_proven(site: &SiteProfile) -> String {
    let stack = site.stack.map(|stack| format!(" and its stack of {}", units::size(stack.0)));
    format!(
        "no bundle, as it fails when run as {} would: with its flags{}, in an empty folder\n\
         it must need none of your files; if the cases are at fault, {}",
        name_of(site),
        stack.unwrap_or_default(),
        way_past()
    )
}

fn name_of(site: &SiteProfile) -> &str {
    if site.name.is_empty() { "a judge" } else { &site.name }
}

/// The cause, and the way out.
fn mismatch_with(judge: &str, mismatch: &Mismatch) -> (String, String) {
    match mismatch {
        Mismatch::Version(theirs) => (
            format!("{judge} has rustc {theirs}, which is too old for these lines"),
            format!(
                "write them another way, or set `rustc` in judges.toml if it has a newer one; \
                 after `rustup toolchain install {theirs}`, that compiler decides"
            ),
        ),
        Mismatch::System(system) => (
            format!("{judge} compiles for {}, where these lines do not compile", system.name()),
            "use what std has on every system, such as `std::io::stdin()` and `stdout()`"
                .to_owned(),
        ),
        Mismatch::Edition { krate, own, edition } => (
            format!(
                "{krate} was tested in edition {own}, but goes to {judge} in {edition}, where these \
                 lines may act otherwise"
            ),
            format!(
                "set `edition = \"{edition}\"` in its Cargo.toml, or write what both read alike: a \
                 `let` for a temporary value, or `iter()` for `into_iter()`"
            ),
        ),
    }
}

fn caution(warning: &BundleWarning, judge: &str) -> String {
    match warning {
        BundleWarning::Note(note) => escape(note),
        BundleWarning::DebugOutput { what, places } => {
            let more = if places.len() > 1 {
                format!(" and {}", count(places.len() - 1, "more place"))
            } else {
                String::new()
            };
            format!(
                "`{what}` at {}{more} writes to stderr, which is slow enough to cause a TLE",
                places[0]
            )
        }
        BundleWarning::Stderr { case } => format!(
            "it wrote to stderr on case {}, which is slow enough to cause a TLE",
            escape(case)
        ),
        BundleWarning::CrateVersion { krate, ours, theirs } => {
            let theirs = theirs
                .map_or("an unknown version".into(), |version| format!("the older {version}"));
            format!("checked with {krate} {ours}, but {judge} has {theirs}")
        }
        BundleWarning::OlderEdition { edition, krate } => {
            format!("submit it as edition {edition}, since {krate} does not suit a newer one")
        }
        BundleWarning::Unverified(keys) => format!(
            "this bundle relies on what is unverified for {judge}: {}; judges.toml can settle that",
            keys.join(", ")
        ),
    }
}

/// Why `site` cannot take a crate, where that is used, and what to do.
fn refusal(refusal: &CrateRefusal, site: &SiteProfile, sites: &Sites) -> String {
    let CrateRefusal { krate, version, .. } = refusal;
    let lack = match (&*site.name, site.crate_version(krate)) {
        ("", _) => format!("with no --for there is only std, not {krate} {version}"),
        (name, Some(theirs)) => format!("{name} has {krate} {theirs}, not {version}"),
        (name, None) => format!("{name} does not have {krate} {version}"),
    };
    let why = obstacle(&refusal.obstacle);
    let why = match (&refusal.needs, &refusal.obstacle) {
        (None, _) | (_, Obstacle::ProcMacro(_)) => why,
        (Some(needs), _) => format!("it needs {needs}, which cannot be: {why}"),
    };
    let mut lines = vec![format!("{lack}, and it cannot be inlined: {why}")];
    lines.extend(refusal.location.iter().map(|location| format!("at {location}")));
    if let Obstacle::ProcMacro(_) = refusal.obstacle {
        lines.push("write out the code that it generates, which `cargo expand` shows".to_owned());
    }
    if let (Obstacle::NeedsRustc(_), Some(theirs)) = (&refusal.obstacle, site.rustc()) {
        lines.push(format!(
            "use an older release of it; or run `rustup toolchain install {theirs}`, and that compiler decides"
        ));
    }
    lines.push(format!("judges that have it: {}", judges_with(refusal, sites)));
    lines.join("\n  ")
}

fn obstacle(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::ProcMacro(name) => format!("`{name}` is a procedural macro"),
        Obstacle::Unreadable(why) => why.clone(),
        Obstacle::NativeLibraries(names) => format!("its build script links {}", names.join(", ")),
        Obstacle::NeedsRustc(needed) => {
            format!("its `rust-version` is {needed}, and the judge's rustc is older")
        }
        Obstacle::OutDir => "it needs its build script's OUT_DIR".to_owned(),
        Obstacle::DoesNotCompile { edition, message } => {
            format!(
                "it is written in edition {edition}, and does not compile in the bundle: {message}"
            )
        }
    }
}

fn judges_with(refusal: &CrateRefusal, sites: &Sites) -> String {
    let mut names = Vec::new();
    for site in sites.iter() {
        match site.crate_version(&refusal.krate) {
            Some(UNKNOWN_VERSION) => names.push(format!("{} (version unknown)", site.name)),
            _ if site.has(&refusal.krate, refusal.version) => names.push(site.name.clone()),
            _ => {}
        }
    }
    if names.is_empty() {
        "none; add it in judges.toml if yours does".to_owned()
    } else {
        names.join(", ")
    }
}

#[cfg(test)]
mod tests {
    use judge_core::problem::site::version::Version;
    use snapbox::str;

    use super::*;
    use crate::fixture::assert_reads;

    #[test]
    fn a_crate_that_cannot_be_bundled_is_named_with_the_judges_that_have_it() {
        let refusal = |krate: &str, obstacle, needs: Option<&str>| CrateRefusal {
            krate: krate.into(),
            version: Version(0, 5),
            obstacle,
            location: None,
            needs: needs.map(String::from),
        };
        let failure = BundleFailure::Refused(vec![
            refusal("proconio", Obstacle::ProcMacro("derive_readable".into()), None),
            refusal("big", Obstacle::NativeLibraries(vec!["gmp".into()]), Some("gmp-sys")),
        ]);
        let sites = Sites::built_in();
        let codeforces = sites.get(Some("codeforces")).unwrap();
        assert_reads(
            super::failure(&failure, &codeforces, &sites),
            str![[r#"
codeforces does not have proconio 0.5, and it cannot be inlined: `derive_readable` is a procedural macro
  write out the code that it generates, which `cargo expand` shows
  judges that have it: atcoder, yukicoder (version unknown)
codeforces does not have big 0.5, and it cannot be inlined: it needs gmp-sys, which cannot be: its build script links gmp
  judges that have it: none; add it in judges.toml if yours does
"#]],
        );
    }
}
