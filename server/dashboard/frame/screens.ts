import type { ComponentType } from "preact";
import { ExperimentsScreen } from "../experiments/experiments-screen.js";
import { HistoryScreen } from "../history/history-screen.js";
import { MapScreen } from "../map/map-screen.js";
import { ResultsScreen } from "../results/results-screen.js";
import { RulesScreen } from "../rules/rules-screen.js";
import { SetupScreen } from "../setup/setup-screen.js";
import { StudiesScreen } from "../studies/studies-screen.js";
import { VisitorsScreen } from "../visitors/visitors-screen.js";
import { WhyScreen } from "../why/why-screen.js";
import type { Route } from "./route.js";

export type ScreenProps = Pick<Route, "parameters">;

interface ScreenEntry {
  name: string;
  title: string;
  View: ComponentType<ScreenProps>;
  ownerOnly?: boolean;
}

/** In the order of the menu. The first is the start screen, once the site has pages. */
export const SCREENS: ScreenEntry[] = [
  { name: "results", title: "Results", View: ResultsScreen },
  { name: "experiments", title: "Experiments", View: ExperimentsScreen },
  { name: "why", title: "Why", View: WhyScreen },
  { name: "map", title: "Map", View: MapScreen },
  { name: "rules", title: "Rules", View: RulesScreen },
  { name: "history", title: "History", View: HistoryScreen },
  { name: "studies", title: "Studies", View: StudiesScreen },
  { name: "visitors", title: "Visitors", View: VisitorsScreen, ownerOnly: true },
  { name: "setup", title: "Setup", View: SetupScreen },
];
