// Draws numbers that the library has computed. figures/drawing.hpp writes the same records.
import * as Plot from "@observablehq/plot";
import { make } from "./dom";

export type Row = (number | null)[];

export interface Mark {
  style: "line" | "path" | "bound" | "points" | "band" | "arrows" | "cells" | "text";
  label: string;
  colour: number;
  rows: Row[];
}

export interface Axis {
  label: string;
  log?: boolean;
  range?: number[];
}

export interface Panel {
  x: Axis;
  y: Axis;
  equal_aspect?: boolean;
  marks: Mark[];
}

const COLOURS = ["var(--qp-accent)", "var(--qp-twin)"];
const MUTED = "var(--pst-color-text-muted)";

function colourOf({ style, colour }: Mark): string {
  if (style === "bound") return "currentColor";
  return style === "path" || style === "arrows" ? MUTED : (COLOURS[colour] ?? MUTED);
}

// Dashes tell the lines apart without their colours.
function dashesOf({ style, colour }: Mark): string {
  if (style === "bound") return "2 3";
  return style === "line" && colour === 1 ? "7 2" : "none";
}

function plotted(mark: Mark, panel: Panel): Plot.Markish {
  const { rows } = mark;
  const column = (axis: Axis, index: number) =>
    rows.map((row) => (axis.log && row[index] === 0 ? null : row[index]));
  const [x, y] = [column(panel.x, 0), column(panel.y, 1)];
  const [x2, y2] = [column(panel.x, 2), column(panel.y, 3)];
  const colour = colourOf(mark);
  switch (mark.style) {
    case "points":
      return Plot.dot(rows, { x, y, fill: colour, r: 4 });
    case "text":
      return Plot.text(rows, { x, y, text: () => mark.label, fontWeight: "bold" });
    case "band":
      return Plot.areaY(rows, { x, y1: y, y2: column(panel.y, 2), fill: colour, opacity: 0.2 });
    case "arrows":
      return Plot.arrow(rows, { x1: x, y1: y, x2, y2, stroke: colour, strokeWidth: 0.7 });
    case "cells":
      return Plot.rect(rows, {
        x1: x,
        y1: y,
        x2,
        y2,
        fill: colour,
        fillOpacity: (r) => r[4] / 2,
        stroke: "var(--qp-rule)",
      });
    default: {
      const strokeWidth = mark.style === "path" ? 0.8 : 1.6;
      const strokeDasharray = dashesOf(mark);
      return Plot.line(rows, { x, y, stroke: colour, strokeWidth, strokeDasharray, clip: true });
    }
  }
}

/** An axis without a label is not shown. */
function scale({ label, log, range }: Axis): Plot.ScaleOptions {
  return {
    type: log ? "log" : "linear",
    label,
    labelArrow: "none",
    ticks: 4,
    ...(range?.length ? { domain: range } : {}),
    ...(label ? {} : { axis: null }),
  };
}

function key(mark: Mark): HTMLElement {
  const sample = make("i", {});
  sample.style.color = colourOf(mark);
  sample.dataset.style = dashesOf(mark) === "7 2" ? "dashed" : mark.style;
  return make("span", {}, sample, mark.label);
}

function drawn(panel: Panel, width: number): HTMLElement {
  const plot = Plot.plot({
    width,
    ...(panel.equal_aspect ? { aspectRatio: 1 } : { height: 250 }),
    marginTop: 28,
    marginLeft: 54,
    marginBottom: 40,
    style: { fontSize: "12px" },
    ariaLabel: `Plot of ${panel.y.label || "the lake"} ${panel.x.label && `against ${panel.x.label}`}`,
    x: scale(panel.x),
    y: { ...scale(panel.y), ...(panel.y.log ? { tickFormat: "~g" } : {}) },
    opacity: { type: "identity" },
    insetTop: 3,
    insetBottom: 3,
    marks: panel.marks.map((mark) => plotted(mark, panel)),
  });
  const named = panel.marks.filter(({ label, style }) => label && style !== "text");
  return make("div", {}, plot, make("p", { className: "qp-key" }, ...named.map(key)));
}

/** Fills an element with panels: two to a row, or one on a phone. */
export class Plots {
  #panels: Panel[] = [];
  #width = 0;

  constructor(private readonly element: HTMLElement) {
    new ResizeObserver(() => {
      if (element.clientWidth !== this.#width) requestAnimationFrame(() => this.show(this.#panels));
    }).observe(element);
  }

  show(panels: Panel[]): void {
    this.#panels = panels;
    this.#width = this.element.clientWidth;
    const columns = this.#width > 560 && panels.length > 1 ? 2 : 1;
    const width = Math.floor(this.#width / columns) - 1;
    this.element.replaceChildren(...(width > 0 ? panels.map((panel) => drawn(panel, width)) : []));
  }
}
