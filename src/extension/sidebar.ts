import * as vscode from "vscode";
import { mainCommand } from "../report/protocol";
import type { Backend } from "./backend";
import { isSpec, reveal, sourceOf, specPattern, specSuffix } from "./documents";
import { isFolder, nameOf } from "./files";
import type { ExperimentView } from "./service/contract";
import type { Target } from "./targets";
import { standing } from "./wording";

/** A spec or one of its experiments. As a `Target`, it can be handed to any command. */
type Node = Target & { view?: ExperimentView };

const maxSpecs = 1_000;
const maxExpanded = 20;

export function registerSidebar(backend: Backend): vscode.Disposable {
  const changed = new vscode.EventEmitter<Node | undefined>();
  let specs = new Map<string, Node>();
  const refreshSpec = (uri: vscode.Uri): void => {
    const node = specs.get(uri.toString());
    if (node) changed.fire(node);
  };
  const refreshAll = (): void => changed.fire(undefined);

  async function getChildren(parent?: Node): Promise<Node[]> {
    if (parent) {
      void backend.service.track(sourceOf(parent.uri));
      const views = await backend.service.describe(sourceOf(parent.uri));
      return views.map((view) => ({ uri: parent.uri, name: view.name, view }));
    }
    const found = await vscode.workspace.findFiles(specPattern, "**/node_modules", maxSpecs);
    const uris = [...found, ...vscode.workspace.textDocuments.filter(isListedWhileOpen).map(({ uri }) => uri)];
    specs = new Map(uris.sort((a, b) => a.path.localeCompare(b.path)).map((uri) => [uri.toString(), { uri }]));
    return [...specs.values()];
  }

  // A spec may come or go with its folder, of which alone the watcher then tells.
  const watcher = vscode.workspace.createFileSystemWatcher("**/*", false, true);
  const holdsListed = (uri: vscode.Uri): boolean => [...specs.keys()].some((spec) => `${spec}/`.startsWith(`${uri}/`));
  async function mayHoldSpec(uri: vscode.Uri): Promise<boolean> {
    if (uri.path.endsWith(specSuffix)) return true;
    if (/\/(node_modules|\.git)(\/|$)/.test(uri.path)) return false;
    return isFolder(uri);
  }
  return vscode.Disposable.from(
    vscode.window.registerTreeDataProvider("manyarms.experiments", {
      onDidChangeTreeData: changed.event,
      getChildren,
      getTreeItem: (node: Node) =>
        node.view ? experimentItem(node, node.view) : specItem(node, specs.size <= maxExpanded),
    }),
    vscode.commands.registerCommand("manyarms.goToExperiment", ({ uri, view }: Node) =>
      reveal(uri, view && { ...view.span, length: 0 }),
    ),
    backend.on("standingChanged", (uri) => refreshSpec(vscode.Uri.parse(uri))),
    backend.on("died", refreshAll),
    watcher,
    watcher.onDidCreate(async (uri) => (await mayHoldSpec(uri)) && refreshAll()),
    watcher.onDidDelete((uri) => holdsListed(uri) && refreshAll()),
    vscode.workspace.onDidOpenTextDocument((document) => isListedWhileOpen(document) && refreshAll()),
    vscode.workspace.onDidCloseTextDocument((document) => isListedWhileOpen(document) && refreshAll()),
    vscode.workspace.onDidChangeWorkspaceFolders(refreshAll),
  );
}

/** No search finds a spec that is outside the workspace, or that is one only by its language. */
function isListedWhileOpen(document: vscode.TextDocument): boolean {
  return (
    isSpec(document) && !(vscode.workspace.getWorkspaceFolder(document.uri) && document.uri.path.endsWith(specSuffix))
  );
}

const goTo = (node: Node): vscode.Command => ({ title: "Open", command: "manyarms.goToExperiment", arguments: [node] });

function specItem(node: Node, expanded: boolean): vscode.TreeItem {
  const { uri } = node;
  const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
  // In a multi-root workspace this path begins with the root's name.
  const folder = vscode.workspace.asRelativePath(uri).replace(/[\\/]?[^\\/]*$/, "");
  return {
    id: uri.toString(),
    label: nameOf(uri),
    description: folder,
    resourceUri: uri,
    iconPath: vscode.ThemeIcon.File,
    collapsibleState: expanded ? Expanded : Collapsed,
    contextValue: "spec",
    command: goTo(node),
  };
}

function experimentItem(node: Node, view: ExperimentView): vscode.TreeItem {
  const { icon, words } = standing(view);
  return {
    label: view.name,
    description: words,
    tooltip: `${view.name}\n${words}`,
    iconPath: new vscode.ThemeIcon(icon),
    contextValue: view.state === "new" ? "new" : mainCommand(view),
    command: goTo(node),
  };
}
