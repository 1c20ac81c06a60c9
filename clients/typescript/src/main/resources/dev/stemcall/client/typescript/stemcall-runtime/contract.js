import { Codecs } from "./codecs.js";
import { BadValue, under } from "./errors.js";
import { VERSION } from "./handshake.js";
import { HStrings } from "./text.js";
/** @import { CallJson, ContractJson, TypeJson } from "./api.js" */
/** @import { Reader, Writer } from "./bytes.js" */
/** @import { Codec } from "./scalars.js" */

/** @typedef {{ id: number, kind: string, name: string, type: TypeJson, codec: Codec, ownerOnly: boolean }} Property */

/** A contract, indexed for one player. */
export class Contract {
  hstrings = new HStrings();

  /** @param {ContractJson} json */
  constructor(json) {
    if (json.version !== VERSION) {
      throw new TypeError(`This client reads contracts of version ${VERSION}, not ${json.version}`);
    }
    for (const text of json.hstrings) this.hstrings.learn(text);
    const codecs = new Codecs(json, this.hstrings);
    /** By id. */
    this.calls = new Map(json.calls.map((call) => [call.id, new Call(call, codecs)]));
    const properties = json.kinds.flatMap((kind) => kind.properties);
    this.hasProperties = properties.length > 0;
    this.hasHistory = properties.some((property) => property.historyMs);
    /** By name. */
    this.kinds = new Map(
      json.kinds.map(({ name: kind, family, properties }) => [
        kind,
        {
          family,
          properties: properties.map(
            /** @returns {Property} */
            ({ id, name, type, sync }) => ({
              id,
              kind,
              name,
              type,
              codec: codecs.of(type),
              ownerOnly: sync === "Owner",
            }),
          ),
        },
      ]),
    );
  }
}

/** A declared call, which reads and writes its payloads within its limits. A broken rule is a BadValue. */
export class Call {
  /**
   * @param {CallJson} json
   * @param {Codecs} codecs
   */
  constructor(json, codecs) {
    this.id = json.id;
    this.name = json.name;
    this.toServer = json.target === "Server";
    this.request = json.request ?? false;
    this.on = json.on ?? null;
    this.relay = json.relay ?? [];
    this.maxBytes = json.maxBytes || Infinity;
    this.maxCollectionSize = json.maxCollectionSize ?? 0;
    this.input = json.input ?? 0;
    this.timeoutMs = json.timeoutMs ?? 0;
    this.parameters = codecs.fields(json.parameters);
    this.result = json.result ? codecs.of(json.result) : null;
  }

  /**
   * @param {Writer} out
   * @param {unknown[]} values
   * @param {number} ceiling
   * @returns {number} the payload's size
   */
  writeArguments(out, values, ceiling) {
    if (values.length !== this.parameters.length) {
      const names = this.parameters.map((parameter) => parameter.name).join(", ");
      throw new BadValue(`expected ${this.parameters.length} arguments (${names}), got ${values.length}`);
    }
    const start = out.size;
    this.parameters.forEach(({ name, codec }, i) => {
      try {
        codec.write(out, values[i], this.maxCollectionSize, 0);
      } catch (error) {
        throw under(error, `argument ${name}`);
      }
    });
    return within(out.size - start, this.maxBytes, ceiling);
  }

  /**
   * @param {Reader} input
   * @param {number} ceiling
   */
  readArguments(input, ceiling) {
    within(input.remaining, this.maxBytes, ceiling);
    const values = this.parameters.map(({ name, codec }) => {
      try {
        return codec.read(input, this.maxCollectionSize, 0);
      } catch (error) {
        throw under(error, `argument ${name}`);
      }
    });
    input.requireEnd();
    return values;
  }

  /**
   * @param {Writer} out
   * @param {unknown} value
   * @param {number} ceiling
   * @returns {number} the payload's size
   */
  writeResult(out, value, ceiling) {
    const start = out.size;
    this.result?.write(out, value, 0, 0);
    return within(out.size - start, Infinity, ceiling);
  }

  /**
   * @param {Reader} input
   * @param {number} ceiling
   */
  readResult(input, ceiling) {
    within(input.remaining, Infinity, ceiling);
    const value = this.result?.read(input, 0, 0);
    input.requireEnd();
    return value;
  }
}

/**
 * @param {number} size
 * @param {number} maxBytes
 * @param {number} ceiling
 */
function within(size, maxBytes, ceiling) {
  if (size <= maxBytes && size <= ceiling) return size;
  const limit = maxBytes <= ceiling ? `MaxBytes ${maxBytes}` : `the host's limit of ${ceiling}`;
  throw new BadValue(`a payload of ${size} bytes is over ${limit}`, "TooLarge");
}
