//! The report for another program to read.

use kart8_console::analysis::{Diagnostic, Severity, Size};
use serde_json::{Value, json};

use super::report::Report;

pub fn report(report: &Report) -> Value {
    let files = report.file_sizes().into_iter().enumerate().map(|(file, measured)| {
        let mut entry = size(Some(measured));
        entry["file"] = json!(report.path_of(file));
        entry
    });
    let functions = report.functions().into_iter().map(|(function, tokens, line)| {
        json!({"name": function.name, "tokens": tokens, "file": report.path_of(function.span.file), "line": line})
    });
    let mut whole = size(report.size);
    whole["limits"] = size(Some(Size::LIMITS));
    whole["files"] = files.collect();
    whole["functions"] = functions.collect();
    whole["errors"] = report.errors.iter().chain(&report.excesses).map(|error| finding(report, error)).collect();
    whole["warnings"] = report.warnings.iter().map(|warning| finding(report, warning)).collect();
    whole
}

fn size(size: Option<Size>) -> Value {
    json!({
        "tokens": size.map(|size| size.tokens),
        "characters": size.map(|size| size.characters),
        "compressed": size.map(|size| size.compressed),
    })
}

fn finding(report: &Report, diagnostic: &Diagnostic) -> Value {
    // A limit is passed by the whole cart.
    let span = Some(diagnostic.span).filter(|_| diagnostic.severity != Severity::OverLimit);
    let location = span.map(|span| report.analysis.locate(span));
    let mut entry = json!({
        "message": diagnostic.message,
        "file": span.map(|span| report.path_of(span.file)),
        "line": location.as_ref().map(|location| location.line),
        "column": location.as_ref().map(|location| location.column),
    });
    if let Some(rule) = diagnostic.rule {
        entry["rule"] = json!(rule.name());
        entry["name"] = json!(diagnostic.name);
        entry["suggestion"] = json!(diagnostic.suggestion);
        entry["advice"] = json!(diagnostic.advice);
    }
    entry
}
