/** The program behind both of the demo's agents. Its findings come from running the code in the checkout. */
export const agentScript = `// A scripted agent: it stands in for a model in gitcollab's demo.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const prompt = readFileSync(0, "utf8");
const open = (process.env.GITCOLLAB_OPEN_FINDINGS ?? "").split(" ").filter(Boolean);
const answer = await { review, build, plan, debate, chat }[process.env.GITCOLLAB_TURN]();
console.log(typeof answer === "string" ? answer : JSON.stringify(answer));

async function review() {
  const findings = [await lostCents(), await halfCents()].filter(Boolean);
  const isBlocked = findings.length > 0;
  return {
    status: isBlocked ? "CHANGES_REQUESTED" : "APPROVED",
    summary: isBlocked ? "The tests pass, but they try only round amounts." : "Awkward amounts come out right too.",
    findings: open.length > 0 ? [] : findings,
    earlier: open.map((id) => (isBlocked ? { id, state: "open", note: findings[0].detail } : { id, state: "fixed" })),
  };
}

async function lostCents() {
  const { split } = await load("split.js");
  if (String(split).includes("not written yet")) return undefined;
  const shares = split(1000, 3);
  const total = shares.reduce((sum, share) => sum + share);
  const detail = "split(1000, 3) gives " + shares.join(" + ") + " = " + total + ".";
  return total !== 1000 && finding("split.js", "The shares do not add up to the bill", detail);
}

async function halfCents() {
  const amount = (await load("tip.js")).tip(1010, 15);
  const detail = "tip(1010, 15) gives " + amount + " cents, which nobody can pay.";
  return !Number.isInteger(amount) && finding("tip.js", "A tip can be a fraction of a cent", detail);
}

function finding(file, title, detail) {
  const line = readFileSync(file, "utf8").split("\\n").findIndex((text) => text.includes("return")) + 1;
  return { severity: "high", file, line, title, detail };
}

function build() {
  if (prompt.includes("This is slice")) return buildReceipt();
  return prompt.includes("Work out the tip") ? buildTip() : chat();
}

function buildReceipt() {
  const body = "shares.map((share) => (share / 100).toFixed(2).padStart(8)).join(" + JSON.stringify("\\n") + ")";
  writeFileSync("receipt.js", "export function receipt(shares) {\\n  return " + body + ";\\n}\\n");
  return { subject: "Print a receipt", summary: "One share to a line.", replies: [] };
}

/** It holds its ground until the person has ruled. */
function buildTip() {
  const yields = prompt.includes("## The person's rulings") || prompt.includes("The person has upheld");
  const amount = yields ? "Math.round((cents * percent) / 100)" : "(cents * percent) / 100";
  writeFileSync("tip.js", "export function tip(cents, percent) {\\n  return " + amount + ";\\n}\\n");
  const reply = yields
    ? { answer: "fixed", text: "tip.js:2 rounds now." }
    : { answer: "declined", text: "Rounding at tip.js:2 and again on the total would drift. Round once, at the end." };
  return { subject: "Work out the tip", summary: "A percentage of the bill.", replies: open.map((id) => ({ id, ...reply })) };
}

function plan() {
  const isRevision = prompt.includes("Your plan so far");
  return {
    approach: "List one share to a line, " + (isRevision ? "each with a fixed width and fraction." : "through format()."),
    files: ["receipt.js"],
    tradeoffs: ["Plain text, since nothing else here makes HTML."],
    risks: ["Very large amounts overflow the column."],
    slices: [{ title: "Print a receipt", description: "Add receipt(shares) in receipt.js." }],
    message: isRevision ? "Checked, and true. The receipt no longer uses format()." : "",
  };
}

async function debate() {
  const printed = (await load("format.js")).format(1250);
  const objects = prompt.includes("through format().") && printed !== "12.50";
  const objection = "format.js:2 prints 1250 cents as " + printed + ", so the amounts would not line up.";
  return { agrees: !objects, objections: objects ? [objection] : [], message: "" };
}

function chat() {
  return "I am the demo's script, and know only its few lines. A real agent would answer from the code.";
}

function load(file) {
  return import(pathToFileURL(file));
}
`;
