//! What the edited tokens of a program assign to, and which calls they are in.

use super::token::{Kind, TokenIndex};
use super::tree::*;
use super::{Program, lexer};
use crate::hardware::fix::Fix;

/// Every assignment of a program, and the calls whose arguments were edited.
#[derive(Default)]
pub struct Assignments {
    pub all: Vec<Assignment>,
    pub edited_calls: Vec<EditedCall>,
}

/// A value given to a name, by a statement or in a table constructor. `t[i]=v` counts as one to `t`.
pub struct Assignment {
    pub name: TokenIndex,
    pub place: Place,
    /// The value if it is one token, its last if it ends in a field, or its first if it is a function.
    pub value: Option<TokenIndex>,
    /// The first token of the function that makes the assignment.
    pub function: Option<TokenIndex>,
    /// The first token of the block that holds it.
    pub block: TokenIndex,
    /// Edits inside a function literal or a named field belong to those, and do not count here.
    pub is_edited: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Variable,
    NewLocal,
    /// `owner.name=value`
    Field {
        owner: Option<TokenIndex>,
    },
    /// `owner={name=value}`
    Constructor {
        opener: TokenIndex,
        owner: Option<TokenIndex>,
    },
}

pub struct EditedCall {
    pub callee: TokenIndex,
    pub function: Option<TokenIndex>,
}

/// What a token stands for.
#[derive(Clone, PartialEq, Eq)]
pub enum Word {
    Name,
    Boolean(bool),
    Number(Fix),
    Text(Vec<u8>),
    Other,
}

impl Program {
    pub(crate) fn token_indices(&self) -> std::ops::Range<TokenIndex> {
        0..self.tokens.len() as TokenIndex
    }

    /// Where a token starts in the source's text.
    pub(crate) fn offset_of(&self, token: TokenIndex) -> usize {
        self.tokens[token as usize].start as usize
    }

    pub(crate) fn word(&self, token: TokenIndex) -> Word {
        match self.tokens[token as usize].kind {
            Kind::Name => Word::Name,
            Kind::True => Word::Boolean(true),
            Kind::False => Word::Boolean(false),
            Kind::Number(number) => Word::Number(number),
            Kind::Text => Word::Text(lexer::text_value(self.spelling(token))),
            _ => Word::Other,
        }
    }
}

impl Assignment {
    /// Whether a function gives the value to a field, as a constructor of objects does.
    pub fn is_field_in_function(&self) -> bool {
        self.function.is_some() && matches!(self.place, Place::Field { .. } | Place::Constructor { .. })
    }
}

impl Assignments {
    /// `edited` has a flag for each token.
    pub fn of(program: &Program, edited: &[bool]) -> Self {
        let mut walker = Walker { program, edited, found: Self::default(), function: None, block: 0, edits_seen: 0 };
        walker.block(&program.statements);
        walker.found
    }
}

struct Walker<'a> {
    program: &'a Program,
    edited: &'a [bool],
    found: Assignments,
    function: Option<TokenIndex>,
    block: TokenIndex,
    edits_seen: usize,
}

/// The indices of the assignments that an expression gives its value to.
type Targets<'a> = &'a [usize];

