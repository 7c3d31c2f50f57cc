import { randomUUID } from "node:crypto";
import pg from "pg";
import { afterAll, describe, it } from "vitest";
import { newFolder } from "./scratch-files.js";

const SERVER = process.env.DESIREPATH_TEST_POSTGRES;

export interface Location {
  data: string;
  databaseUrl: string;
}

async function administer(statement: string) {
  const client = new pg.Client(SERVER);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** A suite that needs PostgreSQL. Its argument makes an empty database. */
export function describeOnPostgres(name: string, suite: (newLocation: () => Promise<Location>) => void) {
  describe(`${name} on PostgreSQL`, () => {
    if (!SERVER) {
      const message = "set DESIREPATH_TEST_POSTGRES to the URL of a server on which tests may create databases";
      it(`needs a server: ${message}`, ({ skip }) => skip(message));
      return;
    }
    const names: string[] = [];
    afterAll(async () => {
      for (const database of names) await administer(`drop database ${database} with (force)`);
    });
    suite(async () => {
      const database = `desirepath_${randomUUID().replaceAll("-", "")}`;
      await administer(`create database ${database}`);
      names.push(database);
      return { data: newFolder(), databaseUrl: new URL(database, SERVER).href };
    });
  });
}

export function describeOnBothDatabases(name: string, suite: (newLocation: () => Promise<Location>) => void) {
  describe(`${name} on SQLite`, () => {
    suite(async () => ({ data: newFolder(), databaseUrl: "" }));
  });
  describeOnPostgres(name, suite);
}
