//! Names received problems: the same one as before, and never another problem's.

use std::collections::HashMap;

use anyhow::Result;
use toml::{Table, Value};

use super::Message;
use super::site::Origin;
use crate::scaffold::name::{Names, slug};
use crate::text;
use crate::workspace::Workspace;

/// The identity of each problem that has one, so that its settings are read only once.
#[derive(Default)]
pub struct Namer(HashMap<String, String>);

impl Namer {
    pub fn name(&mut self, workspace: &Workspace, message: &Message) -> Result<String> {
        // Problems may come and go while we listen.
        let names = Names::of(workspace)?;
        self.0.retain(|name, _| names.has(name));
        for name in names.iter() {
            if !self.0.contains_key(name) {
                self.0.extend(identity(workspace, name).map(|identity| (name.clone(), identity)));
            }
        }
        let Some(origin) = Origin::of(message.url(), message.title()) else {
            return Ok(fingerprinted(message));
        };
        let same = self.0.iter().filter(|(_, identity)| **identity == origin.identity);
        Ok(match same.map(|(name, _)| name).min() {
            Some(name) => name.clone(),
            None if origin.is_code && self.is_by_hand(&names, &origin.name) => origin.name,
            None => names.free(&origin.name),
        })
    }

    fn is_by_hand(&self, names: &Names, name: &str) -> bool {
        names.has(name) && !self.0.contains_key(name)
    }
}

fn identity(workspace: &Workspace, name: &str) -> Option<String> {
    let path = workspace.home(name).join("problem.toml");
    let settings: Table = text::read(&path).ok()?.parse().ok()?;
    let text = |key| settings.get(key).and_then(Value::as_str).unwrap_or_default();
    Some(Origin::of(text("url"), text("title"))?.identity)
}

/// With no URL to remember, the name itself must tell the problem from its namesakes. The hash is
/// FNV-1a, which unlike the standard library's will never change.
fn fingerprinted(message: &Message) -> String {
    let bytes = message.particulars().flat_map(|text| text.bytes().chain([0xFF]));
    let step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let name = format!("{}_{:08x}", slug(message.title()), bytes.fold(0x811C_9DC5, step));
    name.trim_start_matches('_').to_owned()
}
