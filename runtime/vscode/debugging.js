// Starts `kart8 dap`, and picks the cart for an F5 without a launch.json.

const path = require("node:path");
const vscode = require("vscode");

const TYPE = "kart8";
/** Of a workspace's carts, only so many are searched for an include. */
const MOST_CARTS = 200;

/** @param {vscode.ExtensionContext} context */
function addDebugger(context) {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory(TYPE, { createDebugAdapterDescriptor }),
    vscode.debug.registerDebugConfigurationProvider(TYPE, { resolveDebugConfiguration }),
  );
}

/** @param {vscode.DebugSession} session */
function createDebugAdapterDescriptor(session) {
  const command = vscode.workspace.getConfiguration("kart8").get("path", "kart8");
  return new vscode.DebugAdapterExecutable(command, ["dap"], { cwd: session.workspaceFolder?.uri.fsPath });
}

/**
 * @param {vscode.WorkspaceFolder | undefined} _folder
 * @param {vscode.DebugConfiguration} given empty if there is no launch.json
 * @returns {Promise<vscode.DebugConfiguration | undefined>}
 */
async function resolveDebugConfiguration(_folder, given) {
  const program = given.program ?? (await chooseCart());
  if (!program) {
    return undefined;
  }
  return { ...given, type: TYPE, request: "launch", name: given.name ?? path.basename(program), program };
}

/**
 * The cart in the editor, or one that includes the file there, or else the workspace's main one.
 * @returns {Promise<string | undefined>}
 */
async function chooseCart() {
  const document = vscode.window.activeTextEditor?.document;
  const file = document?.uri.scheme === "file" ? document.uri.fsPath : "";
  if (file.endsWith(".p8")) {
    return file;
  }
  const carts = (await vscode.workspace.findFiles("**/*.p8", undefined, MOST_CARTS)).map((uri) => uri.fsPath).sort();
  const owners = [];
  for (const cart of carts) {
    if ((await includesOf(cart)).includes(file)) {
      owners.push(cart);
    }
  }
  const candidates = owners.length > 0 ? owners : carts;
  if (candidates.length === 0 && !file.endsWith(".lua")) {
    vscode.window.showErrorMessage("There is no cart to debug. Open a .p8 file, or a folder that holds one.");
    return undefined;
  }
  if (candidates.length <= 1) {
    return candidates[0] ?? file;
  }
  const items = candidates.map((cart) => ({ label: vscode.workspace.asRelativePath(cart), cart }));
  const main = items.find((item) => item.label === "game.p8");
  return (main ?? (await vscode.window.showQuickPick(items, { title: "The cart to debug" })))?.cart;
}

/**
 * @param {string} cart
 * @returns {Promise<string[]>} the paths that its own `#include` lines name
 */
async function includesOf(cart) {
  const text = new TextDecoder().decode(await vscode.workspace.fs.readFile(vscode.Uri.file(cart)));
  return [...text.matchAll(/^[ \t]*#include[ \t]+(\S+)/gm)].map((match) => path.resolve(path.dirname(cart), match[1]));
}

module.exports = { addDebugger };
