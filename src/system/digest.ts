import type { Hash } from "node:crypto";

/** Node's crypto module takes milliseconds to load, so it loads with the first hash. */
export function createSha256(): Hash {
  return process.getBuiltinModule("node:crypto").createHash("sha256");
}
