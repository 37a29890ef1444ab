import type { Policy, Rule } from "./policy.ts";
import type { SandboxTool } from "./tools.ts";

export const bubblewrap: SandboxTool = {
  ...bubblewrapWith(["--proc", "/proc"]),
  // In a container, or another sandbox, the kernel refuses a new /proc. The outer one, read-only, shows command lines,
  // but across user namespaces no process's environment, memory or files.
  fallback: { after: /Can't mount proc/, tool: bubblewrapWith([]) },
};

function bubblewrapWith(proc: string[]): SandboxTool {
  return {
    name: "bubblewrap",
    command: "bwrap",
    platforms: ["linux"],
    fix: "bubblewrap needs user namespaces, which a container, an agent's own sandbox or an AppArmor rule can deny",
    wrap(program, policy, argv, env) {
      const { rules, cwd, temp } = policy;
      const isolation = ["--unshare-user", "--unshare-pid", "--unshare-ipc", "--new-session", "--die-with-parent"];
      // Root needs this one capability to start a sandbox within the sandbox.
      const rights = ["--cap-drop", "ALL", ...(process.getuid?.() === 0 ? ["--cap-add", "CAP_SETFCAP"] : [])];
      const mounts = ["--ro-bind", "/", "/", "--dev", "/dev", ...proc, ...mountsOf(policy)];
      return {
        argv: [program, ...isolation, ...rights, ...mounts, "--chdir", cwd, "--", ...argv],
        env: { ...env, TMPDIR: hidesTmp(rules) ? "/tmp" : temp },
      };
    },
  };
}

/** Many programs write to /tmp whatever TMPDIR says, so the command's own temporary folder takes its place. */
function mountsOf({ rules, links, temp }: Policy): string[] {
  const mounts = rules.flatMap(({ path, access }) => {
    if (access === "none") return path === "/tmp" ? ["--bind", temp, path] : ["--tmpfs", path];
    return [access === "read" ? "--ro-bind" : "--bind", path, path];
  });
  const emptied = rules.filter(({ path, access }) => access === "none" && path !== "/tmp");
  const relinked = links.flatMap(({ path, target }) => ["--symlink", target, path]);
  return [...mounts, ...relinked, ...emptied.flatMap(({ path }) => ["--remount-ro", path])];
}

function hidesTmp(rules: Rule[]): boolean {
  return rules.some(({ path, access }) => path === "/tmp" && access === "none");
}
