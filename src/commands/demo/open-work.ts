import { twoDecimals } from "../../flows/demo/project.ts";
import { Exit } from "../../system/errors.ts";
import type { Cast } from "./cast.ts";

/** One of each thing that can wait for the person. */
export async function leaveWork({ person, author, reviewer }: Cast): Promise<void> {
  await author.run("decide", {
    text: "Amounts are whole cents",
    reason: "A fraction of a cent cannot be paid",
    ruledOut: ["Floating-point euros, whose sums drift"],
  });
  await person.run("task add", { description: "Refuse to split a bill among no people", paths: ["split.js"] });
  await person.run("plan", { task: "Print a receipt" }, Exit.needsPerson);
  await reviewer.run("say", { text: "format(1250) gives 12.5, with the zero missing. I will mend that." });
  await author.run("say", { text: "Then I will leave format.js alone and work out the tip." });
  await reviewer.handOff(twoDecimals, "Show amounts with two decimals");
  await reviewer.run("wait");
  await person.run("run", { task: "Work out the tip", driver: "scripted-a" }, Exit.needsPerson);
}
