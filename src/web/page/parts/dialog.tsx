import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Action } from "../../actions.ts";
import type { Problem } from "../../http/backend.ts";
import { runCommand } from "../client/commands.ts";
import { Trouble } from "./states.tsx";

let show: (dialog: VNode | undefined) => void = () => {};

/** A dialog keeps what it was opened with, whatever arrives while the person reads it. */
export function DialogHost() {
  const [dialog, setDialog] = useState<VNode>();
  show = setDialog;
  return dialog;
}

export function Opens({ label, look = "", children }: { label: string; look?: string; children: VNode }) {
  return (
    <button type="button" class={look} aria-haspopup="dialog" onClick={() => show(children)}>
      {label}
    </button>
  );
}

export interface Field {
  /** The command's own name for it. */
  name: string;
  label: string;
  required?: boolean;
  oneLine?: boolean;
}

interface Props {
  title: string;
  confirm: string;
  command: Action;
  input: object;
  /** From `versionOf`, for a command that judges. */
  shown?: string;
  fields?: Field[];
  isReady?: boolean;
  look?: string;
  children?: ComponentChildren;
}

/** Asks before it runs one command. A refusal leaves it open, with what was typed. */
export function Ask({
  title,
  confirm,
  command,
  input,
  shown,
  fields = [],
  isReady = true,
  look = "primary",
  children,
}: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const { run, isBusy, problem } = useCommand();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const typed = [...new FormData(form)].filter(([, value]) => String(value).trim() !== "");
    const flags = [...form.querySelectorAll<HTMLInputElement>("[type=checkbox]:checked")].map(({ name }) => [
      name,
      true,
    ]);
    if (isReady && (await run(command, { ...Object.fromEntries([...typed, ...flags]), ...input }, shown)))
      dialog.current?.close();
  };
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={() => show(undefined)}>
      <form class="stack" onSubmit={submit}>
        <h2 id={heading}>{title}</h2>
        {children}
        {fields.map(({ name, label, required, oneLine }) => (
          <label key={name} class="field" for={heading + name}>
            <span>
              {label} {!required && <small>optional</small>}
            </span>
            {oneLine ? (
              <input type="text" id={heading + name} name={name} required={required} />
            ) : (
              <textarea id={heading + name} name={name} rows={3} required={required} />
            )}
          </label>
        ))}
        {problem && <Trouble problem={problem} />}
        <div class="actions end">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" class={look} disabled={isBusy || !isReady}>
            {confirm}
          </button>
        </div>
      </form>
    </dialog>
  );
}

/** `run` resolves to whether the command was taken. */
export function useCommand() {
  const [state, setState] = useState<{ isBusy?: boolean; problem?: Problem }>({});
  const run = async (command: Action, input: object, shown?: string): Promise<boolean> => {
    if (state.isBusy) return false;
    setState({ isBusy: true });
    const problem = await runCommand(command, input, shown);
    setState({ problem });
    return !problem;
  };
  return { run, ...state };
}
