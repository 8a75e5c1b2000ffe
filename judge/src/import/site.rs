//! What a problem's URL says: which judge, which problem, and a short name for it.

use crate::scaffold::name::slug;

const JUDGES: [(&str, &str); 7] = [
    ("codeforces.com", "codeforces"),
    ("atcoder.jp", "atcoder"),
    ("acmicpc.net", "baekjoon"),
    ("cses.fi", "cses"),
    ("kattis.com", "kattis"),
    ("hackerrank.com", "hackerrank"),
    ("judge.yosupo.jp", "library-checker"),
];

#[derive(Debug, PartialEq)]
pub struct Origin {
    pub judge: Option<&'static str>,
    /// The same for every form of one problem's URL, and for no other problem.
    pub identity: String,
    /// A short name, which other problems may want too.
    pub name: String,
    /// The name is the judge's own code, so a problem that a user gave that name is this one.
    pub is_code: bool,
}

impl Origin {
    /// `None` for anything but a web address.
    pub fn of(url: &str, title: &str) -> Option<Self> {
        let url = Url::parse(url)?;
        let is_on = |site: &str| url.host == site || url.host.ends_with(&format!(".{site}"));
        let judge = JUDGES.iter().find(|(site, _)| is_on(site)).map(|(_, judge)| *judge);
        if let Some((judge, name)) = judge.and_then(|judge| Some((judge, known(judge, &url.path)?)))
        {
            let is_code = matches!(judge, "codeforces" | "atcoder" | "baekjoon" | "cses");
            let identity = format!("{judge} {name}");
            let name = slug(&name);
            return Some(Self { judge: Some(judge), identity, name, is_code });
        }
        // Some sites show a whole contest at one address, so the title counts too.
        let identity = format!("{} {:?} {:?} {title}", url.host, url.path, url.details);
        let name = match slug(title) {
            // A title in another script leaves little or nothing.
            name if name.len() < 3 => slug(&format!("{} {}", url.site(), url.tail())),
            name => name,
        };
        Some(Self { judge, identity, name, is_code: false })
    }
}

/// The problem's id on a judge whose addresses we know.
fn known(judge: &str, path: &[&str]) -> Option<String> {
    let name = match (judge, path) {
        (
            "codeforces",
            [.., "contest" | "gym", contest, "problem", index]
            | ["problemset", "problem" | "gymProblem", contest, index],
        ) => {
            let gap = if index.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
            format!("cf{contest}{gap}{index}")
        }
        ("atcoder", [.., "tasks", task]) => (*task).to_owned(),
        ("baekjoon", ["problem", number]) => format!("boj{number}"),
        ("cses", [_, "task" | "view", number]) => format!("cses{number}"),
        // In a contest, a letter may stand for the name.
        ("kattis", ["problems", name, ..]) => (*name).to_owned(),
        ("kattis", [.., "problems", name]) if name.len() > 2 => (*name).to_owned(),
        ("hackerrank", ["challenges", name, ..] | ["contests", _, "challenges", name, ..])
        | ("library-checker", ["problem", name]) => (*name).to_owned(),
        _ => return None,
    };
    Some(name.to_lowercase())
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
        details.extend(
            Some(fragment).filter(|f| f.contains(|c: char| c == '/' || c.is_ascii_digit())),
        );
        let is_web = scheme.to_lowercase().starts_with("http");
        is_web.then(|| Self { host, path: parts.collect(), details })
    }

    /// `luogu` of `luogu.com.cn`.
    fn site(&self) -> &str {
        let labels = self.host.rsplit('.').skip(1);
        labels.clone().find(|label| label.len() > 3).or(labels.last()).unwrap_or("")
    }

    fn tail(&self) -> &str {
        self.details.last().or(self.path.last()).unwrap_or(&"")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn each_judge_has_short_names() {
        for (url, judge, name) in [
            ("atcoder.jp/contests/abc300/tasks/abc300_a?lang=en", Some("atcoder"), "abc300_a"),
            ("codeforces.com/gym/104114/problem/B2", Some("codeforces"), "cf104114b2"),
            ("codeforces.com/contest/921/problem/01", Some("codeforces"), "cf921_01"),
            ("www.acmicpc.net/problem/14499", Some("baekjoon"), "boj14499"),
            ("cses.fi/problemset/task/1068/", Some("cses"), "cses1068"),
            ("open.kattis.com/contests/x1/problems/hello", Some("kattis"), "hello"),
            ("open.kattis.com/contests/x1/problems/A", Some("kattis"), "the_title"),
            ("hackerrank.com/challenges/nim-1/problem", Some("hackerrank"), "nim_1"),
            ("judge.yosupo.jp/problem/unionfind", Some("library-checker"), "unionfind"),
            ("notcodeforces.com/contest/1/problem/A", None, "the_title"),
        ] {
            let origin = Origin::of(&format!("https://{url}"), "The Title!").unwrap();
            assert_eq!((origin.judge, &*origin.name), (judge, name));
        }
        let origin = Origin::of("https://www.luogu.com.cn/problem/P1001", "求和").unwrap();
        assert_eq!(origin.name, "luogu_p1001");
    }

    proptest! {
        #![proptest_config(crate::seed::proptest_config())]

        #[test]
        fn addresses_agree_exactly_when_their_problems_do(
            problems in [("[12]{1,2}", "[A1]1?"), ("[12]{1,2}", "[A1]1?")],
            start in r"https?://(www\.|m1\.)?",
            end in r"/?(\?locale=ru)?(#top)?",
        ) {
            let [(a, b), (c, d)] = &problems;
            let one = Origin::of(&format!("https://codeforces.com/contest/{a}/problem/{b}"), "x");
            let other = Origin::of(&format!("{start}codeforces.com/problemset/problem/{c}/{d}{end}"), "y");
            prop_assert_eq!(one.unwrap().identity == other.unwrap().identity, (a, b) == (c, d));
        }
    }
}
