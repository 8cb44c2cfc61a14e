// Starts `kart8 lsp`, and shows the cart's size in the status bar.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { addDebugger } = require("./debugging");

const CODE = "kart8";
const CART = "kart8-cart";

/**
 * @typedef {object} CartSize The `kart8/cartSize` notification.
 * @property {string} uri
 * @property {number} tokens
 * @property {number} tokenLimit
 * @property {string} summary
 */

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  addDebugger(context);
  const showSize = addSizeToStatusBar(context);
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.p8", false, true, true);
  const restart = () => startServer(showSize);
  context.subscriptions.push(
    watcher,
    watcher.onDidCreate(() => vscode.workspace.textDocuments.forEach(claim)),
    vscode.workspace.onDidOpenTextDocument(claim),
    vscode.commands.registerCommand("kart8.restartServer", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("kart8.path") && restart()),
  );
  vscode.workspace.textDocuments.forEach(claim);
  await restart();
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

/** @param {(size: CartSize) => void} showSize */
async function startServer(showSize) {
  await deactivate();
  const command = vscode.workspace.getConfiguration("kart8").get("path", "kart8");
  const documentSelector = [CODE, CART].flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  client = new LanguageClient("kart8", "kart8", { command, args: ["lsp"] }, { documentSelector });
  client.onNotification("kart8/cartSize", showSize);
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot start "${command} lsp". Install kart8, or set kart8.path to where it is.`);
  }
}

/**
 * Documents that were claimed once. If one is Lua again, the user has said so.
 * @type {WeakSet<vscode.TextDocument>}
 */
const claimed = new WeakSet();

/**
 * Gives a `.lua` file the dialect's language if it lies among carts, which also keeps Lua's own tools off it.
 * @param {vscode.TextDocument} document
 */
async function claim(document) {
  const isWanted = vscode.workspace.getConfiguration("kart8", document).get("claimLuaFiles");
  const isHidden = vscode.workspace.asRelativePath(document.uri, false).startsWith(".");
  if (document.languageId !== "lua" || document.uri.scheme !== "file" || !isWanted || isHidden) {
    return;
  }
  const folder = vscode.workspace.getWorkspaceFolder(document.uri);
  const carts = folder
    ? new vscode.RelativePattern(folder, "**/*.p8")
    : new vscode.RelativePattern(vscode.Uri.joinPath(document.uri, ".."), "*.p8");
  const hasCarts = (await vscode.workspace.findFiles(carts, undefined, 1)).length > 0;
  if (hasCarts && !claimed.has(document)) {
    claimed.add(document);
    await vscode.languages.setTextDocumentLanguage(document, CODE);
  }
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {(size: CartSize) => void} what to call with each new size
 */
function addSizeToStatusBar(context) {
  const item = vscode.window.createStatusBarItem("kart8.size", vscode.StatusBarAlignment.Right, 1000);
  item.name = "Cart size";
  /** @type {Map<string, CartSize>} */
  const sizes = new Map();
  const refresh = () => {
    const size = sizes.get(vscode.window.activeTextEditor?.document.uri.toString() ?? "");
    if (!size) {
      item.hide();
      return;
    }
    const isOver = size.tokens > size.tokenLimit;
    item.text = `${size.tokens}/${size.tokenLimit} tokens`;
    item.tooltip = size.summary;
    item.backgroundColor = isOver ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    item.show();
  };
  context.subscriptions.push(item, vscode.window.onDidChangeActiveTextEditor(refresh));
  return (size) => {
    sizes.set(size.uri, size);
    refresh();
  };
}

module.exports = { activate, deactivate };