impl Walker<'_> {
    fn block(&mut self, block: &Block) {
        for statement in block {
            self.block = block[0].tokens.start;
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Call(call) => self.expression(call, &[]),
            StatementKind::Assign { targets, values } => {
                self.list(targets, &[]);
                self.assign(targets.iter().map(destination).collect(), values);
            }
            StatementKind::Update { target, operation } => {
                let target = destination(target).map(|(name, place)| self.add(name, place, None));
                self.token(operation.token, target.as_slice());
                self.expression(&operation.operand, target.as_slice());
            }
            StatementKind::Local { names, values } => {
                self.assign(names.iter().map(|&name| Some((name, Place::NewLocal))).collect(), values);
            }
            StatementKind::LocalFunction { name, function } => {
                self.add(*name, Place::NewLocal, None);
                self.function(function);
            }
            StatementKind::Function { path, function } => {
                let name = path.end - 1;
                let place = if path.len() == 1 { Place::Variable } else { Place::Field { owner: Some(name - 2) } };
                let target = self.add(name, place, None);
                self.found.all[target].value = Some(function.tokens.start);
                self.function(function);
            }
            StatementKind::If { branches, otherwise } => {
                for (condition, block) in branches {
                    self.expression(condition, &[]);
                    self.block(block);
                }
                if let Some(block) = otherwise {
                    self.block(block);
                }
            }
            StatementKind::While { condition, body } | StatementKind::Repeat { body, condition } => {
                self.expression(condition, &[]);
                self.block(body);
            }
            StatementKind::For { range: values, body, .. } | StatementKind::ForIn { values, body, .. } => {
                self.list(values, &[]);
                self.block(body);
            }
            StatementKind::Do(block) => self.block(block),
            StatementKind::Return(values) => self.list(values, &[]),
            StatementKind::Jump | StatementKind::Broken(_) => {}
        }
    }

    /// A last value that unpacks a list also fills the names that are left over. What other calls leave there, such as
    /// the place at which a parser stopped, is not something that their arguments spell out.
    fn assign(&mut self, destinations: Vec<Option<(TokenIndex, Place)>>, values: &[Expression]) {
        let last_token = values.last().and_then(Expression::leading_token);
        let unpacks = last_token.is_some_and(|token| self.program.spelling(token) == b"unpack");
        let mut targets = vec![Vec::new(); values.len() + usize::from(!unpacks)];
        for (position, destination) in destinations.into_iter().enumerate() {
            if let Some((name, place)) = destination {
                let last = targets.len() - 1;
                targets[position.min(last)].push(self.add(name, place, values.get(position)));
            }
        }
        for (value, targets) in values.iter().zip(&targets) {
            self.expression(value, targets);
        }
    }

    fn add(&mut self, name: TokenIndex, place: Place, value: Option<&Expression>) -> usize {
        let value = match value {
            Some(&(Expression::Word(token) | Expression::Number(_, token))) => Some(token),
            Some(&(Expression::Text(token) | Expression::Name(token))) => Some(token),
            Some(Expression::Function(function)) => Some(function.tokens.start),
            Some(Expression::Suffixed(_, suffixes)) => match suffixes.last() {
                Some(&Suffix::Field(name)) => Some(name),
                _ => None,
            },
            _ => None,
        };
        let is_edited = self.edited[name as usize];
        self.found.all.push(Assignment { name, place, value, function: self.function, block: self.block, is_edited });
        self.found.all.len() - 1
    }

    fn token(&mut self, token: TokenIndex, targets: Targets) {
        if self.edited[token as usize] {
            self.edits_seen += 1;
            for &target in targets {
                self.found.all[target].is_edited = true;
            }
        }
    }

    fn list(&mut self, expressions: &[Expression], targets: Targets) {
        for expression in expressions {
            self.expression(expression, targets);
        }
    }

    fn expression(&mut self, expression: &Expression, targets: Targets) {
        match expression {
            Expression::Word(token)
            | Expression::Number(_, token)
            | Expression::Text(token)
            | Expression::Name(token)
            | Expression::Print(token) => self.token(*token, targets),
            Expression::Function(function) => {
                self.token(function.tokens.start, targets);
                self.function(function);
            }
            Expression::Table(opener, fields) => self.table(*opener, fields, targets),
            Expression::Parenthesised(inner) => self.expression(inner, targets),
            Expression::Prefix(_, token, operand) => {
                self.token(*token, targets);
                self.expression(operand, targets);
            }
            Expression::Chain(first, operations) => {
                self.expression(first, targets);
                for operation in operations {
                    self.token(operation.token, targets);
                    self.expression(&operation.operand, targets);
                }
            }
            Expression::Suffixed(first, suffixes) => self.suffixed(first, suffixes, targets),
            Expression::Missing => {}
        }
    }

    fn table(&mut self, opener: TokenIndex, fields: &[Field], targets: Targets) {
        self.token(opener, targets);
        let owner = targets.first().map(|&target| self.found.all[target].name);
        for field in fields {
            match field {
                Field::Item(value) => self.expression(value, targets),
                Field::Named(name, value) | Field::Keyed(Expression::Text(name), value) => {
                    let target = self.add(*name, Place::Constructor { opener, owner }, Some(value));
                    self.expression(value, &[target]);
                }
                Field::Keyed(key, value) => {
                    self.expression(key, targets);
                    self.expression(value, targets);
                }
            }
        }
    }

    fn suffixed(&mut self, first: &Expression, suffixes: &[Suffix], targets: Targets) {
        let edits_before = self.edits_seen;
        self.expression(first, targets);
        for suffix in suffixes {
            match suffix {
                Suffix::Field(name) => self.token(*name, targets),
                Suffix::Index(key) => self.expression(key, targets),
                Suffix::Call(arguments) => self.list(arguments, targets),
                Suffix::Method(name, arguments) => {
                    self.token(*name, targets);
                    self.list(arguments, targets);
                }
            }
        }
        if let (&Expression::Name(callee), [Suffix::Call(_)]) = (first, suffixes)
            && self.edits_seen > edits_before
        {
            self.found.edited_calls.push(EditedCall { callee, function: self.function });
        }
    }

    fn function(&mut self, function: &Function) {
        let (outer_function, outer_block) = (self.function, self.block);
        self.function = Some(function.tokens.start);
        self.block(&function.body);
        self.function = outer_function;
        self.block = outer_block;
    }
}

/// The last name in the target of an assignment, and what it belongs to.
fn destination(target: &Expression) -> Option<(TokenIndex, Place)> {
    match target {
        Expression::Name(name) => Some((*name, Place::Variable)),
        Expression::Suffixed(first, suffixes) => {
            let mut last = destination(first);
            for suffix in suffixes {
                match suffix {
                    Suffix::Field(name) | Suffix::Index(Expression::Text(name)) => {
                        last = Some((*name, Place::Field { owner: last.map(|(owner, _)| owner) }));
                    }
                    Suffix::Index(_) => {}
                    Suffix::Call(_) | Suffix::Method(..) => last = None,
                }
            }
            last
        }
        _ => None,
    }
}
