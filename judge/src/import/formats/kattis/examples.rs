//! The inputs and outputs in `data/` that test a package's validators.

use anyhow::Result;
use judge_core::problem::config::Config;
use judge_core::problem::examples::Examples;

use super::Metadata;
use super::settings::{DefaultValidator, Folders, Settings};
use crate::import::formats::contents::Package;
use crate::import::formats::tree::Tree;

/// Adds those that the problem's own settings can check. The cases must have been added.
pub fn add_examples(tree: &mut Tree, metadata: &Metadata, package: &mut Package) -> Result<()> {
    let mut folders = Folders::default();
    for kind in Examples::ALL {
        for path in tree.below(&format!("data/{kind}")) {
            let Some(stem) = path.strip_suffix(".in") else { continue };
            let stem = format!("{kind}/{stem}");
            let mut settings = folders.settings_of(tree, &stem, package)?;
            settings.checker_args.splice(..0, metadata.validator_flags.iter().cloned());
            if !has_usual_settings(kind, &settings, metadata, &package.config) {
                package.notes.push(format!("data/{stem} is left out: it has settings of its own"));
                continue;
            }
            for file in ["in", "ans", "out"].map(|extension| format!("{stem}.{extension}")) {
                let bytes = tree.bytes(&format!("data/{file}"))?;
                package.files.extend(bytes.map(|bytes| (file, bytes)));
            }
        }
    }
    Ok(())
}

fn has_usual_settings(
    kind: Examples,
    own: &Settings,
    metadata: &Metadata,
    config: &Config,
) -> bool {
    if own.unsupported.is_some() {
        false
    } else if kind == Examples::InvalidInput {
        let usual = config.validator_args.as_deref().unwrap_or_default();
        own.validator_args == usual && !own.has_args_by_validator
    } else if metadata.has_checker {
        own.checker_args == config.checker_args.as_deref().unwrap_or_default()
    } else {
        DefaultValidator::of(&own.checker_args).is_ok_and(|own| {
            (Some(own.check), Some(own.ignore_case)) == (config.check, config.ignore_case)
                && (own.absolute, own.relative) == (config.absolute_error, config.relative_error)
        })
    }
}
