import { createSite, serve, SITE } from "./site.ts";

const DEFAULT_PORT = 8000;

const port = Number(process.argv[2] ?? DEFAULT_PORT);
try {
  console.log(`Serving ${SITE} at ${await serve(await createSite(), port)} until Ctrl-C`);
} catch (error) {
  console.error(`Cannot serve on port ${process.argv[2] ?? port}: ${(error as Error).message}`);
  process.exit(1);
}
