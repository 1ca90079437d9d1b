import type { Drag, Pointer } from "./dom.ts";

const PIXELS_A_PRESS = 8;
const ARROWS: Record<string, [right: number, down: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A pause of so many milliseconds ends a run of presses, which is one drag and so one step to undo. */
const PAUSE = 600;

/** Lets the arrow keys drag a focused element, as a pointer would from its middle. `cancel` drops a drag under way. */
export function onNudge(target: HTMLElement, start: (from: Pointer) => Drag | undefined, cancel: AbortSignal): void {
  let run: { drag: Drag; at: Pointer; listeners: AbortController } | undefined;
  let timer = 0;
  const stop = (): Drag | undefined => {
    const ended = run;
    run = undefined;
    clearTimeout(timer);
    ended?.listeners.abort();
    return ended?.drag;
  };
  const finish = (): void => stop()?.end(true);
  const begin = (shiftKey: boolean): typeof run => {
    const { left, top, width, height } = target.getBoundingClientRect();
    const at = { clientX: left + width / 2, clientY: top + height / 2, shiftKey };
    const drag = start(at);
    if (!drag) return undefined;
    // Whatever the user does next must find the move made.
    const listeners = new AbortController();
    const first = { capture: true, signal: listeners.signal };
    addEventListener("pointerdown", finish, first);
    addEventListener("keydown", (event) => (ARROWS[event.key] && event.shiftKey === shiftKey) || finish(), first);
    return { drag, at, listeners };
  };

  cancel.addEventListener("abort", stop);
  target.addEventListener("keydown", (event) => {
    const way = ARROWS[event.key];
    if (!way || !(run ??= begin(event.shiftKey))) return;
    event.preventDefault();
    const { clientX, clientY } = run.at;
    run.at = { ...run.at, clientX: clientX + PIXELS_A_PRESS * way[0], clientY: clientY + PIXELS_A_PRESS * way[1] };
    run.drag.move(run.at);
    clearTimeout(timer);
    timer = window.setTimeout(finish, PAUSE);
  });
}
