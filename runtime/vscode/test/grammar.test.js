// The grammars, through the tokenizer that VS Code uses.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const read = (name) => fs.readFileSync(path.join(__dirname, "..", name), "utf8");
const { grammars } = JSON.parse(read("package.json")).contributes;
const wasm = fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async (scope) => JSON.parse(read(grammars.find(({ scopeName }) => scopeName === scope).path)),
});

/** Each piece of the text that has a scope of its own, as `text:scope` without the last part of the scope. */
async function pieces(scope, text) {
  const grammar = await registry.loadGrammar(scope);
  const found = [];
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const { startIndex, endIndex, scopes } of tokens.filter(({ scopes }) => scopes.length > 1)) {
      found.push(`${line.slice(startIndex, endIndex)}:${scopes.at(-1).replace(/\.kart8$/, "")}`);
    }
  }
  return found;
}

const cases = [
  ["a\\=0b1.01", ["a:variable.other", "\\=:keyword.operator", "0b1.01:constant.numeric"]],
  ["x1>><0x.8", ["x1:variable.other", ">><:keyword.operator", "0x.8:constant.numeric"]],
  ["1then", ["1:constant.numeric", "then:keyword.control"]],
  ["btn(⬅️)", ["btn:support.function", "⬅️:constant.language.glyph"]],
  ["⬅️x", ["⬅️x:variable.other"]],
  ["a.spr()", ["a:variable.other", "spr:entity.name.function"]],
  ["?@1 // note", ["?:support.function", "@:keyword.operator", "1:constant.numeric", "// note:comment.line"]],
  ["#include a b.lua", ["#include:keyword.control.import", "a b.lua:string.unquoted.path"]],
  ["'\\^'", ["':string.quoted.single", "\\^:constant.character.escape", "':string.quoted.single"]],
];
for (const [code, expected] of cases) {
  test(code, async () => assert.deepEqual(await pieces("source.kart8", code), expected));
}

test("every function of the manual that does something is coloured as the API", async () => {
  const manual = read("../../docs/api.md");
  for (const [, name] of manual.matchAll(/^### ([a-z0-9]+)$/gm)) {
    assert.deepEqual(await pieces("source.kart8", `${name}()`), [`${name}:support.function`]);
  }
});

test("a cart's code ends at the next section, even inside a comment", async () => {
  assert.deepEqual(await pieces("source.kart8.cart", "__lua__\nend\n--[[\n__gfx__\n001e"), [
    "__lua__:markup.heading.section",
    "end:keyword.control",
    "--[[:comment.block",
    "__gfx__:markup.heading.section",
    "00:comment.data.empty",
  ]);
});
