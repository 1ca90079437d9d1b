import assert from "node:assert/strict";
import { Euler, Quaternion, Vector3 } from "three";
import { groundAt, nearestOnRail, TWIN_OFFSET } from "../src/playground/course.ts";
import { GLASS } from "../src/playground/room.ts";
import { DESK, enter, HEADSET, hold, press, pushStick, select, type Side } from "./support/device.ts";
import { assertNear } from "./support/library.ts";
import { flow, NARROW, type User } from "./support/user.ts";

const LEVEL = new Quaternion();
/** Places along the course. */
const Z = { stairs: -2.1, terrace: -3.5, slope: -5.5, block: -7.7, onBlock: -8.5 };

async function openPlayground(user: User): Promise<void> {
  await user.dropAvatar();
  await user.tab("Mirror");
  await user.frames(3);
  await user.play(0.5);
}

async function shoot(user: User, name: string): Promise<void> {
  await user.frames(1);
  await user.screenshot(name);
}

/** Lets the game run until the hips have come so far along the course. */
async function runTo(user: User, z: number): Promise<void> {
  for (let tries = 0; (await user.joint("hips")).z > z; tries++) {
    assert.ok(tries < 60, `the hips never came to z = ${z}`);
    await user.play(0.1);
  }
}

async function holdKey(user: User, key: string, meanwhile: () => Promise<void>): Promise<void> {
  await user.page.keyboard.down(key);
  await meanwhile();
  await user.page.keyboard.up(key);
}

/** How far each ankle is over the ground beneath it. */
async function anklesOf(user: User): Promise<number[]> {
  const ankles = [await user.joint("leftFoot"), await user.joint("rightFoot")];
  return ankles.map((ankle) => ankle.y - groundAt(ankle).point[1]);
}

async function assertStanding(user: User, [level = 0]: number[]): Promise<void> {
  // The feet take two more steps to come together.
  await user.play(2.5);
  for (const height of await anklesOf(user)) assertNear(height, level, 0.03);
}

async function fromRail(user: User, side: Side): Promise<number> {
  const knuckle = await user.joint(`${side}MiddleProximal`);
  return nearestOnRail(knuckle)?.point.distanceTo(knuckle) ?? Infinity;
}

/** How far a joint of the second avatar is from where the player's would put it. */
async function twinError(user: User, joint: string): Promise<number> {
  return (await user.joint(joint, "twin")).sub(TWIN_OFFSET).distanceTo(await user.joint(joint));
}

flow(
  "by keyboard the avatar holds the rail, climbs the stairs, comes down the slope and jumps",
  async (user) => {
    const { page } = user;
    await openPlayground(user);
    await user.see("This needs a headset");
    assert.ok(await user.button("Wear it").isDisabled());
    const level = await anklesOf(user);

    await page.keyboard.press("e");
    await user.play(0.6);
    const held = await user.joint("leftHand");
    assertNear(await fromRail(user, "left"), 0, 0.06);
    await holdKey(user, "s", () => user.play(1.5));
    await user.play(0.5);
    await shoot(user, "playground rail");
    assertNear((await user.joint("leftHand")).distanceTo(held), 0, 0.02);
    assertNear((await user.joint("hips")).z, 0.5, 0.35);
    await page.keyboard.press("e");

    await holdKey(user, "w", async () => {
      await runTo(user, Z.stairs);
      await shoot(user, "playground");
      assert.ok((await twinError(user, "head")) > 0.1, "the second avatar comes late");
      await runTo(user, Z.terrace);
    });
    await assertStanding(user, level);
    assert.ok((await user.joint("leftFoot")).y > 1.08);
    assertNear(await twinError(user, "leftFoot"), 0, 0.03);

    await holdKey(user, "w", () => runTo(user, Z.slope));
    await assertStanding(user, level);
    const foot = await user.joint("leftFoot");
    await page.getByText("Keep its own size").click();
    await user.play(0.1);
    assertNear(await page.evaluate(() => studio.figure.scale.y), 1, 1e-5);
    assertNear((await user.joint("leftFoot")).distanceTo(foot), 0, 0.02);
    await user.click("Side");
    await shoot(user, "playground slope");

    await holdKey(user, "w", async () => {
      await runTo(user, Z.block);
      await user.play(1);
      assert.ok((await user.joint("hips")).z > Z.block - 0.4, "the block is in the way");
      await page.keyboard.press("Space");
      await user.play(0.3);
      await shoot(user, "playground jump");
      assert.ok((await user.joint("leftFoot")).y > 0.45);
      await runTo(user, Z.onBlock);
    });
    await assertStanding(user, level);
    assert.ok((await user.joint("leftFoot")).y > 0.45);

    await page.getByLabel("Loss").fill("1");
    await holdKey(user, "d", () => user.play(0.8));
    assert.ok((await twinError(user, "head")) > 0.5, "it knows only what packets tell it");
    await page.getByLabel("Loss").fill("0.3");
    await user.play(3);
    assertNear(await twinError(user, "head"), 0, 0.03);
  },
  DESK,
);

