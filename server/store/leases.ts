import { hostname } from "node:os";
import { SECOND } from "../core/time.js";
import type { Database } from "./schema.js";

const LEASE_TIME = 15 * SECOND;

/** Lets one instance at a time do a job. A holder renews by taking its lease again. */
export function leaseStore(db: Database) {
  const holderOf = (instance: string) => `${hostname()} ${process.pid} ${instance}`;

  return {
    async take(name: string, instance: string): Promise<boolean> {
      const holder = holderOf(instance);
      const now = Date.now();
      const held = await db.selectFrom("leases").selectAll().where("name", "=", name).executeTakeFirst();
      if (held && held.holder !== holder && held.expires > now && !hasDied(held.holder)) return false;
      const lease = { holder, expires: now + LEASE_TIME };
      const { numInsertedOrUpdatedRows } = await db
        .insertInto("leases")
        .values({ name, ...lease })
        .onConflict((conflict) =>
          conflict
            .column("name")
            .doUpdateSet(lease)
            .where("leases.holder", "=", held?.holder ?? holder),
        )
        .executeTakeFirstOrThrow();
      return numInsertedOrUpdatedRows === 1n;
    },

    async release(name: string, instance: string): Promise<void> {
      await db.deleteFrom("leases").where("name", "=", name).where("holder", "=", holderOf(instance)).execute();
    },
  };
}

/** After a crash, a restart on the same machine need not wait for the lease to run out. */
function hasDied(holder: string): boolean {
  const [host, pid] = holder.split(" ");
  if (host !== hostname()) return false;
  try {
    // Signal 0 only asks whether the process exists.
    return !process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
