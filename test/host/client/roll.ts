import { getProperty, listAt, textAt, dataAt, type Data } from "../common/data";
import { parseFormula, type Die } from "./formula";

/** Each client has its own subclass, which draws from that client's `CONFIG.Dice.randomUniform`. */
export abstract class HostRoll {
  formula: string;
  total: number | undefined;
  dice: Die[];
  readonly #evaluate: (uniform: () => number) => number;

  constructor(
    formula: string,
    data: Data = {},
    readonly options: Data = {},
  ) {
    const parsed = parseFormula(
      formula.replace(/@([\w.-]+)/g, (_, path: string) => String(getProperty(data, path) ?? 0)),
    );
    this.formula = parsed.formula;
    this.dice = parsed.dice;
    this.#evaluate = parsed.evaluate;
  }

  static validate(formula: string): boolean {
    try {
      parseFormula(formula.replace(/@[\w.-]+/g, "1"));
      return true;
    } catch {
      return false;
    }
  }

  protected abstract uniform(): number;

  async evaluate(): Promise<this> {
    if (this.total !== undefined) throw new Error("The Roll has already been evaluated and is now immutable.");
    this.total = this.#evaluate(() => this.uniform());
    return Promise.resolve(this);
  }

  toJSON(): Data {
    const { formula, total, options } = this;
    const terms = this.dice.map((die) => ({ class: "Die", ...die }));
    return { class: "Roll", options, formula, terms, total, evaluated: total !== undefined };
  }
}

export type RollClass = (new (formula: string, data?: Data, options?: Data) => HostRoll) & {
  validate(formula: string): boolean;
  fromData(data: Data): HostRoll;
};

export function createRollClass(dice: { randomUniform(): number }): RollClass {
  return class Roll extends HostRoll {
    static fromData(data: Data): HostRoll {
      const roll = new Roll(textAt(data, "formula"), {}, dataAt(data, "options"));
      if (data.evaluated) Object.assign(roll, { total: data.total, dice: listAt<Die>(data, "terms") });
      return roll;
    }

    protected uniform(): number {
      return dice.randomUniform();
    }
  };
}

/** Makes the next dice show these faces, each given as `[face, sides]`. Later dice are random again. */
export function scriptDice(dice: { randomUniform(): number }, faces: [face: number, sides: number][]): void {
  const queue = faces.map(([face, sides]) => 1 - (face - 0.5) / sides);
  dice.randomUniform = () => queue.shift() ?? Math.random();
}
