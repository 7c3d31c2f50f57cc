import { randomUUID } from "node:crypto";
import { seededRandom } from "../../core/random.js";
import { buildCatalogue } from "../../model/catalogue/build-catalogue.js";
import { type CatalogueData, openCatalogue } from "../../model/catalogue/catalogue.js";
import type { RankerData } from "../../model/ranker/ranker.js";
import { openTaste, type TasteData } from "../../model/taste/taste.js";
import { buildNetwork } from "../../network/build-network.js";
import { type NetworkData, openNetwork } from "../../network/network.js";
import { train } from "../../scorers/auto/train.js";
import type { PartName, SavedPart } from "../../store/models.js";
import { loadCustomScorers } from "../custom-scorers.js";
import { listParts, loadPart } from "../model/saved-parts.js";
import { isStale } from "../model/staleness.js";
import { warnOfScorerFaults } from "../scorer-faults.js";
import { readContent } from "../stored-content.js";
import type { JobContext } from "./jobs.js";
import { learnTaste } from "./site-data.js";
import { readImages } from "./site-images.js";
import { countUpToLatest } from "./stored-log.js";

export interface BuildOrder {
  format: string;
  /** Also count the log and train the ranker. */
  traffic: boolean;
  /** The build before made the site's half, and left the training to this one. */
  resumes: boolean;
  /** How long to spend on fetching images before going on without the rest. */
  imageTime: number;
}

/** Saves the site's half of the model, and then, if asked, the traffic's. */
export async function build(context: JobContext, { format, traffic: withTraffic, resumes, imageTime }: BuildOrder) {
  const { store, config } = context;
  const marks = await store.changes.marks();
  const saved = await listParts(store.models, format);
  const load = <Data>(name: PartName) => loadPart<Data>(store.models, saved[name]);

  const id = randomUUID();
  let started = Date.now();
  async function publish(parts: Partial<Record<PartName, unknown>>, facts: Partial<SavedPart["manifest"]>) {
    const written: [PartName, number[]][] = [];
    for (const name of Object.keys(parts) as PartName[]) {
      if (parts[name]) written.push([name, await store.models.write(id, name, parts[name])]);
    }
    const timing = { finished: Date.now(), duration: Date.now() - started };
    await store.models.publish(
      written.map(([part, sections]) => {
        return { part, build: id, format, covers: marks.sequence, manifest: { sections, ...timing, ...facts } };
      }),
    );
    await store.models.sweep();
    started = Date.now();
  }

  const keptCatalogue = isStale("catalogue", saved, marks) ? undefined : await load<CatalogueData>("catalogue");
  const catalogueData = keptCatalogue ?? (await buildCatalogue(store.pages.all()));
  const catalogue = openCatalogue(catalogueData);
  const keptNetwork = isStale("network", saved, marks) ? undefined : await load<NetworkData>("network");
  const networkData = keptNetwork ?? buildNetwork(catalogue, await readContent(store), config.argo.horizon);
  const network = openNetwork(networkData);

  async function publishSite(): Promise<TasteData> {
    const images = await readImages(context, catalogue, imageTime);
    const taste = await learnTaste(context, { catalogue, network, images: images.features });
    await publish(
      { catalogue: !keptCatalogue && catalogueData, network: !keptNetwork && networkData, taste },
      { imagesPending: images.pending },
    );
    return taste;
  }
  // Otherwise it is learned again with every training, since raters' reading times go into it.
  const keepsTaste = withTraffic && resumes && !isStale("taste", saved, marks);
  const tasteData = (keepsTaste && (await load<TasteData>("taste"))) || (await publishSite());
  if (!withTraffic) return;

  const { log, earlier, views } = await countUpToLatest(store, catalogue, marks.sequence);
  const purged = marks.purge > (saved.ranker?.covers ?? 0);
  const { traffic, ranker } = train({
    log,
    earlier,
    catalogue,
    network,
    taste: openTaste(tasteData, catalogue),
    // What the last ranker learned from erased or struck views must not live on in it.
    previous: purged ? undefined : await load<RankerData>("ranker"),
    extra: await loadCustomScorers(config.scorers, warnOfScorerFaults(context)),
    random: seededRandom(1),
  });
  await publish({ traffic, ranker }, { views });
  if (purged) await store.models.scrub();
}
