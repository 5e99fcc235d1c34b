import { load, type Progress, RetrotableError } from "retrotable";

import { open } from "../engine";
import { jobs, type Worker } from "./jobs";
import type { Opening, Reply, Request } from "./messages";

let opened: Promise<Worker>;

addEventListener("message", ({ data: request }: MessageEvent<Request>) => {
  if ("engine" in request) {
    opened = start(request);
    return;
  }
  const run = (worker: Worker) => jobs[request.job](worker, request.input as never);
  opened.then((worker) => reply({ output: run(worker) })).catch(fail);
});

async function start({ engine, source, options }: Opening): Promise<Worker> {
  let deadline = Infinity;
  const onProgress = (progress: Progress) => {
    reply({ progress });
    return progress.kind === "building" || performance.now() < deadline;
  };
  await load(engine);
  return {
    solver: await open(source, { ...options, timeLimit: Infinity, onProgress }),
    within(seconds, work) {
      deadline = performance.now() + 1000 * seconds;
      try {
        return work();
      } catch (error) {
        if (error instanceof RetrotableError && error.kind === "interrupted") {
          return undefined;
        }
        throw error;
      } finally {
        deadline = Infinity;
      }
    },
  };
}

function fail(error: unknown): void {
  const hasCrashed = !(error instanceof RetrotableError);
  reply({ failure: hasCrashed ? "the work broke off, most likely for lack of memory" : error.message, hasCrashed });
}

function reply(message: Reply): void {
  postMessage(message);
}
