// Prints the seconds that it takes to index the stored pages: their text, nearest neighbours, links and addresses.
// It has a process of its own, so that a large site's garbage stays out of the load generator.
import { buildCatalogue } from "../../dist/server/model/catalogue/build-catalogue.js";
import { withStore } from "../../dist/server/store/store.js";
import { secondsOf } from "./processes.mjs";

console.log(
  await withStore(JSON.parse(process.argv[2]), (store) => secondsOf(() => buildCatalogue(store.pages.all()))),
);
