import { connectClient } from "../test/mcp/client.js";

const WARM_UP_CALLS = 20;

/** Milliseconds for each warm `status` call through the official client. `shell` is in an agent's worktree. */
export async function measureMcpStatus(shell, rounds) {
  const client = await connectClient(shell);
  try {
    const times = [];
    for (let call = 0; call < WARM_UP_CALLS + rounds; call++) {
      const startedAt = performance.now();
      const result = await client.callTool({ name: "status", arguments: {} });
      times.push(performance.now() - startedAt);
      if (result.isError) throw new Error(result.content[0].text);
    }
    return times.slice(WARM_UP_CALLS);
  } finally {
    await client.close();
  }
}
