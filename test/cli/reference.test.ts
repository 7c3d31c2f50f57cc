import { expect, it } from "vitest";
import { program } from "../../server/cli/program.js";

function section(command, depth = 2): string {
  const help = command.configureHelp({ helpWidth: 110 }).helpInformation();
  const subcommands = command.commands.map((each) => section(each, depth + 1));
  return [`${"#".repeat(depth)} ${command.name()}\n\n\`\`\`text\n${help}\`\`\`\n`, ...subcommands].join("\n");
}

it("keeps docs/commands.md current", async () => {
  const introduction = `# Commands

This page is generated from each command's \`--help\`. Results go to standard output, and progress to standard error. A
failure exits non-zero, with one message that gives the cause and the remedy.
`;
  const page = [introduction, ...program.commands.map((command) => section(command))].join("\n");
  await expect(page).toMatchFileSnapshot("../../docs/commands.md");
});
