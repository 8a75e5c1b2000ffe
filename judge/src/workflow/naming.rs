//! Names a problem that comes from a page: the same as before, and never another problem's.

use std::collections::HashMap;

use toml::{Table, Value};

use crate::import::companion::Message;
use crate::problem::name::{Names, slug};
use crate::problem::site::origin::Origin;
use crate::problem::site::profile::Sites;
use crate::problem::workspace::Workspace;
use crate::util::normalize::read_text;
use crate::util::seed::stable_hash;

/// The page of each problem that has one, so that its settings are read only once.
#[derive(Default)]
pub struct Namer(HashMap<String, Page>);

/// What tells a problem from all others.
struct Page {
    identity: String,
    /// The same without the title, which `judge new` does not know.
    address: String,
}

impl Namer {
    /// The name that this problem has among `names`, or else a free one.
    pub fn name(&mut self, workspace: &Workspace, names: &Names, message: &Message) -> String {
        let sites = Sites::load_or_built_in(&workspace.root);
        // Problems may come and go while we listen.
        self.0.retain(|name, _| names.has(name));
        for name in names.iter() {
            if !self.0.contains_key(name)
                && let Some(page) = Page::stored(workspace, &sites, name)
            {
                self.0.insert(name.clone(), page);
            }
        }
        let (url, title) = (message.url(), message.title());
        let (Some(origin), Some(page)) =
            (Origin::of(&sites, url, title), Page::of(&sites, url, title))
        else {
            return fingerprinted(message);
        };
        let same = self.0.iter().filter(|(_, known)| known.is_same(&page));
        match same.map(|(name, _)| name).min() {
            Some(name) => name.clone(),
            None if origin.is_code && self.is_by_hand(names, &origin.name) => origin.name,
            None => names.free(&origin.name),
        }
    }

    /// Whether there is a problem of this name that has no URL to tell where it is from.
    fn is_by_hand(&self, names: &Names, name: &str) -> bool {
        names.has(name) && !self.0.contains_key(name)
    }
}

impl Page {
    fn of(sites: &Sites, url: &str, title: &str) -> Option<Self> {
        Some(Self {
            identity: Origin::of(sites, url, title)?.identity,
            address: Origin::of(sites, url, "")?.identity,
        })
    }

    /// That of a problem of the workspace, if its URL is known.
    fn stored(workspace: &Workspace, sites: &Sites, name: &str) -> Option<Self> {
        // Not as a `Config`: a problem must be known again even if another of its keys is mistyped.
        let settings: Table = read_text(&workspace.place(name).settings()).ok()?.parse().ok()?;
        let text = |key| settings.get(key).and_then(Value::as_str).unwrap_or_default();
        Self::of(sites, text("url"), text("title"))
    }

    /// With no title on one side, the address alone decides.
    fn is_same(&self, other: &Self) -> bool {
        self.identity == other.identity
            || self.identity == other.address
            || self.address == other.identity
    }
}

/// With no URL to remember, the name itself must tell the problem from its namesakes.
fn fingerprinted(message: &Message) -> String {
    let bytes = message.particulars().flat_map(|text| text.bytes().chain([0xFF]));
    let name = format!("{}_{:08x}", slug(message.title()), stable_hash(bytes));
    name.trim_start_matches('_').to_owned()
}
