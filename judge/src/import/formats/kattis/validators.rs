//! The output validator and the input validators of a package.

use anyhow::Result;
use judge_core::problem::helpers::Role;

use super::{Metadata, programs_in};
use crate::import::formats::contents::Package;
use crate::import::formats::paths::join;
use crate::import::formats::tree::Tree;

/// Adds the checker or the interactor, and returns whether the package has one.
pub fn add_output_validator(
    tree: &mut Tree,
    metadata: &Metadata,
    package: &mut Package,
) -> Result<bool> {
    let role = if metadata.is_interactive { Role::Interactor } else { Role::Checker };
    let mut found = programs_in(tree, "output_validators");
    if tree.has_folder("output_validator") {
        found = vec!["output_validator".into()];
    } else if metadata.is_legacy && !metadata.is_custom && !found.is_empty() {
        found.clear();
        package.notes.push(
            "output_validators/ is not used: problem.yaml does not say `validation: custom`".into(),
        );
    }
    let Some(mut path) = found.pop() else {
        if metadata.is_custom {
            package.unsupported.push(format!("it has no output validator to be its {role}"));
        }
        return Ok(metadata.is_custom);
    };
    if !found.is_empty() {
        package.unsupported.push("it has several output validators".into());
    }
    while let [only] = &tree.children(&path)[..] {
        path = join(&path, only);
    }
    let program = tree.files(&path)?;
    if let Some(constant) = metadata.constant_in_program(&program) {
        package.unsupported.push(format!("its {role} uses the constant {constant}"));
    }
    package.add_helper(role, program);
    Ok(true)
}

pub fn add_input_validators(
    tree: &mut Tree,
    metadata: &Metadata,
    package: &mut Package,
) -> Result<()> {
    for folder in ["input_validators", "input_format_validators"] {
        for path in programs_in(tree, folder) {
            let name = &path[folder.len() + 1..];
            let program = tree.files(&path)?;
            match metadata.constant_in_program(&program) {
                None => package.add_validator(name, program),
                Some(constant) => {
                    let reason = format!("it uses the constant {constant}");
                    package.add_unused_validator(name, program, &reason);
                }
            }
        }
    }
    Ok(())
}
