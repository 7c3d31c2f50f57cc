import { useState } from "preact/hooks";

/** Text to paste elsewhere. Over plain http there is no clipboard, and so no button. */
export function Snippet({ text }: { text: string }) {
  const [copied, setCopied] = useState(false);
  return (
    <div class="snippet">
      <pre>{text}</pre>
      {isSecureContext && (
        <button type="button" onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}>
          {copied ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}
