import type { Rule } from "./policy.ts";
import type { SandboxTool } from "./tools.ts";

const base = `(version 1)
(allow default)
(deny file-write*)
(allow file-write* (subpath "/dev"))
(deny appleevent-send lsopen job-creation)
(deny mach-lookup (global-name "com.apple.SecurityServer") (global-name "com.apple.securityd.xpc"))
(deny network-outbound (remote unix-socket))
(allow network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))`;

export const seatbelt: SandboxTool = {
  name: "sandbox-exec",
  command: "sandbox-exec",
  platforms: ["darwin"],
  fix: "macOS starts no sandbox inside another, so run this outside the agent's own",
  wrap(program, { rules }, argv, env) {
    // Paths go in as parameters, so that none is ever read as part of the profile.
    const parameters = rules.flatMap(({ path }, index) => ["-D", `P${index}=${path}`]);
    const profile = [base, ...rules.map(({ access }, index) => clause(access, `(subpath (param "P${index}"))`))];
    return { argv: [program, "-p", profile.join("\n"), ...parameters, ...argv], env };
  },
};

function clause(access: Rule["access"], where: string): string {
  if (access === "none") return `(deny file-read-data file-write* ${where})`;
  if (access === "read") return `(allow file-read-data ${where}) (deny file-write* ${where})`;
  return `(allow file-read-data file-write* ${where}) (allow network-outbound (remote unix-socket ${where}))`;
}
