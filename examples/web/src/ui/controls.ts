/** The page's controls. What an action throws, or rejects with, reaches the shell, which shows its message. */
import type { IconNode } from "lucide";
import { type Child, element, icon } from "./dom.ts";

export type Action = () => unknown;

export function section(title: string, ...children: Child[]): HTMLElement {
  return element("section", "section", element("h2", "", title), ...children);
}

export function row(...children: Child[]): HTMLElement {
  return element("div", "row", ...children);
}

export function note(text = ""): HTMLElement {
  return element("p", "note", text);
}

/** A list of names and values. */
export function facts(entries: Record<string, string>): HTMLElement {
  const rows = Object.entries(entries).flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]);
  return element("dl", "facts", ...rows);
}

export function button(label: string, shape: IconNode, action: Action, style = ""): HTMLButtonElement {
  const made = element("button", `button ${style}`.trim());
  made.addEventListener("click", action);
  relabel(made, label, shape);
  return made;
}

/** A button that shows its icon alone. */
export function iconButton(label: string, shape: IconNode, action: Action): HTMLButtonElement {
  return button(label, shape, action, "square");
}

export function relabel(target: HTMLButtonElement, label: string, shape: IconNode): void {
  target.replaceChildren(icon(shape), element("span", "label", label));
  target.ariaLabel = label;
  if (target.classList.contains("square")) target.title = label;
}

export function field(label: string, input: HTMLInputElement): HTMLElement {
  return element("label", "field", label, input);
}

/** The label's `control` is the switch. */
export function toggle(label: string, on: boolean, change: (on: boolean) => void): HTMLLabelElement {
  const input = element("input");
  input.type = "checkbox";
  input.role = "switch";
  input.checked = on;
  input.addEventListener("change", () => change(input.checked));
  return element("label", "toggle", label, input);
}

export interface Range {
  min: number;
  max: number;
  step: number;
  value: number;
  format(value: number): string;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)} %`;
}

export function centimetres(metres: number): string {
  return `${Math.round(100 * metres)} cm`;
}

export function slider(label: string, range: Range, change: (value: number) => void): HTMLElement {
  const input = element("input");
  input.type = "range";
  input.ariaLabel = label;
  input.min = String(range.min);
  input.max = String(range.max);
  input.step = String(range.step);
  input.valueAsNumber = range.value;
  const shown = element("span", "figure", range.format(range.value));
  input.addEventListener("input", () => {
    shown.textContent = range.format(input.valueAsNumber);
    change(input.valueAsNumber);
  });
  return element("label", "slider", label, shown, input);
}

export interface Option<Value> {
  value: Value;
  label: string;
  icon?: IconNode;
}

/** A strip of options of which one is chosen, at first the first. */
export class Choice<Value> {
  readonly element = element("div", "choice");
  private readonly inputs = new Map<Value, HTMLInputElement>();
  private chosen: Value;

  constructor(label: string, options: readonly Option<Value>[], change?: (value: Value) => void) {
    this.element.role = "radiogroup";
    this.element.ariaLabel = label;
    for (const option of options) {
      const input = element("input");
      input.type = "radio";
      input.name = label;
      input.addEventListener("change", () => {
        this.chosen = option.value;
        change?.(option.value);
      });
      this.inputs.set(option.value, input);
      this.element.append(element("label", "", input, ...(option.icon ? [icon(option.icon)] : []), option.label));
    }
    if (!options[0]) throw new RangeError(`${label} has no options`);
    this.chosen = this.value = options[0].value;
  }

  get value(): Value {
    return this.chosen;
  }

  set value(value: Value) {
    this.chosen = value;
    for (const [candidate, input] of this.inputs) input.checked = candidate === value;
  }
}
