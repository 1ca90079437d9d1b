/** Runs in the browser. Software draws slowly, so a session or a game gets a frame only when the test asks for one. */
declare global {
  var isPaced: (() => boolean) | undefined;
  var advance: (() => void) | undefined;
}

export const FRAME_RATE = 30;

export function pace(): void {
  const [requestFrame, now] = [requestAnimationFrame, performance.now.bind(performance)];
  const isPaced = () => Boolean(globalThis.device?.activeSession ?? document.querySelector(".desk"));
  const waiting: FrameRequestCallback[] = [];
  let time = 0;
  globalThis.requestAnimationFrame = (callback) =>
    isPaced() ? -waiting.push(callback) : requestFrame((real) => callback((time = Math.max(time, real))));
  performance.now = () => (isPaced() ? time : now());
  globalThis.isPaced = isPaced;
  globalThis.advance = () => {
    time += 1000 / FRAME_RATE;
    for (const callback of waiting.splice(0)) callback(time);
  };
}
