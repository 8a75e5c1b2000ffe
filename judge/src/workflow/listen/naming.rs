//! Names received problems: the same one as before, and never another problem's.

use std::collections::HashMap;

use anyhow::Result;
use toml::{Table, Value};

use crate::import::companion::Message;
use crate::problem::name::{Names, slug};
use crate::problem::site::origin::Origin;
use crate::problem::site::profile::Sites;
use crate::problem::workspace::Workspace;
use crate::util::normalize::read_text;
use crate::util::seed::stable_hash;

/// The identity of each problem that has one, so that its settings are read only once.
#[derive(Default)]
pub struct Namer(HashMap<String, String>);

impl Namer {
    /// The name under which this problem was received before, or else a free one.
    pub fn name(&mut self, workspace: &Workspace, message: &Message) -> Result<String> {
        // Problems may come and go while we listen.
        let names = Names::of(workspace)?;
        let sites = Sites::load_or_built_in(&workspace.root);
        self.0.retain(|name, _| names.has(name));
        for name in names.iter() {
            if !self.0.contains_key(name)
                && let Some(identity) = identity(workspace, &sites, name)
            {
                self.0.insert(name.clone(), identity);
            }
        }
        let Some(origin) = Origin::of(&sites, message.url(), message.title()) else {
            return Ok(fingerprinted(message));
        };
        let same = self.0.iter().filter(|(_, identity)| **identity == origin.identity);
        Ok(match same.map(|(name, _)| name).min() {
            Some(name) => name.clone(),
            None if origin.is_code && self.is_by_hand(&names, &origin.name) => origin.name,
            None => names.free(&origin.name),
        })
    }

    /// Whether there is a problem of this name that has no URL to tell where it is from.
    fn is_by_hand(&self, names: &Names, name: &str) -> bool {
        names.has(name) && !self.0.contains_key(name)
    }
}

/// What tells a problem of the workspace from all others, if its URL is known.
fn identity(workspace: &Workspace, sites: &Sites, name: &str) -> Option<String> {
    // Not as a `Config`: a problem must be known again even if another of its keys is mistyped.
    let settings: Table = read_text(&workspace.place(name).settings()).ok()?.parse().ok()?;
    let text = |key| settings.get(key).and_then(Value::as_str).unwrap_or_default();
    Some(Origin::of(sites, text("url"), text("title"))?.identity)
}

/// With no URL to remember, the name itself must tell the problem from its namesakes.
fn fingerprinted(message: &Message) -> String {
    let bytes = message.particulars().flat_map(|text| text.bytes().chain([0xFF]));
    let name = format!("{}_{:08x}", slug(message.title()), stable_hash(bytes));
    name.trim_start_matches('_').to_owned()
}
