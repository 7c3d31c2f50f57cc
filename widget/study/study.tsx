import { useEffect, useRef, useState } from "preact/hooks";
import type { StudyItem, StudyReply } from "../../server/protocol.js";
import type { Consent } from "../shared/runtime.js";
import { OrderList } from "./order-list.js";
import type { Words } from "./words/en.js";

interface StudyProps {
  id: string;
  engine: URL;
  consent: Consent;
  words: Words;
  onClose?(): void;
}

export function Study({ id, engine, consent, words, onClose }: StudyProps) {
  const [study, setStudy] = useState<StudyReply>();
  const [items, setItems] = useState<StudyItem[]>([]);
  const [outcome, setOutcome] = useState<"saved" | "failed">();
  const isSending = useRef(false);
  const heading = useRef<HTMLHeadingElement>(null);

  useEffect(() => {
    consent.post("study", { study: id }).then((reply) => {
      setStudy(reply);
      setItems(reply?.items ?? []);
      setOutcome(reply ? (reply.answered ? "saved" : undefined) : "failed");
      if (onClose) heading.current?.focus();
    });
  }, []);

  /** The form cannot be sent without the tick, which is the reader's consent. */
  async function send(event: Event) {
    event.preventDefault();
    if (isSending.current) return;
    isSending.current = true;
    setOutcome(undefined);
    // Renewing keeps an id that is there, and mends one that was lost.
    await consent.choose(consent.isGranted() ? consent.choice() : "reader", true);
    const answer = { study: id, order: items.map(({ name }) => name), agreed: true };
    const reply = consent.isGranted() ? await consent.post("study", answer) : undefined;
    if (reply?.items.length === 0) setStudy(reply);
    else setOutcome(reply?.answered ? "saved" : "failed");
    isSending.current = false;
  }

  function reorder(next: StudyItem[]) {
    setItems(next);
    setOutcome(undefined);
  }

  const obstacle = study?.items.length === 0 ? "closed" : study && !consent.isPossible() ? "off" : undefined;
  const status = obstacle ?? outcome;
  return (
    <form onSubmit={send}>
      <div class="top">
        <h1 id="title" dir="auto" tabIndex={-1} ref={heading}>
          {study?.title || words.study}
        </h1>
        {onClose && (
          <button type="button" aria-label={words.close} onClick={onClose}>
            ✕
          </button>
        )}
      </div>
      {study && !obstacle && (
        <>
          <p>{words.instructions}</p>
          {!study.hasProfile && <p class="note">{words.noProfile}</p>}
          <OrderList {...{ items, engine, words }} onChange={reorder} />
          <label>
            <input type="checkbox" required />
            {words.agree}
          </label>
          <button type="submit">{words.send}</button>
        </>
      )}
      <p role="status">{status && words[status]}</p>
    </form>
  );
}
