// Foundry v13 is declared by fvtt-types. This says what the module adds to it, and gives short names to its documents.

import type {} from "fvtt-types";

declare module "fvtt-types/configuration" {
  /** What runs before `ready` touches only what exists by then. */
  interface AssumeHookRan {
    ready: never;
  }

  /** The settings that the module keeps its records in hold JSON as text. */
  interface SettingConfig {
    [name: `make-and-mend.${string}`]: string;
  }

  interface FlagConfig {
    ChatMessage: { "make-and-mend": { card: string } };
  }
}

declare global {
  type PlainData = Record<string, unknown>;
  type FoundryActor = Actor.Implementation;
  type FoundryItem = Item.Implementation;
  type FoundryUser = User.Implementation;
  type FoundryMessage = ChatMessage.Implementation;
  type FoundryToken = TokenDocument.Implementation;
  type FoundryDocument = FoundryActor | FoundryItem | FoundryUser | FoundryMessage | FoundryToken;
  type ItemPack = foundry.documents.collections.CompendiumCollection<"Item">;
  type FoundryPack = foundry.documents.collections.CompendiumCollection.Any;
}
