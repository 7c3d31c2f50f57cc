import type { Command } from "commander";
import { studyLink } from "../../core/study.js";
import { counted } from "../../core/words.js";
import { command, type DataFlag } from "../flags.js";
import { runHere } from "../run-here.js";

export function addStudy(program: Command): void {
  const study = program.command("study").description("ask people to put pages or categories in order, for evaluate");

  command(study, "create", "make a study, and print the link to send")
    .argument("<title>", "what participants see above the list")
    .argument("<items...>", "URLs, paths or category:ID; three earn order points")
    .option("--page <url>", "the page that the link opens, which must have the tag (default: the home page)")
    .action(create);

  command(study, "list", "show the studies, with their links and counts of answers").action(
    async ({ data }: DataFlag) => {
      const studies = await runHere({ data }, ({ store }) => store.studies.list(), { needsData: true });
      if (studies.length === 0) console.error("There are no studies. Make one with `desirepath study create`.");
      for (const each of studies) {
        const counts = `${counted(each.items.length, "item")}, ${counted(each.answers, "answer")}`;
        console.log(`${each.id}  ${each.title} (${counts})  ${each.closed ? "closed" : studyLink(each)}`);
      }
    },
  );

  command(study, "close", "take no more answers, and keep those given")
    .argument("<id>")
    .option("--undo", "take answers again")
    .action(async (id: string, { data, undo = false }: DataFlag & { undo?: boolean }) => {
      await runHere({ data }, ({ store }) => store.studies.setClosed(id, !undo), { needsData: true });
      console.log(undo ? "The study is open again." : "The study is closed. --undo opens it again.");
    });
}

async function create(title: string, items: string[], { data, page }: DataFlag & { page?: string }): Promise<void> {
  const [{ readOutline }, { readContent }, { buildNetwork }, { openNetwork }, { makeStudy }] = await Promise.all([
    import("../../engine/jobs/outline.js"),
    import("../../engine/stored-content.js"),
    import("../../network/build-network.js"),
    import("../../network/network.js"),
    import("../../engine/studies.js"),
  ]);
  const study = await runHere(
    { data },
    async ({ store }) => {
      const catalogue = await readOutline(store);
      const network = openNetwork(buildNetwork(catalogue, await readContent(store)));
      const made = makeStudy({ catalogue, network }, { title, items, page });
      await store.studies.add(made);
      return made;
    },
    { needsData: true },
  );
  console.error(`Made the study ${study.id}. Send this link; \`desirepath evaluate\` scores the answers.`);
  console.log(studyLink(study));
}
