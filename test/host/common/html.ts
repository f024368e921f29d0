const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export const escapeHTML = (text: string): string => String(text).replace(/[&<>"']/g, (c) => ENTITIES[c] ?? c);

const words = (list: string) => new Set(list.split(/\s+/));

const TAGS = words(`a abbr article aside b blockquote br button caption code col colgroup dd del details div dl dt em
  fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr i img input ins label legend li mark meter nav ol
  optgroup option p pre progress s section select small span strong sub summary sup table tbody td textarea tfoot th
  thead time tr u ul`);

const ATTRIBUTES = words(`alt checked class colspan datetime disabled draggable for height hidden href id inert label
  max min multiple name open placeholder readonly required role rows rowspan scope selected src step style tabindex
  title type value width`);

const MARKUP = /<(script|style)\b[^]*?<\/\1\s*>|<!--[^]*?-->|<(\/?)([a-z][\w-]*)((?:"[^"]*"|'[^']*'|[^'"<>])*)>|</gi;
const ATTRIBUTE = /([^\s=/"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;

function cleanAttributes(text: string): string {
  let kept = "";
  for (const [, rawName = "", double, single, bare] of text.matchAll(ATTRIBUTE)) {
    const name = rawName.toLowerCase();
    const value = double ?? single ?? bare;
    if (!ATTRIBUTES.has(name) && !/^(data|aria)-[\w-]+$/.test(name)) continue;
    if ((name === "href" || name === "src") && !/^(https?:|data:image\/|[\w./#%-]*($|[/?]))/i.test(value ?? ""))
      continue;
    kept += value === undefined ? ` ${name}` : ` ${name}="${value.replaceAll('"', "&quot;")}"`;
  }
  return kept;
}

/** Drops scripts, handlers and unknown tags. Harmless markup stays, so text that was not escaped shows as HTML. */
export function cleanHTML(html: string): string {
  return html.replace(MARKUP, (match, _block, slash: string, tag: string | undefined, attributes: string) => {
    if (match === "<") return "&lt;";
    if (!tag || !TAGS.has(tag.toLowerCase())) return "";
    return slash ? `</${tag}>` : `<${tag}${cleanAttributes(attributes)}>`;
  });
}
