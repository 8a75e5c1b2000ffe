//! Fits a workspace to one judge, so that what compiles here also compiles there.

use anyhow::{Context, Result};
use judge_core::build::{Debugging, Profile};
use judge_core::problem::config::Config;
use judge_core::problem::defaults;
use judge_core::problem::site::profile::SiteProfile;
use judge_core::problem::workspace::Workspace;
use judge_core::scaffold::{PROCONIO, create};
use judge_core::util::{files, toml_file};
use judge_core::view::log::Log;
use toml_edit::{DocumentMut, Item, Table};

use super::BuildAhead;

/// Sets the default judge and its edition, and adds the crates that most of its users want.
pub fn fit(
    workspace: &Workspace,
    site: &SiteProfile,
    build_ahead: BuildAhead,
    log: &mut Log,
) -> Result<()> {
    let path = defaults::path(workspace);
    let settings = Config { judge: Some(site.name.clone()), ..Config::default() };
    if Config::load(&path)?.judge != settings.judge {
        settings.save(&path)?;
        log.saved(&settings, &path);
    }
    let has_solutions = !files::entries(&workspace.root.join("src").join("bin"))?.is_empty();
    toml_file::edit(&workspace.root.join("Cargo.toml"), |manifest| {
        match other_edition(manifest, site) {
            // A new edition could break solutions that exist, so it is only pointed out.
            Some(judges) if has_solutions => log.concern("another edition", format_args!("the judge has edition {judges}; `cargo fix --edition` moves your solutions to it")),
            Some(judges) => manifest["package"]["edition"] = toml_edit::value(judges),
            None => {}
        }
        add_crates(manifest, site)
    })?;
    if site.starter_crates.contains_key("proconio") {
        create(&workspace.templates().join("solution.rs"), PROCONIO, log)?;
    }
    if !site.starter_crates.is_empty() {
        build_crates(workspace)?;
        build_ahead(workspace, site);
        log.line("built", Vec::from_iter(site.starter_crates.keys().cloned()).join(", "));
    }
    Ok(())
}

/// Builds the dependencies now, and not during the contest.
fn build_crates(workspace: &Workspace) -> Result<()> {
    // A solution that overflows is built again without the checks.
    for overflow_checks in [true, false] {
        let profile = Profile { overflow_checks, debugging: Debugging::Off };
        let built = workspace.builder().dependencies(profile);
        built.context(
            "the workspace is ready, but its dependencies are not built; run this again",
        )?;
    }
    Ok(())
}

/// The edition in which the judge would compile the package, if that is not its own.
fn other_edition(manifest: &DocumentMut, site: &SiteProfile) -> Option<String> {
    let own = manifest["package"].get("edition").and_then(Item::as_str).unwrap_or("2021");
    let judges = site.edition(own);
    (judges != own).then(|| judges.to_owned())
}

/// A crate that the manifest has already is left as it is.
fn add_crates(manifest: &mut DocumentMut, site: &SiteProfile) -> Result<()> {
    for (name, declaration) in &site.starter_crates {
        let dependencies = manifest.entry("dependencies").or_insert(Table::new().into());
        if dependencies.get(name).is_none() {
            dependencies[name] = Item::Value(declaration.to_string().parse()?);
        }
    }
    Ok(())
}
