//! Says where a bundle went, or why there is none.

use super::compile_error;
use super::console::Console;

use super::style::{GOOD, WARN, first_lines, paint};
use crate::bundle::{
    Bundle, BundleFailure, BundleWarning, CompiledWith, CrateRefusal, Form, Obstacle,
};
use crate::problem::site::profile::{SiteProfile, Sites, UNKNOWN_VERSION};
use crate::util::shell::command;
use crate::util::text::{count, escape, show};
use crate::util::units;
use crate::workflow::bundle::BundleOptions;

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
    match (options.file, options.copies) {
        (Some(file), true) => format!("written to {} and copied", show(file)),
        (Some(file), false) => format!("written to {}", show(file)),
        (None, true) => "copied".to_owned(),
        (None, false) => "bundled".to_owned(),
    }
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
    let older = match site.rustc() {
        Some(theirs) if theirs < *version => format!(" ({} has {theirs})", escape(&site.name)),
        _ => String::new(),
    };
    let headline = paint(GOOD.bold(), format_args!("{} {destination}", escape(problem)));
    let open = match bundle.unchecked_outputs {
        0 => String::new(),
        cases => {
            paint(WARN, format_args!("; the output is not checked on {}", count(cases, "case")))
        }
    };
    format!(
        "{headline}: {size}{form}; compiled with rustc {rustc}{older}; choose edition {edition}{open}\n"
    )
}

/// The whole message, not yet escaped.
pub fn failure(failure: &BundleFailure, site: &SiteProfile, sites: &Sites) -> String {
    let list = |refusals: &[CrateRefusal]| {
        Vec::from_iter(refusals.iter().map(|refused| refusal(refused, site, sites))).join("\n")
    };
    match failure {
        BundleFailure::Malformed(error) => format!("{error:#}"),
        BundleFailure::DoesNotCompile(with, errors) => {
            format!("it does not compile with {}\n{}", compiler(with), compile_error::all(errors))
        }
        BundleFailure::Refused(refusals) => list(refusals),
        BundleFailure::RefusedAndBroken(refusals, error) => {
            let error = first_lines(error.trim_end(), 400, 6000).join("\n");
            format!("it does not compile\n{error}\n\nbesides, {}", list(refusals))
        }
        BundleFailure::NotJoined(errors) => format!(
            "cargo builds the solution, but its libraries do not compile as modules of one file; \
             copy in the code that you need, or write the lines below more plainly\n{}",
            compile_error::all(errors)
        ),
        BundleFailure::TooLarge { text, limit, attempt } => format!(
            "the bundle is {} {} even when minified, over the limit of {}; {} shows what is in it, \
             and judges.toml can set another source-limit",
            limit.measure(text),
            limit.unit(),
            limit.most,
            show(attempt)
        ),
        BundleFailure::Overpruned(errors) => format!(
            "pruning removed something that the solution needs, and the bundle will not do without \
             pruning; this is a bug in judge, please report it\n\
             to get round it, name the missing type or item in the solution\n{}",
            compile_error::all(errors)
        ),
    }
}

/// Why a bundle that failed a case is not handed over.
pub const NOT_PROVEN: &str =
    "no bundle, as it did not pass every case; if the cases are at fault, pass --skip-tests";

pub fn still_crashes(problem: &str, case: &str) -> String {
    format!(
        "no bundle, as {} still crashes with overflow checks, and has no answer to show that \
         wrapping is harmless; see `{}`",
        escape(case),
        command("test", [problem, "--case", case])
    )
}

fn compiler(with: &CompiledWith) -> String {
    format!("rustc {}, edition {}", with.rustc, with.edition)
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
            format!("submit it as edition {edition}, since {krate} does not compile in a newer one")
        }
        BundleWarning::OtherEdition { krate, own, edition } => format!(
            "{krate} is written in edition {own}, but the bundle is in edition {edition}, where \
             the same code may behave otherwise; set that `edition` in Cargo.toml, and test again"
        ),
        BundleWarning::Unverified(keys) => format!(
            "this bundle relies on what is unverified for {judge}: {}; judges.toml can settle that",
            keys.join(", ")
        ),
        BundleWarning::Stack { case, stack } => format!(
            "case {} overflows a stack of {}, which is what {judge} is reported to give; \
             recurse less, or run in a thread with a larger `stack_size`",
            escape(case),
            units::size(*stack)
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
    lines.push(format!("judges that have it: {}", judges_with(refusal, sites)));
    lines.join("\n  ")
}

fn obstacle(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::ProcMacro(name) => format!("`{name}` is a procedural macro"),
        Obstacle::Unreadable(why) => why.clone(),
        Obstacle::NativeLibraries(names) => format!("its build script links {}", names.join(", ")),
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
