//! Gives an imported package a spec from its statement. Its own settings say how it is judged.

use anyhow::Result;
use judge_core::problem::Problem;
use judge_core::problem::case::Cases;
use judge_core::problem::helpers::Role;
use judge_core::problem::spec_file::read_input;
use judge_core::scaffold;
use judge_core::util::text::{escape, show};
use judge_core::view::log::Log;
use judge_spec::Spec;
use judge_statement::{Sample, Statement};

/// A package is whole without a spec, so a statement that is not understood is only noted.
pub fn write_spec(problem: &Problem, page: &str, log: &mut Log) -> Result<()> {
    let config = &problem.config;
    let has_arguments = config.validator_args.is_some()
        || config.groups.iter().flatten().any(|it| it.validator_args.is_some());
    let cannot_validate = has_arguments && !problem.helpers.has(Role::Validator);
    if problem.spec.exists()? || !problem.task.reads_only_the_case() || cannot_validate {
        return Ok(());
    }
    let cases = problem.spec.samples()?;
    let has_samples = cases.iter().any(|it| it.case.name.starts_with("sample"));
    let samples = cases.iter().filter(|it| !has_samples || it.case.name.starts_with("sample"));
    let samples = Vec::from_iter(samples.map(|it| Sample { input: &it.input, answer: None }));
    let reading = Statement::parse(page).and_then(|statement| statement.read(&samples));
    let Some(text) = reading.ok().and_then(|reading| reading.spec) else {
        log.line("note", "no spec was written: the statement's input was not understood");
        return Ok(());
    };
    // A spec that is no guess refuses inputs, and the setter's own are legal.
    let spec = Spec::parse(&text)?;
    for case in Cases::find(&problem.place.testdata)?.iter().filter(|_| !spec.is_guessed()) {
        if let Err(refusal) = spec.validate(&read_input(&case.input)?) {
            let cause = format!("{}: {}", show(&case.input), escape(refusal.to_string()));
            log.line("note", format_args!("no spec was written: the statement refuses {cause}"));
            return Ok(());
        }
    }
    scaffold::create(&problem.spec.path(), &text, log)
}
