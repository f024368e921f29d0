import { started } from "../foundry/started";
import { resetSystem, useSystem } from "../foundry/system";
import type { SystemAdapter } from "../model/ports/adapter";
import type { Api } from "./types";

// The API as it is published at `init`. The rules and adapters behind it are fetched once the game is ready.

const QUESTIONS = ["quote", "forecast", "jobFor", "projects", "materials", "condition", "places", "say"] as const;
const REGISTRATIONS = ["registerRuleset", "registerWear", "registerSystem"] as const;
const PROMISES = [
  "craft",
  "repair",
  "work",
  "answer",
  "cancel",
  "discard",
  "learn",
  "approve",
  "undo",
  "checkReliability",
  "salvage",
  "savePlace",
  "goTo",
  "gather",
  "importBlueprints",
  "open",
] as const;

/** What `src/early.ts` exports, under the name that its build gives it. */
interface EarlyCopy {
  api: Api;
  currentSystem(): SystemAdapter;
}

const EARLY_SCRIPT = "early.js";

let early: EarlyCopy | undefined;
let behind: Api | undefined;
const registrations: ((api: Api) => unknown)[] = [];

function call(target: Api, name: keyof Api, args: unknown[]): unknown {
  return (target[name] as (...args: unknown[]) => unknown)(...args);
}

/** One module's faulty ruleset does not stop the others. */
export function provideApi(provided: Api): void {
  behind = provided;
  for (const registration of registrations) {
    try {
      registration(provided);
    } catch (error) {
      console.error(error);
    }
  }
}

/**
 * Questions answer at once, even in another module's `init` or `ready` hook, and Foundry awaits no hook. So whoever
 * asks before the rules have arrived waits here for a copy of them, which serves until they do.
 */
function earlyCopy(): EarlyCopy {
  if (early) return early;
  const request = new XMLHttpRequest();
  request.open("GET", new URL(EARLY_SCRIPT, import.meta.url), false);
  request.send();
  early = new Function(`${request.responseText}; return MakeAndMendEarly;`)() as EarlyCopy;
  provideApi(early.api);
  return early;
}

export function useEarlySystem(): void {
  useSystem(() => earlyCopy().currentSystem());
}

function register(name: keyof Api, args: unknown[]): void {
  if (behind) call(behind, name, args);
  registrations.push((target) => call(target, name, args));
  resetSystem();
}

function calls<Name extends keyof Api>(names: readonly Name[], how: (name: Name, args: unknown[]) => unknown) {
  const entries = names.map((name) => [name, (...args: unknown[]) => how(name, args)]);
  return Object.fromEntries(entries) as Pick<Api, Name>;
}

const ask = (name: keyof Api, args: unknown[]): unknown => call(behind ?? earlyCopy().api, name, args);

export const publishedApi: Api = {
  ...calls(QUESTIONS, ask),
  ...calls(REGISTRATIONS, register),
  ...calls(PROMISES, (name, args) => started.then(() => ask(name, args))),
};
