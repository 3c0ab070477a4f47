import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import type { Backend } from "./backend";
import type { Target } from "./commands";
import { followSpecs, reveal, sourceOf, specPattern } from "./documents";
import type { ExperimentView } from "./service/contract";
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
      const views = await backend.service.describe(sourceOf(parent.uri));
      return views.map((view) => ({ uri: parent.uri, name: view.name, view }));
    }
    const uris = await vscode.workspace.findFiles(specPattern, "**/node_modules", maxSpecs);
    specs = new Map(uris.sort((a, b) => a.path.localeCompare(b.path)).map((uri) => [uri.toString(), { uri }]));
    return [...specs.values()];
  }

  const watcher = vscode.workspace.createFileSystemWatcher(specPattern);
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
    followSpecs(backend, ({ uri }) => refreshSpec(uri)),
    backend.onDidChange(refreshSpec),
    watcher,
    watcher.onDidChange(refreshSpec),
    watcher.onDidCreate(refreshAll),
    watcher.onDidDelete(refreshAll),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => refreshSpec(uri)),
    // The watcher does not see specs that go with their folder.
    vscode.workspace.onDidRenameFiles(refreshAll),
    vscode.workspace.onDidDeleteFiles(refreshAll),
    vscode.workspace.onDidChangeWorkspaceFolders(refreshAll),
  );
}

function specItem({ uri }: Node, expanded: boolean): vscode.TreeItem {
  const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
  // In a multi-root workspace this path begins with the root's name.
  const folder = dirname(vscode.workspace.asRelativePath(uri));
  return {
    id: uri.toString(),
    label: basename(uri.path),
    description: folder === "." ? undefined : folder,
    resourceUri: uri,
    iconPath: vscode.ThemeIcon.File,
    collapsibleState: expanded ? Expanded : Collapsed,
    contextValue: "spec",
  };
}

function experimentItem(node: Node, view: ExperimentView): vscode.TreeItem {
  const { icon, words } = standing(view);
  return {
    label: view.name,
    description: words,
    tooltip: `${view.name}\n${words}`,
    iconPath: new vscode.ThemeIcon(icon),
    contextValue: view.state === "running" ? "running" : view.state === "new" ? "new" : "idle",
    command: { title: "Go to experiment", command: "manyarms.goToExperiment", arguments: [node] },
  };
}
