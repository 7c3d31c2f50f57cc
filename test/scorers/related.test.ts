import { expect, it } from "vitest";
import { createScorers } from "../../server/scorers/registry.js";
import { related } from "../../server/scorers/related.js";
import { buildSite } from "../support/model.js";
import { describeScorer } from "./contract.js";

describeScorer("related");

it("ranks by shared words, and claims no likeness for the fill", async () => {
  const site = await buildSite([
    { url: "/bread", title: "Bread", text: "flour yeast" },
    { url: "/gears", title: "Gears", text: "torque teeth" },
    { url: "/turbines", title: "Turbines", text: "torque rotor blade" },
    { url: "/windmills", title: "Windmills", text: "torque rotor blade" },
  ]);
  expect(site.items("/windmills").map(({ title, reason }) => [title, reason])).toEqual([
    ["Turbines", "On a similar subject"],
    ["Gears", "On a similar subject"],
    ["Bread", "More from this site"],
  ]);
});

it("refuses a custom scorer that takes a built-in name", () => {
  expect(() => createScorers({ related })).toThrow(/"related" is a built-in algorithm/);
  expect(() => createScorers({ none: related })).toThrow(/"none" is a built-in algorithm/);
});
