import { connect } from "./stemcall.js";

await connect({ client: {} });
const player = await connect({ client: { toString: (n: number) => n + 1 } });
const answer = await player.ServerCall.constructor({ constructor: [1], ["__proto__"]: { 1: 2 } });
const world = player.areas.filter((area) => area.kind === "World")[0];
world.ServerCall.__proto__({ new: player.properties.world, readonly: answer.toString.length });
player.world.entities[0].relay("AllClients").constructor(world.valueOf.toString.length);
player.ping.concat(String(player.serverTime), String(player.world.entities[0].smooth === true));
