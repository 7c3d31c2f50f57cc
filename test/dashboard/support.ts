import type { Page } from "playwright-core";

/** Opens the dashboard of the engine at `url`, and resolves once the login has gone through. */
export async function logIn(page: Page, url: string, token: string, screen = ""): Promise<void> {
  await page.goto(`${url}/desirepath/dashboard/${screen && `#/${screen}`}`);
  await page.getByLabel("Token").fill(token);
  await page.getByRole("button", { name: "Log in" }).click();
  await page.getByRole("navigation", { name: "Screens" }).waitFor();
}
