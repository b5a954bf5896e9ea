import { writeFile } from "node:fs/promises";
import { expect, test, testdata } from "./app";

test("tests go from a table to a report, through a reload", async ({ app }) => {
  await app.follow("Experiments");
  const path = test.info().outputPath("tests.csv");
  await writeFile(path, await app.download("Download an example table"));
  await app.choose(path);
  await writeFile(path, "changed on disk");
  await app.field("First week").fill("2024-01-01");
  await app.field("Last week").fill("2025-12-22");
  await app.field("Total spend on Social").fill("13m");
  await app.field("Total spend on Search").fill("12.5m");
  await app.sees(/Search: an ROI of about \d/);
  await app.reload();
  expect(String(await app.download("Report"))).toContain("Geo test");

  await app.field("Standard error").fill("-1");
  await expect(app.field("Standard error")).toHaveAttribute("aria-invalid", "true");
  await app.isSound();
});

test("a test follows its channel's new name into the fit", async ({ app, page }) => {
  await app.choose(`${testdata}/bare.csv`);
  await app.follow("Experiments");
  await app.button("Add a test").click();
  await app.field("Channel").selectOption("Search");
  await app.field("The result is").selectOption("ROI and error");
  const entries = { "First day": "2025-09-01", "Last day": "2025-10-26", "Usual spend": "150k", ROI: "2.8", "Standard error": "0.4" };
  for (const [label, value] of Object.entries(entries)) await app.field(label).fill(value);
  await app.sees("Search: an ROI of about");

  await app.follow("Measure and budget");
  await app.field("Channel of “Search”").fill("Paid search");
  await app.fit();
  await expect(page.getByRole("region", { name: "Experiments" })).toContainText("Paid search");

  await app.follow("Files");
  await app.choose(`${testdata}/units.csv`);
  await app.follow("Fit");
  await expect(app.field("Test of Paid search")).not.toBeChecked();
});

test("a table with its own headings finds its workspace, and its dates are asked about", async ({ app }) => {
  const table = "Study,Platform,Start date,End date,Spend,Lift %,Incremental revenue,95% CI lower,95% CI upper\n";
  await app.drop("studies.csv", Buffer.from(`${table}Spring,Meta,03/02/2025,30/03/2025,80000,12,150000,60000,240000\n`));
  await app.button("Day first").click();
  await app.sees("“Lift %” is not read");
  await expect(app.field("First day")).toHaveValue("2025-02-03");
  await expect(app.field("Lift")).toHaveValue("150,000");
  await expect(app.field("Confidence")).toHaveValue("95");
  await app.isSound();
  await app.button("No, take them out").click();
  await app.sees("No tests yet");
});
