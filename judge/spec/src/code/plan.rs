//! Turns the lines of a spec into the steps that read them.

use super::expressions::I64;
use super::names::Names;
use crate::data::Data;
use crate::eval::Interval;
use crate::subtests::input_lines;
use crate::syntax::{
    Array, Assignment, Block, Field, Graph, Line, LineChoice, MAX_VALUES, Repeat, Slot, Spec, Value,
};
use crate::writer::spelling;

/// The type of a word that a solution is likely to take apart.
pub const LETTERS: &str = "Chars";
/// The name of a value that is read only to get past it.
const SKIPPED: &str = "_";

/// One statement of the code.
pub enum Step {
    Read {
        name: String,
        kind: &'static str,
    },
    Loop(Loop),
    /// A `match` on a value that has been read, with the pattern and the steps of each arm.
    Match {
        on: String,
        arms: Vec<(String, Vec<Step>)>,
    },
    /// A comment or an assignment.
    Line(String),
}

pub struct Loop {
    pub index: String,
    pub count: String,
    pub body: Vec<Step>,
    /// `None` if the solution is to go inside the loop.
    pub list: Option<List>,
}

/// The list that a loop fills.
pub struct List {
    pub name: String,
    /// The values that make up an element.
    pub columns: Vec<String>,
    /// Every round reads just these, and the same number of tokens.
    pub is_uniform: bool,
}

/// What a spec's variable is in the code.
pub struct Bound {
    pub name: String,
    pub kind: &'static str,
}

pub struct Planner<'a> {
    pub spec: &'a Spec,
    /// By slot.
    pub bound: Vec<Option<Bound>>,
    pub ranges: Vec<Interval>,
    /// The names that counts have used so far.
    pub used: Vec<String>,
    names: Names,
    /// The `repeat` of the tests, if there is one.
    tests: Option<&'a Repeat>,
}

pub fn plan(spec: &Spec) -> Vec<Step> {
    // Tests are solved one by one in a loop, and other rounds are gathered into a list.
    let are_tests = |repeat: &&Repeat| {
        let is_named = |name: &str| {
            repeat.count.mentions(&mut |slot| spec.variables[slot].name.eq_ignore_ascii_case(name))
        };
        is_named("t") || !is_named("n") && input_lines(&repeat.body).len() > 1
    };
    let mut planner = Planner {
        spec,
        bound: spec.variables.iter().map(|_| None).collect(),
        ranges: vec![I64; spec.variables.len()],
        used: Vec::new(),
        names: Names::of(spec),
        tests: spec.tests().filter(are_tests),
    };
    planner.block(&spec.lines)
}

impl Step {
    fn left_to_write(what: &str) -> Self {
        Self::Line(format!("// Left to write: read {what}."))
    }

    /// The variable that it makes.
    fn name(&mut self) -> Option<&mut String> {
        match self {
            Self::Read { name, .. } | Self::Loop(Loop { list: Some(List { name, .. }), .. }) => {
                Some(name)
            }
            _ => None,
        }
    }

    /// How many lists enclose what it reads.
    fn rank(&self) -> usize {
        let Self::Loop(Loop { body, .. }) = self else { return 0 };
        1 + body.iter().map(Self::rank).max().unwrap_or(0)
    }
}

