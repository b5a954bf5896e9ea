import { readFile, writeFile } from "node:fs/promises";
import { examples, expect, test, testdata } from "./app";

test("sales go from a file to a budget and a test, through a reload", async ({ app, page }) => {
  await app.choose(`${testdata}/bare.csv`);
  await app.sees("Is this what they hold?");
  await app.follow("Data");
  await app.sees("Media over time");
  await app.fit();
  await app.reload();
  await app.button("Run the tests").click();
  await app.sees("Does a fake channel earn nothing?");

  await app.follow("What worked");
  const spend = await app.read("Media spend");
  await app.sees("Why it changed");
  await app.field("From").selectOption({ index: 13 });
  await expect(app.figure("Media spend")).not.toHaveText(spend);

  await app.follow("Budget");
  await app.field("Budget").fill("900,000");
  await expect(app.figure("Budget")).toHaveText(/^900k$/i);
  await app.field("Least for TV").fill("2m");
  await app.sees("Out of date");
  await expect(app.button("Report")).toBeDisabled();
  await app.field("Least for TV").fill("");
  await app.button("Keep to compare").click();
  await app.field("Also plan each week").check();
  await app.sees("When to spend it");
  await app.reload();
  await expect(page.getByRole("region", { name: "What each plan brings" })).toContainText(/Best for 900k/i);
  expect(String(await app.download("Report"))).toContain("900,000");

  await app.follow("Next test");
  await app.button(/^Choose/).click();
  await app.sees("It still needs the lift");
  await page.goBack();
  await app.sees("Tests, the most valuable first");
});

test("a saved model is reopened, compared and forgotten", async ({ app, page }) => {
  await app.choose(`${testdata}/bare.csv`);
  await app.fit();
  const saved = await app.download("Download the model");
  await app.follow("Files");
  await app.field("What “Facebook” holds").selectOption("Not used");
  await app.follow("What worked");
  await app.sees("have changed since this model was fitted");
  const roi = await app.read("ROI");
  await app.fit();
  await app.follow("Saved models");
  await app.sees("ROI in both");
  await app.isSound();

  await Promise.all([page.waitForEvent("load"), app.button("Forget everything").click()]);
  await app.follow("Saved models");
  await app.sees("No models yet");
  await app.drop("kept.reachmix", saved);
  expect(await app.read("ROI")).toBe(roi);
});

test("a shop's sales are joined to the platforms' exports", async ({ app }) => {
  await app.choose(...["google-ads", "meta-ads", "promotions", "shop"].map((name) => `${examples}/exports/${name}.csv`));
  await app.button("Add a rule").click();
  await app.field("Names like").fill("*");
  await app.field("Are the channel").fill("Google");
  await app.field("Are the channel").press("Enter");
  await app.sees(/The channels are Google, /);
  await app.follow("Data");
  expect(String(await app.download("CSV"))).toMatch(/Net sales.*Google/);
});

test("a column that cannot be read is asked about, and the mended file keeps the choices", async ({ app }) => {
  await app.choose(`${testdata}/units.csv`);
  await app.sees("The result is “Units sold”, a count");

  const path = test.info().outputPath("sales.csv");
  await writeFile(path, await readFile(`${testdata}/weeknum.csv`));
  await app.choose(path);
  await app.sees("Which dates does “Week” stand for?");
  await expect(app.field("What “Week” holds")).toHaveAttribute("aria-invalid", "true");
  await app.isSound();

  await writeFile(
    path,
    (await readFile(`${testdata}/bare.csv`, "utf8")).replace("TV,Search,Facebook", "TV spend,Search spend,Facebook spend"),
  );
  await app.field("Channel of “TV spend”").fill("Television");
  await app.field("Channel of “TV spend”").press("Enter");
  await app.sees("Which dates does “Week” stand for?");
  await app.choose(path);
  await app.sees("The channels are Television, Search and Facebook");
});
