import { text, type Text, type Value } from "../../core/text";
import { titleOf } from "../../domain/blueprints/labels";
import { cannotWork } from "../../domain/inventory/stash";
import { needsBlueprint } from "../../domain/items/blueprint-for";
import { faceOf } from "../../domain/items/marks";
import { totalCost } from "../../domain/jobs/figures";
import { inCombat } from "../../domain/jobs/needs";
import { productItem } from "../../domain/jobs/source-item";
import { isGranted } from "../../domain/settings/grants";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { numberIn } from "../../model/records/blueprint-key";
import type { PartialJobInput } from "../../model/records/job-input";
import { filtered, isRecipe, isTradeGood, kindOf, type Entry, type Listing } from "../catalogue";
import { formulaNotices } from "../formulas";
import { awaitsRepair, gearRows } from "../gear";
import { button, present, type Button } from "../kit/buttons";
import { select, textbox, type Control, type Typed } from "../kit/form";
import type { Chip, Empty, Notice, Row } from "../kit/widgets";
import { madeBefore } from "../made-before";
import { shortTime } from "../project/odds";
import { isWithinReach, type Prospect, type Reach } from "../prospects";

export type Toggle = "reach" | "known" | "recipes" | "favourites" | "again";

type Tests = Record<Exclude<Toggle, "reach">, (entry: Entry) => boolean>;

/** What the user has asked to see. */
export interface Browsing {
  typed: Typed;
  toggles: Toggle[];
  /** How many rows. */
  most: number;
  /** What the Craft pane was opened with. */
  chosen?: PartialJobInput;
  favourites: string[];
  /** The keys of the entries that lead the list. */
  first: string[];
}

export interface Survey extends Listing {
  /** Undefined when this drawing has no time left to work it out. */
  prospectOf(entry: Entry): Prospect | undefined;
}

export interface MakeView {
  search: Control;
  toggles: Button[];
  lists: Control[];
  notices: Notice[];
  repairs: Row[];
  rows: Row[];
  /** Time ran out before the rows were all found. */
  searching: boolean;
  count: Value;
  empty?: Empty;
  buttons: Button[];
}

export const FILTER_NAMES = { search: "filter-search", kind: "filter-kind", rarity: "filter-rarity" };

const KINDS = ["weapon", "armor", "consumable", "gear", "hull", "accessory"];
const RARITIES = ["common", "uncommon", "rare", "very-rare"];

function detailOf({ blueprint }: Entry, quoted: NonNullable<Prospect["quoted"]>): Text {
  const { quote } = quoted;
  const count = blueprint?.ingredients.length ?? 0;
  const figures = { cost: { money: totalCost(quote) }, time: shortTime(quoted), count };
  if (!count) return text("catalogue.detail.cost", figures);
  return text(figures.cost.money ? "catalogue.detail.both" : "catalogue.detail.ingredients", figures);
}

function statusOf(prospect: Prospect): Pick<Row, "status" | "tone"> {
  const { reach } = prospect;
  if (reach === "missing") {
    return { status: text("catalogue.reach.missing", { count: prospect.countMissing() }), tone: "bad" };
  }
  if (reach === "choose") return { status: text("catalogue.reach.choose") };
  if (!isWithinReach(prospect)) return { status: text(`catalogue.reach.${reach}`), tone: "bad" };
  if (prospect.needsApproval()) return { status: text("catalogue.reach.ask") };
  return { status: text(`catalogue.reach.${reach}`), tone: reach === "ready" ? "good" : undefined };
}

function isLearned(env: Env, actor: string, { item, key, blueprint }: Entry): boolean {
  if (env.system.hasFormula?.(actorOf(env, actor), item)) return true;
  return blueprint !== undefined && isGranted(env, "learned", actor, key);
}

