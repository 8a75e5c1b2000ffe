//! Picks those of rustc's warnings that may point at a bug.

use cargo_metadata::diagnostic::Diagnostic;

/// Contest code is full of unused imports and names, and of odd capitals. These say more.
const SUSPICIOUS: [&str; 19] = [
    "ambiguous_wide_pointer_comparisons",
    "const_item_mutation",
    "double_negations",
    "dropping_copy_types",
    "for_loops_over_fallibles",
    "invalid_nan_comparisons",
    "invalid_value",
    "irrefutable_let_patterns",
    "map_unit_fn",
    "non_contiguous_range_endpoints",
    "noop_method_call",
    "overlapping_range_endpoints",
    "path_statements",
    "unconditional_recursion",
    "unreachable_code",
    "unreachable_patterns",
    "unused_assignments",
    "unused_comparisons",
    "unused_must_use",
];

/// One such warning.
#[derive(Clone, Debug)]
pub struct Lint {
    pub message: String,
    /// As `file:line:column`.
    pub place: String,
}

impl Lint {
    pub(super) fn of(warning: &Diagnostic) -> Option<Self> {
        warning.code.as_ref().filter(|code| SUSPICIOUS.contains(&&*code.code))?;
        let span = warning.spans.iter().find(|span| span.is_primary)?;
        let place = format!("{}:{}:{}", span.file_name, span.line_start, span.column_start);
        Some(Self { message: warning.message.clone(), place })
    }
}
