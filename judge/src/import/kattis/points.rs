//! The points of a scoring problem, where they are a sum of subtasks that are all or nothing.

use super::Metadata;
use super::data::Batch;
use super::settings::{Aggregation, Folders, OnReject};
use crate::import::contents::Package;

/// What `secret` is worth in version 2025-09, unless it says.
const USUAL_TOTAL: f64 = 100.0;

/// Gives the groups their points, or leaves all points out. There is a group for each batch.
pub fn add_points(
    batches: &[Batch],
    folders: &Folders,
    metadata: &Metadata,
    package: &mut Package,
) {
    let scoring = Scoring { batches, folders, metadata };
    if metadata.has_checker {
        scoring.add_full_marks(package);
    }
    if scoring.add_subtasks(package).is_none() {
        package.leave_out_points();
    }
}

struct Scoring<'a> {
    batches: &'a [Batch],
    folders: &'a Folders,
    metadata: &'a Metadata,
}

impl<'a> Scoring<'a> {
    /// A subtask's first group gets its points, and requires all else that they depend on.
    fn add_subtasks(&self, package: &mut Package) -> Option<()> {
        if !self.is_a_sum() || self.folders.has_unknown_keys {
            return None;
        }
        let subtasks = self.subtasks();
        for (index, subtask) in subtasks.iter().enumerate() {
            let mut needed = self.groups_in(subtask)?;
            let first = needed.remove(0);
            for folder in self.prerequisites(subtask, &subtasks[..index]) {
                needed.extend(self.groups_in(folder)?);
            }
            let names = Vec::from_iter(needed.iter().map(|&at| package.groups[at].name.clone()));
            package.groups[first].points = Some(self.points(subtask)?);
            package.groups[first].requires = Some(names).filter(|names| !names.is_empty());
        }
        Some(())
    }

    /// The folders directly in `secret`, or `secret` itself for cases that are in none.
    fn subtasks(&self) -> Vec<&'a str> {
        let mut subtasks = Vec::new();
        for batch in self.batches.iter().filter(|batch| is_within(&batch.folder, "secret")) {
            let end =
                batch.folder.match_indices('/').nth(1).map_or(batch.folder.len(), |(at, _)| at);
            if !subtasks.contains(&&batch.folder[..end]) {
                subtasks.push(&batch.folder[..end]);
            }
        }
        subtasks
    }

    /// The positions of the groups of a folder's cases, if it has any.
    fn groups_in(&self, folder: &str) -> Option<Vec<usize>> {
        let all = 0..self.batches.len();
        let found = Vec::from_iter(all.filter(|&at| is_within(&self.batches[at].folder, folder)));
        (!found.is_empty()).then_some(found)
    }

    /// Whether the problem's score is the sum of its subtasks'.
    fn is_a_sum(&self) -> bool {
        let top = self.folders.inherited("", |file| file.grader_flags.as_ref());
        let ignores_samples = top.is_some_and(|flags| flags.has("ignore_sample"));
        let stated = self.folders.file("secret").score_aggregation;
        stated.is_none_or(|aggregation| aggregation == Aggregation::Sum)
            && self.grader("secret") == "sum"
            && (ignores_samples || self.grader("") == "sum")
    }

    /// The folders that must pass for a subtask to be judged at all.
    fn prerequisites(&self, subtask: &str, earlier: &[&'a str]) -> Vec<&'a str> {
        let mut folders = Vec::new();
        for folder in [subtask, "secret"] {
            let named = self.folders.file(folder).require_pass.iter().flat_map(|words| &words.0);
            folders.extend(named.map(String::as_str));
        }
        let stops =
            |folder| self.folders.inherited(folder, |file| file.on_reject) == Some(OnReject::Break);
        if stops("") && self.groups_in("sample").is_some() {
            folders.push("sample");
        }
        if stops("secret") {
            folders.extend(earlier.last());
        }
        folders
    }

    /// The points of a subtask, if they are all or nothing.
    fn points(&self, subtask: &str) -> Option<f64> {
        let file = self.folders.file(subtask);
        let is_nested =
            |batch: &Batch| is_within(&batch.folder, subtask) && batch.folder != subtask;
        if subtask == "secret" {
            return None;
        }
        let points = if self.metadata.has_max_scores || file.max_score.is_some() {
            let mut inner = self.batches.iter().filter(|batch| is_nested(batch));
            if file.score_aggregation == Some(Aggregation::Sum)
                || inner.any(|batch| self.folders.has_file_between(subtask, &batch.folder))
            {
                return None;
            }
            file.max_score()?
        } else {
            // In the legacy format each case scores, and the grader may take the least.
            let rejected = self.folders.inherited(subtask, |file| file.reject_score).unwrap_or(0.0);
            if self.grader(subtask) != "min"
                || rejected != 0.0
                || self.batches.iter().any(is_nested)
            {
                return None;
            }
            self.folders.inherited(subtask, |file| file.accept_score).unwrap_or(1.0)
        };
        (points.is_finite() && points >= 0.0).then_some(points)
    }

    /// How the legacy format's grader combines a folder's scores. The last such flag counts.
    fn grader(&self, folder: &str) -> &'a str {
        let flags = self.folders.inherited(folder, |file| file.grader_flags.as_ref());
        let mut flags = flags.into_iter().flat_map(|flags| &flags.0).map(String::as_str);
        flags.rfind(|flag| ["sum", "avg", "min", "max"].contains(flag)).unwrap_or("sum")
    }

    /// Records what the output validator's `score.txt` holds when a case earns all that it can.
    fn add_full_marks(&self, package: &mut Package) {
        let mut scored = self.subtasks();
        if !scored.iter().any(|folder| *folder != "secret" && self.folders.has_file(folder)) {
            scored = vec!["secret"];
        }
        for folder in scored {
            let file = self.folders.file(folder);
            let (mut most, mut aggregation) = (file.max_score(), file.score_aggregation);
            if folder == "secret" && self.metadata.has_max_scores {
                most = if file.max_score.is_none() { Some(USUAL_TOTAL) } else { most };
                aggregation = aggregation.or(Some(Aggregation::Sum));
            }
            let batches = self.batches.iter().filter(|batch| is_within(&batch.folder, folder));
            let cases = Vec::from_iter(batches.flat_map(|batch| &batch.cases));
            let each = match (most, aggregation) {
                (Some(most), Some(Aggregation::Min)) => most,
                (Some(most), Some(Aggregation::Sum)) => most / cases.len() as f64,
                _ => continue,
            };
            if each > 0.0 {
                package.full_marks.extend(cases.into_iter().map(|case| (case.clone(), each)));
            }
        }
    }
}

fn is_within(folder: &str, outer: &str) -> bool {
    folder.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
