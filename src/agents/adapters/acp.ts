import { acpInvocation } from "../acp/invocation.ts";
import type { Adapter } from "../adapter.ts";

/** Any server of the Agent Client Protocol. It is confined only as far as it asks for permission. */
export function acp(argv: string[]): Adapter {
  return (turn, report) => acpInvocation(turn, report, { argv, model: turn.agent.model });
}
