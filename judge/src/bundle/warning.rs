//! The ways in which a judge may still treat a bundle otherwise than our check did.

use judge_core::problem::site::profile::SiteProfile;
use judge_core::problem::site::version::Version;

use super::crates::Crate;
use super::text::Location;

/// The smallest source limit of any judge that we know.
const SMALLEST_LIMIT: usize = 50_000;

/// A judge whose editions are unknown may lack this one.
const NEWEST_EDITION: &str = "2024";

/// One way in which the judge may differ from our check.
pub enum BundleWarning {
    /// What the judge's profile says of every bundle.
    Note(String),
    /// The user's code calls this macro, which writes to stderr.
    DebugOutput { what: String, places: Vec<Location> },
    /// It wrote to stderr on this case, by some other means.
    Stderr { case: String },
    /// A crate is left to the judge, whose version is older or unknown.
    CrateVersion { krate: String, ours: Version, theirs: Option<Version> },
    /// The judge has the solution's edition, but this crate needs an older one.
    OlderEdition { edition: String, krate: String },
    /// These keys of the profile are unverified, and matter to this bundle.
    Unverified(Vec<String>),
}

/// How a bundle was checked.
pub struct BundleCheck<'a> {
    pub site: &'a SiteProfile,
    pub text: &'a str,
    pub edition: &'a str,
    /// The crates that are left to the judge.
    pub provided: &'a [&'a Crate],
}

impl BundleCheck<'_> {
    pub fn warnings(&self) -> Vec<BundleWarning> {
        let mut warnings = Vec::from_iter(self.site.note.clone().map(BundleWarning::Note));
        for krate in self.provided {
            let name = krate.package_name();
            let ours = krate.version();
            let theirs = self.site.crate_version(name).and_then(|version| version.parse().ok());
            if theirs.is_none_or(|theirs| theirs < ours) {
                warnings.push(BundleWarning::CrateVersion { krate: name.to_owned(), ours, theirs });
            }
        }
        let mut keys = self.site.unverified.clone();
        for key in ["editions", "source-limit", "flags", "crates"] {
            if self.relies_on_unverified(key) && !keys.iter().any(|listed| listed == key) {
                keys.push(key.to_owned());
            }
        }
        if !keys.is_empty() && !self.site.name.is_empty() {
            warnings.push(BundleWarning::Unverified(keys));
        }
        warnings
    }

    /// Whether a key is unknown or only reported, and this bundle would suffer if it were wrong.
    fn relies_on_unverified(&self, key: &str) -> bool {
        let site = self.site;
        let is_reported = site.reported.iter().any(|reported| reported == key);
        match (key, site.source_limit) {
            ("editions", _) => site.editions.is_empty() && self.edition == NEWEST_EDITION,
            ("source-limit", None) => self.text.len() > SMALLEST_LIMIT,
            ("source-limit", Some(limit)) => {
                is_reported && limit.measure(self.text) > limit.most - limit.most / 10
            }
            ("flags", _) => is_reported && site.cfgs().any(|name| self.text.contains(name)),
            _ => is_reported && !self.provided.is_empty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use judge_core::problem::site::profile::Sites;

    #[test]
    fn an_unverified_fact_is_warned_of_only_when_it_matters_or_the_user_asks() {
        let nearly_full = "x".repeat(64_000);
        for (changes, text, unverified) in [
            ("", "fn main() {}", ""),
            ("", &nearly_full, "source-limit"),
            ("", "cfg!(ONLINE_JUDGE)", "flags"),
            ("source-limit = '65535B'", &nearly_full, ""),
            ("unverified = ['rustc']", &nearly_full, "rustc"),
        ] {
            let sites = Sites::with(&format!("[codeforces]\n{changes}")).unwrap();
            let site = &sites.get(Some("codeforces")).unwrap();
            let check = BundleCheck { site, text, edition: "2021", provided: &[] };
            let mut keys = String::new();
            for warning in check.warnings() {
                if let BundleWarning::Unverified(named) = warning {
                    keys = named.join(" ");
                }
            }
            assert_eq!(keys, unverified, "{changes}");
        }
    }
}
