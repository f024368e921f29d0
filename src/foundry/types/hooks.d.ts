// The module's own hooks, those that Foundry names after a class, and a system's that serves as a way in.

type SheetButtonsHook = (sheet: { document: FoundryDocument }, buttons: object[]) => void;

type Listed = { get(id: string): { uuid: string } | undefined };

/** A sidebar directory, or the window of a compendium. */
export type Directory = { collection: Listed | { index: Listed } };

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** `HookData` in `api/types.ts` says what each is given. */
      [name: `make-and-mend.${string}`]: (data: unknown) => boolean | void;
      getActorSheetHeaderButtons: SheetButtonsHook;
      getItemSheetHeaderButtons: SheetButtonsHook;
      getActorContextOptions: (directory: Directory, entries: object[]) => void;
      getItemContextOptions: (directory: Directory, entries: object[]) => void;
      "dnd5e.getItemContextOptions": (item: FoundryItem, entries: object[]) => void;
    }
  }
}
