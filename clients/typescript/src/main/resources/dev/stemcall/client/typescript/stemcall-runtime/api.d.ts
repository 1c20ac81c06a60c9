// The types that are the same for every contract.

export type Code = keyof CodeNumbers;

interface CodeNumbers {
  // Generated from Code.java by ClientConstantsTest.
  UnknownCall: 1;
  TooLarge: 2;
  Malformed: 3;
  RateLimited: 4;
  Forbidden: 5;
  NotFound: 6;
  Refused: 7;
  ScriptError: 8;
  Timeout: 9;
  Unavailable: 10;
  Protocol: 11;
  Unauthenticated: 12;
  SlowReader: 13;
  Replaced: 14;
  Shutdown: 15;
  Outdated: 16;
  // End of generated lines.
}

/** Why a call or a connection failed. */
export interface CallError extends Error {
  readonly code: Code;
  readonly reason: string;
  /** The call's name, or "" if the error is about the connection. */
  readonly call: string;
}

export type Audience = "AllClients" | "OtherClients" | "AllClientsInArea" | "OtherClientsInArea" | "SingleClient";

/** What may be sent as a `T`: besides a `T`, whatever becomes one without loss. */
export type Sendable<T> = T extends bigint
  ? bigint | number
  : T extends Uint8Array
    ? Uint8Array | readonly number[]
    : T extends (infer Element)[]
      ? readonly Sendable<Element>[]
      : T extends Map<infer K, infer V>
        ? ReadonlyMap<Sendable<K>, Sendable<V>> | { readonly [key in Spelled<K>]?: Sendable<V> }
        : T extends object
          ? { readonly [field in keyof T]: Sendable<T[field]> }
          : T;

type Spelled<K> = K extends string | number ? K : K extends bigint | boolean ? `${K}` : never;

/** A handler's result, now or later. */
export type Answer<T> = T | PromiseLike<T>;

/** What players, areas and entities all have. Each synced property is in `properties`, and is a field too unless its name is taken. */
export interface ObjectOf<Kind extends string, Family extends KindJson["family"]> {
  readonly id: number;
  readonly kind: Kind;
  readonly family: Family;
  /** False once it has vanished. */
  readonly alive: boolean;
}

/** A running `control`. It also stops when its object vanishes, or the login ends. */
export interface Control {
  stop(): void;
}

/** What this client sees. */
export interface WorldOf<Player, Area, Entity> {
  readonly players: Player[];
  readonly areas: Area[];
  readonly entities: Entity[];
  find(id: number): Player | Area | Entity | null;
}

/** What only the client's own player has. */
export interface Session<World> {
  readonly account: string;
  readonly roles: readonly string[];
  /** False while the link is down, and once the player has left. */
  readonly online: boolean;
  readonly world: World;
  /** Gives up the socket and resumes on a new one, as is wise when the device has changed networks. */
  dropLink(): void;
  /** Leaves, after what has been sent. */
  close(): void;
}

/** One call, answer or refusal that crossed the link. */
export interface Traffic {
  direction: "sent" | "received";
  frame: "Call" | "Request" | "Reply" | "Fail" | "Relay";
  name: string;
  /** The size of the arguments or of the result. */
  bytes: number;
  /** The arguments, or the result alone. */
  values: unknown[];
  /** The id of the addressed object, or 0. */
  object: number;
  error: CallError | null;
}

export interface HooksOf<Me, Player, Area, Entity, Property extends string = string> {
  /** The player has arrived. No other hook or handler runs before this one. It runs again after each new login. */
  ready?(player: Me): void;
  /** An area, an entity or another player has come into sight. */
  appear?(object: Player | Area | Entity): void;
  vanish?(object: Player | Area | Entity): void;
  /** A synced property has a new value. So have all that changed with it. */
  change?(object: Player | Area | Entity, property: Property): void;
  /** An entity has moved to another area, or has another owner. */
  place?(entity: Entity): void;
  /** A player has entered or left an area. */
  member?(area: Area, player: Player, present: boolean): void;
  /** The link went down, and the client is resuming; or it is back. */
  link?(online: boolean): void;
  /** A one-way call was refused, or something from the host was. Without this hook the error goes to the console. */
  failed?(error: CallError): void;
  /** For tools and debugging. */
  traffic?(entry: Traffic): void;
  /** With `reconnect`: the player is gone, and the client will log in again after this delay. */
  reconnecting?(code: Code, reason: string, delayMs: number): void;
  /** The player is gone. Nothing runs after this. */
  closed?(code: Code, reason: string): void;
}

export interface OptionsOf<Handlers, Hooks> {
  /** `ws://`, `wss://`, `http://` or `https://`; in Node, `tcp://` and `tls://` too. The default is the page's host, or `tcp://127.0.0.1:7400`. */
  url?: string | URL;
  /** A function is asked again for each resume, so that it can renew a token. A page keeps a guest's by default; in Node, give a `guestToken`. */
  token?: string | (() => Answer<string>);
  client?: Handlers;
  on?: Hooks;
  /** Whether a lost link is resumed. True unless stated. */
  resume?: boolean;
  /** Whether to log in again when the player is lost, as after a restart of the host. False unless stated. */
  reconnect?: boolean;
  /** How long one attempt to connect or resume may take, login included. 15,000 unless stated. */
  connectTimeoutMs?: number;
  /** How many bytes may wait for the host. Beyond that, calls fail with Unavailable. 32 MiB unless stated. */
  maxBufferedBytes?: number;
  /** Carries the bytes, in place of WebSocket or TCP. */
  transport?: Transport;
}

/** Opens one socket. It calls `events` only after it has returned, and doesn't reuse the bytes that it passes. */
export type Transport = (url: URL, events: SocketEvents) => Socket;

export interface SocketEvents {
  opened(): void;
  received(bytes: Uint8Array): void;
  lost(why: string): void;
}

export interface Socket {
  send(bytes: Uint8Array<ArrayBuffer>): void;
  /** What `send` has taken and the network has not. It counts against `maxBufferedBytes`. */
  unsentBytes?(): number;
  /** Closes after what has been sent. */
  close(): void;
}

/** The shape of `/contract.json`. */
export interface ContractJson {
  version: number;
  enums: { name: string; base: string; members: { name: string; number: number }[] }[];
  records: { name: string; struct: boolean; fields: FieldJson[] }[];
  calls: CallJson[];
  kinds: KindJson[];
  hstrings: string[];
}

export type TypeJson = string | { array: TypeJson } | { key: TypeJson; value: TypeJson } | { nullable: TypeJson };

export interface FieldJson {
  name: string;
  type: TypeJson;
}

export interface CallJson {
  id: number;
  target: "Server" | "Client" | "All";
  name: string;
  parameters: FieldJson[];
  request?: boolean;
  result?: TypeJson | null;
  on?: string | null;
  role?: string | null;
  anyViewer?: boolean;
  relay?: Audience[];
  maxBytes?: number;
  maxCollectionSize?: number;
  maxRate?: number;
  timeoutMs?: number;
  input?: number;
}

export interface KindJson {
  name: string;
  family: "player" | "area" | "entity";
  properties: { id: number; name: string; type: TypeJson; sync: "Owner" | "Viewers"; historyMs?: number }[];
}
