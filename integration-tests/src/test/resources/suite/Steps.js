import { Host, Refusal, namespace } from "stemcall";

const say = (text) => console.log(`> ${text}`);
const put = (key) => Host.storage.put(key, true);
const broken = () =>
  Host.storage.update("broken", () => {
    throw new Refusal("broken");
  });
const never = () => ({ then: (resolve) => (wake = resolve) });

let interval;
let shared;
let wake;
let ticking = false;
let ticks = 0;

async function inner() {
  try {
    await never();
    say("woken");
  } finally {
    say("inner");
  }
}

export default namespace("Steps", {
  timers: {
    async Tick() {
      if (ticking) {
        await Host.storage.put("tick", ticks);
        ticks++;
      }
    },
  },
  admin: {
    async Take() {
      const keys = (await Host.storage.list()).map((entry) => entry.key);
      await Promise.all(keys.map((key) => Host.storage.delete(key)));
      return keys.join(" ");
    },
    SayKeys() {
      Host.storage.list().then((entries) => console.log(`keys: ${entries.map((entry) => entry.key).join(" ")}`));
    },
    Throw() {
      put("put");
      Host.storage.update("update", () => true);
      setTimeout(() => put("timer"), 1);
      throw new Refusal("no");
    },
    Return() {
      put("put");
      return new Refusal("no");
    },
    async ReturnLater() {
      await put("first");
      put("second");
      return new Refusal("no");
    },
    BadAnswer() {
      put("put");
      return () => {};
    },
    async ThrowLater() {
      await put("first");
      put("second");
      await null;
      throw new Refusal("no");
    },
    async AwaitSettled() {
      const earlier = put("a");
      await put("b");
      await earlier;
      put("kept");
      await earlier;
      put("undone");
      throw new Refusal("no");
    },
    async Refund() {
      try {
        await broken();
      } catch (error) {
        put("refund");
        throw error;
      }
    },
    async IgnoreFailure() {
      await Promise.allSettled([broken()]);
      put("settled");
      await broken().catch(() => null);
      put("undone");
      throw new Refusal("no");
    },
    Leftover() {
      put("put").catch((error) => {
        say(error.code);
        put("refund");
      });
      Host.sleep(1).then(() => put("woken"));
      throw new Refusal("no");
    },
    StartInterval() {
      interval = setInterval(() => put("interval"), 10);
    },
    Cancel(fail) {
      clearInterval(interval);
      if (fail === "fail") throw new Refusal("no");
    },
    async AwaitShared() {
      shared = Promise.withResolvers();
      await shared.promise;
    },
    FailShared() {
      put("waker");
      shared.reject(new Refusal("no"));
    },
    async CatchEach() {
      const [first, second] = [Host.sleep(1), broken()];
      await first;
      try {
        await second;
      } catch {
        say("caught");
      }
    },
    async Forget() {
      broken();
      await Host.sleep(1);
    },
    async Oversleep() {
      try {
        await Host.sleep(1000);
        say("woken");
      } catch (error) {
        say(error.code);
        throw error;
      } finally {
        Host.storage.update("refund", () => true);
        await put("finally");
        say("after another await");
      }
    },
    async Nested() {
      try {
        await inner();
      } finally {
        say("outer");
      }
    },
    Wake: () => wake(),
    Ticks(on) {
      ticking = on === "on";
      return ticks;
    },
    Dates: () => [Date.now(), new Date().getTime()],
  },
});
