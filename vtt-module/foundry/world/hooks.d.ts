import type {} from "fvtt-types/configuration";

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** A token's record of its movement has been added to or cleared. */
      recordToken: (token: TokenDocument) => void;
    }
  }
}
