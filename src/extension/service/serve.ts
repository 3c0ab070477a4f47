import { createBirpc } from "birpc";
import type { Channel } from "../../run/worker-link";
import type { ExtensionHost, HostFiles } from "./contract";
import { createService, type Platform, type Service } from "./create-service";

/** Makes the service, and joins it to the host at the other end of the channel. */
export function serve(channel: Channel, platformWith: (files: HostFiles) => Omit<Platform, "host">): void {
  const service = {} as Service;
  const remote = createBirpc<ExtensionHost & HostFiles, Service>(service, { ...channel, timeout: -1 });
  // Nothing waits for the host's answers, unless they are about files.
  const host = new Proxy({} as ExtensionHost, { get: (_, name: keyof ExtensionHost) => remote[name].asEvent });
  const platform = platformWith(remote);
  const readModule = (path: string): Promise<Uint8Array> => remote.readFile(platform.files.uriOf(path));
  Object.assign(service, createService({ ...platform, readModule, host }));
}
