//! The arguments of the requests that have any, as far as they are read.

use std::path::PathBuf;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Initialize {
    pub lines_start_at1: Option<bool>,
    pub columns_start_at1: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Launch {
    pub program: PathBuf,
    pub input: Option<PathBuf>,
    pub seed: Option<u32>,
    pub param: Option<String>,
    #[serde(default)]
    pub headless: bool,
    #[serde(default)]
    pub stop_on_entry: bool,
    #[serde(default)]
    pub no_debug: bool,
    /// More options of `kart8 run`.
    #[serde(default)]
    pub args: Vec<String>,
}

#[derive(Deserialize)]
pub struct SetBreakpoints {
    pub source: Source,
    #[serde(default)]
    pub breakpoints: Vec<SourceBreakpoint>,
}

#[derive(Deserialize)]
pub struct Source {
    pub path: PathBuf,
}

#[derive(Deserialize)]
pub struct SourceBreakpoint {
    pub line: u32,
    pub column: Option<u32>,
    #[serde(flatten)]
    pub conditions: Conditions,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Conditions {
    pub condition: Option<String>,
    pub hit_condition: Option<String>,
    pub log_message: Option<String>,
}

#[derive(Deserialize)]
pub struct SetExceptionBreakpoints {
    pub filters: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DataBreakpointInfo {
    pub variables_reference: Option<usize>,
    pub name: String,
    pub frame_id: Option<usize>,
}

#[derive(Deserialize)]
pub struct SetDataBreakpoints {
    pub breakpoints: Vec<DataBreakpoint>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DataBreakpoint {
    pub data_id: String,
    #[serde(flatten)]
    pub conditions: Conditions,
}

#[derive(Deserialize)]
pub struct Stepping {
    pub granularity: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StackTrace {
    pub start_frame: Option<usize>,
    pub levels: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Scopes {
    pub frame_id: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Variables {
    pub variables_reference: usize,
    pub start: Option<usize>,
    pub count: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Evaluate {
    pub expression: String,
    pub frame_id: Option<usize>,
    pub context: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SetVariable {
    pub variables_reference: usize,
    pub name: String,
    pub value: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SetExpression {
    pub expression: String,
    pub value: String,
    pub frame_id: Option<usize>,
}
