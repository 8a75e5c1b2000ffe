//! Parses expressions by precedence climbing, and checks their types.

use super::tokens::{Lexeme, SpecToken};
use super::{Parser, Result, SyntaxError};
use crate::data::Data;
use crate::syntax::{Expr, Function, Operator, Scalar, Type};

// Precedences, loosest first.
pub const OR: u8 = 0;
const AND: u8 = 1;
pub const COMPARISON: u8 = 2;
const SUM: u8 = 3;
const PRODUCT: u8 = 4;
const POWER: u8 = 5;

fn operator(symbol: &str) -> Option<(Operator, u8)> {
    Some(match symbol {
        "||" => (Operator::Or, OR),
        "&&" => (Operator::And, AND),
        "==" => (Operator::Equal, COMPARISON),
        "!=" => (Operator::Unequal, COMPARISON),
        "<" => (Operator::Less, COMPARISON),
        "<=" => (Operator::AtMost, COMPARISON),
        ">" => (Operator::Greater, COMPARISON),
        ">=" => (Operator::AtLeast, COMPARISON),
        "+" => (Operator::Add, SUM),
        "-" => (Operator::Subtract, SUM),
        "*" => (Operator::Multiply, PRODUCT),
        "/" => (Operator::Divide, PRODUCT),
        "%" => (Operator::Remainder, PRODUCT),
        "^" => (Operator::Power, POWER),
        _ => return None,
    })
}

/// An expression, its type, and where it starts.
pub struct Typed<'a> {
    expr: Expr,
    kind: Type,
    start: SpecToken<'a>,
}

impl<'a> Parser<'a> {
    pub(super) fn integer(&mut self) -> Result<Expr> {
        self.typed(SUM, Type::INTEGER)
    }

    /// An expression of any type, short of a condition.
    pub(super) fn any_value(&mut self) -> Result<Expr> {
        Ok(self.expression(SUM)?.expr)
    }

    /// An expression of this type, whose operators bind no looser than `loosest`.
    pub(super) fn typed(&mut self, loosest: u8, kind: Type) -> Result<Expr> {
        let found = self.expression(loosest)?;
        self.as_type(found, kind)
    }

    fn as_type(&self, found: Typed, kind: Type) -> Result<Expr> {
        if found.kind == kind { Ok(found.expr) } else { Err(self.mistyped(&found, describe(kind))) }
    }

    fn mistyped(&self, found: &Typed, wanted: &str) -> SyntaxError {
        self.tokens.error(found.start, format!("expected {wanted}, found {}", describe(found.kind)))
    }

