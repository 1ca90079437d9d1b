import { createElement, type IconNode } from "lucide";

/** Strings become text nodes, never markup, so a name from a file is safe anywhere. */
export type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function icon(shape: IconNode): SVGElement {
  return createElement(shape, { class: "icon", "aria-hidden": "true" });
}

/** A mouse or a finger, or the arrow keys in place of one. */
export type Pointer = Pick<PointerEvent, "clientX" | "clientY" | "shiftKey">;

export interface Drag {
  move(pointer: Pointer): void;
  /** `moved` is false after a click or a tap. */
  end(moved: boolean): void;
}

const CLICK_RADIUS = 3;

/** Calls `start` for each press on `target`, and hands the pointer to the drag that it returns, if any. */
export function onDrag(target: HTMLElement, start: (event: PointerEvent) => Drag | undefined): void {
  let [dragging, moved] = [false, false];
  // The browser follows a drag with a click, which it was not.
  target.addEventListener("click", (event) => moved && event.detail > 0 && event.stopImmediatePropagation(), true);
  target.addEventListener("pointerdown", (press) => {
    const drag = press.button === 0 && !dragging ? start(press) : undefined;
    if (!drag) return;
    press.stopPropagation();
    target.setPointerCapture(press.pointerId);
    [dragging, moved] = [true, false];

    const listeners = new AbortController();
    const follow = (type: "pointermove" | "pointerup" | "pointercancel", action: (event: PointerEvent) => void): void =>
      window.addEventListener(type, (event) => event.pointerId === press.pointerId && action(event), listeners);
    const finish = (): void => {
      listeners.abort();
      dragging = false;
      drag.end(moved);
    };
    follow("pointermove", (event) => {
      moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_RADIUS;
      if (moved) drag.move(event);
    });
    follow("pointerup", finish);
    follow("pointercancel", finish);
  });
}

/** Never settles if the dialog is dismissed. */
export function chooseFiles(accept = ""): Promise<File[]> {
  const input = Object.assign(element("input"), { type: "file", accept, multiple: true });
  input.click();
  return new Promise((resolve) => input.addEventListener("change", () => resolve([...(input.files ?? [])])));
}

export function download(bytes: Uint8Array, name: string): void {
  const link = element("a");
  link.href = URL.createObjectURL(new Blob([bytes.slice()]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
