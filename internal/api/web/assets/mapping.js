// @ts-check
// The part of the form that turns a file's columns into a request.

import { describeChannels, mixRequest, mixRoles, planRequest, planRoles, suggest } from "./columns.js";
import { element, filledIn, find } from "./dom.js";

/**
 * The reply of /v1/tables/inspect.
 * @typedef {{sheets?: string[], columns: import("./columns.js").Column[], rows: unknown[][]}} Inspection
 */

const task = find("#task", HTMLSelectElement);
const list = element("#columns");
const isMix = () => task.value.startsWith("/v1/mmm/");

/** @type {Inspection} */
let table = { columns: [], rows: [] };

/** @param {Inspection} inspection */
export function showTable(inspection) {
  table = inspection;
  element("#sheets").replaceChildren(...(table.sheets ?? []).map((sheet) => new Option(sheet)));
  // A plan may have a date too, such as that of an issue.
  const isPlan = suggest(table.columns, planRoles).some(({ role }) => role === "insertions" || role === "r2");
  const dated = !isPlan && table.columns.some(({ type }) => type === "date");
  if (dated !== isMix()) task.value = dated ? "/v1/mmm/fit" : "/v1/reach";
  showColumns();
  showSettings();
  if (isMix()) {
    const kpi = choices().find(({ role }) => role === "kpi")?.column ?? "";
    const counted = /conversions|orders/i.test(kpi) || choices().some(({ role }) => role === "revenue_per_kpi");
    find("[name=kpi_type]", HTMLSelectElement).value = counted ? "non_revenue" : "revenue";
  }
}

function showSettings() {
  for (const label of element("#settings").querySelectorAll("label")) {
    label.hidden = !(label.dataset.tasks ?? "").split(" ").some((prefix) => task.value.startsWith(prefix));
    /** @type {HTMLInputElement} */ (label.control).disabled = label.hidden;
  }
}

/**
 * A few of a column's values, as the service read them.
 * @param {number} column
 * @returns {string}
 */
function sample(column) {
  const { format } = new Intl.NumberFormat("en", { style: table.columns[column].percent ? "percent" : "decimal", maximumFractionDigits: 4 });
  const cells = new Set(table.rows.map((row) => row[column]).filter((cell) => cell !== null));
  return [...cells].slice(0, 4).map((cell) => (typeof cell === "number" ? format(cell) : cell)).join(" · ") || "Empty at the top";
}

function showColumns() {
  const roles = isMix() ? mixRoles : planRoles;
  list.dataset.mix = String(isMix());
  element("#mapping-hint").textContent = isMix()
    ? "Check these suggestions. A channel’s columns share its name, in the last box; a channel without spend is organic."
    : "Check these suggestions. A column named after a vehicle is read as its duplications with the others.";
  const suggested = suggest(table.columns, roles);
  const rows = suggested.map((choice, i) => {
    const row = document.importNode(find("#column", HTMLTemplateElement).content, true);
    const [select, channel] = [find("select", HTMLSelectElement, row), find("input", HTMLInputElement, row)];
    find("strong", HTMLElement, row).textContent = choice.column;
    find(".hint", HTMLElement, row).textContent = sample(i);
    select.append(...roles.map(({ role, label }) => new Option(label, role, false, role === choice.role)));
    select.ariaLabel = `What ${choice.column} holds`;
    channel.ariaLabel = `The channel of ${choice.column}`;
    channel.value = choice.channel;
    const showChannel = () => (channel.disabled = !roles[select.selectedIndex].ofChannel);
    select.addEventListener("change", showChannel);
    showChannel();
    return row;
  });
  const matrix = isMix() ? [] : rows.splice(matrixStart(suggested));
  element("#main-columns").replaceChildren(...rows);
  element("#matrix .columns").replaceChildren(...matrix);
  element("#matrix summary").textContent = `${matrix.length} more columns, from the first that is named after a vehicle`;
  element("#matrix").hidden = matrix.length === 0;
}

/**
 * Where a duplication table starts that fills the rest of a plan's sheet. Its many columns need no choice.
 * @param {import("./columns.js").Choice[]} suggested
 * @returns {number}
 */
function matrixStart(suggested) {
  const cells = new Set(table.rows.flat());
  const start = suggested.findIndex(({ column }, i) => cells.has(column) && !suggested.slice(i).some(({ role }) => role));
  return start < 0 || start === suggested.length - 1 ? suggested.length : start;
}

/**
 * Chooses a task that has a budget.
 * @param {string} path
 * @param {string} budget
 */
export function preset(path, budget) {
  task.value = path;
  find("[name=budget]", HTMLInputElement).value = budget;
  showSettings();
}

/** @returns {import("./columns.js").Choice[]} */
function choices() {
  return [...list.querySelectorAll(".column")].map((row, i) => ({
    column: table.columns[i].name,
    role: find("select", HTMLSelectElement, row).value,
    channel: find("input", HTMLInputElement, row).value.trim(),
  }));
}

/**
 * @param {File} file
 * @returns {import("./client.js").Job}
 */
export function mappedJob(file) {
  element("#channels").textContent = isMix() ? describeChannels(choices()) : "";
  const request = (isMix() ? mixRequest : planRequest)(choices(), filledIn(element("#settings")), filledIn(element("#reading")));
  return { path: task.value, request: JSON.stringify(request, null, 2), files: { [isMix() ? "data" : "vehicles"]: file } };
}

task.addEventListener("change", () => {
  if (list.dataset.mix !== String(isMix())) showColumns();
  showSettings();
});
