//! Makes the files that a workspace or a problem starts with.

mod package;
mod problem;
mod reading;
mod site;

use super::actions::ActionLog;
use crate::problem::site::profile::SiteProfile;
use crate::problem::workspace::Workspace;
use anyhow::Result;
use std::path::Path;

pub use problem::{helpers, reader, settings, solution};

/// Makes a folder into a workspace, or adds what it lacks, and fits it to a judge if one is named.
pub fn init(root: &Path, site: Option<&SiteProfile>, log: &mut ActionLog) -> Result<()> {
    package::init(root, log)?;
    let Some(site) = site else { return Ok(()) };
    let workspace = Workspace::at(root.to_owned());
    site::fit_to_site(&workspace, site, log)?;
    site::build_crates(&workspace, site, log)
}
