import { execFileSync } from "node:child_process";
import { copyFile, writeFile } from "node:fs/promises";
import { examples, expect, test, testdata } from "./app";

test("a plan goes from a workbook to its best schedule, through a reload", async ({ app, page }) => {
  await app.choose(`${examples}/titles.xlsx`);

  const reach = await app.read("Reach");
  await page.locator(".ticker").evaluate((ticker) => ticker.parentElement?.scrollIntoView());
  await expect(app.field("Name, row 26")).toBeInViewport({ ratio: 0.95 });
  await app.field("Insertions, Morning Lantern").fill("9");
  await expect(app.figure("Reach")).not.toHaveText(reach);
  const edited = await app.read("Reach");
  await app.reload();
  expect(await app.read("Reach")).toBe(edited);

  await app.follow("Compare models");
  await app.sees(/([5-9]|1\d) of \d+ models can score/);
  await app.follow("Best plan");
  await app.sees("Points gained");
  await app.field("Budget").fill("123k");
  await app.sees("What to buy");
  expect(String(await app.download("Report"))).toContain("The budget is 123,000");

  await page.goBack();
  await app.sees("models can score");
});

test("a typed plan follows the keyboard, and its command gives the same answer", async ({ app, page }, { outputDir }) => {
  await app.follow("Plan reach");
  await app.button("Type titles or spots").click();
  await app.field("Name, row 1").focus();
  for (const cell of ["<b>It's</b>", "30", "45", "2"]) {
    await page.keyboard.type(cell);
    await page.keyboard.press("ArrowRight");
  }
  await expect(app.figure("Reach")).toHaveText("45.0%");
  await app.field("Name, row 2").evaluate((cell) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "Weekly\t20\t30\t1\r\nMonthly\t10\t15\t3\r\n");
    cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(app.figure("GRPs")).toHaveText("110");
  await expect(app.field("The plan so far")).toContainText("110 GRPs");
  await expect(page.locator("main b", { hasText: "It's" })).toHaveCount(0);

  await page.getByRole("slider", { name: "People by number of contacts" }).focus();
  await page.keyboard.press("Home");
  await expect(page.locator(".readout")).toContainText(await app.read("Reach"));

  await app.button("As a curl command").click();
  await writeFile(test.info().outputPath("plan.csv"), await app.download("Download plan.csv"));
  const reply = execFileSync("bash", ["-c", await app.field("Command").inputValue()], {
    cwd: outputDir,
    env: { PATH: process.env.PATH },
    stdio: "pipe",
  });
  expect(`${JSON.parse(String(reply)).reach.percent.toFixed(1)}%`).toBe(await app.read("Reach"));
});

test("a cross-media plan has weeks and groups, and a slider redraws its split", async ({ app }) => {
  await app.follow("Plan reach");
  await app.button("Type TV, video and digital").click();
  await app.field("Name, row 4").fill("=Radio()");
  const typed = await app.read("Reach");
  const saved = await app.download("Save as CSV");
  expect(String(saved)).toContain("'=Radio()");
  await app.drop("saved.csv", saved);
  await app.sees("saved.csv");
  await app.button("Yes, that is right").click();
  await app.field("Population").fill("20m");
  expect(await app.read("Reach")).toBe(typed);
  await app.field("Add a column").selectOption("Least spend");
  await expect(app.field("Least spend, Television")).toBeFocused();
  await app.field("Weeks").fill("6");
  await app.page.getByText("Target groups and respondents").click();
  await app.button("Add a target group").click();
  await app.field("Television index").fill("70");
  await expect(app.page.getByRole("heading", { name: "Target groups" })).toBeVisible();
  await app.sees("Week by week");
  await app.isSound();
  await app.follow("Build-up");
  await app.sees("How reach builds up");
  await app.follow("Best plan");
  const cost = await app.read("Cost");
  await app.field("Slide the budget").press("Home");
  await expect(app.figure("Cost")).not.toHaveText(cost);
  const best = await app.read("Reach");
  await app.button("Make it my plan").click();
  await app.follow("Reach and frequency");
  await expect(app.figure("Reach")).toHaveText(best);
});

test("a refused cell is marked, and can be mended here or on disk", async ({ app }) => {
  const path = test.info().outputPath("plan.csv");
  await copyFile(`${testdata}/tbc.csv`, path);
  await app.choose(path);
  await app.sees("“Cost” as cost per insertion");
  const cell = app.field("Cost, Evening Star");
  await expect(cell).toHaveAttribute("aria-invalid", "true");
  await expect(cell).toHaveAccessibleDescription(/“TBC” is not a number/);
  await app.isSound();

  await writeFile(path, "Publication,Readership %,Spots,Cost\nDaily Post,12.5%,4,9000\n");
  await cell.fill("6500");
  await app.sees("How loyal are these audiences?");
  await app.button(/Typical/).click();
  const reach = await app.read("Reach");

  await cell.fill("soon");
  await app.sees("Out of date");
  await expect(app.button("Report")).toBeDisabled();
  await app.choose(path);
  await expect(app.figure("GRPs")).toHaveText("50");
  expect(await app.read("Reach")).not.toBe(reach);
});

