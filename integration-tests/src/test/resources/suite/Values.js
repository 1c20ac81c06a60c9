import { Host, namespace } from "stemcall";

function messageOf(send) {
  try {
    send();
    return "sent";
  } catch (error) {
    return error.message;
  }
}

export default namespace("Values", {
  server: {
    NextSigned: (player, n) => n + 1n,
    NextUnsigned: (player, n) => n + 1n,
    Describe: (player, big, side, cell, bytes, counts, none) =>
      `${big + 1} ${side} ${cell.x} ${cell.side} ${bytes.length} ${[...counts.keys()].join("")} ${none}`,
    HalfAnEmoji: (player) => Host.ClientCall.Text("a😀".substring(0, 2)),
    Loosely: (player) => player.ClientCall.Loose({ a: 1 }, 5, { x: 1, side: "Red" }, 1 / 3, `n${1}`),
    Mistakes: ({ ClientCall: to }) =>
      [
        () => to.Text(undefined),
        () => to.Text("thirteen long"),
        () => to.Text("a\0"),
        () => to.Small(256),
        () => to.Small(1.5),
        () => to.Small("1"),
        () => to.List([1, 2, 3]),
        () => to.List([1, null]),
        () => to.Place({ x: 1 }),
        () => to.Place({ x: 1, side: "Green" }),
        () => to.Small(1, 2),
        () => to.Undeclared(),
      ].map(messageOf),
    Defaults(player) {
      player.Bag.push({ name: "axe" });
      return [{}, { side: "Red", first: player.Bag[0] }, { first: { name: "bow", marks: [] } }];
    },
    Echo: (player, word) => word,
    Intern: (player, text) => Host.intern(text),
    Coin: (player, text) => text,
    WrongAnswer: (player) => "seven",
  },
});
