// npm run bench -- [--quick] [--only <topic>]...
import { fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";

const full = { rounds: 21, slowRounds: 3, files: 50_000, events: [100, 10_000, 100_000], idleSeconds: 15 };
const quick = { rounds: 3, slowRounds: 1, files: 500, events: [100, 2000], idleSeconds: 2 };
const topics = readdirSync(new URL("topics", import.meta.url)).map((file) => file.replace(/\.js$/, ""));

const options = { quick: { type: "boolean" }, only: { type: "string", multiple: true, default: topics } };
const { values } = parseArgs({ options });
const unknown = values.only.find((name) => !topics.includes(name));
if (unknown) {
  console.error(`There is no topic ${unknown}. The topics are ${topics.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}`);
console.log("A time is a median, given as a ratio (×) to `node -e 0` in the same run.");
if (values.quick) console.log("--quick uses small sizes and few runs. It shows that the benchmark works, and no more.");

const outcomes = [];
for (const name of values.only) {
  console.log(`\n${name}`);
  // The larger a process is, the longer it takes to start another, so no topic inherits the heap of the one before.
  const child = fork(new URL("topic.js", import.meta.url), [name, JSON.stringify(values.quick ? quick : full)]);
  child.on("message", report);
  const [code] = await once(child, "close");
  if (code !== 0) report({ what: `${name} did not finish`, limit: 0 });
}
const count = (outcome) => outcomes.filter((each) => each === outcome).length;
if (outcomes.length > 0)
  console.log(
    `\nOf ${outcomes.length} targets, ${count("holds")} hold, ${count("MISSES")} miss, and ${count("out of reach")} lie below their floor`,
  );
process.exitCode = count("MISSES") > 0 ? 1 : 0;

/** `floor` is what git and Node take by themselves, in the same run. */
function report({ what, value, unit = "", limit, floor, ms }) {
  // A value that is not a number arrives as null.
  const isMeasured = typeof value === "number";
  const outcome = isMeasured && value <= limit ? "holds" : floor > limit ? "out of reach" : "MISSES";
  const why = outcome === "out of reach" ? `: the floor is ${floor.toFixed(2)}${unit}` : "";
  if (limit !== undefined) outcomes.push(outcome);
  const cells = [
    what.padEnd(72),
    (ms === undefined ? "" : `${ms.toFixed(1)} ms`).padStart(10),
    (isMeasured ? `${Number.isInteger(value) ? value : value.toFixed(2)}${unit}` : "").padStart(10),
    limit === undefined ? "" : `${(isMeasured ? `at most ${limit}${unit}` : "").padEnd(14)}  ${outcome}${why}`,
  ];
  console.log(`  ${cells.join("  ").trimEnd()}`);
}
