import type { Progress } from "retrotable";

import type { Input, Job, Opening, Output, Reply, Request } from "./messages";

/** What a worker is doing: `true` until it has told more. */
export type Activity = Progress | boolean;

export class Cancelled extends Error {}

interface Waiter {
  resolve(output: unknown): void;
  reject(error: Error): void;
}

/** Runs one puzzle's jobs in a worker, which starts with the first and keeps the tables that they build. */
export class Thinker {
  #worker: Worker | undefined;
  #waiters: Waiter[] = [];

  constructor(
    private readonly opening: Opening,
    private readonly onActivity: (activity: Activity) => void,
  ) {}

  ask<Name extends Job>(job: Name, input: Input<Name>): Promise<Output<Name>> {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ job, input } satisfies Request);
    if (this.#waiters.length === 0) {
      this.onActivity(true);
    }
    return new Promise((resolve, reject) => this.#waiters.push({ resolve, reject }));
  }

  /** Ends every job. Nothing reaches a worker that is busy, so it is ended too, with its tables. */
  cancel(reason: Error = new Cancelled()): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const waiter of this.#waiters.splice(0)) {
      waiter.reject(reason);
    }
    this.onActivity(false);
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if (worker === this.#worker) {
        this.#receive(data);
      }
    });
    worker.addEventListener("error", () => this.cancel(new Error("the solver could not be started")));
    worker.postMessage(this.opening satisfies Request);
    return worker;
  }

  #receive(reply: Reply): void {
    if ("progress" in reply) {
      this.onActivity(reply.progress);
      return;
    }
    if ("failure" in reply && reply.hasCrashed) {
      this.cancel(new Error(reply.failure));
      return;
    }
    const waiter = this.#waiters.shift();
    this.onActivity(this.#waiters.length > 0);
    if ("output" in reply) {
      waiter?.resolve(reply.output);
    } else {
      waiter?.reject(new Error(reply.failure));
    }
  }
}
