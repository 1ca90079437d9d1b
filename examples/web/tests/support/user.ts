/** A person at the page, in headless Chromium. Screenshots go to build-web/screenshots. */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium, type Locator, type Page } from "playwright-core";
import { Vector3 } from "three";
import type { Model } from "vrrig";
import { createSite, ROOT, serve } from "../../tools/site.ts";
import { decodeValid, riggedMannequin } from "./library.ts";
import { FRAME_RATE } from "./pace.ts";

export interface Point {
  x: number;
  y: number;
}

/** Milliseconds to wait for anything. Drawing in software, on a busy machine, is slow. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);
const DESKTOP = { width: 1100, height: 700 };
export const NARROW = { width: 390, height: 780 };

const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find((path) => existsSync(path));
assert.ok(executablePath, "put chromium on the PATH, or its path in CHROMIUM");

const site = await createSite();
const address = await serve(site, 0);
// Smooth edges would add a third to the time.
const browser = await chromium.launch({
  executablePath,
  args: [
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--webgl-antialiasing-mode=none",
    "--disable-gpu-compositing",
  ],
});
// A window takes seconds to open, so a blank tab holds one for all the tests.
const tabs = await browser.newContext();
await tabs.newPage();
after(() => Promise.all([browser.close(), site.dispose()]));

export interface Setup {
  viewport?: { width: number; height: number };
  /** Runs before the page's own scripts. */
  script?: string;
}

/** A test in a new tab, which also fails on any error in the console. */
export function flow(name: string, steps: (user: User) => Promise<void>, setup: Setup = {}): void {
  test(name, { timeout: 3 * PATIENCE }, async () => {
    const page = await tabs.newPage();
    await page.setViewportSize(setup.viewport ?? DESKTOP);
    const faults: string[] = [];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    if (setup.script) await page.addInitScript(setup.script);
    const user = new User(page);
    try {
      await page.goto(address);
      await page.getByRole("tablist").waitFor();
      await steps(user);
    } catch (error) {
      await user.screenshot(`failed ${name}`);
      throw error;
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}

export class User {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(name: string): Promise<void> {
    await this.button(name).click();
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  /** Turns a switch on, or takes an option. */
  async check(name: string): Promise<void> {
    await this.page.getByLabel(name, { exact: true }).and(this.page.locator("input")).check();
  }

  async see(text: string | RegExp): Promise<void> {
    await this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  async drop(name: string, content: Uint8Array | string): Promise<void> {
    await this.dropAll({ [name]: content });
  }

  async dropAll(files: Record<string, Uint8Array | string>): Promise<void> {
    await this.page.evaluate(
      (files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, base64] of files)
          dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")] as const),
    );
  }

  /** Drops a model, and waits until it is the character. */
  async open(name: string, content: Uint8Array | string, others = {}): Promise<void> {
    await this.whileEditing(() => this.dropAll({ [name]: content, ...others }));
  }

  /** Waits until the document has changed. */
  async whileEditing(action: () => Promise<void>): Promise<void> {
    const before = await this.page.evaluateHandle(() => studio.work);
    await action();
    await this.page.waitForFunction((before) => studio.work !== before, before, { polling: 20 });
  }

  async undo(): Promise<void> {
    await this.whileEditing(() => this.page.keyboard.press("Control+z"));
  }

  async redo(): Promise<void> {
    await this.whileEditing(() => this.page.keyboard.press("Control+Shift+z"));
  }

  async chosenTab(): Promise<string | null> {
    return this.page.getByRole("tab", { selected: true }).textContent();
  }

  async keyTimes(): Promise<(string | undefined)[]> {
    return this.page.locator(".key").evaluateAll((keys) => keys.map((key) => key.dataset.time));
  }

  /** A value in one of the panel's lists. */
  async fact(name: string): Promise<string | null> {
    return this.page.locator(`dt:text-is('${name}') + dd`).textContent();
  }

  /** The cosine between a direction and the way from the character to the camera, seen from above. */
  async viewedFrom(direction: Vector3): Promise<number> {
    const way = await this.page.evaluate(() => studio.viewport.focus.sub(studio.viewport.camera.position).toArray());
    return -new Vector3(...way).setY(0).normalize().dot(direction);
  }

  /** The red, green and blue that are drawn at a point of the scene. */
  async colourAt(point: Vector3): Promise<number[]> {
    return this.page.evaluate((point) => {
      const { renderer, scene, camera } = studio.viewport;
      const { x, y } = studio.viewport.project(camera.position.clone().fromArray(point));
      const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
      renderer.render(scene, camera);
      gl.readPixels(x, gl.drawingBufferHeight - y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return [...pixel.subarray(0, 3)];
    }, point.toArray());
  }

  async dropAvatar(): Promise<void> {
    await this.open("avatar.glb", riggedMannequin());
  }

  async centreOf(target: Locator): Promise<Point> {
    await this.frames();
    const box = await target.boundingBox();
    assert.ok(box);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  async stroke(points: Point[]): Promise<void> {
    for (const [index, { x, y }] of points.entries()) {
      await this.page.mouse.move(x, y);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Drags a button by so many pixels. */
  async drag(name: string, right: number, down: number): Promise<void> {
    const { x, y } = await this.centreOf(this.button(name));
    await this.stroke([0, 0.5, 1].map((share) => ({ x: x + share * right, y: y + share * down })));
  }

  async save(label: string): Promise<{ name: string; bytes: Uint8Array }> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.click(label)]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** The GLB, which must pass gltf-validator. */
  async download(): Promise<Model> {
    return decodeValid((await this.save("Download GLB")).bytes);
  }

  /** Where a joint is drawn in the world: the character's, or that of the figure with a name. */
  async joint(name: string, of = ""): Promise<Vector3> {
    const place = await this.page.evaluate(
      ([name, of]) => {
        const figure = of ? (studio.viewport.scene.getObjectByName(of) as typeof studio.figure) : studio.figure;
        const joint = figure.rigged.bones.joints[figure.rigged.skeleton.findJoint(name)];
        return joint && figure.localToWorld(joint.clone()).toArray();
      },
      [name, of] as const,
    );
    assert.ok(place, `there is no joint ${name}`);
    return new Vector3(...place);
  }

  /** Waits for frames of the page or, where those are paced, gives it some. */
  async frames(count = 2): Promise<void> {
    await this.page.evaluate(async (count) => {
      for (let i = 0; i < count; i++) {
        await new Promise((resolve) =>
          globalThis.isPaced?.() ? setTimeout(resolve, 10) : requestAnimationFrame(resolve),
        );
        globalThis.advance?.();
      }
    }, count);
  }

  /** Lets a paced game run for a time, and draws nothing of it. */
  async play(seconds: number): Promise<void> {
    await this.page.evaluate(
      (count) => {
        const { renderer } = studio.viewport;
        const render = renderer.render.bind(renderer);
        renderer.render = Function.prototype as typeof render;
        for (let i = 0; i < count; i++) globalThis.advance?.();
        renderer.render = render;
      },
      Math.round(seconds * FRAME_RATE),
    );
  }

  async screenshot(name: string): Promise<Buffer> {
    return this.page.screenshot({ path: join(ROOT, "build-web/screenshots", `${name.replace(/\W+/g, "-")}.png`) });
  }
}
