// Starts `sabre lsp` for Sabre files.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
exports.activate = async (context) => {
  const command = vscode.workspace.getConfiguration("sabre").get("path", "sabre");
  const watcher = vscode.workspace.createFileSystemWatcher("**/{*.sabre,sabre.toml}");
  context.subscriptions.push(watcher);
  client = new LanguageClient(
    "sabre",
    "Sabre",
    { command, args: ["lsp"] },
    { documentSelector: [{ language: "sabre" }], synchronize: { fileEvents: watcher } },
  );
  try {
    await client.start();
  } catch {
    client = undefined;
    const message = `The program "${command}" could not be started, so Sabre files will have colours but no checking.`;
    if (await vscode.window.showWarningMessage(message, "Say where it is")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "sabre.path");
    }
  }
};

/** @returns {Promise<void> | undefined} */
exports.deactivate = () => client?.stop();
