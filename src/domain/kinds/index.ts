import type { WorkKinds } from "../../model/work/kind";
import { activityKind } from "./activity";
import { commissionKind } from "./commission";
import { craftKind } from "./craft";
import { enchantKind } from "./enchant";
import { gatherKind } from "./gather";
import { repairKind } from "./repair";

export const WORK_KINDS: WorkKinds = {
  craft: craftKind,
  repair: repairKind,
  enchant: enchantKind,
  gather: gatherKind,
  commission: commissionKind,
  activity: activityKind,
};
