//! Beginning, ending, and messages that make no sense.

use serde_json::json;

use crate::editor::Editor;
use crate::support::Sandbox;

#[test]
fn the_server_ends_as_the_protocol_says() {
    let mut editor = Editor::new(Sandbox::default());
    assert_eq!(editor.request("shutdown", json!(null)).unwrap(), json!(null));
    assert_eq!(editor.request("workspace/symbol", json!({"query": ""})).unwrap_err().code, -32600);
    editor.notify("exit", json!(null));
    assert_eq!(editor.finish().expect(0, &[]).stderr, "");

    Editor::new(Sandbox::default()).finish().expect(1, &[]);
    Sandbox::default().run("lsp").expect(2, &["no editor"]);
}

#[test]
fn bad_messages_get_errors_and_the_server_goes_on() {
    let mut editor = Editor::new(Sandbox::default());
    assert_eq!(editor.request("textDocument/formatting", json!({})).unwrap_err().code, -32601);
    assert_eq!(editor.request("textDocument/hover", json!({"position": 1})).unwrap_err().code, -32602);
    editor.notify("textDocument/didOpen", json!({}));
    let nowhere = json!({"textDocument": {"uri": "untitled:never-opened"}, "position": {"line": 9, "character": 9}});
    assert_eq!(editor.request("textDocument/hover", nowhere).unwrap(), json!(null));
    editor.type_in("untitled:Untitled-1", "x=)");
    assert_eq!(editor.problems("untitled:Untitled-1"), ["0:2-3 error"]);

    editor.send_bytes(b"Content-Length: 3\r\n\r\n{{{");
    editor.finish().expect(2, &["didOpen` is malformed", "cannot understand the editor"]);
}

#[test]
fn counts_come_as_hints_only_where_there_are_no_lenses() {
    let offered =
        |text| Editor::introduced_as(Sandbox::default(), json!({"capabilities": {"textDocument": text}})).capabilities;
    assert_eq!(offered(json!({}))["inlayHintProvider"], true);
    assert_eq!(offered(json!({"codeLens": {}}))["inlayHintProvider"], json!(null));
}
