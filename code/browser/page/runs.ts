// The answers of `qproof learn`; docs/learn.md describes its JSON.
import { digits } from "./answers";
import { table } from "./dom";
import type { Setup } from "./fields";
import type { Mark, Panel } from "./plot";

type Summary = Record<"median" | "q05" | "q95", number | null>;

interface Checkpoint {
  updates: number;
  error: Summary;
  policy_value: Summary | null;
  optimal_policy_fraction: number | null;
}

export interface Ensemble {
  optimal_value: number | null;
  checkpoints: Checkpoint[];
}

export type Ensembles = [Setup, Ensemble][];

/**
 * The lengths to ask for before the full one. A seed fixes the runs, so each answer extends the one
 * before, and whatever is on show when the user stops is the whole answer of a command.
 */
export function previews(updates: string | null): number[] {
  const total = Number(updates?.replaceAll("_", "") ?? 1e6);
  const lengths = [];
  // Any other text goes straight to the command, which will say what is wrong with it.
  if (Number.isInteger(total) && total <= 1e15) {
    for (let length = 1e4; 3 * length < total; length *= 5) lengths.push(length);
  }
  return lengths;
}

function bands(ensembles: Ensembles, measure: "error" | "policy_value"): Mark[] {
  return ensembles.flatMap(([setup, { checkpoints }]): Mark[] => {
    const colour = setup === "A" ? 0 : 1;
    const rows = (...keys: (keyof Summary)[]) =>
      checkpoints.map((c) => [c.updates, ...keys.map((key) => c[measure]?.[key] ?? null)]);
    return [
      { style: "band", label: "", colour, rows: rows("q05", "q95") },
      { style: "line", label: `setup ${setup}`, colour, rows: rows("median") },
    ];
  });
}

export function panels(ensembles: Ensembles): Panel[] {
  const first = ensembles[0]?.[1];
  if (!first) return [];
  const x = { label: "updates", log: true };
  const errors = bands(ensembles, "error");
  const log = errors.some(({ rows }) => rows.some((row) => row[1]));
  const rows = first.checkpoints.map(({ updates }) => [updates, first.optimal_value]);
  const optimum: Mark = { style: "bound", label: "optimal", colour: 0, rows };
  return [
    { x, y: { label: "error ‖Q − Q*‖", log }, marks: errors },
    {
      x,
      y: { label: "value of the greedy policy" },
      marks: [...bands(ensembles, "policy_value"), optimum],
    },
  ];
}

export function lastCheckpoints(ensembles: Ensembles): HTMLElement {
  const head = ["setup", "updates", "error", "value", "share optimal"];
  const rows = ensembles.flatMap(([setup, { checkpoints }]) =>
    checkpoints
      .slice(-1)
      .map(({ updates, error, policy_value, optimal_policy_fraction }) => [
        setup,
        updates.toLocaleString("en"),
        ...[error.median, policy_value?.median, optimal_policy_fraction].map((x) => digits(x)),
      ]),
  );
  return table("The last checkpoint", head, rows);
}
