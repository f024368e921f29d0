import { text, type Text } from "../../core/text";
import type { Context, Done } from "../../model/ports/context";
import { postOpenly } from "../cards/post";
import { keyOf, stacksOf } from "../inventory/stacks";
import { faceOf } from "../items/marks";
import { takeReceipt } from "./receipt";
import { describeEntry, receiptLines } from "./words";

/** What a step over coins and goods says beside its receipt. */
interface Trade {
  /** What was done, such as "Bought". */
  how: Text;
  lines?: Text[];
  facts?: Text[];
}

/** Posts the card of a step that only moves coins and goods. A single thing that was gained is its title and picture. */
export function postReceipt(context: Context, actor: string, { how, lines = [], facts = [] }: Trade): Done {
  const receipt = takeReceipt(context);
  const gains = receipt.holders.flatMap(({ actor: holder, got }) =>
    got.flatMap((entry) => (entry.item || entry.material ? { holder, entry } : [])),
  );
  const gain = gains.length === 1 ? gains[0] : undefined;
  const { item, material } = gain?.entry ?? {};
  const pictured =
    gain && material
      ? stacksOf(context, gain.holder).find((held) => keyOf(held.material) === keyOf(material))?.item
      : item;
  const title = gain ? text("card.named", { what: how, name: describeEntry(context, gain.entry) }) : how;
  const spent = receipt.holders.find((holder) => holder.actor === actor)?.gave ?? [];
  const account = receiptLines(context, receipt, { actor, isGainShown: gain !== undefined });
  postOpenly(context, {
    actor,
    title,
    ...(pictured && { img: faceOf(context, pictured).img, link: pictured.uuid }),
    lines: [...lines, ...account],
    facts: [
      ...spent.map((entry) =>
        entry.item
          ? text("card.from", { what: describeEntry(context, entry) })
          : text("card.paid", { cost: describeEntry(context, entry) }),
      ),
      ...facts,
    ],
  });
  // The history has nowhere to fold anything away to.
  const sentences = account.map(({ key, values }) => text(key, values));
  return { summary: text("project.step", { title: how, details: { sentences } }) };
}
