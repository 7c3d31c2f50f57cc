import { useState } from "preact/hooks";
import { DesirepathError } from "../../core/errors.js";
import { Field, Form } from "../components/form.js";
import { Notice } from "../components/notice.js";
import { call, useAction } from "./api.js";
import { Logo } from "./logo.js";

export function Login({ onLogin, outage }: { onLogin(): Promise<void>; outage?: string }) {
  const [token, setToken] = useState("");
  const { run, busy, error } = useAction();
  const problem = error?.message ?? outage;

  async function logIn() {
    await call("session", { token });
    await call("status").catch(() => {
      throw new DesirepathError(
        "no-cookie",
        "The token is right, but the login was not kept. Allow cookies for this site.",
      );
    });
    await onLogin();
  }

  return (
    <main class="login">
      <h1>
        <Logo />
      </h1>
      <Form class="card" onSubmit={() => run(logIn)}>
        <Field label="Token" hint="The owner's token, or the editors'.">
          {(field) => (
            <input
              {...field}
              type="password"
              autocomplete="current-password"
              required
              value={token}
              onInput={(event) => setToken(event.currentTarget.value)}
            />
          )}
        </Field>
        {problem && <Notice tone="error">{problem}</Notice>}
        <button type="submit" class="primary" disabled={busy}>
          Log in
        </button>
      </Form>
      <p class="muted">
        Lost it? In the engine's folder on the server, <code>npx desirepath token</code> makes a new one, and with{" "}
        <code>--editor</code> one for editors.
      </p>
    </main>
  );
}
