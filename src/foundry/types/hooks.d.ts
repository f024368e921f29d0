// The module's own hooks, and those that Foundry names after a sheet's class.

import type {} from "fvtt-types";

type SheetButtonsHook = (sheet: { document: FoundryDocument }, buttons: object[]) => void;

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** `HookData` in `api/types.ts` says what each is given. */
      [name: `make-and-mend.${string}`]: (data: unknown) => boolean | void;
      getActorSheetHeaderButtons: SheetButtonsHook;
      getItemSheetHeaderButtons: SheetButtonsHook;
    }
  }
}
