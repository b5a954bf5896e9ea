import { readFile } from "node:fs/promises";
import { examples, expect, test, testdata } from "./app";
import { key, keyedPort } from "./service";

test("a lost connection loses nothing, in any workspace", async ({ app, context }) => {
  await app.choose(`${testdata}/caps.csv`);
  await app.read("Reach");
  await context.setOffline(true);
  await app.field("Population").fill("1m");
  await app.sees("The service could not be reached");
  await app.sees("Out of date");
  await context.setOffline(false);
  await app.sees(/\dk people/i);

  await context.setOffline(true);
  await app.choose(`${testdata}/bare.csv`);
  await app.sees("bare.csv was not opened");
  await context.setOffline(false);
  await app.button("Try again").click();
  await app.sees("Is this what they hold?");
  await app.follow("Fit");
  await context.setOffline(true);
  await app.button("Fit the model").click();
  await app.sees("The service could not be reached");
  await context.setOffline(false);
  await app.button("Try again").click();
  await app.sees("The model beside what happened");

  await app.follow("Experiments");
  await app.button("Add a test").click();
  await app.field("Channel").selectOption("TV");
  await context.setOffline(true);
  const entries = {
    "First day": "2025-09-01",
    "Last day": "2025-10-26",
    "Usual spend": "200k",
    Lift: "240k",
    "Low end": "140k",
    "High end": "340k",
    "Change in spend": "200k",
  };
  for (const [label, value] of Object.entries(entries)) await app.field(label).fill(value);
  await app.sees("The service could not be reached");
  await context.setOffline(false);
  await app.sees("TV: an ROI of about");
});

test.describe("on a phone, in the dark", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" });

  test("every screen fits, and can be read", async ({ app }) => {
    await app.isSound();
    await app.choose(`${testdata}/caps.csv`);
    await app.follow("Best plan");
    await app.isSound();
    await app.choose(`${testdata}/bare.csv`);
    for (const step of ["Files", "Data", "Fit"]) {
      await app.follow(step);
      await app.isSound();
    }
    await app.fit();
    for (const step of ["Trust", "What worked", "Budget", "Next test"]) {
      await app.follow(step);
      await app.isSound();
    }
    await app.button(/^Choose/).click();
    await app.isSound();
  });
});

test("the app and the explorer work with a key, under a proxy's prefix", async ({ app, page }) => {
  const origin = `http://127.0.0.1:${keyedPort}`;
  await page.route(`${origin}/**`, (route) => {
    const { pathname, search } = new URL(route.request().url());
    return pathname.startsWith("/tools/mix/")
      ? route.continue({ url: origin + pathname.replace("/tools/mix", "") + search })
      : route.abort();
  });
  await page.goto(`${origin}/tools/mix/`);
  await app.choose(`${testdata}/caps.csv`);
  await app.field("API key").fill("wrong");
  await app.button("Use this key").click();
  await app.sees("That key was not accepted");
  await app.field("API key").fill(key);
  await app.button("Use this key").click();
  await app.read("Reach");
  await app.reload();
  await app.button("As a curl command").click();
  await expect(app.field("Command")).toHaveValue(/\/tools\/mix\/v1\/reach'[\s\S]*\$REACHMIX_API_KEY/);
  expect(await app.field("Command").inputValue()).not.toContain(key);
  await app.button("Done").click();

  await page.getByRole("link", { name: "API explorer" }).click();
  await page.locator('[data-path="/v1/reach"]').click();
  await app.button("Execute").click();
  await expect(page.locator(".live-responses-table tbody .response-col_status")).toContainText("401");
});

test("the explorer's form takes a saved model, and runs an example", async ({ app, page, request }) => {
  const fitted = await request.post("/v1/mmm/fit?format=model", { data: JSON.parse(await readFile(`${examples}/mmm-fit.json`, "utf8")) });
  const status = page.locator(".live-responses-table tbody .response-col_status");
  await page.goto("docs");
  await page.locator('[data-path="/v1/mmm/analyze"]').click();
  await app.button("Execute").click();
  await expect(status).toHaveText("200");
  await app.button("Clear").click();
  await app.field("Request content type").selectOption("multipart/form-data");
  await page
    .locator('[data-property-name="saved_model"] input[type=file]')
    .setInputFiles({ name: "model.reachmix", mimeType: "", buffer: await fitted.body() });
  await app.button("Execute").click();
  await expect(status).toHaveText("200");
});
