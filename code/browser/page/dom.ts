// Elements. Strings become text, never markup.

export type Content = Node | string;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...content);
  return element;
}

export function find<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Each option is a box with its value, so that a line breaks between options. */
export function code(options: string): HTMLElement {
  const boxes = options.split(/ (?=--)/).flatMap((option) => [" ", make("span", {}, option)]);
  return make("code", {}, ...boxes.slice(1));
}

export const button = (onclick: () => void, ...content: Content[]) =>
  make("button", { type: "button", onclick }, ...content);

export function save(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** It scrolls by itself, also by keyboard. */
export function table(name: string, head: string[], rows: string[][]): HTMLElement {
  const row = (tag: "th" | "td", cells: string[]) =>
    make("tr", {}, ...cells.map((text) => make(tag, {}, text)));
  const body = make("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return make(
    "div",
    { className: "qp-rows", role: "region", ariaLabel: name, tabIndex: 0 },
    make("table", {}, make("thead", {}, row("th", head)), body),
  );
}
