import { text, type Text } from "../../core/text";
import { actorOf } from "../ports/env";
import type { WorkKind } from "./kind";

const nothing = (): undefined => undefined;
const none = (): Text[] => [];
const never = (): boolean => false;

/** What a kind of work does unless it says otherwise. */
export const USUAL_WORK: Omit<WorkKind, "input" | "propose" | "deliver"> = {
  usesCrew: true,
  hasCost: true,
  changesTarget: false,
  workerName: (env, lead) => actorOf(env, lead).name,
  itemUuid: nothing,
  productCount: () => 1,
  goal: nothing,
  repeatableFrom: nothing,
  cancelLabel: () => text("project.cancel"),
  isKnownTo: () => true,
  disguisedName: nothing,
  hidesOdds: never,
  obstacles: none,
  faults: none,
  needsDowntime: never,
  changesWorld: never,
  onStart: nothing,
  catchUp: nothing,
  waitInQueue: nothing,
  beforeAnswer: nothing,
  onChecksVoided: nothing,
  endIfDone: nothing,
  reward: ({ report }) => report.reward,
  onEnd: none,
};
