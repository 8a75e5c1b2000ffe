//! Knows a problem by its page: it gets the same name as before, and never another problem's.

use std::collections::HashMap;

use toml::{Table, Value};

use super::origin::Origin;
use super::profile::Sites;
use crate::problem::config::Config;
use crate::problem::name::Names;
use crate::problem::workspace::Workspace;
use crate::util::decode::read_text;

/// The page of each problem that has one, so that its settings are read only once.
#[derive(Default)]
pub struct Namer(HashMap<String, Page>);

/// What tells a problem from all others.
pub struct Page {
    identity: String,
    /// The same without the title, which `judge new` does not know.
    address: String,
}

impl Namer {
    /// The name that this problem has among `names`, or else a free one. `None` if `url` is no web
    /// address.
    pub fn name(
        &mut self,
        workspace: &Workspace,
        names: &Names,
        url: &str,
        title: &str,
    ) -> Option<String> {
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
        let (origin, page) = (Origin::of(&sites, url, title)?, Page::of(&sites, url, title)?);
        let same = self.0.iter().filter(|(_, known)| known.is_same(&page));
        Some(match same.map(|(name, _)| name).min() {
            Some(name) => name.clone(),
            None if origin.is_code && self.is_by_hand(names, &origin.name) => origin.name,
            None => names.free(&origin.name),
        })
    }

    /// Whether there is a problem of this name that has no URL to tell where it is from.
    fn is_by_hand(&self, names: &Names, name: &str) -> bool {
        names.has(name) && !self.0.contains_key(name)
    }
}

impl Page {
    pub fn of(sites: &Sites, url: &str, title: &str) -> Option<Self> {
        Some(Self {
            identity: Origin::of(sites, url, title)?.identity,
            address: Origin::of(sites, url, "")?.identity,
        })
    }

    /// That of a problem of the workspace, if its URL is known.
    pub fn stored(workspace: &Workspace, sites: &Sites, name: &str) -> Option<Self> {
        // Not as a `Config`: a problem must be known again even if another of its keys is mistyped.
        let settings: Table = read_text(&workspace.place(name).settings()).ok()?.parse().ok()?;
        let text = |key| settings.get(key).and_then(Value::as_str).unwrap_or_default();
        Self::of(sites, text("url"), text("title"))
    }

    /// With no title on one side, the address alone decides.
    pub fn is_same(&self, other: &Self) -> bool {
        self.identity == other.identity
            || self.identity == other.address
            || self.address == other.identity
    }
}

/// The settings that follow from a problem's page alone.
pub fn settings(sites: &Sites, url: &str, title: &str) -> Config {
    let site = Origin::of(sites, url, title).and_then(|origin| origin.site);
    let unless_empty = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    Config {
        title: unless_empty(title),
        url: unless_empty(url),
        judge: site.map(|site| site.name.clone()),
        ..site.map(|site| site.settings.clone()).unwrap_or_default()
    }
}
