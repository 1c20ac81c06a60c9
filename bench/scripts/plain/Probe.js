// The twin of ../packages/Probe.ts, with neither TypeScript nor packages.
///@ RemoteCall Server Version(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)
import { namespace } from "stemcall";

const VERSION = 0;

export default namespace("Probe", {
  server: {
    Version: (player, number, x, y, z) => player.ClientCall.Moved(VERSION, x, y, z),
  },
});
