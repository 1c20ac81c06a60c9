import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { examples } from "./support/manual.js";

for (const page of ["clients/typescript.md", "real-time.md"]) {
  test(`the examples in ${page} print what their comments say, and Node exits by itself`, () => check(page));
}

function check(page) {
  const program = examples("js", page)
    .join("\n")
    .replace("127.0.0.1:7400", process.env.STEMCALL_ADDRESS)
    .replace("./net/", "./");
  const file = `${process.env.STEMCALL_CLIENT}/manual.js`;
  writeFileSync(file, program);
  const printed = execFileSync(process.execPath, [file], { encoding: "utf8", timeout: 60_000 });
  const promised = Array.from(program.matchAll(/console\.log\(.*\); \/\/ (.*)/g), (match) => match[1]);
  assert.ok(promised.length > 0);
  assert.deepEqual(printed.trimEnd().split("\n"), promised);
}
