import { Frame, frame } from "./frames.js";
/** @import { Reader } from "./bytes.js" */

export const VERSION = 2;
const CAN_RESUME = 1;
const RESUMING = 2;

/**
 * @param {string} token
 * @param {boolean} canResume
 */
export const hello = (token, canResume) =>
  frame(Frame.Hello, (out) =>
    out
      .uint8(VERSION)
      .uint8(canResume ? CAN_RESUME : 0)
      .string(token),
  );

/**
 * @param {string} token
 * @param {string} secret
 * @param {number} received
 */
export const helloAgain = (token, secret, received) =>
  frame(Frame.Hello, (out) =>
    out
      .uint8(VERSION)
      .uint8(CAN_RESUME | RESUMING)
      .string(token)
      .string(secret)
      .ident(received),
  );

/** @typedef {ReturnType<typeof readWelcome>} Welcome */

/** @param {Reader} body */
export const readWelcome = (body) => ({
  player: body.ident(),
  resumed: body.bool(),
  secret: body.string(),
  received: body.ident(),
  ceiling: body.uint32(),
  idleMs: body.uint32(),
  resumeMs: body.uint32(),
  requestMs: body.uint32(),
  account: body.string(),
  roles: Array.from({ length: body.count(4) }, () => body.string()),
});
