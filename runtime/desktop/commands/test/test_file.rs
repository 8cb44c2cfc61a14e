//! A test file, and the code that runs one of its tests.

use anyhow::{Context, Result};
use kart8_console::cart::{Cart, Format, Source, p8scii};
use kart8_console::dialect::{Program, counted_tokens};
use kart8_console::{Area, CartError, ErrorKind, Files};

use crate::project::Project;

const PREFIX: &str = "test_";
/// Line 0 of each file. As locals, these leave the cart's own globals alone.
const PREAMBLE: &str = "local test=__kart8.test \
    local hold,hold_for_player,step,press,assert,assert_eq,assert_screen=\
    test.hold,test.hold_for_player,test.step,test.press,test.assert,test.assert_eq,test.assert_screen\n";

pub struct TestFile<'a> {
    project: &'a Project,
    /// Relative to the cart's folder.
    pub file: String,
    code: Vec<u8>,
    /// In the order of the file. Whether each is a function shows only when it runs.
    pub tests: Vec<String>,
}

impl<'a> TestFile<'a> {
    /// The inner error is a mistake in the file.
    pub fn read(project: &'a Project, file: &str) -> Result<Result<Self, CartError>> {
        let cannot_read = || format!("cannot read {}", project.folder().join(file).display());
        let bytes = project.files.read(Area::Include, file).with_context(cannot_read)?;
        let code = if bytes.is_empty() {
            bytes
        } else {
            Cart::read(Format::Lua.extension(), &bytes).with_context(cannot_read)?.code
        };
        let test_file = Self { project, file: file.to_owned(), code, tests: Vec::new() };
        Ok(test_file.source("").and_then(test_names).map(|tests| Self { tests, ..test_file }))
    }

    /// The whole file, then a call of `test`. It returns whether that is a function.
    pub fn calling(&self, test: &str) -> Result<Source, CartError> {
        self.source(&format!("\n;if __kart8.type({test})==\"function\" then {test}() return true end return false"))
    }

    /// Whether `line` of `file` is the call that [`Self::calling`] adds.
    pub fn is_call(&self, file: &str, line: u32) -> bool {
        file == self.file && line as usize > self.code.split(|&byte| byte == b'\n').count()
    }

    fn source(&self, ending: &str) -> Result<Source, CartError> {
        let code = [PREAMBLE.as_bytes(), &self.code, &p8scii::decode(ending.as_bytes())].concat();
        let (cart, files) = (Cart { code, code_line: 0, ..Cart::default() }, &self.project.files);
        files.trusting_includes(|| Source::expand(&cart, &self.file, files))
    }
}

fn test_names(source: Source) -> Result<Vec<String>, CartError> {
    let program = Program::parse(source.clone())?;
    let word_at = |offset: usize| {
        let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_' || !byte.is_ascii();
        let length = source.text()[offset..].iter().take_while(is_in_name).count();
        p8scii::encode(&source.text()[offset..][..length])
    };
    let tokens = counted_tokens(&source)?;
    let is_declaration = |three: &&[usize]| word_at(three[0]) == "function" && source.text()[three[2]] == b'(';
    let declared: Vec<_> = tokens.windows(3).filter(is_declaration).map(|three| three[1]).collect();
    let assigned = program.global_uses().into_iter().filter(|it| it.is_assignment).map(|it| it.offset);
    let mut offsets: Vec<_> = assigned.chain(declared.iter().copied()).collect();
    offsets.sort_unstable();
    offsets.dedup();

    let mut names = Vec::new();
    for (offset, name) in offsets.into_iter().map(|at| (at, word_at(at))).filter(|(_, name)| name.starts_with(PREFIX)) {
        if !names.contains(&name) {
            names.push(name);
        } else if declared.contains(&offset) {
            let message = format!("`{name}` is defined twice, so the first would never run");
            let location = Some(source.locate(offset));
            return Err(CartError { kind: ErrorKind::Syntax, message, location, stack: Vec::new() });
        }
    }
    Ok(names)
}
