import type { Rule } from "./policy.ts";
import type { SandboxTool } from "./tools.ts";

export const bubblewrap: SandboxTool = {
  name: "bubblewrap",
  command: "bwrap",
  platforms: ["linux"],
  fix: "bubblewrap needs user namespaces, which a container, an agent's own sandbox or an AppArmor rule can deny",
  wrap(program, { rules, cwd, temp }, argv, env) {
    const isolation = ["--unshare-user", "--unshare-pid", "--unshare-ipc", "--new-session", "--die-with-parent"];
    const system = ["--cap-drop", "ALL", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"];
    // Many programs write to /tmp whatever TMPDIR says, so the command's own temporary folder takes its place.
    const mount = ({ path, access }: Rule) => {
      if (access === "none") return path === "/tmp" ? ["--bind", temp, path] : ["--tmpfs", path];
      return [access === "read" ? "--ro-bind" : "--bind", path, path];
    };
    const hidden = rules.filter(({ path, access }) => access === "none" && path !== "/tmp");
    const mounts = [
      ...rules.filter(({ path }) => path !== temp).flatMap(mount),
      ...hidden.flatMap(({ path }) => ["--remount-ro", path]),
    ];
    return {
      argv: [program, ...isolation, ...system, ...mounts, "--chdir", cwd, "--", ...argv],
      env: { ...env, TMPDIR: "/tmp" },
    };
  },
};
