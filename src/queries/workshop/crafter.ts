import type { InputOf } from "../../commands";
import { text, type Text } from "../../core/text";
import { hasConfirmedNumbers } from "../../domain/crafters/confirmation";
import { profileOf } from "../../domain/crafters/crafter";
import { offeredRulesets } from "../../domain/settings/offered";
import { optionsOf, pathsOf } from "../../domain/settings/options";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { crafterRecord } from "../../model/records/crafter";
import type { Skill } from "../../rules/contract/field";
import type { Ruleset } from "../../rules/contract/ruleset";
import { button, type Button } from "../kit/buttons";
import { controlsFor, field, readEdits, readForm, type Control, type Typed } from "../kit/form";
import { rulesetsFor } from "../stock";

interface Group {
  heading: Text;
  controls: Control[];
}

export interface CrafterView {
  note?: Text;
  groups: Group[];
  /** Those of rulesets that could be chosen for a project, and have not been yet. */
  others: Group[];
  problems: Text[];
  buttons: Button[];
}

export const CRAFTER_PREFIX = "crafter-";

const SKILLS = [field("skills", "bench.skills", "skills", [], { hint: text("bench.skillsHint") })];

/** What was typed for one character stays theirs while the window shows another. */
export function crafterPrefix(actor: string, ruleset?: Ruleset): string {
  return `${CRAFTER_PREFIX}${actor.replaceAll(".", "")}-${ruleset ? `${ruleset.id}-` : ""}`;
}

function profiled(env: Env): Ruleset[] {
  return offeredRulesets(env.system).filter(({ profile }) => profile.length);
}

export function crafterEdits(
  env: Env,
  actor: string,
  typed: Typed,
): { input: InputOf<"setCrafter">; problems: Text[] } {
  const skillsForm = { typed, prefix: crafterPrefix(actor) };
  const forms = profiled(env).map((ruleset) => ({ ruleset, form: { typed, prefix: crafterPrefix(actor, ruleset) } }));
  const profiles = forms.map(
    ({ ruleset, form }) => [ruleset.id, readEdits(env, ruleset.profile, form).values] as const,
  );
  const skills = readEdits(env, SKILLS, skillsForm).values.skills as Skill[] | undefined;
  return {
    input: { profiles: Object.fromEntries(profiles), skills },
    problems: [
      ...readForm(env, SKILLS, skillsForm).problems,
      ...forms.flatMap(({ ruleset, form }) => readForm(env, ruleset.profile, form).problems),
    ],
  };
}

function profileGroup(env: Env, actor: string, ruleset: Ruleset, typed: Typed): Group {
  const form = { typed, prefix: crafterPrefix(actor, ruleset), current: profileOf(env, actorOf(env, actor), ruleset) };
  const controls = ruleset.profile.flatMap((one) => {
    const path = pathsOf(env, ruleset)[one.name];
    const fromSheet = path ? { disabled: true, hint: text("bench.readFrom", { path: String(path) }) } : {};
    return controlsFor(env, [one], form).map((control) => ({ ...control, ...fromSheet }));
  });
  return { heading: ruleset.name, controls };
}

function noteFor(user: UserData, isConfirmed: boolean): Text | undefined {
  if (!isConfirmed) return text("bench.unconfirmed");
  return user.isGM ? undefined : text("bench.gmConfirms");
}

export function crafterView(env: Env, user: UserData, actor: string, typed: Typed): CrafterView {
  const holder = actorOf(env, actor);
  const played = rulesetsFor(env, actor).filter(({ profile }) => profile.length);
  const mayChoose = user.isGM || optionsOf(env).otherRulesets !== "no";
  const others = profiled(env).filter((ruleset) => mayChoose && !played.includes(ruleset));
  const skills = controlsFor(env, SKILLS, { typed, prefix: crafterPrefix(actor), current: crafterRecord.read(holder) });
  const { problems } = crafterEdits(env, actor, typed);
  const isConfirmed = hasConfirmedNumbers(env, holder);
  const isEdited = Object.keys(typed).some((name) => name.startsWith(crafterPrefix(actor)));
  const maySave = !problems.length && (isEdited || (user.isGM && !isConfirmed));
  return {
    note: noteFor(user, isConfirmed),
    groups: [
      { heading: text("bench.skills"), controls: skills },
      ...played.map((ruleset) => profileGroup(env, actor, ruleset, typed)),
    ],
    others: others.map((ruleset) => profileGroup(env, actor, ruleset, typed)),
    problems,
    buttons: [button(text("form.save"), "saveCrafter", {}, { look: "primary", disabled: !maySave })],
  };
}
