//! The parts of Lua's standard library that the console lacks.

use std::ops::Range;

use super::Checker;
use crate::analysis::diagnostic::{Diagnostic, Edit, Rule};
use crate::analysis::index::{Occurrence, Symbol, SymbolKind};
use crate::dialect::token::{Kind, TokenIndex};

const LIBRARIES: [&str; 9] = ["math", "string", "table", "coroutine", "os", "io", "bit32", "bit", "utf8"];

#[derive(Clone, Copy)]
enum Equivalent {
    /// Code that can stand in its place.
    Same(&'static str),
    Advice(&'static str),
}
use Equivalent::{Advice, Same};

fn equivalent(name: &str) -> Option<Equivalent> {
    Some(match name {
        "math.floor" => Same("flr"),
        "math.ceil" => Same("ceil"),
        "math.abs" => Same("abs"),
        "math.sqrt" => Same("sqrt"),
        "math.min" => Same("min"),
        "math.max" => Same("max"),
        "math.randomseed" => Same("srand"),
        "math.pi" => Same("3.1416"),
        "math.huge" => Same("0x7fff.ffff"),
        "math.random" => Advice("use `rnd()`, or `flr(rnd(n))+1` for a whole number from 1 to n"),
        "math.sin" => Advice("use `sin`, which takes turns and is upside down"),
        "math.cos" => Advice("use `cos`, which takes turns"),
        "math.tan" => Advice("use `-sin(a)/cos(a)`, in turns"),
        "math.atan" | "math.atan2" => Advice("use `atan2(dx,dy)`, which gives turns"),
        "math.pow" => Advice("use the operator `^`"),
        "math.fmod" => Advice("use the operator `%`"),
        "table.insert" => Advice("use `add(list,item)`, or `add(list,item,index)`"),
        "table.remove" => Same("deli"),
        "table.unpack" => Same("unpack"),
        "table.pack" => Same("pack"),
        "table.concat" => Advice("join the items with `..` in a loop"),
        "table.sort" => Advice("there is no sort: write one, such as an insertion sort with `add(list,item,index)`"),
        "string.sub" => Same("sub"),
        "string.byte" => Same("ord"),
        "string.char" => Same("chr"),
        "string.len" => Advice("use the operator `#`"),
        "string.upper" | "string.lower" => Advice("change each letter by 32 with `chr(ord(s,i)+32)` or `-32`"),
        "string.format" => Advice("join the parts with `..`, and use `tostr`"),
        "string.rep" | "string.reverse" => Advice("build the string with `..` in a loop"),
        "string.find" | "string.match" | "string.gmatch" | "string.gsub" => {
            Advice("there are no patterns: use `split`, or `sub` in a loop")
        }
        "coroutine.create" => Same("cocreate"),
        "coroutine.resume" => Same("coresume"),
        "coroutine.status" => Same("costatus"),
        "coroutine.yield" => Same("yield"),
        "coroutine.wrap" => Advice("use `cocreate` and `coresume`"),
        "os.time" | "os.clock" => Advice("use `time()`, the seconds since the cart began"),
        "os.date" => Advice("use `stat(90)` to `stat(95)`"),
        "os.exit" => Advice("use `stop()`"),
        "io.write" => Advice("use `printh`"),
        "tonumber" => Same("tonum"),
        "error" => Advice("use `assert(false,message)`"),
        "pcall" | "xpcall" => Advice("use `coresume(cocreate(f))`"),
        "require" | "dofile" => Advice("use `#include file.lua`, on a line of its own"),
        "collectgarbage" => Advice("use `stat(0)`, which collects and gives the memory in use"),
        "_G" => Same("_ENV"),
        _ if name.starts_with("bit.") || name.starts_with("bit32.") => {
            Advice("use the operators `&` `|` `^^` `~` `<<` `>>>`")
        }
        _ => return None,
    })
}

impl Checker<'_> {
    /// Reports an undefined global if the code uses it as standard Lua's, and tells whether it did.
    pub(super) fn standard_library(&mut self, symbol: &Symbol) -> bool {
        let count = self.found.len();
        for occurrence in self.index.uses(symbol) {
            let (token, name) = (occurrence.token, self.analysis.typed(occurrence.token));
            let next = [1, 2].map(|distance| self.code.kind_near(token, distance));
            if LIBRARIES.contains(&name) && next == [Kind::Dot, Kind::Name] {
                let name = format!("{name}.{}", self.analysis.typed(token + 2));
                self.found.push(self.lacking(&name, token..token + 3));
            } else if equivalent(name).is_some() && (occurrence.is_called() || name == "_G") {
                self.found.push(self.lacking(name, token..token + 1));
            }
        }
        self.found.len() > count
    }

    fn lacking(&self, name: &str, tokens: Range<TokenIndex>) -> Diagnostic {
        let span = self.analysis.span_of_all(tokens.clone());
        let message = format!("`{name}` is standard Lua, which PICO-8 lacks");
        let warning = Diagnostic::warning(Rule::StandardLua, span, message).about(name);
        match equivalent(name) {
            Some(Same(ours)) => warning.suggesting(ours).advising(format!("use `{ours}`")),
            // Only with a position do the two take their arguments in different orders.
            Some(Advice(advice)) if name == "table.insert" && self.argument_count(tokens.end - 1) == Some(2) => {
                warning.suggesting("add").advising(advice)
            }
            Some(Advice(advice)) => warning.advising(advice),
            None => warning,
        }
    }

    fn argument_count(&self, callee: TokenIndex) -> Option<usize> {
        let call = self.index.occurrences[self.index.occurrence_of(callee)?].call?;
        Some(self.index.calls[call].arguments.len())
    }

    /// `s:upper()`, where no table has such a field.
    pub(super) fn string_methods(&mut self) {
        for field in self.symbols(SymbolKind::Field).filter(|field| !field.is_written()) {
            let Some(equivalent) = equivalent(&format!("string.{}", String::from_utf8_lossy(&field.name))) else {
                continue;
            };
            if self.has_hidden_uses(field) {
                continue;
            }
            for call in self.index.uses(field).filter(|call| self.code.kind_near(call.token, -1) == Kind::Colon) {
                let warning = self.warning(
                    Rule::StandardLua,
                    call,
                    "is a method of standard Lua's strings, and PICO-8's have none",
                );
                self.found.push(match equivalent {
                    Same(ours) => self.as_function(warning.advising(format!("use `{ours}(s,...)`")), call, ours),
                    Advice(advice) => warning.advising(advice),
                });
            }
        }
    }

    /// Adds the fix from `s:sub(1,2)` to `sub(s,1,2)`, if the string is a plain variable.
    fn as_function(&self, warning: Diagnostic, method: &Occurrence, ours: &str) -> Diagnostic {
        let token = method.token;
        let [before, receiver, opener, next] = [-3, -2, 1, 2].map(|distance| self.code.kind_near(token, distance));
        if receiver != Kind::Name || opener != Kind::OpenParen || before == Kind::Dot {
            return warning;
        }
        let comma = if next == Kind::CloseParen { "" } else { "," };
        let text = format!("{ours}({}{comma}", self.analysis.typed(token - 2));
        warning.fixed_by(
            format!("Change to `{ours}`"),
            vec![Edit::new(self.analysis.span_of_all(token - 2..token + 2), text)],
        )
    }
}
