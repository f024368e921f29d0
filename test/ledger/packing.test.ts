import fc from "fast-check";
import { expect, it } from "vitest";
import { fromFlatJson, pack, toFlatJson, unpack } from "../../src/ledger/packing";

it("gives back every flag to the letter, whatever it holds and whatever it was packed against", () => {
  const json = fc.dictionary(
    fc.stringMatching(/^[a-z0-9]{1,3}$/),
    fc.oneof(fc.string({ unit: "binary" }), fc.integer()),
  );
  const flag = fc.oneof(
    fc.string({ unit: "binary" }),
    json.map((inner) => JSON.stringify(inner)),
    json.map((inner) => JSON.stringify({ nested: JSON.stringify(inner) })),
    json.map((inner) => JSON.stringify(inner).replace(":", ": ")),
  );
  const roundTrip = fc.property(fc.array(flag), fc.json(), (flags, dictionary) => {
    expect(fromFlatJson(unpack(pack(toFlatJson(flags), dictionary), dictionary))).toEqual(flags);
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 200 });
});
