///@ Property Player int32 Gold = 1000000 Persist
///@ Property Player int32 Chips = 1000000
///@ RemoteCall Server Transfer(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Server Pretend(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)
import { namespace } from "stemcall";

// Clients call in turn. Those after the first 200 only get their answers.
const CUSTOMERS = 200;
const CLIENTS = 300;

/** @type {import("stemcall").Player[]} */
const customers = [];
let turn = 0;

export default namespace("Bank", {
  on: {
    login: (token) => ({ account: token }),
    connect(player) {
      const index = Number(player.account);
      if (index < CUSTOMERS) customers[index] = player;
    },
  },
  server: {
    Transfer(player, number, x, y, z) {
      if (number % CLIENTS < CUSTOMERS) {
        player.Gold -= 1;
        customers[(turn = (turn + 77) % CUSTOMERS)].Gold += 1;
      }
      player.ClientCall.Moved(number, x, y, z);
    },
    Pretend(player, number, x, y, z) {
      if (number % CLIENTS < CUSTOMERS) {
        player.Chips -= 1;
        customers[(turn = (turn + 77) % CUSTOMERS)].Chips += 1;
      }
      player.ClientCall.Moved(number, x, y, z);
    },
  },
});
