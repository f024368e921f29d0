import { decodeHTMLStrict } from "entities/decode";
import { singleSpaced } from "../../domain/typing/fields";
import type { Env } from "../../model/ports/env";
import type { ItemData, UserData } from "../../model/ports/world";

const MOST_READ = 2000;
const MOST_WORDS = 10;

/** From here on, the text may be for the GM or the owner alone. */
const HIDDEN = /<[^<>]*(?:secret|data-visibility)|<(?:table|script|style)/i;
const BLOCK_END = /<\/(?:p|div|li|h\d)>|<(?:br|hr)\b[^<>]*>|\n/i;
const LABELLED_LINK = /(?:[@&](?:amp;)?\w+\[[^\]]*\]|\[\[[^\]]*\]\])\{([^}]*)\}/g;
/** Only Foundry could put these into words. */
const ENRICHER = /\[\[|[@&](?:amp;)?\w+\[/;

function plainText(html: string): string {
  const words = html.replace(/<[^>]*>?/g, "").replace(LABELLED_LINK, "$1");
  return singleSpaced(decodeHTMLStrict(words));
}

/** The opening words of an item's description, for a user who could read it on its sheet. */
export function firstLineOf(env: Env, user: UserData, item: ItemData): string {
  if (!env.world.sees(user.id, item) || env.system.facts(item)?.disguise) return "";
  const html = env.system.description?.(item) ?? "";
  const [open = ""] = html.slice(0, MOST_READ).split(HIDDEN);
  const line = open.split(BLOCK_END).map(plainText).find(Boolean) ?? "";
  const [readable = ""] = line.split(ENRICHER);
  const kept = readable.trim().split(" ").slice(0, MOST_WORDS).join(" ");
  if (kept === line || !kept) return kept;
  return /^.*[.!?](?= |$)/.exec(kept)?.[0] ?? `${kept.replace(/[,;:]$/, "")}…`;
}
