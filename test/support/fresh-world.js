import { onTestFinished } from "vitest";
import { createWorld } from "./world.js";

/** A world that is removed when the running test ends. */
export function freshWorld(options) {
  const world = createWorld(options);
  onTestFinished(world.remove);
  return world;
}
