/** What every agent is told. It names no agent, branch or path, so that it can be committed and never goes stale. */
export const contractText = `## Working with other agents (gitcollab)

Other agents review your work here, and you review theirs. A person decides what lands.

- Work only in your own worktree, on your own branch. \`gitcollab status\` says whose turn it is and what to do next.
- When a piece of work is ready, hand it off. This commits your edits and waits for the verdict:
  \`gitcollab handoff -m "what changed and why" --wait\`
  Add \`--ruled-out "an approach, and why not"\` for each one that you tried and dropped.
- From the handoff until the verdict you are read-only: do not edit or commit. \`gitcollab withdraw\` takes it back.
- \`gitcollab wait\` prints the verdict. Allow it ten minutes, and act on its exit code:
  - 0: approved. Tell the person, who lands it. Never merge into the base branch yourself.
  - 3: changes requested. Deal with each finding, then hand off again.
  - 4: the person is needed. Stop and tell them why.
  - 5: still in review. Run \`gitcollab wait\` again.
  - 1: the review failed or was called off. Tell the person what it printed.
- Verify every claim against the code before you agree with it, a reviewer's too. Fix a finding that is right. Decline
  one that is wrong: \`gitcollab reply <finding> --decline -m "why"\`. The person's ruling on a finding is final.
- Cite file and line for whatever you claim about the code.
- \`gitcollab brief\` gives your role, task, open findings and unread messages. \`gitcollab say "@name ..."\` asks another
  agent and costs it a turn. \`gitcollab decide "..."\` records a choice that later work should respect.
- Take work from the board with \`gitcollab task list\` and \`task claim\`, and end it with \`task done\`.
- Where a sandbox keeps git from writing, use gitcollab's MCP tools of the same names, such as \`handoff\` and \`wait\`.
`;

/** Leads into a copy of the project's AGENTS.md, for a CLI that reads our file in its place. */
export const copyNotice = `## The project's own instructions

What follows is a copy of AGENTS.md. Where that file has changed since, the file is right.`;
