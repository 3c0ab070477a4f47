// The service thread's entry in a browser. It only hands in the platform.
import { once } from "../../engine/numerics/memoise";
import { storageByUri } from "../../platform/browser/storage";
import { ownerChannel, scriptUrl, thisBrowser } from "../../platform/browser/workers";
import { filesByUri } from "../../platform/uri-files";
import { serve } from "./serve";

/** The URIs of two folders. The host writes them at the top of this script. */
declare const folders: { storage: string; bundles: string };

/** A site's storage is shared with the editor itself, and with the user's unsaved work. */
const mostStoredBytes = 100_000_000;

serve(ownerChannel(), (host) => {
  const bundle = (name: string): Promise<Uint8Array> => host.readFile(`${folders.bundles}/${name}.js`);
  const pdf = once(async () => {
    const url = scriptUrl("const module = {};", await bundle("pdf"), "\nexport default module.exports;");
    return (await import(url)).default;
  });
  return {
    ...thisBrowser(once(async () => scriptUrl(await bundle("worker-browser")))),
    files: filesByUri(host),
    store: storageByUri(host, folders.storage, mostStoredBytes),
    svgToPdf: async (svg) => (await pdf()).svgToPdf(svg),
  };
});
