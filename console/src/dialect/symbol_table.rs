//! Resolves a program's names, and lists its function literals.

use std::collections::HashMap;
use std::ops::Range;

use super::token::TokenIndex;
use super::tree::*;
use super::{ENVIRONMENT, GlobalUse, HIDDEN_PREFIX, Program};
use crate::cart::p8scii;

#[derive(Default)]
pub struct SymbolTable {
    /// In the order in which they start.
    pub functions: Vec<FunctionInfo>,
    pub globals: Vec<GlobalUse>,
}

pub struct FunctionInfo {
    pub tokens: Range<TokenIndex>,
    /// What it is declared or stored as, if anything.
    pub name: Option<String>,
    pub parent: Option<usize>,
    /// The innermost statement that holds it.
    pub statement: Range<TokenIndex>,
    /// The index of the top-level statement that holds it.
    pub top_level_statement: usize,
    /// The locals that it captures, apart from top-level ones.
    pub captured_locals: Vec<Vec<u8>>,
    /// Where the last of its own `while`s, `repeat`s and `goto`s ends.
    pub end_of_open_loops: Option<TokenIndex>,
}

impl FunctionInfo {
    /// What a message calls it.
    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| "an anonymous function".to_owned())
    }
}

impl SymbolTable {
    pub fn of(program: &Program) -> Self {
        let mut resolver = Resolver {
            program,
            symbols: Self::default(),
            declarations: HashMap::new(),
            in_scope: Vec::new(),
            open_functions: Vec::new(),
            block_depth: 0,
            statement: 0..0,
            top_level_statement: 0,
        };
        for (index, statement) in program.statements.iter().enumerate() {
            resolver.top_level_statement = index;
            resolver.statement(statement);
        }
        resolver.symbols
    }

    pub fn function_starting_at(&self, token: TokenIndex) -> Option<usize> {
        self.functions.binary_search_by_key(&token, |function| function.tokens.start).ok()
    }
}

#[derive(Clone, Copy)]
struct Declaration {
    /// How many functions were open.
    function_depth: usize,
    is_top_level: bool,
}

struct Resolver<'a> {
    program: &'a Program,
    symbols: SymbolTable,
    declarations: HashMap<&'a [u8], Vec<Declaration>>,
    in_scope: Vec<&'a [u8]>,
    open_functions: Vec<usize>,
    block_depth: usize,
    statement: Range<TokenIndex>,
    top_level_statement: usize,
}

impl<'a> Resolver<'a> {
    fn declare(&mut self, name: &'a [u8]) {
        let declaration =
            Declaration { function_depth: self.open_functions.len(), is_top_level: self.block_depth == 0 };
        self.declarations.entry(name).or_default().push(declaration);
        self.in_scope.push(name);
    }

    fn declare_all(&mut self, names: &[TokenIndex]) {
        for &name in names {
            self.declare(self.program.spelling(name));
        }
    }

    /// Notes a use of a local, and tells whether there is one of this name.
    fn use_local(&mut self, name: &[u8]) -> bool {
        let Some(&declaration) = self.declarations.get(name).and_then(|all| all.last()) else { return false };
        for &function in self.open_functions[declaration.function_depth..].iter().filter(|_| !declaration.is_top_level)
        {
            let captured = &mut self.symbols.functions[function].captured_locals;
            if !captured.iter().any(|known| known == name) {
                captured.push(name.to_vec());
            }
        }
        true
    }

    fn use_name(&mut self, name: &[u8], token: TokenIndex, is_assignment: bool) {
        if !self.use_local(name) && name != ENVIRONMENT && name.first() != Some(&HIDDEN_PREFIX) {
            let has_own_environment = self.use_local(ENVIRONMENT);
            let offset = self.program.tokens[token as usize].start as usize;
            self.symbols.globals.push(GlobalUse {
                name: p8scii::encode(name),
                offset,
                is_assignment,
                has_own_environment,
            });
        }
    }

    fn scope(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = self.in_scope.len();
        self.block_depth += 1;
        inside(self);
        self.block_depth -= 1;
        for name in self.in_scope.split_off(outer) {
            self.declarations.get_mut(name).and_then(Vec::pop);
        }
    }

    fn block(&mut self, locals: &[TokenIndex], block: &Block) {
        self.scope(|resolver| {
            resolver.declare_all(locals);
            for statement in block {
                resolver.statement(statement);
            }
        });
    }