flow(
  "on a phone the avatar is walked by a stick on the screen, and turned by a drag",
  async (user) => {
    const { page } = user;
    await openPlayground(user);
    const { x, y } = await user.centreOf(page.locator(".stick"));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y - 36);
    await runTo(user, Z.stairs);
    await shoot(user, "playground narrow");
    await page.mouse.up();

    await user.stroke([300, 200, 40].map((x) => ({ x, y: 200 })));
    await user.play(1.5);
    const across = (await user.joint("leftEye")).sub(await user.joint("rightEye")).normalize();
    assertNear(across.z, 1, 0.05);
  },
  { ...DESK, viewport: NARROW },
);

flow(
  "in a headset the avatar follows the player, and is walked by stick",
  async (user) => {
    const { page } = user;
    const sign = (words: string) =>
      page.waitForFunction(
        (words) => studio.viewport.scene.getObjectsByProperty("type", "Mesh").some(({ name }) => name.includes(words)),
        words,
        { polling: 20 },
      );
    const eyes = async () => (await user.joint("leftEye")).lerp(await user.joint("rightEye"), 0.5);
    const camera = async () => {
      await user.frames(1);
      return new Vector3(
        ...(await page.evaluate(() => studio.viewport.renderer.xr.getCamera().matrixWorld.elements.slice(12, 15))),
      );
    };
    await openPlayground(user);
    await enter(user, "Wear it");

    const outwards = (side: number) =>
      new Quaternion().setFromEuler(new Euler(0, (side * Math.PI) / 2, (-side * Math.PI) / 2, "YXZ"));
    await hold(user, "head", new Vector3(0, 1.5, 0), LEVEL);
    await hold(user, "left", new Vector3(-0.72, 1.32, 0.08), outwards(1));
    await hold(user, "right", new Vector3(0.72, 1.32, 0.08), outwards(-1));
    for (const down of [true, false]) for (const side of ["left", "right"] as const) await select(user, side, down);
    await sign("your eyes are 1.50 m up");

    const [head, hand] = [new Vector3(0, 1.48, -0.05), new Vector3(0.3, 1.45, -0.35)];
    await hold(user, "head", head, LEVEL);
    await hold(user, "left", new Vector3(-0.42, 1.0, -0.1), LEVEL);
    await hold(user, "right", hand, LEVEL);
    await user.play(1);
    const level = await anklesOf(user);
    assertNear((await eyes()).distanceTo(head), 0, 0.03);
    assertNear((await user.joint("rightHand")).distanceTo(hand), 0.08, 0.07);

    const [real, mirrored] = await page.evaluate(() =>
      [studio.figure, studio.viewport.scene.getObjectByName("reflection")].map((one) =>
        one?.localToWorld(one.position.clone().set(0.1, 1, 0.2)).toArray(),
      ),
    );
    assert.ok(real && mirrored);
    assertNear(new Vector3(2 * GLASS.x - real[0], real[1], real[2]).distanceTo(new Vector3(...mirrored)), 0, 1e-5);

    const reach = async () => (await user.joint("rightIndexDistal")).distanceTo(await user.joint("rightHand"));
    const open = await reach();
    await select(user, "right", true);
    assert.ok((await reach()) < open - 0.01, "the trigger curls the finger");
    await select(user, "right", false);

    await press(user, "left", "squeeze", true);
    await hold(user, "left", new Vector3(-0.25, 1.1, -0.1), LEVEL);
    await user.play(0.6);
    assertNear(await fromRail(user, "left"), 0, 0.06);
    await press(user, "left", "squeeze", false);
    await user.play(0.6);
    assert.ok((await fromRail(user, "left")) > 0.15);

    await pushStick(user, "left", 0, -0.8);
    await runTo(user, Z.terrace);
    await pushStick(user, "left", 0, 0);
    await assertStanding(user, level);
    const standing = await camera();
    assertNear(standing.y, 1.08 + head.y, 0.01);
    assertNear((await eyes()).distanceTo(standing), 0, 0.06);
    await press(user, "right", "a-button", true);
    await user.play(0.3);
    assert.ok((await anklesOf(user)).every((height) => height > 0.4));
    await assertStanding(user, level);

    for (const push of [-1, 0, -1, 0, -1, 0]) await pushStick(user, "right", push, 0).then(() => user.play(0.1));
    await user.play(1);
    await shoot(user, "headset");
    assertNear((await user.joint("leftEye")).sub(await user.joint("rightEye")).normalize().z, 1, 0.01);
    assertNear((await eyes()).distanceTo(standing), 0, 0.06);
    assertNear(await twinError(user, "rightHand"), 0, 0.03);

    await page.evaluate(() => (device.primaryInputMode = "hand"));
    await hold(user, "right", new Vector3(0.3, 1.2, -0.4), LEVEL);
    await user.play(0.5);
    const bare = standing.add(new Vector3(-0.35, 1.2 - head.y, -0.3));
    assertNear((await user.joint("rightHand")).distanceTo(bare), 0.08, 0.08);

    await page.evaluate(() => device.activeSession?.end());
    await user.tab("Rig");
    assertNear((await user.joint("hips")).x, 0, 1e-5);
  },
  HEADSET,
);
