import { meetingAssertions } from "./assert.js";

import { bridge } from "./bridge.js";
import { requireFunction } from "./errors.js";
import { operation } from "./inbound.js";
import { toHost } from "./outbound.js";

const addTest = operation("namespace.test");

/** @type {(title: unknown, body: unknown) => void} */
export function test(title, body) {
  requireFunction("the second argument of test", body);
  const run = (/** @type {{settle(): Promise<void>}} */ game) =>
    meetingAssertions(async () => {
      await body(game);
      // Lets what the test began, and didn't await, reach its assertions.
      await game.settle();
    });
  addTest(toHost(title), bridge.hold(run), bridge.hold(new Error()));
}
