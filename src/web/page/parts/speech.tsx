import type { ComponentChildren } from "preact";
import { nameOf, Time, useHue, Who } from "./labels.tsx";

interface Props {
  by: string;
  at: string;
  text: string;
  label?: ComponentChildren;
  children?: ComponentChildren;
}

/** One thing said in the chat or in a debate. */
export function Speech({ by, at, text, label, children }: Props) {
  return (
    <li class="speech" tabIndex={-1} data-step>
      <span class={`avatar ${useHue()(by)}`} aria-hidden="true">
        {nameOf(by).charAt(0)}
      </span>
      <div>
        <p>
          <Who name={by} /> {label}{" "}
          <small>
            <Time at={at} />
          </small>
        </p>
        {text && <p class="prose">{text}</p>}
        {children}
      </div>
    </li>
  );
}
