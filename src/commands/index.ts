import * as v from "valibot";
import { Id } from "../core/schemas";
import { activityKind } from "../domain/kinds/activity";
import { commissionKind } from "../domain/kinds/commission";
import { craftKind } from "../domain/kinds/craft";
import { gatherKind } from "../domain/kinds/gather";
import { askToPlan, deleteActivity, saveActivity, setLeftover } from "./activities";
import { amend, handOver } from "./amend";
import { approve, reject, trust, withdraw } from "./approve";
import { importBlueprints, saveBlueprint } from "./blueprints";
import { cancel } from "./cancel";
import { queueChain } from "./chain";
import { answerPrompt, wear, wield } from "./checks";
import { combatStarted, setCounter, takeHit, threaten } from "./combat";
import { editCondition, fillInGear, wearAction } from "./conditions";
import { configure } from "./configure";
import { setCrafter, setFatigue } from "./crafters";
import { discard, keepLoans, recoverLoan, writeOffLoan } from "./discard";
import { agreeToFees, enqueue, followClock, grantTime, passDays, resetClockMark, runOwn, runParty } from "./downtime";
import { learn, makeFormula } from "./formulas";
import { upgrade, verify } from "./items";
import { consent, proceed } from "./join";
import { buy, fund, give } from "./market";
import { addPlaces, deletePlace, goTo, refillSource, saveHarvest, savePlace, saveSource, setHarvest } from "./places";
import { dropSalvage, salvage } from "./salvage";
import { sell, sellMaterials } from "./sell";
import { addToShoppingList, buyAll, removeFromShoppingList } from "./shopping";
import { starting } from "./start";
import { addStarters } from "./starters";
import { undo } from "./undo";
import { buyFromMerchant, unequipAll } from "./wares";
import { work } from "./work";

/** Everything that changes the world, by the name that an order gives. */
export const COMMANDS = {
  start: starting(craftKind),
  gather: starting(gatherKind),
  commission: starting(commissionKind),
  startActivity: starting(activityKind),
  queueChain,
  work,
  cancel,
  discard,
  keepLoans,
  recoverLoan,
  writeOffLoan,
  amend,
  consent,
  proceed,
  handOver,
  approve,
  reject,
  withdraw,
  trust,
  buy,
  sell,
  sellMaterials,
  give,
  fund,
  salvage,
  dropSalvage,
  addToShoppingList,
  removeFromShoppingList,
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
  passDays,
  askToPlan,
  setLeftover,
  saveActivity,
  deleteActivity,
  enqueue,
  agreeToFees,
  runOwn,
  runParty,
  followClock,
  resetClockMark,
  buyFromMerchant,
  unequipAll,
  savePlace,
  deletePlace,
  goTo,
  saveSource,
  saveHarvest,
  setHarvest,
  refillSource,
  addPlaces,
  configure,
  addStarters,
  saveBlueprint,
  importBlueprints,
  makeFormula,
  learn,
  verify,
  upgrade,
  undo,
};

/** The GM's answer about a transaction that waits for them. It goes to the ledger itself, and is no transaction. */
export const Settle = v.object({ site: v.string(), transaction: Id, step: v.number(), yes: v.boolean() });

export type CommandName = keyof typeof COMMANDS | "settle";

export type InputOf<Name extends CommandName> = v.InferInput<
  Name extends keyof typeof COMMANDS ? (typeof COMMANDS)[Name]["input"] : typeof Settle
>;
