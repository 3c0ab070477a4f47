// Files that only the editor can reach: all of them in a browser, and those of a virtual workspace anywhere.
import { URI, Utils } from "vscode-uri";
import type { HostFiles } from "../extension/service/contract";
import type { FileSystem } from "../extension/service/file-cache";
import { limits, pastLimit } from "../spec/limits";
import { fileRefusals, isUriPath, uriPath } from "./paths";

const pathOf = ({ scheme, authority, path }: URI): string => `${scheme}://${authority}${path.replace(/^\/?/, "/")}`;

function uriAt(whole: string): URI {
  const [, scheme, authority, path] = uriPath.exec(whole)!;
  return URI.from({ scheme, authority, path });
}

export function filesByUri(host: HostFiles): FileSystem {
  return {
    pathOf: (uri) => pathOf(URI.parse(uri)),
    uriOf: (path) => uriAt(path).toString(),
    beside(specUri, allowedRoots) {
      const spec = uriAt(pathOf(URI.parse(specUri)));
      const roots = allowedRoots?.map((root) => pathOf(URI.parse(root)).replace(/\/?$/, "/"));

      /** Throws if the path may not be looked at, or leads nowhere. */
      async function stat(path: string): Promise<NonNullable<Awaited<ReturnType<HostFiles["stat"]>>>> {
        const root = roots?.find((root) => path.startsWith(root));
        // A spec can name only files in its own file system, and never, say, a page on the web.
        if (!path.startsWith(pathOf(spec.with({ path: "/" })))) throw new Error(fileRefusals.missing);
        if (roots && !root) throw new Error(fileRefusals.outside);
        // The editor does not say where a link leads, so in an untrusted workspace none is followed.
        for (let step = path; root && step.length > root.length; step = step.slice(0, step.lastIndexOf("/")))
          if ((await host.stat(uriAt(step).toString()))?.isLink) throw new Error(fileRefusals.outside);
        const stats = await host.stat(uriAt(path).toString());
        if (!stats) throw new Error(fileRefusals.missing);
        return stats;
      }

      return {
        resolve(name) {
          const written = name.replaceAll("\\", "/");
          const whole = isUriPath(written) ? Utils.joinPath(uriAt(written)) : Utils.resolvePath(spec, "..", written);
          return pathOf(whole);
        },
        async read(path, maxBytes, limit = limits.fileBytes) {
          const { isFile, size } = await stat(path);
          if (!isFile) throw new Error(fileRefusals.notFile);
          // Some file systems give no size until a file has been fetched.
          const bytes = size > maxBytes ? undefined : await host.readFile(uriAt(path).toString());
          if (!bytes || bytes.length > maxBytes) throw new Error(pastLimit(limit, "It"));
          return bytes;
        },
        version: (path) =>
          stat(path).then(
            ({ size, time }) => `${size} ${time}`,
            () => undefined,
          ),
        identity: () => undefined,
      };
    },
  };
}
