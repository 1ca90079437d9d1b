/** bindings/wasm by itself, in Node.js. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import * as vrrig from "vrrig";
import { LAYOUTS, SIGNATURES } from "../../../bindings/wasm/src/shapes.g.ts";
import { ROOT, WASM } from "../tools/site.ts";
import { context, decodeValid, library, skeletonOf } from "./support/library.ts";

const TRIANGLE = { vertexCount: 3, triangleCount: 1, positions: [0, 0, 0, 1, 0, 0, 0, 2, 0] };

test("every struct is laid out as the compiler has it for WebAssembly", () => {
  const snake = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const claims = Object.entries(LAYOUTS).flatMap(([struct, { size, fields }]) => [
    `sizeof(vrrig_${struct}) == ${size}`,
    ...fields.map(([name, offset]) => `__builtin_offsetof(vrrig_${struct}, ${snake(name)}) == ${offset}`),
  ]);
  const input = ["#include <vrrig/vrrig.h>", ...claims.map((claim) => `_Static_assert(${claim}, "");`)].join("\n");
  const options = ["--target=wasm32", "-ffreestanding", "-fsyntax-only", `-I${join(ROOT, "include")}`, "-xc", "-"];
  execFileSync("clang", options, { input });
  assert.ok(claims.length > 200);
});

test("every exported call is a method, with a word for each parameter", () => {
  const code = new WebAssembly.Module(readFileSync(WASM));
  const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => 0 }) });
  const { exports } = new WebAssembly.Instance(code, imports);
  const calls = Object.keys(exports).filter((name) => /^vrrig_/.test(name) && !/_(init|destroy|retain)$/.test(name));
  assert.deepEqual(calls.map((name) => name.slice("vrrig_".length)).sort(), Object.keys(SIGNATURES).sort());
  for (const [name, { steps }] of Object.entries(SIGNATURES)) {
    const words = steps.map((step) => (step === "bytes" ? 3 : typeof step === "object" && "sized" in step ? 2 : 1));
    assert.equal(
      (exports[`vrrig_${name}`] as () => void).length,
      words.reduce((sum, count) => sum + count, 0),
      name,
    );
  }
  assert.equal(library.version(), vrrig.VERSION);
});

test("arrays, strings and structs go in and come out", () => {
  using mesh = context.meshCreate({ ...TRIANGLE, indices: new Uint32Array([2, 0, 1]) });
  const [low, high] = [new Float32Array(3), new Float32Array(3)];
  mesh.getBounds(low, high);
  assert.deepEqual([...low, ...high], [0, 0, 0, 1, 2, 0]);

  const up: vrrig.Transform = { position: [0, 1, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
  using skeleton = context.skeletonCreate({ jointCount: 2, parents: [-1, 0], rest: [up, up], names: ["根", null] });
  const rest = new Array<vrrig.Transform>(2);
  skeleton.getRest(rest, 2);
  assert.deepEqual(rest, [up, up]);
  assert.deepEqual(
    [0, 1, 2].map((joint) => skeleton.jointName(joint)),
    ["根", "joint1", null],
  );
  assert.equal(skeleton.jointParent(0), vrrig.NONE);
});

test("a failed call throws its cause, and a misused handle is refused", () => {
  const broken = { ...TRIANGLE, indices: new Uint32Array([0, 1, 7]) };
  assert.throws(() => context.meshCreate(broken), { name: "VrrigError", code: vrrig.ERROR_DATA, message: /7/ });
  assert.throws(() => context.modelLoad("hero.glb"), { code: vrrig.ERROR_FILE });
  const mesh = context.meshCreate(TRIANGLE);
  assert.throws(() => context.solverCreate(mesh as unknown as vrrig.Skeleton), /expected a skeleton/);
  mesh.destroy();
  mesh.destroy();
  assert.throws(() => mesh.vertexCount(), /has been destroyed/);
});

test("a lent handle outlasts its lender, and nothing is left behind", () => {
  using own = library.contextCreate();
  const before = own.memoryUsed();
  {
    using mesh = own.meshCreate(TRIANGLE);
    const model = own.modelCreate(mesh);
    using lent = model.mesh();
    model.destroy();
    assert.equal(lent?.vertexCount(), 3);
  }
  assert.equal(own.memoryUsed(), before);
});

test("progress can cancel, and what it throws comes out of the call", () => {
  using own = library.contextCreate();
  const made = own.mannequinCreate({ detail: 0 });
  const before = own.memoryUsed();
  const bind = (progress: vrrig.Progress) => () => own.weightsBind(made[0], made[1], { progress });
  assert.throws(
    bind((_, fraction) => fraction > 0.3),
    { code: vrrig.ERROR_CANCELLED },
  );
  assert.throws(
    bind(() => assert.fail("mine")),
    /mine/,
  );
  assert.equal(own.memoryUsed(), before);
});

test("the manual's sample rigs a model", async () => {
  const [, sample = ""] = /```ts\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/web.md"), "utf8")) ?? [];
  const path = join(ROOT, "build-web/sample.mts");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, sample.replace('"vrrig"', JSON.stringify(join(ROOT, "bindings/wasm/src/index.ts"))));
  const { rig } = (await import(path)) as { rig: (code: WebAssembly.Module, file: Uint8Array) => Promise<Uint8Array> };
  const bare = context.modelCreate(context.mannequinCreate({ detail: 0 })[0]).encode();
  skeletonOf(await decodeValid(await rig(new WebAssembly.Module(readFileSync(WASM)), bare))).checkHumanoid();
});
