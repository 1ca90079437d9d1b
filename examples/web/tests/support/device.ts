/** Works the emulated WebXR device. */
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import type { Quaternion, Vector3 } from "three";
import { NARROW, type User } from "./user.ts";

export type Side = "left" | "right";

const bundle = (contents: string) =>
  buildSync({ stdin: { contents, resolveDir: "tests/support" }, bundle: true, write: false, external: ["*.json"] })
    .outputFiles[0]?.text ?? "";
const pacer = bundle('import { pace } from "./pace.ts"; pace();');
const emulator = pacer + bundle('import "./emulator.ts";');
const room = readFileSync("node_modules/@iwer/sem/captures/office_small.json", "utf8");

export const DESK = { script: pacer };
export const HEADSET = { script: `${emulator}; emulate();`, viewport: { width: 900, height: 500 } };
export const PHONE = { script: `${emulator}; emulate(${room});`, viewport: NARROW };

export async function enter(user: User, label: string): Promise<void> {
  await user.click(label);
  await user.page.locator(".viewport.presenting").waitFor({ state: "attached" });
  await user.frames();
}

export async function hold(user: User, part: Side | "head", position: Vector3, rotation: Quaternion): Promise<void> {
  await user.page.evaluate(
    ([part, position, rotation]) => {
      const held =
        part === "head" ? device : device.primaryInputMode === "hand" ? device.hands[part] : device.controllers[part];
      held?.position.set(...position);
      held?.quaternion.set(...rotation);
    },
    [part, position.toArray(), rotation.toArray()] as const,
  );
  await user.frames(1);
}

export async function pushStick(user: User, side: Side, right: number, back: number): Promise<void> {
  await user.page.evaluate(([side, x, y]) => device.controllers[side]?.updateAxes("thumbstick", x, y), [
    side,
    right,
    back,
  ] as const);
}

export async function press(user: User, side: Side, button: string, down: boolean): Promise<void> {
  await user.page.evaluate(([side, id, value]) => device.controllers[side]?.updateButtonValue(id, value), [
    side,
    button,
    Number(down),
  ] as const);
  await user.frames(1);
}

/** The trigger, which makes the same select events as a finger on a phone's screen. */
export async function select(user: User, side: Side, down: boolean): Promise<void> {
  await press(user, side, "trigger", down);
}
