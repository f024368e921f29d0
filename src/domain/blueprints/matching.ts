import type { Ingredient, Option } from "../../model/records/blueprint";

/** A stack that can be used as an ingredient or tool. */
export interface Carried {
  quantity: number;
  sources: string[];
  tags: string[];
}

interface Group<T> {
  total: number;
  stacks: T[];
}

export interface StackIndex<T extends Carried> {
  sources: Map<string, Group<T>>;
  tags: Map<string, Group<T>>;
  /** As they were given, which is the order in which they are used. */
  stacks: T[];
}

function file<T extends Carried>(groups: Map<string, Group<T>>, keys: string[], stack: T): void {
  for (const key of keys) {
    const group = groups.get(key);
    if (!group) groups.set(key, { total: stack.quantity, stacks: [stack] });
    else if (group.stacks.at(-1) !== stack) {
      group.total += stack.quantity;
      group.stacks.push(stack);
    }
  }
}

export function indexStacks<T extends Carried>(stacks: T[]): StackIndex<T> {
  const stackIndex: StackIndex<T> = { sources: new Map(), tags: new Map(), stacks };
  for (const stack of stacks) {
    file(stackIndex.sources, stack.sources, stack);
    file(stackIndex.tags, stack.tags, stack);
  }
  return stackIndex;
}

function groupFor<T extends Carried>(stackIndex: StackIndex<T>, option: Option): Group<T> | undefined {
  return "tag" in option ? stackIndex.tags.get(option.tag) : stackIndex.sources.get(option.uuid);
}

export function candidates<T extends Carried>(stackIndex: StackIndex<T>, need: Ingredient): T[] {
  const groups = need.any.flatMap((option) => groupFor(stackIndex, option) ?? []);
  if (groups.length < 2) return groups[0]?.stacks ?? [];
  const found = new Set(groups.flatMap(({ stacks }) => stacks));
  return stackIndex.stacks.filter((stack) => found.has(stack));
}

/**
 * Shares the stacks out so that as much as possible of every need is met: a maximum flow. A stack that two needs
 * could use goes to the one that has nothing else. Gives what each need takes from each stack.
 */
export function allot<T extends Carried>(stackIndex: StackIndex<T>, needs: Ingredient[]): Map<T, number>[] {
  const slots = needs.map((need) => ({ need, stacks: candidates(stackIndex, need), takes: new Map<T, number>() }));
  const used = new Map<T, number>();
  const shift = (counts: Map<T, number>, stack: T, by: number): void =>
    void counts.set(stack, (counts.get(stack) ?? 0) + by);

  function draw(slot: (typeof slots)[number], wanted: number, visited: Set<unknown>): number {
    visited.add(slot);
    for (const stack of slot.stacks) {
      const got = Math.min(wanted, stack.quantity - (used.get(stack) ?? 0));
      if (got <= 0) continue;
      shift(used, stack, got);
      shift(slot.takes, stack, got);
      return got;
    }
    for (const stack of slot.stacks) {
      for (const rival of slots) {
        const held = visited.has(rival) ? 0 : (rival.takes.get(stack) ?? 0);
        const got = held && draw(rival, Math.min(wanted, held), visited);
        if (!got) continue;
        shift(rival.takes, stack, -got);
        shift(slot.takes, stack, got);
        return got;
      }
    }
    return 0;
  }

  for (const slot of slots) {
    for (let left = slot.need.count, got = 1; left > 0 && got > 0; left -= got) got = draw(slot, left, new Set());
  }
  return slots.map(({ takes }) => new Map([...takes].filter(([, count]) => count > 0)));
}

export function countOf(takes: Map<unknown, number> | undefined): number {
  return [...(takes?.values() ?? [])].reduce((total, count) => total + count, 0);
}

/** Exactly whether `allot` would meet every need, and usually without running it. */
export function canMeet<T extends Carried>(stackIndex: StackIndex<T>, needs: Ingredient[]): boolean {
  let wanted = 0;
  for (const need of needs) wanted += need.count;
  const tight: Ingredient[] = [];
  let met = 0;
  for (const need of needs) {
    let [most, all] = [0, 0];
    for (const option of need.any) {
      const total = groupFor(stackIndex, option)?.total ?? 0;
      most = Math.max(most, total);
      all += total;
    }
    if (all < need.count) return false;
    // With enough for everyone, a need is met whatever the others take.
    if (most >= wanted) continue;
    tight.push(need);
    if (most >= need.count) met++;
  }
  if (tight.length === met && !overlap(stackIndex, tight)) return true;
  return allot(stackIndex, tight).every((takes, index) => countOf(takes) === tight[index]?.count);
}

/** Whether any stack could serve two of the needs. Tight needs have few stacks, so a list is quickest. */
function overlap<T extends Carried>(stackIndex: StackIndex<T>, needs: Ingredient[]): boolean {
  const seen: T[] = [];
  for (const need of needs.length > 1 ? needs : []) {
    for (const option of need.any) {
      for (const stack of groupFor(stackIndex, option)?.stacks ?? []) {
        if (seen.length > 64 || seen.includes(stack)) return true;
        seen.push(stack);
      }
    }
  }
  return false;
}
