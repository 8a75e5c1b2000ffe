//! `judge new`.

use anyhow::{Result, ensure};

use crate::problem::Problem;
use crate::report::Receipt;
use crate::scaffold;
use crate::scaffold::name::Names;
use crate::text::escape;
use crate::verdict::Standing;
use crate::workspace::Workspace;

/// Start a problem: its solution, its settings and a folder for its cases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge new abc300_a            from templates/solution.rs, if you have one
  judge new abc300_a --helpers  later, for `judge stress`")]
pub struct Args {
    /// Its name: ASCII letters, digits, `_` and `-`
    problem: String,
    /// Add a starting generator, reference and validator; to an existing problem, only those
    #[arg(long)]
    helpers: bool,
}

pub fn run(args: &Args) -> Result<Standing> {
    let (workspace, name) = (Workspace::find()?, &args.problem);
    let names = Names::of(&workspace)?;
    let mut receipt = Receipt::default();
    let only_helpers = args.helpers && names.has(name);
    if !only_helpers {
        names.admit(name)?;
        scaffold::problem(&workspace, name, scaffold::SETTINGS, &[], &mut receipt)?;
    }
    if args.helpers {
        scaffold::helpers(&Problem::load(&workspace, name)?, &mut receipt)?;
    }
    let rest = if args.helpers { "with all three helpers" } else { "and was left alone" };
    ensure!(!receipt.is_empty(), "`{}` exists already, {rest}", escape(name));
    receipt.next(if only_helpers { "stress" } else { "add" }, name);
    receipt.print()?;
    Ok(Standing::Passed)
}
