//! Writes steps as Rust. What rustfmt would break over several lines is written as a loop instead.

use super::Dialect;
use super::plan::{LETTERS, Loop, Step};

/// rustfmt's usual limits on a line, and on a chain of calls.
const LINE_WIDTH: usize = 100;
const CHAIN_WIDTH: usize = 60;

/// It compiles on rustc 1.59, in any edition.
const OWN_READER: &str = "\
let mut text = String::new();
std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).unwrap();
let mut tokens = text.split_ascii_whitespace();
macro_rules! read {
    () => {
        tokens.next().expect(\"no more input\").parse().unwrap()
    };
}";

pub fn print(steps: &[Step], dialect: Dialect, indent: &str) -> String {
    let mut printer = Printer { dialect, indent: indent.into(), code: String::new() };
    if dialect == Dialect::Bare {
        OWN_READER.lines().for_each(|line| printer.line(line));
        printer.code.push('\n');
    }
    printer.steps(steps);
    printer.code
}

struct Printer {
    dialect: Dialect,
    indent: String,
    code: String,
}

/// A step that is one declaration.
struct Declaration<'a> {
    name: &'a str,
    /// Its type, as the dialect writes that.
    kind: String,
    /// What reads it with std.
    read: String,
}

impl Printer {
    fn line(&mut self, line: &str) {
        self.code += &format!("{}{line}\n", self.indent);
    }

    fn braces(&mut self, head: &str, inside: impl FnOnce(&mut Self)) {
        let outer = self.indent.len();
        self.line(&format!("{head} {{"));
        self.indent += if self.indent.ends_with('\t') { "\t" } else { "    " };
        inside(self);
        self.indent.truncate(outer);
        self.line("}");
    }

    fn steps(&mut self, steps: &[Step]) {
        let mut declarations = Vec::new();
        for step in steps {
            match self.declaration(step) {
                Some(declaration) => declarations.push(declaration),
                None => {
                    self.declare(&std::mem::take(&mut declarations));
                    self.statement(step);
                }
            }
        }
        self.declare(&declarations);
    }

    fn declare(&mut self, declarations: &[Declaration]) {
        match self.dialect {
            _ if declarations.is_empty() => {}
            Dialect::Proconio { imports_input, .. } => {
                self.braces(if imports_input { "input!" } else { "proconio::input!" }, |this| {
                    for Declaration { name, kind, .. } in declarations {
                        this.line(&format!("{name}: {kind},"));
                    }
                });
            }
            Dialect::Tokens | Dialect::Bare => {
                for declaration in declarations {
                    self.line(&declaration.to_let());
                }
            }
        }
    }

    fn statement(&mut self, step: &Step) {
        match step {
            Step::Read { .. } => unreachable!("a read is always a declaration"),
            Step::Line(line) => self.line(line),
            Step::Loop(rounds) => self.for_loop(rounds),
            Step::Match { on, arms } => self.braces(&format!("match {on}"), |this| {
                for (pattern, steps) in arms {
                    if steps.is_empty() {
                        this.line(&format!("{pattern} => {{}}"));
                    } else {
                        this.braces(&format!("{pattern} =>"), |this| this.steps(steps));
                    }
                }
                this.line("_ => unreachable!(),");
            }),
        }
    }

    fn for_loop(&mut self, Loop { index, count, body, list }: &Loop) {
        let head = format!("for {index} in 0..{count}");
        if body.is_empty() {
            return;
        }
        let Some(list) = list else { return self.braces(&head, |this| this.steps(body)) };
        self.line(&format!("let mut {} = Vec::new();", list.name));
        self.braces(&head, |this| {
            this.steps(body);
            this.line(&format!("{}.push({});", list.name, tuple(list.columns.iter().cloned())));
        });
    }

    /// `None` if the step needs a statement of another kind.
    fn declaration<'a>(&self, step: &'a Step) -> Option<Declaration<'a>> {
        let (Loop { count, body, .. }, list) = match step {
            Step::Read { name, kind } => return Some(self.token(name, kind)),
            Step::Loop(rounds @ Loop { list: Some(list), .. }) => (rounds, list),
            _ => return None,
        };
        let columns: Vec<_> =
            body.iter().map(|step| self.declaration(step)).collect::<Option<_>>()?;
        let mut element = tuple(columns.iter().map(|column| column.kind.clone()));
        if let Dialect::Proconio { .. } = self.dialect {
            if !list.is_uniform {
                element = after_its_length(&columns)?;
            }
            return Some(Declaration {
                name: &list.name,
                kind: format!("[{element}; {count}]"),
                read: String::new(),
            });
        }
        let read = format!(
            "(0..{count}).map(|_| {}).collect()",
            tuple(columns.into_iter().map(|column| column.read))
        );
        let declaration = Declaration { name: &list.name, kind: format!("Vec<{element}>"), read };
        let fits = declaration.read.len() <= CHAIN_WIDTH
            && self.indent.len() + declaration.to_let().len() <= LINE_WIDTH;
        (list.is_uniform && fits).then_some(declaration)
    }

    fn token<'a>(&self, name: &'a str, kind: &str) -> Declaration<'a> {
        let has_chars = matches!(self.dialect, Dialect::Proconio { imports_chars: true, .. });
        let kind = if kind == LETTERS && !has_chars { "String" } else { kind };
        let read = if self.dialect == Dialect::Bare { "read!()" } else { "input.read()" };
        Declaration { name, kind: kind.into(), read: read.into() }
    }
}

impl Declaration<'_> {
    fn to_let(&self) -> String {
        format!("let {}: {} = {};", self.name, self.kind, self.read)
    }
}

/// proconio writes a list that follows its own length as `[T]`.
fn after_its_length(columns: &[Declaration]) -> Option<String> {
    let [length, list] = columns else { return None };
    let element = list.kind.strip_suffix(&format!("; {}]", length.name))?;
    (!element.contains(';')).then(|| format!("{element}]"))
}

/// One item as it is, or several in parentheses.
fn tuple(items: impl Iterator<Item = String>) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        several => format!("({})", several.join(", ")),
    }
}
