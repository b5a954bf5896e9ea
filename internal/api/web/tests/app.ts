import { readFile } from "node:fs/promises";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const examples = "../../../examples";
export const testdata = "tests/testdata";

/** The app, as a user handles it. */
export class App {
  /** The names of the files that were downloaded. */
  readonly downloads: string[] = [];

  constructor(readonly page: Page) {
    page.on("download", (download) => this.downloads.push(download.suggestedFilename()));
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true }).first();
  }

  /** The large figure under a label. */
  figure(label: string): Locator {
    return this.page
      .locator(".stats > div", { has: this.page.getByText(label, { exact: true }) })
      .locator(".figure")
      .first();
  }

  async settled(): Promise<void> {
    await expect(this.page.locator("main h1")).toBeVisible();
    await expect(this.page.locator("[aria-busy=true], .opening, .working")).toHaveCount(0);
  }

  async read(label: string): Promise<string> {
    await expect(this.figure(label)).toBeVisible();
    await this.settled();
    return this.figure(label).innerText();
  }

  async sees(text: string | RegExp): Promise<void> {
    await expect(this.page.getByText(text).first()).toBeVisible();
  }

  async follow(name: string): Promise<void> {
    await this.page.getByRole("link", { name, exact: true }).first().click();
    await this.settled();
  }

  async choose(...files: string[]): Promise<void> {
    await this.page.locator("input[type=file]").first().setInputFiles(files);
    await this.settled();
  }

  async drop(name: string, bytes: Buffer): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
        return transfer;
      },
      [name, bytes.toString("base64")] as const,
    );
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  async download(button: string): Promise<Buffer> {
    await this.settled();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return readFile(await download.path());
  }

  async reload(): Promise<void> {
    await this.settled();
    await this.page.reload();
    await this.settled();
  }

  async fit(): Promise<void> {
    await this.follow("Fit");
    await this.button("Fit the model").click();
    await expect(this.page.getByRole("heading", { name: "How far to trust it" })).toBeVisible();
    await this.settled();
  }

  /** The screen fits its window, shows no code, and has no serious fault of accessibility. */
  async isSound(): Promise<void> {
    await this.settled();
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
    const words = (await this.page.locator("main").innerText()).replace(/“.*?”/g, "");
    expect(words).not.toMatch(/\/v1\/|(^|\s)\/[a-z]+\/|\br[123]\b|\b(tables|spec|data|options)\.[a-z]|\b(NaN|undefined|null)\b|[{}]/);
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
  }
}

/** The browser itself logs every refusal and lost request. Anything else in the console fails the test. */
const ownLog = /^Failed to load resource: (the server responded with a status of (400|401|422)|net::ERR_INTERNET_DISCONNECTED)/;

export const test = base.extend<{ app: App }>({
  app: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && !ownLog.test(message.text()) && errors.push(message.text()));
    await page.goto("./");
    await use(new App(page));
    expect(errors).toEqual([]);
  },
});

export { expect };
