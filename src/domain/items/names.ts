import { cached } from "../../core/cache";

/** A name as it is compared: letter case, kinds of space and invisible marks make no difference. */
export const foldName = cached(50_000, (name: string): string =>
  name
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase(),
);
