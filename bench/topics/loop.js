import { APPROVAL, answering, exits, inScene } from "../scene.js";

const FILES = 20;
const LINES = 100;
const faults = ["An empty order throws", "Tax is rounded twice", "Refunds skip the ledger"];

export default function () {
  return inScene({ config: { checks: { test: "test ! -e broken" } } }, async function* (scene) {
    const { person, ada, agents, script, idle } = scene;
    agents.write({ calls: "", prompts: "" });
    const reviewWith = (answer) => script("review", `cat >>"$0/prompts"; printf . >>"$0/calls"; ${answering(answer)}`);

    const wholeDiffs = await fiveRounds(scene, reviewWith);
    const sent = Buffer.byteLength(agents.read("prompts"));
    const sizes = `${Math.round(sent / 1000)} of ${Math.round(wholeDiffs / 1000)} kB`;
    yield {
      what: `five rounds on 2,000 lines: share of five whole diffs (${sizes})`,
      value: sent / wholeDiffs,
      limit: 0.333,
    };
    yield { what: "model calls for those five rounds", value: agents.read("calls").length, limit: 5 };

    const callsFor = async (what, expected, action) => {
      const before = agents.read("calls").length;
      await action();
      await idle();
      const { commit } = JSON.parse(await exits(expected, ada.gitcollab("wait", "--json")));
      if (commit !== (await ada.git("rev-parse", "HEAD"))) throw new Error(`${what} got no result of its own`);
      return { what: `model calls for ${what}`, value: agents.read("calls").length - before, limit: 0 };
    };
    yield await callsFor("an unchanged tree", 0, () =>
      ada.git("commit", "--amend", "-m", "Price orders, reworded\n\nCollab-Status: read-only"),
    );
    await person.commit("Move the base on", { "NEWS.md": "News\n" });
    yield await callsFor("a clean rebase", 0, () => ada.git("rebase", "main"));
    await person.ok("accept", "--yes");
    ada.write({ broken: "" });
    yield await callsFor("a red check", 3, () => ada.ok("handoff", "-m", "Break the test"));
  });
}

/** Each finding takes two rounds to fix, so that the loop neither stalls nor ends early. Gives the whole diffs' bytes. */
async function fiveRounds({ ada }, reviewWith) {
  for (let part = 0; part < FILES; part++) ada.write({ [fileOf(part)]: sourceOf(part, 0) });
  let wholeDiffs = 0;
  let open = [];
  for (let round = 1; round <= 5; round++) {
    for (const part of [round - 3, round - 2].filter((part) => part >= 0))
      ada.write({ [fileOf(part)]: sourceOf(part, round) });
    const detail =
      "The caller passes this on unchecked, and the total on the invoice then differs from the sum of its lines.";
    const findings = faults
      .slice(round - 1, round)
      .map((title) => ({ severity: "high", file: fileOf(round - 1), line: 40, title, detail }));
    const earlier = open.map(({ id, title }) => ({ id, state: title === faults[round - 2] ? "open" : "fixed" }));
    reviewWith({ ...APPROVAL, ...(round < 5 && { status: "CHANGES_REQUESTED" }), findings, earlier });
    const result = await exits(round < 5 ? 3 : 0, ada.gitcollab("handoff", "-m", "Price orders", "--wait", "--json"));
    open = JSON.parse(result).findings.filter(({ state }) => state === "open");
    wholeDiffs += Buffer.byteLength(await ada.git("diff", "main", "HEAD"));
  }
  return wholeDiffs;
}

function fileOf(part) {
  return `pricing/rule-${part}.js`;
}

/** A revision changes five lines. */
function sourceOf(part, revision) {
  const line = (at) => `export const rate${at} = (n) => n * ${part}.${at >= 38 && at < 43 ? revision : 0};\n`;
  return Array.from({ length: LINES }, (_, at) => line(at)).join("");
}
