import { act } from "../applications/kit/act";
import { MODULE_ID } from "../core/flags";
import type { Json } from "../core/json";
import { optionFields, optionsOf } from "../domain/settings/options";
import { WEAR_OPTIONS, wearRuleset } from "../domain/settings/wear";
import { runsTheWorld } from "../foundry/orders";
import { mayWriteSettings } from "../foundry/permissions";
import { onSettingsChange } from "../foundry/settings";
import { say } from "../foundry/words";
import { liveEnv } from "../foundry/world";
import type { Field } from "../rules/contract/field";

// The simple options are also in Foundry's own settings. Those are only controls: the world's options stay the truth.

const NATIVE = [
  "ruleset",
  "wear",
  "quality",
  "policy",
  "askMagic",
  "askTrade",
  "reliability",
  "allGear",
  "timeOnly",
  "followClock",
] as const;
type Native = (typeof NATIVE)[number];

const isMyJob = (): boolean => runsTheWorld() && mayWriteSettings(game.user);

const optionNow = (name: Native): Json => optionsOf(liveEnv())[name];

/** The controls that this tab is setting. Such a change is no edit, and may be stale by the time that it arrives. */
const showing = new Set<Native>();

async function show(name: Native): Promise<void> {
  const value = optionNow(name);
  if (showing.has(name) || game.settings.get(MODULE_ID, name) === value) return;
  showing.add(name);
  try {
    await game.settings.set(MODULE_ID, name, value as string);
  } finally {
    showing.delete(name);
  }
  if (optionNow(name) !== value) await show(name);
}

async function take(name: Native, value: unknown): Promise<void> {
  if (!isMyJob() || showing.has(name) || value === optionNow(name)) return;
  const saved = await act("configure", null, { world: { [name]: value as Json } });
  if (saved === undefined) await show(name);
}

function register(name: Native, { label, hint, type, initial, options }: Field): void {
  game.settings.register(MODULE_ID, name, {
    name: say(label),
    hint: hint && say(hint),
    scope: "world",
    config: !WEAR_OPTIONS.includes(name) || wearRuleset(liveEnv()) !== undefined,
    // The types take each of our settings for a string.
    type: (type === "boolean" ? Boolean : String) as StringConstructor,
    default: initial as string,
    choices: options && Object.fromEntries(options.map((option) => [option.value, say(option.label)])),
    onChange: (value) => void take(name, value),
  });
}

export function addNativeSettings(): void {
  const fields = optionFields(liveEnv().system);
  for (const name of NATIVE) {
    const field = fields.find((known) => known.name === name);
    if (field) register(name, field);
  }
  let before = optionsOf(liveEnv());
  onSettingsChange(() => {
    // Only what has changed is shown, since Foundry saves its form one setting at a time.
    const now = optionsOf(liveEnv());
    const changed = NATIVE.filter((name) => now[name] !== before[name]);
    before = now;
    if (isMyJob()) for (const name of changed) void show(name);
  });
  if (isMyJob()) for (const name of NATIVE) void show(name);
}
