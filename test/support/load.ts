import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cli } from "./cli.js";
import { OWNER, postTo } from "./engine.js";
import { PAGES } from "./small-site.js";

export async function importSmallSite({ data, databaseUrl = "" }) {
  const file = join(data, "pages.json");
  writeFileSync(file, JSON.stringify(PAGES));
  const { code, stderr } = await cli(["import", "pages", file, "--data", data], {
    DESIREPATH_DATABASE_URL: databaseUrl,
  });
  if (code !== 0) throw new Error(stderr);
}

/**
 * Clients that each send one view after another, by turns as a browser and through the owner's API, to whichever
 * engine `target` names. A view that got no 2xx is sent again.
 */
export function startLoad(target: () => string, clients = 8) {
  const acknowledged = new Set<string>();
  const statuses = new Set<number>();
  let running = true;

  async function client(_, number: number) {
    for (let id = randomUUID(); running; ) {
      const { url } = PAGES[acknowledged.size % PAGES.length];
      const [route, body] =
        number % 2
          ? ["events", { events: [{ type: "view", id, url, seconds: 1 }] }]
          : ["api/visits", [{ id, url, time: Date.now() }]];
      const { status } = await postTo(target(), route, body, OWNER).catch(() => ({ status: 0 }));
      statuses.add(status);
      if (status === 200 || status === 204) {
        acknowledged.add(id);
        id = randomUUID();
      } else await sleep(20);
    }
  }

  const done = Promise.all(Array.from({ length: clients }, client));
  return {
    acknowledged,
    statuses,
    /** Resolves once so many more views have been acknowledged. */
    async more(count: number) {
      for (const goal = acknowledged.size + count; running && acknowledged.size < goal; ) await sleep(5);
    },
    async stop() {
      running = false;
      await done;
    },
    /** Compares what was acknowledged with what `export visits` gives. */
    audit(rows: { id: string }[]) {
      const stored = new Set(rows.map(({ id }) => id.replace("~", "")));
      return { lost: [...acknowledged].filter((id) => !stored.has(id)), repeated: rows.length - stored.size };
    },
  };
}