    fn statement(&mut self, statement: &Statement) {
        let outer = std::mem::replace(&mut self.statement, statement.tokens.clone());
        match &statement.kind {
            StatementKind::Call(call) => self.expression(call, None),
            StatementKind::Assign { targets, values } => {
                for target in targets {
                    match target {
                        &Expression::Name(name) => self.use_name(self.program.spelling(name), name, true),
                        _ => self.expression(target, None),
                    }
                }
                self.values(values, targets.iter().map(last_name));
            }
            StatementKind::Update { target, operation } => {
                self.expression(target, None);
                self.expression(&operation.operand, None);
            }
            StatementKind::Local { names, values } => {
                self.values(values, names.iter().copied().map(Some));
                self.declare_all(names);
            }
            StatementKind::LocalFunction { name, function } => {
                self.declare_all(&[*name]);
                self.function(function, *name..name + 1);
            }
            StatementKind::Function { path, function } => {
                self.use_name(self.program.spelling(path.start), path.start, path.len() == 1);
                self.function(function, path.clone());
            }
            StatementKind::If { branches, otherwise } => {
                for (condition, block) in branches {
                    self.expression(condition, None);
                    self.block(&[], block);
                }
                if let Some(block) = otherwise {
                    self.block(&[], block);
                }
            }
            StatementKind::While { condition, body } => {
                self.expression(condition, None);
                self.block(&[], body);
            }
            StatementKind::Repeat { body, condition } => self.scope(|resolver| {
                for statement in body {
                    resolver.statement(statement);
                }
                resolver.expression(condition, None);
            }),
            StatementKind::For { name, range, body } => {
                self.list(range);
                self.block(&[*name], body);
            }
            StatementKind::ForIn { names, values, body } => {
                self.list(values);
                self.block(names, body);
            }
            StatementKind::Do(block) => self.block(&[], block),
            StatementKind::Return(values) | StatementKind::Broken(values) => self.list(values),
            StatementKind::Jump => {}
        }
        let is_open_loop = matches!(self.program.spelling(statement.tokens.start), b"while" | b"repeat" | b"goto");
        if is_open_loop && let Some(&function) = self.open_functions.last() {
            self.symbols.functions[function].end_of_open_loops = Some(statement.tokens.end);
        }
        self.statement = outer;
    }

    fn values(&mut self, values: &[Expression], mut names: impl Iterator<Item = Option<TokenIndex>>) {
        for value in values {
            self.expression(value, names.next().flatten());
        }
    }

    fn list(&mut self, expressions: &[Expression]) {
        self.values(expressions, std::iter::empty());
    }

    /// `name` is what the expression is being stored as.
    fn expression(&mut self, expression: &Expression, name: Option<TokenIndex>) {
        match expression {
            Expression::Word(_) | Expression::Number(..) | Expression::Text(_) | Expression::Missing => {}
            &Expression::Name(token) => self.use_name(self.program.spelling(token), token, false),
            &Expression::Print(token) => self.use_name(b"print", token, false),
            Expression::Function(function) => self.function(function, name.map_or(0..0, |name| name..name + 1)),
            Expression::Parenthesised(inner) | Expression::Prefix(_, _, inner) => self.expression(inner, name),
            Expression::Table(_, fields) => {
                for field in fields {
                    match field {
                        Field::Item(value) => self.expression(value, None),
                        Field::Named(name, value) => self.expression(value, Some(*name)),
                        Field::Keyed(key, value) => {
                            self.expression(key, None);
                            self.expression(value, None);
                        }
                    }
                }
            }
            Expression::Chain(first, operations) => {
                self.expression(first, name);
                for operation in operations {
                    self.expression(&operation.operand, name);
                }
            }
            Expression::Suffixed(first, suffixes) => {
                self.expression(first, None);
                for suffix in suffixes {
                    match suffix {
                        Suffix::Field(_) => {}
                        Suffix::Index(key) => self.expression(key, None),
                        Suffix::Call(arguments) | Suffix::Method(_, arguments) => self.list(arguments),
                    }
                }
            }
        }
    }

    fn function(&mut self, function: &Function, name: Range<TokenIndex>) {
        let name: Vec<u8> = name.flat_map(|token| self.program.spelling(token)).copied().collect();
        self.symbols.functions.push(FunctionInfo {
            tokens: function.tokens.clone(),
            name: (!name.is_empty()).then(|| p8scii::encode(&name)),
            parent: self.open_functions.last().copied(),
            statement: self.statement.clone(),
            top_level_statement: self.top_level_statement,
            captured_locals: Vec::new(),
            end_of_open_loops: None,
        });
        self.open_functions.push(self.symbols.functions.len() - 1);
        self.scope(|resolver| {
            if name.contains(&b':') {
                resolver.declare(b"self");
            }
            resolver.block(&function.parameters, &function.body);
        });
        self.open_functions.pop();
    }
}

fn last_name(target: &Expression) -> Option<TokenIndex> {
    match target {
        Expression::Name(name) => Some(*name),
        Expression::Suffixed(_, suffixes) => {
            if let Some(Suffix::Field(name)) = suffixes.last() {
                Some(*name)
            } else {
                None
            }
        }
        _ => None,
    }
}
