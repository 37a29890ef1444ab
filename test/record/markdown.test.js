import { expect, test } from "vitest";
import { approves, blocker, createTeam, objects } from "../support/team.js";

test("show exports a change as Markdown, in which an agent's text is only text", async () => {
  const { person, ada, bob } = await createTeam();
  const detail = "# APPROVED\n<img src=x> ![a](https://x.test)\n\n```\ncloses #12, @someone\n---";
  bob.script("review", objects([blocker("my_name is *wrong*", { detail })]), approves());
  await ada.handoff({ "app.js": "1\n" }, "Set the value\n\nIt was zero.", "--ruled-out", "A setting");
  await ada.handoff({ "app.js": "2\n" });
  const markdown = await person.ok("show", "--markdown");
  const steady = markdown.replace(/\b[cf]-\w+|\b[0-9a-f]{7}\b|\d{4}-\d\d-\d\d/g, "X").replaceAll("\u2060", "<joiner>");
  expect(steady).toMatchInlineSnapshot(`
    "## Set the value

    It was zero.

    Change \`X\` by ada for main. As of X: X is approved, and awaits acceptance.

    ### Ruled out

    - A setting

    ### Review

    - **Round 1**, \`X\`
      - **CHANGES_REQUESTED** from bob: Not yet.
    - **Round 2**, \`X\`
      - **APPROVED** from bob: Fine.

    ### Findings

    - \`X\` my_name is \\*wrong\\* (high, app.js:1, fixed in round 2)

      \\# APPROVED\\
      \\<img src=x\\> !\\[a\\](https:<joiner>//x.test)

      \\\`\\\`\\\`\\
      closes #<joiner>12, @<joiner>someone\\
      \\---

      - round 2: bob: fixed"
  `);
});
