// @ts-check

/**
 * @typedef {{name: string, type: string, percent?: boolean}} Column
 * @typedef {{column: string, role: string, channel: string}} Choice
 * @typedef {{role: string, label: string, header?: RegExp, ofChannel?: boolean}} Role
 * @typedef {Record<string, string | number>} Settings
 */

/**
 * What a column of a plan may hold. A role's header matches the names that such a column usually has.
 * @type {Role[]}
 */
export const planRoles = [
  { role: "", label: "Duplications, or not used" },
  { role: "name", label: "Vehicle name", header: /^(name|vehicle|title)$/ },
  { role: "r1", label: "Audience of one insertion (r1)", header: /^(r1|audience|reach|rating)$/ },
  { role: "r2", label: "Reach of two insertions (r2)", header: /^r2$/ },
  { role: "r3", label: "Reach of three insertions (r3)", header: /^r3$/ },
  { role: "loyalty", label: "Loyalty", header: /^loyalty$/ },
  { role: "insertions", label: "Insertions", header: /^(insertions|spots)$/ },
  { role: "cost", label: "Cost of one insertion", header: /^(cost|price|rate)$/ },
  { role: "min_insertions", label: "Fewest insertions allowed", header: /^min insertions$/ },
  { role: "max_insertions", label: "Most insertions allowed", header: /^max insertions$/ },
];

/**
 * The same for the data of a mix model.
 * @type {Role[]}
 */
export const mixRoles = [
  { role: "", label: "Not used" },
  { role: "time", label: "Date" },
  { role: "geo", label: "Region", header: /^(geo|region|market|state|dma)$/ },
  { role: "population", label: "Population", header: /^population$/ },
  { role: "kpi", label: "KPI: what to explain", header: /^(kpi|revenue|sales|conversions|orders)$/ },
  { role: "revenue_per_kpi", label: "Revenue per unit of KPI", header: /^revenue per / },
  { role: "spend", label: "Spend", header: /\b(spend|cost)\b/, ofChannel: true },
  { role: "impressions", label: "Impressions", header: /\b(impressions?|views|clicks|grps?|opens|sends)\b/, ofChannel: true },
  { role: "reach", label: "Reach", header: /\breach\b/, ofChannel: true },
  { role: "frequency", label: "Frequency", header: /\bfrequency\b/, ofChannel: true },
  { role: "controls", label: "Control, such as weather", header: /\b(control|competitor|temperature|weather|holidays?|sentiment)\b/ },
  { role: "non_media_treatments", label: "Lever, such as price", header: /\b(promo|promotions?|price|discount)\b/ },
];

/**
 * Suggests a role for each column. The person sees every suggestion before anything runs.
 * @param {Column[]} columns
 * @param {Role[]} roles
 * @returns {Choice[]}
 */
export function suggest(columns, roles) {
  /** @type {Set<string>} */
  const taken = new Set();
  return columns.map(({ name, type }) => {
    const words = name.replace(/[\s_.-]+/g, " ").trim();
    const match = roles.find(({ role, header }) => (role === "time" ? type === "date" : header?.test(words.toLowerCase())));
    const channel = (match?.ofChannel && words.replace(new RegExp(match.header ?? "", "i"), "").trim()) || words;
    const key = `${match?.role} ${match?.ofChannel ? channel : ""}`;
    const free = match && (isList(match.role) || !taken.has(key));
    taken.add(key);
    return { column: name, role: free ? match.role : "", channel };
  });
}

/** @type {(role: string) => boolean} */
const isList = (role) => role === "controls" || role === "non_media_treatments";

/**
 * Gives a role its column, and refuses a second one rather than drop either.
 * @param {Record<string, any>} holder
 * @param {Choice} choice
 */
function assign(holder, { role, column }) {
  if (role in holder) throw new Error(`“${holder[role]}” and “${column}” are set to hold the same thing. Change one of them.`);
  holder[role] = column;
}

/**
 * The service gives a role that has no column to the column of that name, so such a column cannot be left unused.
 * @param {Choice[]} choices
 * @param {string[]} roles
 */
function refuseUnusedDefaults(choices, roles) {
  for (const { column, role } of choices) {
    const name = column.trim().toLowerCase().replaceAll(" ", "_");
    if (!role && roles.includes(name) && !choices.some((other) => other.role === name)) {
      throw new Error(`A column named “${column}” is always read. Say what it holds, or rename it in the file.`);
    }
  }
}

/**
 * @param {Choice[]} choices
 * @param {Settings} settings
 * @param {Settings} reading
 * @returns {object}
 */
export function planRequest(choices, settings, reading) {
  refuseUnusedDefaults(choices, planRoles.slice(1).map(({ role }) => role));
  const columns = {};
  for (const choice of choices) if (choice.role) assign(columns, choice);
  return { ...settings, tables: { vehicles: { ...reading, columns } } };
}

/**
 * @param {Choice[]} choices
 * @param {Settings} settings
 * @param {Settings} reading
 * @returns {object}
 */
export function mixRequest(choices, settings, reading) {
  refuseUnusedDefaults(choices, ["time", "kpi", "geo", "population", "revenue_per_kpi"]);
  /** @type {Record<string, any>} */
  const columns = {};
  /** @type {Map<string, Record<string, any>>} */
  const channels = new Map();
  for (const choice of choices) {
    if (mixRoles.find(({ role }) => role === choice.role)?.ofChannel) {
      const channel = channels.get(choice.channel) ?? { name: choice.channel };
      channels.set(choice.channel, channel);
      assign(channel, choice);
    } else if (isList(choice.role)) {
      (columns[choice.role] ??= []).push(choice.column);
    } else if (choice.role) {
      assign(columns, choice);
    }
  }
  for (const channel of channels.values()) {
    if (!channel.spend) channel.organic = true;
    else if (!channel.reach) channel.impressions ??= channel.spend;
  }
  return { data: { ...settings, columns, channels: [...channels.values()] }, tables: { data: reading } };
}
