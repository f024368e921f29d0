import { isRecord } from "../../core/json";
import { roundDown } from "../../core/numbers";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import { WORLD } from "../../ledger/transaction";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import { spentRecord } from "../../model/records/gathering";
import type { Source } from "../../model/records/source";
import { entryAt, keysOf } from "../settings/entries";
import { placesOf } from "../settings/places";
import { today } from "./days";

// Each project's spending is an entry of its own, so that undoing one leaves the others alone.

type Spending = { day: number; count: number };
type Limited = Pick<Source, "id" | "uses" | "renewDays">;

function keysFor({ world }: Env, source: string): string[] {
  return keysOf(world, "spent").filter((key) => key.startsWith(`${source} `));
}

// Each attempt of a long queue reads all that was spent before it.
const readings = new WeakMap<object, Spending[]>();

/** They are shared between readings. */
function spentAt({ world }: Env, key: string): Spending[] {
  const raw = entryAt(world, "spent", key);
  if (raw === undefined) return [];
  const known = isRecord(raw) && readings.get(raw);
  if (known) return known;
  const { value, fault } = spentRecord.read(raw);
  const uses = value?.uses ?? refuse(`stored.${fault}`, { what: text("gather.spentUses") });
  readings.set(raw as object, uses);
  return uses;
}

function spentOn(env: Env, source: string): Spending[] {
  return Array<Spending>().concat(...keysFor(env, source).map((key) => spentAt(env, key)));
}

function write({ world }: Context, key: string, uses: Spending[]): void {
  const stored = uses.length ? spentRecord.fields({ uses }) : null;
  if (stored) readings.set(stored, uses);
  world.setEntry("spent", key, stored);
}

/** A queue may work on days before one on which a use was spent, so a use counts on either side of its day. */
function leftOn({ uses, renewDays }: Limited, spent: Spending[], day: number): number {
  const counted = spent.filter((use) => roundDown(Math.abs(use.day - day)) < (renewDays ?? Infinity));
  return Math.max(0, (uses ?? Infinity) - counted.reduce((sum, { count }) => sum + count, 0));
}

export function usesLeft(env: Env, source: Limited, day = today(env)): number {
  return source.uses === null ? Infinity : leftOn(source, spentOn(env, source.id), day);
}

/** The first day, from this one on, on which it has a use. Undefined when it never will. */
export function nextUse(env: Env, source: Limited, from = today(env)): number | undefined {
  const spent = spentOn(env, source.id);
  const { renewDays } = source;
  const renewals = renewDays === null ? [] : spent.map(({ day }) => day + renewDays).filter((day) => day > from);
  return [from, ...renewals.sort((a, b) => a - b)].find((day) => leftOn(source, spent, day) > 0);
}

export function spendUse(context: Context, source: string, project: string, day: number): void {
  const key = `${source} ${project}`;
  const spent = spentAt(context, key);
  const before = spent.find((use) => use.day === day)?.count ?? 0;
  context.permitted.add(WORLD);
  write(context, key, [...spent.filter((use) => use.day !== day), { day, count: before + 1 }]);
}

/** Gives back the latest that the project spent. */
export function returnUses(context: Context, source: string, project: string, count: number): void {
  const key = `${source} ${project}`;
  const spent = structuredClone(spentAt(context, key));
  if (!count || !spent.length) return;
  let left = count;
  for (const use of spent.toReversed()) {
    const back = Math.min(left, use.count);
    use.count -= back;
    left -= back;
  }
  context.permitted.add(WORLD);
  write(
    context,
    key,
    spent.filter((use) => use.count),
  );
}

export function refill(context: Context, source: string): void {
  for (const key of keysFor(context, source)) write(context, key, []);
}

/** Forgets the uses that had come back by this day. */
export function forgetRenewed(context: Context, day: number): void {
  const renewals = new Map(
    placesOf(context).flatMap(({ sources }) => sources.map(({ id, renewDays }) => [id, renewDays] as const)),
  );
  for (const key of keysOf(context.world, "spent")) {
    const renewDays = renewals.get(key.split(" ")[0] ?? "");
    if (renewDays)
      write(
        context,
        key,
        spentAt(context, key).filter((use) => use.day + renewDays > day),
      );
  }
}
