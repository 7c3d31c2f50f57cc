import type { Socket } from "node:net";
import { type Dialect, PostgresDialect } from "kysely";
import pg from "pg";
import Cursor from "pg-cursor";
import { SECOND } from "../core/time.js";

/** How much longer than a wait for a lock a query may go unanswered. */
const SILENCE = 6 * SECOND;

export function postgresDialect(url: string, lockWait: number): Dialect {
  const types = new pg.TypeOverrides();
  // Every number that we store or sum is below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: 4,
    keepAlive: true,
    connectionTimeoutMillis: 5 * SECOND,
    lock_timeout: lockWait,
    // A machine that vanishes in a transaction must not keep the write lock from the others.
    idle_in_transaction_session_timeout: 30 * SECOND,
    application_name: "desirepath",
  });
  // A lost connection fails its query, and the pool replaces it. Unheard, the event would end the process.
  const ignore = () => {};
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  // A failover or a firewall can leave a connection silent. Destroyed, it fails its query and leaves the pool.
  const socketOf = (client: pg.PoolClient) => (client as unknown as pg.Client).connection.stream as Socket;
  pool
    .on("connect", (client) =>
      socketOf(client).on("timeout", () => socketOf(client).destroy(new Error("no answer came"))),
    )
    .on("acquire", (client) => socketOf(client).setTimeout(lockWait + SILENCE))
    .on("release", (_error, client) => socketOf(client).setTimeout(0));
  return new PostgresDialect({ pool, cursor: Cursor });
}
