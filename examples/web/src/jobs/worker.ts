import { type Context, instantiate, VrrigError } from "vrrig";
import { JOBS, type Reply, type Request } from "./jobs.ts";

let context: Context | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

async function serve({ code, name, input }: Request): Promise<void> {
  try {
    context ??= (await instantiate(code)).contextCreate();
    const progress = (stage: string, fraction: number) => reply({ stage, fraction });
    const job = JOBS[name] as (host: unknown, ...input: unknown[]) => unknown;
    reply({ output: job({ context, progress }, ...input) });
  } catch (error) {
    if (error instanceof VrrigError) return reply({ message: error.message, code: error.code });
    context = undefined;
    reply({ message: String(error), code: null });
  }
}

addEventListener("message", (event: MessageEvent<Request>) => void serve(event.data));
