//! What a problem's URL says: which judge, which problem, and a short name for it.

use super::profile::{Address, SiteProfile, Sites};
use crate::problem::name::slug;

/// The problem that a web address leads to.
pub struct Origin<'a> {
    pub site: Option<&'a SiteProfile>,
    /// The same for every form of one problem's URL, and for no other problem.
    pub identity: String,
    /// A short name, which other problems may want too.
    pub name: String,
    /// The name is the judge's own code, so a problem that a user gave that name is this one.
    pub is_code: bool,
}

impl<'a> Origin<'a> {
    /// Reads an address. `None` for anything but a web address.
    pub fn of(sites: &'a Sites, url: &str, title: &str) -> Option<Self> {
        let url = Url::parse(url)?;
        let is_on = |host: &String| url.host == *host || url.host.ends_with(&format!(".{host}"));
        let site = sites.iter().find(|site| site.hosts.iter().any(is_on));
        if let Some(profile) = site {
            for address in &profile.addresses {
                if let Some(id) = problem_id(address, &url.path) {
                    let identity = format!("{} {id}", profile.name);
                    let is_code = address.prefix.is_some();
                    return Some(Self { site, identity, name: slug(&id), is_code });
                }
            }
        }
        // Some sites show a whole contest at one address, so the title counts too.
        let identity = format!("{} {:?} {:?} {title}", url.host, url.path, url.details);
        let name = match slug(title) {
            // A title in another script leaves little or nothing.
            name if name.len() < 3 => slug(&format!("{} {}", url.site(), url.tail())),
            name => name,
        };
        Some(Self { site, identity, name, is_code: false })
    }
}

/// The problem's id, if the path is such an address.
fn problem_id(address: &Address, path: &[&str]) -> Option<String> {
    let pattern: Vec<_> = address.path.split('/').collect();
    let mut id = address.prefix.clone().unwrap_or_default();
    for (index, part) in take_parts(&pattern, path)?.into_iter().enumerate() {
        // Contest 92, problem 1 is not contest 9, problem 21.
        if index > 0 && part.starts_with(|c: char| c.is_ascii_digit()) {
            id.push('_');
        }
        id += &part.to_lowercase();
    }
    // In a contest, a letter may stand for the name.
    let is_letter = address.prefix.is_none() && pattern[0] == "**" && id.len() <= 2;
    (!is_letter).then_some(id)
}

/// The parts of a path that the pattern's `{}` take, if it matches.
fn take_parts<'a>(pattern: &[&str], path: &[&'a str]) -> Option<Vec<&'a str>> {
    match (pattern, path) {
        ([], []) => Some(Vec::new()),
        (["**", rest @ ..], _) => (0..=path.len()).find_map(|skip| take_parts(rest, &path[skip..])),
        (["{}", rest @ ..], [part, more @ ..]) => {
            Some([vec![*part], take_parts(rest, more)?].concat())
        }
        ([word, rest @ ..], [part, more @ ..]) if word == part || *word == "*" => {
            take_parts(rest, more)
        }
        _ => None,
    }
}

struct Url<'a> {
    host: String,
    path: Vec<&'a str>,
    /// The parts of the query and the fragment that may pick a problem.
    details: Vec<&'a str>,
}

impl<'a> Url<'a> {
    fn parse(url: &'a str) -> Option<Self> {
        let (scheme, rest) = url.trim().split_once("://")?;
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut parts = rest.split('/').filter(|part| !part.is_empty());
        let host = parts.next()?.to_lowercase().trim_start_matches("www.").to_owned();
        let is_noise =
            |pair: &str| ["lang", "locale", "utm_"].iter().any(|key| pair.starts_with(key));
        let mut details: Vec<_> =
            query.split('&').filter(|p| !p.is_empty() && !is_noise(p)).collect();
        details.sort_unstable();
        // A plain word after `#` is only a place on the page.
        if fragment.contains(|c: char| c == '/' || c.is_ascii_digit()) {
            details.push(fragment);
        }
        let is_web = scheme.to_lowercase().starts_with("http");
        is_web.then(|| Self { host, path: parts.collect(), details })
    }

    /// `luogu` of `luogu.com.cn`.
    fn site(&self) -> &str {
        let labels = self.host.rsplit('.').skip(1);
        labels.clone().find(|label| label.len() > 3).or(labels.last()).unwrap_or("")
    }

    /// The last part of the address, which most often names the problem.
    fn tail(&self) -> &str {
        self.details.last().or(self.path.last()).unwrap_or(&"")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    static SITES: std::sync::LazyLock<Sites> = std::sync::LazyLock::new(Sites::built_in);

    #[test]
    fn each_judge_has_short_names() {
        for (url, judge, name) in [
            ("atcoder.jp/contests/abc300/tasks/abc300_a?lang=en", Some("atcoder"), "abc300_a"),
            ("codeforces.com/gym/104114/problem/B2", Some("codeforces"), "cf104114b2"),
            ("codeforces.com/contest/921/problem/01", Some("codeforces"), "cf921_01"),
            ("codeforc.es/contest/13/problem/A", Some("codeforces"), "cf13a"),
            ("mirror.codeforces.com/contest/13/problem/A", Some("codeforces"), "cf13a"),
            ("www.acmicpc.net/problem/14499", Some("baekjoon"), "boj14499"),
            ("cses.fi/problemset/task/1068/", Some("cses"), "cses1068"),
            ("open.kattis.com/contests/x1/problems/hello", Some("kattis"), "hello"),
            ("open.kattis.com/contests/x1/problems/A", Some("kattis"), "the_title"),
            ("hackerrank.com/challenges/nim-1/problem", Some("hackerrank"), "nim_1"),
            ("judge.yosupo.jp/problem/unionfind", Some("library-checker"), "unionfind"),
            ("notcodeforces.com/contest/1/problem/A", None, "the_title"),
        ] {
            let origin = Origin::of(&SITES, &format!("https://{url}"), "The Title!").unwrap();
            assert_eq!((origin.site.map(|site| &*site.name), &*origin.name), (judge, name));
        }
        let origin = Origin::of(&SITES, "https://www.luogu.com.cn/problem/P1001", "求和").unwrap();
        assert_eq!(origin.name, "luogu_p1001");
    }

    proptest! {
        #![proptest_config(crate::util::seed::proptest_config())]

        #[test]
        fn addresses_agree_exactly_when_their_problems_do(
            problems in [("[12]{1,2}", "[A1]1?"), ("[12]{1,2}", "[A1]1?")],
            start in r"https?://(www\.|m1\.)?",
            end in r"/?(\?locale=ru)?(#top)?",
        ) {
            let [(a, b), (c, d)] = &problems;
            let one = Origin::of(&SITES, &format!("https://codeforces.com/contest/{a}/problem/{b}"), "x");
            let other = Origin::of(&SITES, &format!("{start}codeforces.com/problemset/problem/{c}/{d}{end}"), "y");
            prop_assert_eq!(one.unwrap().identity == other.unwrap().identity, (a, b) == (c, d));
        }
    }
}
