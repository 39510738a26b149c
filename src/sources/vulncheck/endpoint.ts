import { setMaxListeners } from "node:events";
import type { Code } from "../../model/code.ts";
import { GateError } from "../../model/errors.ts";
import { Throttle } from "../../network/http/throttle.ts";

/** No more than the HTTP layer runs at once, so that the queue forms here, where it can be called off. */
const IN_FLIGHT = 32;
const FAILURES_IN_A_ROW = 8;
const FINAL = new Set<Code>(["token-rejected", "subscription-required", "forbidden", "timeout"]);

/** Many requests to one endpoint. Once it has refused the token or has stopped answering, the rest are not sent. */
export class Endpoint {
  readonly #queue = new Throttle(IN_FLIGHT);
  readonly #stop = new AbortController();
  #failures = 0;

  constructor() {
    setMaxListeners(0, this.#stop.signal);
  }

  /** A failure is returned, so that one lost request doesn't take the other answers with it. */
  async ask<Answer>(request: () => Promise<Answer>): Promise<Answer | GateError> {
    try {
      return await this.#queue.run(() => this.#watch(request), this.#stop.signal);
    } catch (error) {
      if (error instanceof GateError) return error;
      throw error;
    }
  }

  async #watch<Answer>(request: () => Promise<Answer>): Promise<Answer> {
    try {
      const answer = await request();
      this.#failures = 0;
      return answer;
    } catch (error) {
      if (error instanceof GateError && (FINAL.has(error.code) || ++this.#failures >= FAILURES_IN_A_ROW)) {
        this.#stop.abort(error);
      }
      throw error;
    }
  }
}
