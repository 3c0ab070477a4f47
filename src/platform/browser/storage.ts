import type { HostFiles } from "../../extension/service/contract";
import { overflowOf, storedEnding, storedNames, type Storage } from "../../run/store/storage";

const through = (contents: string | Uint8Array, stream: CompressionStream | DecompressionStream): Response =>
  new Response(new Blob([contents]).stream().pipeThrough(stream));

/** The same files as on a disk, in a folder that only the editor can reach. */
export function storageByUri(host: HostFiles, folder: string, maxBytes: number): Storage {
  const uriOf = (name: string): string => `${folder}/${name}${storedEnding}`;
  const list = async (): Promise<string[]> => storedNames(await host.listFolder(folder));
  const remove = (name: string): Promise<void> => host.deleteFile(uriOf(name));
  /** Asking the editor takes long, and a file of rows never changes. */
  const stats = new Map<string, ReturnType<HostFiles["stat"]>>();
  return {
    list,
    remove,
    async read(name) {
      try {
        return await through(await host.readFile(uriOf(name)), new DecompressionStream("gzip")).json();
      } catch {
        return undefined;
      }
    },
    async write(name, value) {
      const bytes = await through(JSON.stringify(value), new CompressionStream("gzip")).arrayBuffer();
      stats.delete(name);
      await host.writeFile(uriOf(name), new Uint8Array(bytes));
    },
    async prune() {
      const files = (await list()).map(async (name) => {
        if (!stats.has(name)) stats.set(name, host.stat(uriOf(name)));
        return { name, size: 0, time: 0, ...(await stats.get(name)) };
      });
      await Promise.all(overflowOf(await Promise.all(files), maxBytes).map(remove));
    },
  };
}
