// The types and settings of systems and other modules that the code names. Their data is read by path, and checked.

import type {} from "fvtt-types";

interface SystemTypes {
  Actor: { character: PlainData };
  Item: { weapon: PlainData; tool: PlainData };
}

declare module "fvtt-types/configuration" {
  interface SourceConfig {
    Actor: SystemTypes["Actor"];
    Item: SystemTypes["Item"];
  }

  interface DataConfig {
    Actor: SystemTypes["Actor"];
    Item: SystemTypes["Item"];
  }

  interface SettingConfig {
    "dnd5e.rulesVersion": string;
    "item-piles.itemSimilarities": string[];
  }
}
