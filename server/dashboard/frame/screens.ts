import type { ComponentType } from "preact";
import { SetupScreen } from "../setup/setup-screen.js";
import type { Route } from "./route.js";

export type ScreenProps = Pick<Route, "parameters">;

export interface ScreenEntry {
  name: string;
  title: string;
  View: ComponentType<ScreenProps>;
  ownerOnly?: boolean;
}

/** In the order of the menu. The first is the start screen, once the site has pages. */
export const SCREENS: ScreenEntry[] = [{ name: "setup", title: "Setup", View: SetupScreen }];
