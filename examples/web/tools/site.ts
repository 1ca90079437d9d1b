/** Builds the page into a folder of static files. */
import { copyFileSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { type BuildContext, context } from "esbuild";

export const ROOT = resolve("../..");
export const SITE = join(ROOT, "build-web/site");
export const WASM = join(ROOT, "build-wasm/vrrig.wasm");

export async function createSite(): Promise<BuildContext> {
  mkdirSync(SITE, { recursive: true });
  copyFileSync(WASM, join(SITE, "vrrig.wasm"));
  return context({
    entryPoints: { main: "src/main.ts", worker: "src/jobs/worker.ts", style: "src/style.css", index: "src/index.html" },
    loader: { ".html": "copy", ".woff2": "file" },
    outdir: SITE,
    bundle: true,
    minify: true,
    sourcemap: true,
    format: "esm",
    target: ["es2022", "chrome112", "firefox117", "safari16.5"],
    logLevel: "warning",
  });
}

/** Gives the address. Port 0 takes any that is free. */
export async function serve(site: BuildContext, port: number): Promise<string> {
  await site.rebuild();
  const server = await site.serve({ host: "127.0.0.1", port, servedir: SITE });
  return `http://localhost:${server.port}/`;
}
