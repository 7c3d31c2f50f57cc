import { useCallback, useEffect, useState } from "preact/hooks";
import type { DesirepathError } from "../../core/errors.js";
import { SECOND } from "../../core/time.js";
import type { Status } from "../../http/dashboard/replies.js";
import { call, LOGGED_OUT } from "./api.js";
import { Login } from "./login.js";
import { Shell } from "./shell.js";
import { StatusContext } from "./status.js";

const POLL_WHILE_BUSY = SECOND;
const POLL_AT_REST = 5 * SECOND;

export function App() {
  /** Null when logged out. */
  const [status, setStatus] = useState<Status | null>();
  const [outage, setOutage] = useState<string>();

  const refresh = useCallback(async () => {
    try {
      setStatus(await call<Status>("status"));
      setOutage(undefined);
    } catch (error) {
      const { code, message } = error as DesirepathError;
      setOutage(code === "unauthorized" ? undefined : message);
    }
  }, []);

  useEffect(() => {
    const logOut = () => setStatus(null);
    addEventListener(LOGGED_OUT, logOut);
    refresh();
    return () => removeEventListener(LOGGED_OUT, logOut);
  }, [refresh]);

  const isBusy = status && (status.rebuilding || status.progress.length > 0 || status.pages === 0);
  const pause = status === null ? undefined : isBusy ? POLL_WHILE_BUSY : POLL_AT_REST;
  useEffect(() => {
    if (!pause) return;
    const timer = setInterval(() => document.hidden || refresh(), pause);
    return () => clearInterval(timer);
  }, [pause, refresh]);

  if (status === undefined && !outage) return null;
  if (!status) return <Login onLogin={refresh} outage={outage} />;
  return (
    <StatusContext.Provider value={{ ...status, refresh }}>
      <Shell outage={outage} />
    </StatusContext.Provider>
  );
}
