//! The points of a scoring problem, where they are a sum of subtasks that are all or nothing.

use super::Metadata;
use super::data::Batch;
use super::settings::{Aggregation, Folders, OnReject};
use crate::import::formats::contents::Package;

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
    let Some(subtasks) = scoring.subtasks() else { return package.leave_out_points() };
    for Subtask { group, points, required } in subtasks {
        let names = Vec::from_iter(required.iter().map(|&at| package.groups[at].name.clone()));
        package.groups[group].points = Some(points);
        package.groups[group].requires = Some(names).filter(|names| !names.is_empty());
    }
}

/// A folder's first group gets its points, and requires all else that they depend on. Groups are
/// known by their position, which is that of their batch.
struct Subtask {
    group: usize,
    points: f64,
    required: Vec<usize>,
}

struct Scoring<'a> {
    batches: &'a [Batch],
    folders: &'a Folders,
    metadata: &'a Metadata,
}

impl<'a> Scoring<'a> {
    /// `None` if the points cannot be said in our terms.
    fn subtasks(&self) -> Option<Vec<Subtask>> {
        // A subtask that forgives a failure does not stop the next, though it has failed here.
        let may_go_on = self.stops_at_failure("secret") && self.folders.forgives_failures();
        if !self.is_a_sum() || self.folders.has_unknown_keys || may_go_on {
            return None;
        }
        let folders = self.subtask_folders();
        let mut subtasks = Vec::new();
        for (index, folder) in folders.iter().enumerate() {
            let mut required = self.groups_in(folder)?;
            let group = required.remove(0);
            for other in self.prerequisites(folder, &folders[..index]) {
                required.extend(self.groups_in(other)?);
            }
            subtasks.push(Subtask { group, points: self.points(folder)?, required });
        }
        Some(subtasks)
    }

    /// The folders directly in `secret`, or `secret` itself for cases that are in none.
    fn subtask_folders(&self) -> Vec<&'a str> {
        let mut folders = Vec::new();
        for batch in self.batches.iter().filter(|batch| is_within(&batch.folder, "secret")) {
            let end =
                batch.folder.match_indices('/').nth(1).map_or(batch.folder.len(), |(at, _)| at);
            if !folders.contains(&&batch.folder[..end]) {
                folders.push(&batch.folder[..end]);
            }
        }
        folders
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
        let sample_score = self.folders.inherited("sample", |file| file.accept_score);
        let samples_score =
            sample_score.is_some_and(|score| score != 0.0) && self.groups_in("sample").is_some();
        let stated = self.folders.file("secret").score_aggregation;
        stated.is_none_or(|aggregation| aggregation == Aggregation::Sum)
            && self.grader("secret") == "sum"
            && (ignores_samples || self.grader("") == "sum" && !samples_score)
    }

    /// The folders that must pass for a subtask to be judged at all.
    fn prerequisites(&self, subtask: &str, earlier: &[&'a str]) -> Vec<&'a str> {
        let mut folders = Vec::new();
        for folder in [subtask, "secret"] {
            let named = self.folders.file(folder).require_pass.iter().flat_map(|words| &words.0);
            folders.extend(named.map(String::as_str));
        }
        if self.stops_at_failure("") && self.groups_in("sample").is_some() {
            folders.push("sample");
        }
        if self.stops_at_failure("secret") {
            folders.extend(earlier.last());
        }
        folders
    }

    fn stops_at_failure(&self, folder: &str) -> bool {
        let stated = self.folders.inherited(folder, |file| file.on_reject);
        stated.map_or(self.metadata.is_legacy, |on_reject| on_reject == OnReject::Break)
    }

    /// The points of a subtask, if they are all or nothing.
    fn points(&self, subtask: &str) -> Option<f64> {
        let points = if subtask == "secret" {
            None
        } else if self.metadata.is_2025 || self.folders.file(subtask).max_score.is_some() {
            self.points_of_2025(subtask)
        } else {
            self.legacy_points(subtask)
        };
        points.filter(|points| points.is_finite() && *points >= 0.0)
    }

    /// A subtask may have plain subfolders, but no groups within it.
    fn points_of_2025(&self, subtask: &str) -> Option<f64> {
        let file = self.folders.file(subtask);
        let has_groups =
            self.subfolders(subtask).any(|inner| self.folders.has_file_between(subtask, inner));
        if has_groups || file.score_aggregation == Some(Aggregation::Sum) {
            return None;
        }
        file.max_score()
    }

    /// Each case scores, and the grader must take the least. Every subfolder is a group.
    fn legacy_points(&self, subtask: &str) -> Option<f64> {
        let rejected = self.folders.inherited(subtask, |file| file.reject_score).unwrap_or(0.0);
        let has_groups = self.subfolders(subtask).next().is_some();
        if has_groups || self.grader(subtask) != "min" || rejected != 0.0 {
            return None;
        }
        Some(self.folders.inherited(subtask, |file| file.accept_score).unwrap_or(1.0))
    }

    fn subfolders(&self, outer: &str) -> impl Iterator<Item = &str> {
        let folders = self.batches.iter().map(|batch| batch.folder.as_str());
        folders.filter(move |folder| is_within(folder, outer) && *folder != outer)
    }

    /// How the legacy format's grader combines a folder's scores. The last such flag counts.
    fn grader(&self, folder: &str) -> &'a str {
        let flags = self.folders.inherited(folder, |file| file.grader_flags.as_ref());
        let mut flags = flags.into_iter().flat_map(|flags| &flags.0).map(String::as_str);
        flags.rfind(|flag| ["sum", "avg", "min", "max"].contains(flag)).unwrap_or("sum")
    }

    /// Records what the output validator's `score.txt` holds when a case earns all that it can.
    fn add_full_marks(&self, package: &mut Package) {
        let mut scored = self.subtask_folders();
        if !scored.iter().any(|folder| *folder != "secret" && self.folders.has_file(folder)) {
            scored = vec!["secret"];
        }
        for folder in scored {
            let file = self.folders.file(folder);
            let (mut most, mut aggregation) = (file.max_score(), file.score_aggregation);
            if folder == "secret" && self.metadata.is_2025 {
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
