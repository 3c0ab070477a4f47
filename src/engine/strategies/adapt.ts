import type { FlagKey } from "../keys";

export interface Adapting {
  adapt?: boolean;
}

export const adaptKey: FlagKey = {
  kind: "flag",
  help: "Whether to forget an arm's earlier record when it has clearly changed, and to try dropped arms again now and then. Off by default.",
};
