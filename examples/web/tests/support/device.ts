/** Works the emulated WebXR device. */
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import type { Quaternion, Vector3 } from "three";
import { NARROW, type User } from "./user.ts";

export type Side = "left" | "right";

const bundle = await build({
  entryPoints: ["tests/support/emulator.ts"],
  bundle: true,
  write: false,
  external: ["*.json"],
});
const emulator = bundle.outputFiles[0]?.text ?? "";
const room = readFileSync("node_modules/@iwer/sem/captures/office_small.json", "utf8");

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

/** The trigger, which makes the same select events as a finger on a phone's screen. */
export async function select(user: User, side: Side, down: boolean): Promise<void> {
  await user.page.evaluate(([side, value]) => device.controllers[side]?.updateButtonValue("trigger", value), [
    side,
    Number(down),
  ] as const);
  await user.frames(1);
}