impl Planner<'_> {
    fn block(&mut self, block: &Block) -> Vec<Step> {
        let mut steps = Vec::new();
        for line in block {
            match line {
                Line::Values(fields) => steps.extend(self.fields(fields)),
                Line::OneOf(one_of) => steps.extend(self.one_of(&one_of.choices)),
                Line::Repeat(repeat) => {
                    steps.push(self.repeat(repeat).unwrap_or_else(|| {
                        Step::left_to_write("a `repeat` whose count is computed")
                    }))
                }
                Line::Graph(graph) => {
                    steps.push(
                        self.graph(graph)
                            .unwrap_or_else(|| Step::left_to_write(&format!("`{}`", graph.text))),
                    );
                }
                Line::Assign(assignment) => steps.extend(self.assign(assignment)),
                Line::Require(_) => {}
            }
        }
        steps
    }

    fn fields(&mut self, fields: &[Field]) -> Vec<Step> {
        fields.iter().map(|field| self.field(field)).collect()
    }

    fn field(&mut self, Field { slot, value }: &Field) -> Step {
        let variable = &self.spec.variables[*slot];
        let name = match (&*variable.name, value) {
            ("", _) if variable.bounds.is_none() => SKIPPED.into(),
            ("", Value::Array(_)) => self.names.fresh("values"),
            ("", _) => self.names.fresh("value"),
            (name, _) => self.names.own(name),
        };
        let text = variable.bounds.as_deref().unwrap_or(&variable.name);
        let Some((step, kind)) = self.value(*slot, value, name.clone()) else {
            return Step::left_to_write(&format!("`{text}`, whose tokens cannot be counted here"));
        };
        self.bound[*slot] = Some(Bound { name, kind });
        step
    }

    /// The step that reads a value, and the type of its tokens.
    fn value(&mut self, slot: Slot, value: &Value, name: String) -> Option<(Step, &'static str)> {
        let kind = match value {
            Value::Array(array) => return self.array(slot, array, name),
            Value::Number { places: 1.., .. } => "f64",
            Value::Number { range, .. } | Value::Prime(range) => {
                self.integer_type(slot, self.widest(range))
            }
            Value::Choice(choices) if matches!(choices[0], Data::Number(_)) => {
                let numbers = choices.iter().map(Data::number);
                self.integer_type(
                    slot,
                    Interval { low: numbers.clone().min()?, high: numbers.max()? },
                )
            }
            // An empty word is no token.
            Value::String { length, .. } if self.widest(length).low <= 0 => return None,
            Value::String { .. } => LETTERS,
            Value::Choice(_) | Value::Joined(_) => "String",
        };
        Some((Step::Read { name, kind }, kind))
    }

    fn array(&mut self, slot: Slot, array: &Array, name: String) -> Option<(Step, &'static str)> {
        if array.is_open() {
            return None;
        }
        let count = self.count(&array.length.high)?;
        let (index, used) = (self.index(array.index), self.used.len());
        let (element, kind) = self.value(slot, &array.element, name)?;
        Some((Step::Loop(self.gather(index, count, vec![element], used)), kind))
    }

    fn repeat(&mut self, repeat: &Repeat) -> Option<Step> {
        let count = self.count(&repeat.count)?;
        let (index, used) = (self.index(repeat.index), self.used.len());
        let body = self.block(&repeat.body);
        let is_tests = self.tests.is_some_and(|tests| std::ptr::eq(tests, repeat));
        let has_queries = body
            .iter()
            .any(|step| matches!(step, Step::Match { .. } | Step::Loop(Loop { list: None, .. })));
        if is_tests || has_queries {
            return Some(Step::Loop(Loop {
                index: self.index_if_used(index, used),
                count,
                body,
                list: None,
            }));
        }
        let rounds = self.gather(index, count, body, used);
        for gather in &repeat.gathers {
            self.ranges[gather.outer] = self.ranges[gather.inner];
            if let (Some(list), Some(inner)) = (&rounds.list, &self.bound[gather.inner])
                && list.name == inner.name
            {
                self.bound[gather.outer] =
                    Some(Bound { name: list.name.clone(), kind: inner.kind });
            }
        }
        Some(Step::Loop(rounds))
    }

    fn graph(&mut self, graph: &Graph) -> Option<Step> {
        let count = self.count(&graph.edges)?;
        let used = self.used.len();
        let mut body = Vec::from(
            ["u", "v"].map(|end| Step::Read { name: self.names.unused(end), kind: "usize" }),
        );
        body.extend(self.fields(graph.weight.as_slice()));
        let mut edges = self.gather(SKIPPED.into(), count, body, used);
        edges.list.as_mut()?.name = self.names.fresh("edges");
        Some(Step::Loop(edges))
    }

    /// A loop that keeps what its rounds read, apart from their own counts. Those are in
    /// `self.used` from `start` on.
    fn gather(&mut self, index: String, count: String, mut body: Vec<Step>, start: usize) -> Loop {
        let index = self.index_if_used(index, start);
        let used = &self.used[start..];
        let mut is_uniform = index == SKIPPED;
        let mut kept = Vec::new();
        for step in &mut body {
            is_uniform &= !matches!(
                step,
                Step::Loop(Loop { list: Some(List { is_uniform: false, .. }), .. })
            );
            let rank = step.rank();
            match step.name() {
                Some(name) if name != SKIPPED && !used.contains(name) => kept.push((name, rank)),
                _ => is_uniform = false,
            }
        }
        let name = match &mut kept[..] {
            [] => return Loop { index, count, body, list: None },
            // The list takes over the name of its one column.
            [(name, rank)] => {
                let element = match rank {
                    0 => "x".to_owned(),
                    1 => "row".to_owned(),
                    _ => format!("table{rank}"),
                };
                std::mem::replace(*name, self.names.unused(&element))
            }
            several if several.iter().all(|(name, _)| name.len() == 1) => {
                self.names.fresh(&several.iter().map(|(name, _)| name.as_str()).collect::<String>())
            }
            _ => self.names.fresh("rows"),
        };
        let columns = kept.into_iter().map(|(name, _)| name.clone()).collect();
        Loop { index, count, body, list: Some(List { name, columns, is_uniform }) }
    }

    fn index(&mut self, slot: Option<Slot>) -> String {
        let Some(slot) = slot else { return SKIPPED.into() };
        let name = self.names.own(&self.spec.variables[slot].name);
        self.ranges[slot] = Interval::indices(MAX_VALUES);
        self.bound[slot] = Some(Bound { name: name.clone(), kind: "usize" });
        name
    }

    fn index_if_used(&self, index: String, start: usize) -> String {
        if self.used[start..].contains(&index) { index } else { SKIPPED.into() }
    }

    /// A `let` matters to reading only if a count depends on it.
    fn assign(&mut self, Assignment { slot, value }: &Assignment) -> Option<Step> {
        let variable = &self.spec.variables[*slot];
        if !variable.is_length {
            return None;
        }
        let name = self.names.own(&variable.name);
        let Some(value) = self.signed(value) else {
            return Some(Step::Line(format!("// Left to write: set `{name}`.")));
        };
        let is_new = self.bound[*slot].replace(Bound { name: name.clone(), kind: "i64" }).is_none();
        Some(Step::Line(if is_new {
            format!("let mut {name}: i64 = {value};")
        } else {
            format!("{name} = {value};")
        }))
    }

    /// A `match`, if the first token of a line tells which it is.
    fn one_of(&mut self, choices: &[LineChoice]) -> Vec<Step> {
        let tags: Option<Vec<Vec<Data>>> =
            choices.iter().map(|choice| tags_of(&choice.fields)).collect();
        let all: Vec<&Data> = tags.iter().flatten().flatten().collect();
        let Some(tags) =
            tags.as_ref().filter(|_| (1..all.len()).all(|at| !all[..at].contains(&all[at])))
        else {
            return vec![Step::left_to_write(
                "a `one of` whose first token does not tell its lines apart",
            )];
        };
        let are_numbers =
            all.iter().all(|tag| matches!(tag, Data::Number(tag) if I64.contains(*tag)));
        let mut arms = Vec::new();
        for (choice, tags) in choices.iter().zip(tags) {
            let pattern = |tag| {
                let text =
                    String::from_utf8_lossy(&spelling(&choice.fields[0].value, tag)).into_owned();
                if are_numbers { text } else { format!("{text:?}") }
            };
            let mut steps = self.fields(&choice.fields[1..]);
            steps
                .extend(choice.assignments.iter().filter_map(|assignment| self.assign(assignment)));
            arms.push((tags.iter().map(pattern).collect::<Vec<_>>().join(" | "), steps));
        }
        let name = self.names.unused("kind");
        let (kind, on) = if are_numbers {
            ("i64", name.clone())
        } else {
            ("String", format!("{name}.as_str()"))
        };
        vec![Step::Read { name, kind }, Step::Match { on, arms }]
    }
}

/// The constants that a line can begin with, if it always begins with one.
fn tags_of(fields: &[Field]) -> Option<Vec<Data>> {
    match &fields.first()?.value {
        Value::Choice(choices) => Some(choices.clone()),
        value => Some(vec![value.literal()?]),
    }
}
