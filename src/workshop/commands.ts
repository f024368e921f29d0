import * as v from "valibot";
import { Id } from "../ledger/stored";
import { importBlueprints, saveBlueprint } from "./blueprints/commands";
import { setCrafter, setFatigue } from "./crafter/commands";
import { enqueue, grantTime, runOwn, runParty } from "./downtime/commands";
import { buy, fund, give } from "./goods/market";
import { dropSalvage, salvage } from "./goods/salvage";
import { buyAll, plan, unplan } from "./goods/shopping";
import { believe } from "./items/confirm";
import { amend, handOver } from "./project/amend";
import { approve, reject, trust, withdraw } from "./project/approve";
import { cancel } from "./project/cancel";
import { consent, proceed } from "./project/join";
import { start } from "./project/start";
import { work } from "./project/work";
import { configure } from "./settings/configure";
import { addStarters } from "./settings/starters";
import { undo } from "./undo";
import { upgrade } from "./upgrade";
import { answerPrompt, wear, wield } from "./wear/check";
import { editCondition, fillInGear, wearAction } from "./wear/commands";
import { combatStarted, setCounter } from "./wear/counter";
import { takeHit, threaten } from "./wear/offers";

/** Everything that changes the world, by the name that an order gives. */
export const COMMANDS = {
  start,
  work,
  cancel,
  amend,
  consent,
  proceed,
  handOver,
  approve,
  reject,
  withdraw,
  trust,
  buy,
  give,
  fund,
  salvage,
  dropSalvage,
  plan,
  unplan,
  buyAll,
  wear,
  answerPrompt,
  wield,
  wearAction,
  fillInGear,
  editCondition,
  threaten,
  takeHit,
  setCounter,
  combatStarted,
  setCrafter,
  setFatigue,
  grantTime,
  enqueue,
  runOwn,
  runParty,
  configure,
  addStarters,
  saveBlueprint,
  importBlueprints,
  believe,
  upgrade,
  undo,
};

/** The GM's answer about a plan that waits for them. It goes to the ledger itself, and is no plan. */
export const Settle = v.object({ place: v.string(), plan: Id, step: v.number(), yes: v.boolean() });

export type CommandName = keyof typeof COMMANDS | "settle";

export type InputOf<Name extends CommandName> = v.InferInput<
  Name extends keyof typeof COMMANDS ? (typeof COMMANDS)[Name]["input"] : typeof Settle
>;