function entryRow(
  env: Env,
  actor: string,
  entry: Entry,
  prospect: Prospect,
  jobInput: PartialJobInput,
  browsing: Browsing,
): Row {
  const { img, ...face } = faceOf(env, productItem(entry));
  const name = titleOf({ ...face, label: entry.blueprint?.label ?? "" });
  const { chosen } = browsing;
  const isChosen = chosen?.item === jobInput.item && (chosen.blueprint ?? jobInput.blueprint) === jobInput.blueprint;
  const pressed = browsing.favourites.includes(entry.key);
  const star = { icon: "star", look: "icon", about: name, pressed } as const;
  return {
    id: `${entry.item.uuid} ${numberIn(entry.key)}`,
    img,
    name,
    chips: present<Chip>(
      isLearned(env, actor, entry) && { label: text("formula.known"), icon: "graduation-cap", tone: "good" },
    ),
    detail:
      (isWithinReach(prospect) ? undefined : prospect.lacks()) ?? (prospect.quoted && detailOf(entry, prospect.quoted)),
    ...statusOf(prospect),
    open: button(name, "choose", { jobInput }, { pressed: isChosen }),
    buttons: [button(text("catalogue.favourite"), "favourite", { entry: entry.key }, star)],
  };
}

function repairRows(env: Env, actor: string, { chosen }: Browsing): Row[] {
  return gearRows(env, actor)
    .filter(awaitsRepair)
    .map(({ item: { uuid }, name, img }) => {
      const jobInput = { item: uuid, task: "repair" };
      const open = button(
        text("catalogue.repair", { name }),
        "choose",
        { jobInput },
        { pressed: chosen?.item === uuid },
      );
      return { id: uuid, img, name, open };
    });
}

/** A list of the values that some entry has. With only one, there is nothing to choose. */
function listOf(name: string, label: Text, values: string[], used: string[], typed: Typed): Control[] {
  const offered = values.filter((value) => used.includes(value) || value === typed[name]);
  if (offered.length < 2 && !typed[name]) return [];
  const options = offered.map((value) => ({ value, label: text(`catalogue.kinds.${value}`) }));
  return [select(name, label, [{ value: "", label }, ...options], typed[name] ?? "")];
}

function filterControls(entries: Entry[], tests: Tests, browsing: Browsing) {
  const { typed, toggles } = browsing;
  const toggle = (name: Toggle, isUseful: boolean, icon?: string): Button | false => {
    const pressed = toggles.includes(name);
    const options = { look: icon ? "icon" : "chip", icon, pressed } as const;
    return (isUseful || pressed) && button(text(`catalogue.only.${name}`), "toggle", { name }, options);
  };
  const prompt = text("catalogue.search");
  const rarities = entries.map(({ facts }) => facts.rarity);
  return {
    search: textbox(FILTER_NAMES.search, prompt, typed[FILTER_NAMES.search] ?? "", {
      type: "search",
      placeholder: prompt,
    }),
    toggles: present(
      toggle("reach", true),
      toggle("known", entries.some(tests.known)),
      toggle("recipes", entries.some(tests.recipes) && !entries.every(tests.recipes)),
      toggle("again", entries.some(tests.again)),
      toggle("favourites", true, "star"),
    ),
    lists: [
      ...listOf(FILTER_NAMES.kind, text("catalogue.category"), KINDS, entries.map(kindOf), typed),
      ...listOf(FILTER_NAMES.rarity, text("catalogue.rarity"), RARITIES, rarities, typed),
    ],
  };
}

function matchesOf(entries: Entry[], tests: Tests, { typed, toggles, first }: Browsing): Entry[] {
  return filtered(entries, {
    search: typed[FILTER_NAMES.search],
    kind: typed[FILTER_NAMES.kind],
    rarity: typed[FILTER_NAMES.rarity],
    only: toggles.flatMap((name) => (name === "reach" ? [] : tests[name])),
    first,
  });
}

