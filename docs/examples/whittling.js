// A whole ruleset, as another module's script: three good strokes finish the piece, and a 1 ruins it.

const say = (name, values) => ({ key: `whittling.${name}`, values });

const OUTCOMES = [
  { id: "good", label: say("good"), tone: "good" },
  { id: "slip", label: say("slip"), tone: "bad" },
  { id: "split", label: say("split"), tone: "awful" },
];

const outcomeOf = (face, against) => ({ id: face === 1 ? "split" : face >= against ? "good" : "slip" });

const whittling = {
  id: "whittling",
  name: say("name"),
  tasks: ["craft"],
  needsItem: true,
  approval: "never",
  settings: [{ name: "against", label: say("against"), type: "integer", initial: 4, min: 2, max: 6, house: true }],
  profile: [],
  starters: [],
  fields: () => [
    { name: "price", label: { key: "rules.field.price.label" }, type: "money", initial: null, from: "item" },
  ],
  roles: () => [],
  jobFor: ({ task, coin, subject, given }) => ({
    ruleset: "whittling",
    task,
    coin,
    price: given.price ?? subject.price,
  }),

  quote({ price, coin = 0.01 }, { against }) {
    if (!(price > 0)) return { ok: false, reasons: [{ key: "rules.needsPrice" }] };
    const materials = Math.ceil(price / 4 / coin) * coin;
    return {
      ok: true,
      materials,
      needs: "coins",
      fees: 0,
      duration: { value: 3, unit: "hours" },
      checks: 3,
      difficulty: against,
      difficultyLabel: say("needs", { against }),
      quantity: 1,
      lines: [{ figure: "materials", text: say("wood", { cost: { money: materials } }) }],
      warnings: [],
      requests: [],
    };
  },

  dayMinutes: () => 480,
  start: () => ({ left: 3 }),
  readState: (stored) => (Number.isInteger(stored?.left) ? stored : undefined),
  progress: ({ left }) => ({ done: 1 - left / 3, label: say("left", { left }) }),

  asks({ left }, _job, { against }) {
    const stroke = { id: "stroke", kind: "roll", who: 0, workers: [0], minutes: 60, label: say("stroke") };
    return left ? [{ ...stroke, formula: "1d6", against, under: false, outcomes: OUTCOMES, notes: [] }] : [];
  },
  judge: (_state, { against }, { total }) => outcomeOf(total, against),
  odds: (_state, { against }) => [1, 2, 3, 4, 5, 6].map((face) => [outcomeOf(face, against), 1 / 6]),

  step(state, input) {
    const end = (status, ...effects) => ({ state: { left: 0 }, effects: [...effects, { kind: "end", status }] });
    if (input.kind === "cancel") return end("cancelled");
    if (input.kind !== "roll") return { state, effects: [] };
    const time = { kind: "time", minutes: 60, workers: [0] };
    if (input.outcome.id === "split") return end("ruined", time);
    const left = state.left - Number(input.outcome.id === "good");
    return left ? { state: { left }, effects: [time] } : end("finished", time, { kind: "deliver", condition: {} });
  },
};

Hooks.once("make-and-mend.init", (api) => api.registerRuleset(whittling));
