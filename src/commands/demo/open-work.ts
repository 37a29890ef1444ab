import { twoDecimals } from "../../flows/demo/project.ts";
import { Exit } from "../../system/errors.ts";
import type { Cast } from "./cast.ts";

/** One of each thing that can wait for the person. */
export async function leaveWork({ person, reviewer }: Cast): Promise<void> {
  await reviewer.handOff(twoDecimals, "Show amounts with two decimals");
  await reviewer.run("wait");
  await person.run("run", { task: "Work out the tip", driver: "scripted-a" }, Exit.needsPerson);
}