function emptyOf(env: Env, entries: Entry[], { toggles, favourites }: Browsing): Empty {
  if (!entries.length)
    return {
      icon: "book-open",
      line: text(needsBlueprint(env, undefined) ? "catalogue.noRecipes" : "catalogue.empty"),
    };
  const wantsFavourites = toggles.includes("favourites") && !favourites.length;
  return {
    icon: "magnifying-glass",
    line: text(wantsFavourites ? "catalogue.noFavourites" : "catalogue.noMatch"),
    buttons: [button(text("catalogue.clear"), "clearFilters")],
  };
}

/** From the easiest to put right to the hardest. */
const NEAREST_FIRST: Reach[] = ["missing", "dear", "unsold", "choose", "barred"];
const NEAREST_SHOWN = 12;

interface Candidate {
  entry: Entry;
  prospect: Prospect;
}

function nearest(candidates: Candidate[]): Candidate[] {
  const distance = ({ entry, prospect }: Candidate): number =>
    NEAREST_FIRST.indexOf(prospect.reach) + (isTradeGood(entry) ? NEAREST_FIRST.length : 0);
  const ingredients = ({ entry }: Candidate): number => entry.blueprint?.ingredients.length ?? 0;
  const price = ({ entry }: Candidate): number => entry.facts.price ?? Number.MAX_SAFE_INTEGER;
  return candidates
    .toSorted((a, b) => distance(a) - distance(b) || ingredients(a) - ingredients(b) || price(a) - price(b))
    .slice(0, NEAREST_SHOWN);
}

function nearestNotice(): Notice {
  const open = (id: string, icon: string): Button => button(text(`bench.tabs.${id}`), "showTab", { id }, { icon });
  return {
    id: "nearest",
    line: text("catalogue.nearest"),
    buttons: [open("gather", "leaf"), open("downtime", "calendar-days")],
  };
}

/** Prospects are worked out only as far down the list as is shown. */
export function makeView(env: Env, user: UserData, actor: string, survey: Survey, browsing: Browsing): MakeView {
  const { toggles, most } = browsing;
  const made = madeBefore(env, user, actor);
  const tests: Tests = {
    known: (entry) => isLearned(env, actor, entry),
    recipes: isRecipe,
    favourites: ({ key }) => browsing.favourites.includes(key),
    again: ({ key }) => made.has(key),
  };
  const matches = matchesOf(survey.entries, tests, browsing);
  const [wanted, others]: [Candidate[], Candidate[]] = [[], []];
  for (const entry of matches) {
    const prospect = wanted.length < most && survey.prospectOf(entry);
    if (!prospect) break;
    (toggles.includes("reach") && !isWithinReach(prospect) ? others : wanted).push({ entry, prospect });
  }
  const isWhole = survey.isWhole && wanted.length + others.length === matches.length;
  const searching = !survey.isWhole || (!isWhole && wanted.length < most);
  const showsNearest = isWhole && !wanted.length && others.length > 0;
  const rows = (showsNearest ? nearest(others) : wanted).map(({ entry, prospect }) => {
    const asBefore = toggles.includes("again") ? made.get(entry.key) : undefined;
    const jobInput = { ...asBefore, item: entry.item.uuid, blueprint: entry.blueprint && entry.key };
    return entryRow(env, actor, entry, prospect, jobInput, browsing);
  });
  const beyond = isWhole ? matches.length - rows.length : 0;
  return {
    ...filterControls(survey.entries, tests, browsing),
    notices: [
      ...[...cannotWork(env, actor), ...inCombat(env, [actor])].map((line) => ({ line })),
      ...formulaNotices(env, user, actor),
      ...present(showsNearest && nearestNotice()),
    ],
    repairs: repairRows(env, actor, browsing),
    rows,
    searching,
    count: text(searching ? "catalogue.searching" : "catalogue.count", { count: rows.length, total: matches.length }),
    empty: isWhole && !rows.length ? emptyOf(env, survey.entries, browsing) : undefined,
    buttons: present(
      !isWhole && !searching && button(text("catalogue.more"), "showMore", { shown: rows.length }),
      beyond && button(text("catalogue.beyond", { count: beyond }), "toggle", { name: "reach" }),
    ),
  };
}