test("choices hold for the same file, and not for another", async ({ app }) => {
  const caps = app.field("What “Max spots” holds");
  await app.choose(`${testdata}/caps.csv`);
  await app.button("Yes, that is right").click();
  await caps.selectOption("min_insertions");
  await app.field("Audiences are in").selectOption("Percentages");
  await app.choose(`${testdata}/caps.csv`);
  await app.sees("your choices kept");
  await app.page.getByText("How numbers are read").click();
  await app.field("Numbers are written").selectOption("1,234.5");
  await expect(caps).toHaveValue("min_insertions");

  await app.choose(`${testdata}/aud.csv`);
  await app.sees("“Audience” is not used");
  await expect(app.field("Audiences are in").locator(":checked")).toHaveText("As the file says");
  await app.button("Undo").click();
  await expect(caps).toHaveValue("min_insertions");

  await app.choose(`${testdata}/dated.csv`);
  await app.sees("No column holds insertions");
  await app.choose(`${testdata}/nw2.csv`);
  await app.sees("“Readership %” as audience");
});

test("the user says which sheet is which", async ({ app }) => {
  await app.choose(`${testdata}/rc.xlsx`);
  await app.sees("Which sheet holds the plan?");

  await app.choose(`${testdata}/d.xlsx`);
  await app.button("Old draft").click();
  const draft = await app.read("GRPs");
  await app.field("Sheet of the plan").selectOption("Final");
  await app.button(/Typical/).click();
  await expect(app.figure("GRPs")).not.toHaveText(draft);

  await app.choose(`${testdata}/c.xlsx`);
  await app.button(/Typical/).click();
  await app.sees("Overlaps: from Duplications");
  expect(await app.read("Reach")).toBe("81.8%");
  await app.field("Sheet of overlaps").selectOption("None");
  await expect(app.figure("Reach")).toHaveText("52.7%");
  await app.choose(`${testdata}/c.xlsx`);
  await app.sees("your choices kept");
  await app.sees("Overlaps: assumed");
});

test("a sheet whose headings say nothing is asked about, and an unused column is not read", async ({ app }) => {
  await app.drop("titel.csv", Buffer.from("Titel;Leser;Spots\nA;12,5;3\nB;8;2\n"));
  await app.button("A media plan").click();
  await app.sees("Which column holds the audience");
  await app.button("Leser").click();
  await app.button("Percentages").click();
  await app.sees("“Spots” is not used");
  await expect(app.figure("GRPs")).toHaveText("20.5");
});

test("the wheel changes no field", async ({ app, page }) => {
  await app.choose(`${testdata}/caps.csv`);
  await app.field("Loyalty").fill("0.3");
  await app.follow("Best plan");
  await app.field("Budget").fill("30000");
  for (const label of ["Loyalty", "Spots, Daily Post", "Budget", "Slide the budget"]) {
    const field = app.field(label);
    await field.focus();
    const before = await field.inputValue();
    await field.hover();
    await page.mouse.wheel(0, 120);
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    await expect(field).toHaveValue(before);
  }
});

test("a download is not cancelled by the next", async ({ app, page }) => {
  await app.choose(`${testdata}/caps.csv`);
  await app.read("Reach");
  const second = page.waitForEvent("download");
  await page.route(/format=xlsx/, (route) => second.then(() => route.continue()));
  await app.button("Workbook").click();
  await app.button("CSV").click();
  expect((await second).suggestedFilename()).toBe("reach.csv");
  await expect.poll(() => app.downloads).toEqual(["reach.csv", "reach.xlsx"]);
});

test("a plan of GRPs and costs is asked whom it can reach, and a phone shows its figures whole", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await app.drop("grps.csv", Buffer.from('Medium,GRPs,Cost\nTV,400,"£12,800,000"\nRadio,200,"£200,000"\n'));
  await app.button("Type a reach ceiling").click();
  await app.sees("give a known reach");
  await app.isSound();
  await app.field("Reach ceiling, TV").fill("80%");
  await app.field("Reach ceiling, Radio").fill("50%");
  await expect(app.figure("Cost")).toHaveText(/^13m$/i);
  expect(await app.field("Cost, TV").evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);
});
