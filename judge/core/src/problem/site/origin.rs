//! What a problem's URL says: which judge, which problem, and a short name for it.

use super::profile::{Address, SiteProfile, Sites, SubmitPage};
use crate::problem::name::slug;
use crate::util::text::substitute;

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
        let site = url.judge(sites);
        if let Some(profile) = site {
            for address in &profile.addresses {
                if let Some(id) = problem_id(address, &url.path, title) {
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

/// Whether only a title tells which problem of a contest this address shows.
pub fn needs_title(sites: &Sites, url: &str) -> bool {
    let Some(url) = Url::parse(url) else { return false };
    let fits = |it: &Address| take_parts(&Vec::from_iter(it.path.split('/')), &url.path).is_some();
    let addresses = url.judge(sites).into_iter().flat_map(|site| &site.addresses);
    addresses.filter(|address| address.letter_in_title).any(fits)
}

/// Whether a text is an http or https address, and nothing more.
pub fn is_web_address(text: &str) -> bool {
    let Some((scheme, rest)) = text.split_once("://") else { return false };
    matches!(&*scheme.to_lowercase(), "http" | "https")
        && rest.starts_with(char::is_alphanumeric)
        && !rest.contains(|c: char| c.is_whitespace() || c.is_control())
}

/// The page on which the problem at this address is submitted, or else that address itself.
pub fn submit_page(sites: &Sites, address: &str, title: &str) -> String {
    let rewritten = || {
        let url = Url::parse(address)?;
        for SubmitPage { path, page } in &url.judge(sites)?.submit_pages {
            let pattern: Vec<_> = path.split('/').collect();
            for start in 0..url.path.len() {
                let Some(parts) = take_parts(&pattern, &url.path[start..]) else { continue };
                let page = substitute(page, |name| match name {
                    "letter" => Some(letter_of(title).unwrap_or_default()),
                    number => parts.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied(),
                });
                return Some([&[url.root], &url.path[..start], &[&page]].concat().join("/"));
            }
        }
        None
    };
    rewritten().unwrap_or_else(|| address.to_owned())
}

/// The problem's id, if the path is such an address.
fn problem_id(address: &Address, path: &[&str], title: &str) -> Option<String> {
    let pattern: Vec<_> = address.path.split('/').collect();
    let mut id = address.prefix.clone().unwrap_or_default();
    let mut parts = take_parts(&pattern, path)?;
    if address.letter_in_title {
        parts.push(letter_of(title)?);
    }
    // The start that was skipped may be a contest, in which a letter stands for the name.
    if pattern[0].starts_with('*') && matches!(parts[..], [letter] if letter.len() <= 2) {
        return None;
    }
    for (index, part) in parts.into_iter().enumerate() {
        // Contest 92, problem 1 is not contest 9, problem 21.
        if index > 0 && part.starts_with(|c: char| c.is_ascii_digit()) {
            id.push('_');
        }
        id += &part.to_lowercase();
    }
    Some(id)
}

/// The `C` of `C. Title`.
fn letter_of(title: &str) -> Option<&str> {
    let (letter, _) = title.split_once(". ")?;
    let is_letter =
        (1..=3).contains(&letter.len()) && letter.chars().all(|c| c.is_ascii_alphanumeric());
    is_letter.then_some(letter)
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
    /// The scheme and the host, as they were written.
    root: &'a str,
    host: String,
    path: Vec<&'a str>,
    /// The parts of the query and the fragment that may pick a problem.
    details: Vec<&'a str>,
}

impl<'a> Url<'a> {
    fn parse(url: &'a str) -> Option<Self> {
        let url = url.trim();
        let (scheme, rest) = url.split_once("://")?;
        let root =
            &url[..url.len() - rest.len() + rest.find(['/', '?', '#']).unwrap_or(rest.len())];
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
        is_web.then(|| Self { root, host, path: parts.collect(), details })
    }

    fn judge<'s>(&self, sites: &'s Sites) -> Option<&'s SiteProfile> {
        let is_on = |host: &String| self.host == *host || self.host.ends_with(&format!(".{host}"));
        sites.iter().find(|site| site.hosts.iter().any(is_on))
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
            ("cses.fi/241/task/A", Some("cses"), "cses241a"),
            ("cses.fi/356/view/A/", Some("cses"), "cses356a"),
            ("codeforces.com/problemsets/acmsguru/problem/99999/12", Some("codeforces"), "sgu12"),
            ("www.acmicpc.net/contest/problem/14/2", Some("baekjoon"), "boj14_2"),
            ("dmoj.ca/problem/ccc16s4", Some("dmoj"), "ccc16s4"),
            ("yukicoder.me/problems/no/7", Some("yukicoder"), "yuki7"),
            ("old.yosupo.jp/problem/aplusb", Some("library-checker"), "aplusb"),
            ("open.kattis.com/challenge/hello", Some("kattis"), "hello"),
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

    #[test]
    fn where_the_address_has_no_letter_the_title_gives_it() {
        let origin = |path: &str, title| {
            Origin::of(&SITES, &format!("https://codeforces.com/{path}"), title).unwrap()
        };
        assert_eq!(origin("contest/1/problems", "C. Title").name, "cf1c");
        assert_eq!(origin("contest/1/problem/0", "A1. Title").name, "cf1a1");
        assert_eq!(
            origin("gym/7/problems", "F2. Mr. X").identity,
            origin("gym/7/problem/F2", "").identity
        );
        assert_eq!(origin("contest/1/problems", "Some title").name, "some_title");
    }

    #[test]
    fn a_submit_page_follows_from_the_problems_address() {
        for (address, page) in [
            (
                "atcoder.jp/contests/abc1/tasks/abc1_a?lang=en",
                "atcoder.jp/contests/abc1/submit?taskScreenName=abc1_a",
            ),
            (
                "codeforces.com/contest/12/problem/C",
                "codeforces.com/contest/12/submit?submittedProblemIndex=C",
            ),
            (
                "codeforces.com/contest/12/problems",
                "codeforces.com/contest/12/submit?submittedProblemIndex=D1",
            ),
            (
                "codeforces.com/contest/12/problem/0",
                "codeforces.com/contest/12/submit?submittedProblemIndex=D1",
            ),
            ("dmoj.ca/problem/aplusb", "dmoj.ca/problem/aplusb/submit"),
            (
                "m1.codeforces.com/group/x/contest/12/problem/C",
                "m1.codeforces.com/group/x/contest/12/submit?submittedProblemIndex=C",
            ),
            (
                "codeforces.com/gym/104114/problem/B2/",
                "codeforces.com/gym/104114/submit?submittedProblemIndex=B2",
            ),
            (
                "www.codeforces.com/problemset/problem/4/A",
                "www.codeforces.com/problemset/submit/4/A",
            ),
            ("cses.fi/problemset/task/1068", "cses.fi/problemset/submit/1068/"),
            ("open.kattis.com/problems/hello", "open.kattis.com/problems/hello"),
            ("example.org/contest/12/problem/C", "example.org/contest/12/problem/C"),
        ] {
            assert_eq!(
                submit_page(&SITES, &format!("https://{address}"), "D1. Title"),
                format!("https://{page}")
            );
        }
    }

    #[test]
    fn only_http_and_https_are_web_addresses() {
        assert!(is_web_address("HTTP://a.b/c?d=$(e)&f"));
        for other in [
            "file:///etc/passwd",
            "httpx://a",
            "javascript:a://b",
            "https://",
            " https://a",
            "https://a b",
            "https://a\u{1b}",
        ] {
            assert!(!is_web_address(other), "{other}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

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
