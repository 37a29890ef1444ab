import { useEffect, useRef, useState } from "preact/hooks";
import { PERSON } from "../../../model/config.ts";
import { describe } from "../../../model/events/describe.ts";
import { useOverview } from "../client/overview.ts";
import type { Route } from "../client/route.ts";
import { useRead } from "../client/use-read.ts";
import { AtWork } from "../parts/activity.tsx";
import { useCommand } from "../parts/dialog.tsx";
import { Badge } from "../parts/labels.tsx";
import { Speech } from "../parts/speech.tsx";
import { Empty, limitOf, Older, Pending, Trouble } from "../parts/states.tsx";

export function Chat(route: Route) {
  const limit = limitOf(route, 50);
  const { data: events, problem } = useRead("chat", { limit }, "journal");
  const answering = useOverview().running.filter(({ job }) => job === "chat");
  // It follows new messages unless the person has scrolled up to read.
  const isAtEnd = useRef(true);
  useEffect(() => {
    const note = () => {
      isAtEnd.current = scrollY + innerHeight > document.body.scrollHeight - 160;
    };
    addEventListener("scroll", note);
    return () => removeEventListener("scroll", note);
  }, []);
  useEffect(() => {
    if (events && isAtEnd.current) scrollTo(0, document.body.scrollHeight);
  }, [events?.at(-1)?.id, answering.length]);
  return (
    <div class="stack column">
      <h1>Chat</h1>
      {events ? <Older route={route} shown={events.length} limit={limit} /> : <Pending problem={problem} />}
      {events?.length === 0 && (
        <Empty title="Nothing has been said">
          Every agent can read what is said here. Name one with @ to get an answer.
        </Empty>
      )}
      {events && events.length > 0 && (
        <ol class="card talk">
          {events.map((event) =>
            event.type === "said" ? (
              <Speech
                key={event.id}
                {...event}
                label={event.mentions.includes(PERSON) && <Badge tone="busy">to you</Badge>}
              />
            ) : (
              <li key={event.id} class="muted aside">
                {describe(event)}
              </li>
            ),
          )}
        </ol>
      )}
      {answering.map((running) => (
        <div key={running.id} class="card">
          <AtWork running={running} />
        </div>
      ))}
      <Composer />
    </div>
  );
}

function Composer() {
  const { agents } = useOverview();
  const box = useRef<HTMLTextAreaElement>(null);
  // A draft outlives a look at another view.
  const [text, setText] = useState(sessionStorage.getItem("draft") ?? "");
  const write = (draft: string) => {
    sessionStorage.setItem("draft", draft);
    setText(draft);
  };
  const { run, isBusy, problem } = useCommand();
  const send = async (event: Event) => {
    event.preventDefault();
    if (text.trim() && (await run("say", { text }))) write("");
  };
  const mention = (name: string) => {
    write(`@${name} ${text}`);
    box.current?.focus();
  };
  return (
    <form class="composer stack tight" onSubmit={send}>
      {problem && <Trouble problem={problem} />}
      <textarea
        ref={box}
        rows={2}
        aria-label="Your message"
        aria-keyshortcuts="c"
        placeholder="Speak to the agents. Enter sends; Shift+Enter starts a line."
        value={text}
        readOnly={isBusy}
        onInput={(event) => write(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && send(event)}
      />
      <div class="actions">
        {agents.map(({ name }) => (
          <button key={name} type="button" class="chip" onClick={() => mention(name)}>
            @{name}
          </button>
        ))}
        <button type="submit" class="primary onward" disabled={isBusy}>
          Send
        </button>
      </div>
    </form>
  );
}
