const tool = (name, input) => ({ name, input });
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const codexShell = (cmd) => tool("exec_command", { cmd, login: false, yield_time_ms: 30_000 });

const dialects = {
  claude: {
    read: (file_path) => tool("Read", { file_path }),
    write: (file_path, content) => tool("Write", { file_path, content }),
    run: (command) => tool("Bash", { command }),
  },
  codex: {
    read: (path) => codexShell(`cat ${quote(path)}`),
    write: (path, text) =>
      codexShell(`mkdir -p "$(dirname ${quote(path)})" && printf %s ${quote(text)} > ${quote(path)}`),
    run: codexShell,
  },
  gemini: {
    read: (file_path) => tool("read_file", { file_path }),
    write: (file_path, content) => tool("write_file", { file_path, content }),
    run: (command) => tool("run_shell_command", { command }),
  },
  opencode: {
    read: (filePath) => tool("read", { filePath }),
    write: (filePath, content) => tool("write", { filePath, content }),
    run: (command) => tool("bash", { command, description: "Run it" }),
  },
  kimi: {
    read: (path) => tool("Read", { path }),
    write: (path, content) => tool("Write", { path, content }),
    run: (command) => tool("Bash", { command }),
  },
};

/** The call with which a model asks this CLI to `read`, `write` or `run`. */
export function toolCall(cli, action, ...args) {
  return dialects[cli][action](...args);
}
