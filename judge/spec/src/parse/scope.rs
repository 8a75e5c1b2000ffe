//! The variables of a spec, and which of them a name means.

use crate::syntax::{Expr, Gather, Slot, Source, Type, Variable};

/// The variables so far.
#[derive(Default)]
pub struct Scope {
    pub variables: Vec<Variable>,
    /// The named variables in scope, innermost last.
    pub visible: Vec<Slot>,
}

impl Scope {
    pub fn define(&mut self, name: &str, kind: Type) -> Slot {
        let slot = self.variables.len();
        self.variables.push(Variable {
            name: name.into(),
            bounds: None,
            range: None,
            is_guessed: false,
            kind,
            source: Source::Input,
            bounded_by: Vec::new(),
            gathered_from: None,
            is_used: false,
            is_length: false,
            divides_budget: false,
        });
        if !name.is_empty() {
            self.visible.push(slot);
        }
        slot
    }

    /// Defines an integer that is not in the input.
    pub fn define_unwritten(&mut self, name: &str, source: Source) -> Slot {
        let slot = self.define(name, Type::INTEGER);
        self.variables[slot].source = source;
        slot
    }

    /// Whether an expression mentions a variable from this source.
    pub fn mentions(&self, expr: &Expr, source: Source) -> bool {
        expr.mentions(&mut |slot| self.variables[slot].source == source)
    }

    pub fn find(&self, name: &str) -> Option<Slot> {
        self.visible.iter().rev().copied().find(|&slot| self.variables[slot].name == name)
    }

    /// Whether a new value may not have this name. The names of a finished `repeat` are free, so
    /// that edges and queries can both be `u, v`.
    pub fn is_taken(&self, name: &str) -> bool {
        self.find(name).is_some_and(|slot| self.variables[slot].gathered_from.is_none())
    }

    /// Ends a `repeat`: each value of the input that is named after the first `outside` becomes an
    /// array.
    pub fn gather(&mut self, outside: usize) -> Vec<Gather> {
        let mut gathers = Vec::new();
        for inner in self.visible.split_off(outside) {
            if self.variables[inner].source != Source::Input {
                continue;
            }
            let name = self.variables[inner].name.clone();
            let outer = self.define(&name, self.variables[inner].kind.array());
            self.variables[outer].gathered_from = Some(inner);
            gathers.push(Gather { inner, outer });
        }
        gathers
    }

    /// The field whose values an array gathers, or else the slot itself.
    pub fn origin(&self, mut slot: Slot) -> Slot {
        while let Some(inner) = self.variables[slot].gathered_from {
            slot = inner;
        }
        slot
    }

    pub fn mark_used(&mut self, slot: Slot) {
        self.variables[slot].is_used = true;
        if let Some(inner) = self.variables[slot].gathered_from {
            self.mark_used(inner);
        }
    }

    /// Marks the integers that a count depends on, directly or through an upper bound.
    pub fn mark_lengths(&mut self, count: &Expr) {
        let mut pending = integers(count);
        while let Some(slot) = pending.pop() {
            let variable = &mut self.variables[slot];
            if !variable.is_length {
                variable.is_length = true;
                pending.extend(&variable.bounded_by);
                pending.extend(variable.gathered_from);
            }
        }
    }
}

/// The variables whose values an expression depends on. `len(a)` does not depend on those of `a`.
pub fn integers(expr: &Expr) -> Vec<Slot> {
    use crate::syntax::Function::{Len, Lengths};
    match expr {
        Expr::Call(Len | Lengths, _) => Vec::new(),
        Expr::Call(_, a) => integers(a),
        Expr::Binary(_, a, b) | Expr::Each(_, a, b) => [integers(a), integers(b)].concat(),
        _ => expr.slots(),
    }
}
