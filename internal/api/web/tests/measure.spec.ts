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
  await app.field("Profit margin").fill("140");
  await app.sees("Profit margin: 140% must be at most 100%");
  await app.field("Profit margin").fill("");
  await app.button("Keep to compare").click();
  await app.field("Also plan each week").check();
  await app.sees("When to spend it");
  const gain = await app.read("Gain from the split");
  await page.getByLabel("The campaign ends there").check();
  await expect(app.figure("Gain from the split")).not.toHaveText(gain);
  await app.reload();
  await expect(page.getByRole("region", { name: "What each plan brings" })).toContainText(/Best for 900k/i);
  expect(String(await app.download("Report"))).toContain("900,000");

  await app.follow("Next test");
  await app.button(/^Choose/).click();
  await app.sees("It still needs the lift");
  await page.goBack();
  await app.sees("A test is worth what");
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
  await app.follow("Fit");
  await app.field("Public holidays of").selectOption("United Kingdom");
  await app.fit();
  await app.follow("Saved models");
  await app.sees("ROI in both");
  await app.sees("Public holidays of");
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
  await app.isSound();
  await app.field("The first starts on").fill("2023-01-02");
  await app.sees("104 weeks from 2 Jan 2023");

  await writeFile(
    path,
    (await readFile(`${testdata}/bare.csv`, "utf8")).replace("TV,Search,Facebook", "TV spend,Search spend,Facebook spend"),
  );
  await app.field("Channel of “TV spend”").fill("Television");
  await app.field("Channel of “TV spend”").press("Enter");
  await app.choose(path);
  await app.sees(/from 1 Jan 2024.*The channels are Television, Search and Facebook/);

  await app.drop("short.csv", Buffer.from("Date;Revenue;Radio spend\n01/01/2024;1,200;310\n01/02/2024;1,900;220\n01/03/2024;1,500;90\n"));
  await app.button("Day first").click();
  await app.button("1,234.5").click();
  await app.sees("3 months from 1 Jan 2024 to 1 Mar 2024");
});

test("years beside weeks are dated, and no column is left out unnoticed", async ({ app, page }) => {
  const lines = (await readFile(`${testdata}/bare.csv`, "utf8")).trim().split(/\r?\n/).slice(1);
  const rows = lines.map((line, i) => `${2024 + Math.floor(i / 52)},${(i % 52) + 1},${line.slice(11)},${(i * i) % 17}\n`);
  await app.drop("sideways.csv", Buffer.from("Metric,2024-01-01,2024-01-08,2024-01-15,2024-01-22\nSales,5,6,7,8\n"));
  await app.sees("The dates run across the top");
  await app.drop("years.csv", Buffer.from(`Year,Week,Sales,TV,Search,Facebook,st_ct\n${rows.join("")}`));
  await app.field("The first starts on").fill("2023-12-31");
  await app.sees("104 weeks from 31 Dec 2023 to 21 Dec 2025");
  await app.sees("The model will not see “st_ct”.");
  await app.isSound();
  await app.follow("Data");
  await app.button("Use it as outside influence").click();
  await app.follow("Files");
  await expect(app.field("What “st_ct” holds").locator(":checked")).toHaveText(/^Control/);
  await expect(page.getByText("The model will not see")).toHaveCount(0);
});

test("where no test pays, the list starts with the one that the advice names", async ({ app, page }) => {
  await app.choose(`${testdata}/bare.csv`);
  await app.fit();
  await app.follow("Next test");
  await app.field("Cost of setting up").fill("50m");
  await app.sees("If you test anyway");
  const advice = await page.getByText(/It would teach most to/).innerText();
  const first = await page.getByRole("region", { name: "Possible tests" }).getByRole("rowheader").first().innerText();
  expect(advice).toMatch(new RegExp(first.replace(/^(?:Pause|Spend more on) (\w+) (for \d+ weeks).*/s, "most to \\w+ $1 .*$2")));
});
