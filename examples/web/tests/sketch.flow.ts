import assert from "node:assert/strict";
import type { Model } from "vrrig";
import { assertNear, jointPosition, skeletonOf } from "./support/library.ts";
import { flow, type Point, type User } from "./support/user.ts";

/** A rounded bar between two pixels, drawn a little shakily and not quite closed. */
function limb(from: Point, to: Point, radius: number): Point[] {
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  return Array.from({ length: 16 }, (_, i) => {
    const [end, angle] = [i < 8 ? to : from, heading + Math.PI * ((i % 8) / 7 + (i < 8 ? -0.5 : 0.5))];
    const shaky = radius + Math.sin(7 * i);
    return { x: end.x + shaky * Math.cos(angle), y: end.y + shaky * Math.sin(angle) };
  });
}

async function assertShapes(user: User, count: number): Promise<void> {
  assert.deepEqual(await user.page.getByRole("alert").allTextContents(), []);
  assert.equal(await user.fact("Shapes"), String(count));
}

/** Where the joint shows that is nearest to a pixel. */
async function jointNear(user: User, shape: number, { x, y }: Point): Promise<Point> {
  const places = await user.page
    .getByRole("button", { name: `Shape ${shape}, ` })
    .evaluateAll((markers) =>
      markers
        .map((marker) => marker.getBoundingClientRect())
        .map((box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 })),
    );
  const [nearest] = places.sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
  assert.ok(nearest);
  return nearest;
}

/** Each edge is run once in each direction, and Euler's count is that of one sphere. */
function assertOneClosedSurface(model: Model): void {
  const mesh = model.mesh();
  assert.ok(mesh);
  const corners = new Uint32Array(3 * mesh.triangleCount());
  mesh.getTriangles(corners, mesh.triangleCount());
  const pairs = Array.from(corners, (from, i) => [from, corners[i % 3 === 2 ? i - 2 : i + 1]]);
  const edges = new Set(pairs.map(String));
  assert.equal(edges.size, corners.length);
  assert.ok(pairs.every((pair) => edges.has(String(pair.toReversed()))));
  assert.equal(mesh.vertexCount() - edges.size / 2 + mesh.triangleCount(), 2);
}

flow("outlines are drawn, cut, moved and merged into a creature, which is animated", async (user) => {
  await user.click("Sketch one");
  await user.stroke([
    { x: 200, y: 200 },
    { x: 300, y: 200 },
    { x: 400, y: 200 },
  ]);
  await user.page.getByRole("alert").waitFor();
  await user.stroke(limb({ x: 290, y: 350 }, { x: 510, y: 350 }, 65));
  await user.stroke(limb({ x: 170, y: 400 }, { x: 170, y: 630 }, 24));
  await user.stroke(limb({ x: 600, y: 210 }, { x: 680, y: 225 }, 42));
  await assertShapes(user, 3);

  await user.check("Cut");
  await user.stroke([
    { x: 120, y: 540 },
    { x: 220, y: 540 },
  ]);
  await assertShapes(user, 4);
  await user.screenshot("sketch cut");
  await user.undo();
  await assertShapes(user, 3);
  await user.check("Sharp");
  await user.stroke([
    { x: 120, y: 600 },
    { x: 220, y: 600 },
  ]);
  await assertShapes(user, 4);

  await user.check("Move");
  await user.click("Shape 4, root");
  await user.click("Delete");
  const before = await user.centreOf(user.button("Shape 2, root"));
  await user.drag("Shape 2, root", 120, 0);
  assert.ok(Math.abs((await user.centreOf(user.button("Shape 2, root"))).x - before.x - 120) < 2);
  await user.click("Mirror");
  await assertShapes(user, 4);
  await user.screenshot("sketch move");

  await user.check("Merge");
  await user.stroke([await jointNear(user, 2, { x: 290, y: 400 }), await jointNear(user, 1, { x: 290, y: 350 })]);
  await assertShapes(user, 3);
  await user.check("Split");
  await user.stroke([await jointNear(user, 3, { x: 510, y: 400 }), { x: 480, y: 350 }]);
  await assertShapes(user, 2);
  await user.check("Connect");
  await user.stroke([await jointNear(user, 2, { x: 600, y: 210 }), await jointNear(user, 1, { x: 560, y: 340 })]);
  await assertShapes(user, 1);
  await user.click("¾");
  await user.frames();
  await user.screenshot("sketch merged");
  const merged = await user.download();
  const [low, high] = [new Float32Array(3), new Float32Array(3)];
  assertOneClosedSurface(merged);
  merged.mesh()?.getBounds(low, high);
  assert.ok((high[1] ?? 0) - (low[1] ?? 0) > 1, "it reaches from its feet to its head");

  await user.click("Animate it");
  await user.click("Save key");
  const end = (await user.page.locator(".marker.end").first().getAttribute("aria-label")) ?? "";
  await user.drag(end, 30, -40);
  await user.click("Save key");
  await user.screenshot("sketch posed");
  const model = await user.download();
  assert.ok(skeletonOf(model).jointCount() >= 6);
  const travel = (model: Model) => jointPosition(model, end, 0).distanceTo(jointPosition(model, end, 0.4));
  assert.ok(travel(model) > 0.03);

  // Sketched on and animated again, it keeps its keys.
  await user.tab("Sketch");
  await user.check("Draw");
  await user.click("Front");
  await user.stroke(limb({ x: 120, y: 150 }, { x: 200, y: 160 }, 25));
  await user.whileEditing(() => user.click("Animate it"));
  assert.deepEqual(await user.keyTimes(), ["0.00", "0.40"]);
  const again = await user.download();
  assert.ok(skeletonOf(again).jointCount() > skeletonOf(model).jointCount());
  assertNear(travel(again), travel(model), 1e-3);
});