    fn expression(&mut self, loosest: u8) -> Result<Typed<'a>> {
        self.enter()?;
        let mut left = self.unary()?;
        while let Some((operator, precedence)) = operator(self.tokens.peek().text)
            && precedence >= loosest
        {
            let symbol = self.tokens.take();
            if precedence == COMPARISON && left.kind == Type::TRUTH {
                return Err(self.tokens.error(symbol, "expected `&&` between two comparisons"));
            }
            // Only powers group to the right.
            let right = self.expression((precedence + 1).min(POWER))?;
            left = match precedence {
                OR | AND | COMPARISON => self.condition(operator, left, right)?,
                _ => self.arithmetic(operator, left, right)?,
            };
        }
        self.leave();
        Ok(left)
    }

    fn condition(&self, operator: Operator, left: Typed<'a>, right: Typed) -> Result<Typed<'a>> {
        let start = left.start;
        let operands = match operator {
            Operator::And | Operator::Or => Type::TRUTH,
            _ if left.kind == Type::WORD => Type::WORD,
            _ => Type::INTEGER,
        };
        let (left, right) = (self.as_type(left, operands)?, self.as_type(right, operands)?);
        let expr = if operands == Type::WORD {
            Expr::binary(operator, Expr::Order(Box::new(left), Box::new(right)), Expr::Number(0))
        } else {
            Expr::binary(operator, left, right)
        };
        Ok(Typed { expr, kind: Type::TRUTH, start })
    }

    fn arithmetic(&self, operator: Operator, left: Typed<'a>, right: Typed) -> Result<Typed<'a>> {
        for side in [&left, &right] {
            if side.kind.scalar != Scalar::Integer || (side.kind.rank > 0 && !self.in_sum) {
                return Err(self.mistyped(side, "an integer"));
            }
        }
        if let (Expr::Number(a), Expr::Number(b)) = (&left.expr, &right.expr)
            && let Err(fault) = operator.apply(*a, *b)
        {
            return Err(self.tokens.error(left.start, format!("expected a number, but {fault}")));
        }
        let rank = left.kind.rank.max(right.kind.rank);
        let expr = match rank {
            0 => Expr::binary(operator, left.expr, right.expr),
            _ => Expr::Each(operator, Box::new(left.expr), Box::new(right.expr)),
        };
        Ok(Typed { expr, kind: Type { rank, ..Type::INTEGER }, start: left.start })
    }

    fn unary(&mut self) -> Result<Typed<'a>> {
        let start = self.tokens.peek();
        if self.tokens.eat("-") {
            let zero = Typed { expr: Expr::Number(0), kind: Type::INTEGER, start };
            let operand = self.expression(POWER)?;
            return self.arithmetic(Operator::Subtract, zero, operand);
        }
        if self.tokens.eat("!") {
            let operand = self.typed(POWER, Type::TRUTH)?;
            let expr = Expr::binary(Operator::Equal, operand, Expr::Number(0));
            return Ok(Typed { expr, kind: Type::TRUTH, start });
        }
        let mut whole = self.atom()?;
        while self.tokens.eat("[") {
            if whole.kind.rank == 0 && whole.kind != Type::WORD {
                return Err(self.mistyped(&whole, "an array or a word"));
            }
            whole.expr = Expr::Index(Box::new(whole.expr), Box::new(self.integer()?));
            whole.kind.rank = whole.kind.rank.saturating_sub(1);
            self.tokens.expect("]")?;
        }
        Ok(whole)
    }

    fn atom(&mut self) -> Result<Typed<'a>> {
        let start = self.tokens.peek();
        let (expr, kind) = match start.kind {
            Lexeme::Number(number) => (Expr::Number(number), Type::INTEGER),
            Lexeme::Quoted => (Expr::Word(Data::Word(start.unquoted())), Type::WORD),
            Lexeme::Name if self.tokens.peek_second().text == "(" => return self.call(),
            Lexeme::Name => {
                let Some(slot) = self.scope.find(start.text) else {
                    return Err(self.tokens.expected("the name of an earlier value"));
                };
                self.scope.mark_used(slot);
                (Expr::Variable(slot), self.scope.variables[slot].kind)
            }
            _ if self.tokens.eat("(") => {
                let inner = self.expression(OR)?;
                self.tokens.expect(")")?;
                return Ok(Typed { start, ..inner });
            }
            _ => return Err(self.tokens.expected("a value")),
        };
        self.tokens.take();
        Ok(Typed { expr, kind, start })
    }

    fn call(&mut self) -> Result<Typed<'a>> {
        let start = self.tokens.peek();
        let function = match start.text {
            "min" => Function::Min,
            "max" => Function::Max,
            "abs" => Function::Abs,
            "sum" => Function::Sum,
            "len" => Function::Len,
            _ => return Err(self.tokens.expected("`min`, `max`, `abs`, `sum` or `len`")),
        };
        self.tokens.eat_call(start.text);
        let was_in_sum = self.in_sum;
        self.in_sum |= function == Function::Sum;
        let mut result = self.expression(SUM)?;
        if matches!(function, Function::Min | Function::Max) && self.tokens.peek().text == "," {
            let operator = if function == Function::Min { Operator::Min } else { Operator::Max };
            while self.tokens.eat(",") {
                let next = self.expression(SUM)?;
                result = self.arithmetic(operator, result, next)?;
            }
        } else {
            result = self.apply(function, result)?;
        }
        self.in_sum = was_in_sum;
        self.tokens.expect(")")?;
        Ok(Typed { start, ..result })
    }

    fn apply(&self, function: Function, argument: Typed<'a>) -> Result<Typed<'a>> {
        let Type { scalar, rank } = argument.kind;
        let (function, rank) = match (function, scalar, rank) {
            (Function::Len, Scalar::Word, 1..) if self.in_sum => (Function::Lengths, rank),
            (Function::Len, Scalar::Word, _) | (Function::Len, _, 1..) => (function, 0),
            (Function::Len, ..) => return Err(self.mistyped(&argument, "an array or a word")),
            (Function::Abs, Scalar::Integer, 0) => (function, 0),
            (Function::Abs, ..) => return Err(self.mistyped(&argument, "an integer")),
            (_, Scalar::Integer, 1..) => (function, 0),
            _ => return Err(self.mistyped(&argument, "an array of integers")),
        };
        let expr = Expr::Call(function, Box::new(argument.expr));
        Ok(Typed { expr, kind: Type { rank, ..Type::INTEGER }, start: argument.start })
    }
}

fn describe(kind: Type) -> &'static str {
    match (kind.scalar, kind.rank) {
        (Scalar::Integer, 0) => "an integer",
        (Scalar::Integer, _) => "an array of integers",
        (Scalar::Decimal, 0) => "a decimal",
        (Scalar::Decimal, _) => "an array of decimals",
        (Scalar::Word, 0) => "a word",
        (Scalar::Word, _) => "an array of words",
        (Scalar::Truth, _) => "a condition",
    }
}
