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
  { role: "name", label: "Vehicle name", header: /^(name|vehicle|title|publication|station|program(me)?)( name)?$/ },
  { role: "r1", label: "Audience of one insertion (r1)", header: /^(r1|audience|reach|rating|readership|coverage)$/ },
  { role: "r2", label: "Reach of two insertions (r2)", header: /^r2$/ },
  { role: "r3", label: "Reach of three insertions (r3)", header: /^r3$/ },
  { role: "loyalty", label: "Loyalty", header: /^loyalty$/ },
  { role: "insertions", label: "Insertions", header: /^((no|number) of )?(insertions|inserts|spots)$/ },
  { role: "cost", label: "Cost of one insertion", header: /^(unit )?(cost|price|rate)( per (insertion|insert|spot))?$/ },
  { role: "min_insertions", label: "Fewest insertions allowed", header: /^min(imum)? insertions$/ },
  { role: "max_insertions", label: "Most insertions allowed", header: /^max(imum)? insertions$/ },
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
  { role: "kpi", label: "KPI: what to explain", header: /^(total |net )?(kpi|revenue|sales|conversions|orders)$/ },
  { role: "revenue_per_kpi", label: "Revenue per unit of KPI", header: /^revenue per / },
  { role: "spend", label: "Spend", header: /\b(spends?|costs?)\b(?! per\b)/, ofChannel: true },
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
  /** @type {Choice[]} */
  const choices = [];
  for (const { name, type } of columns) {
    const words = wordsOf(name);
    const match = roles.find(({ role, header }) => (role === "time" ? type === "date" : header?.test(words.toLowerCase())));
    const named = (match?.ofChannel && words.replace(new RegExp(match.header ?? "", "i"), "").replace("  ", " ").trim()) || words;
    // Two spellings would make one channel into a paid and an organic one.
    const channel = choices.find((other) => other.channel.toLowerCase() === named.toLowerCase())?.channel ?? named;
    const taken = match && !isList(match.role) && choices.some((other) => other.role === match.role && (!match.ofChannel || other.channel === channel));
    choices.push({ column: name, role: match && !taken ? match.role : "", channel });
  }
  /** @type {(channel: string, role: string) => boolean} */
  const has = (channel, role) => choices.some((choice) => choice.channel === channel && choice.role === role);
  // A channel has one measure of its media: reach with frequency where the file has both, and else impressions.
  const spare = choices.filter(({ role, channel }) => has(channel, "reach") && has(channel, "frequency")
    ? role === "impressions"
    : has(channel, "impressions") && (role === "reach" || role === "frequency"));
  for (const choice of spare) choice.role = "";
  return choices;
}

/**
 * A header's words, without a unit such as "($)" or "%".
 * @param {string} header
 * @returns {string}
 */
function wordsOf(header) {
  const bare = header.replace(/[([]\s*(\P{L}*|usd|eur|gbp)\s*[)\]]|[%\p{Sc}]/giu, " ");
  return bare.replace(/(?<=[A-Za-z\d])(?=Spend|Cost|Impression|Clicks|Frequency|Reach)|[\s_.-]+/g, " ").trim() || header;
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
  for (const choice of choices) {
    if (isList(choice.role)) (columns[choice.role] ??= []).push(choice.column);
    else if (choice.role && !isOfChannel(choice)) assign(columns, choice);
  }
  const parts = choices.filter(isOfChannel);
  const channels = [...new Set(parts.map(({ channel }) => channel))].map((name) => {
    /** @type {Record<string, any>} */
    const channel = { name };
    for (const part of parts) if (part.channel === name) assign(channel, part);
    if (!channel.spend) channel.organic = true;
    else if (!channel.reach) channel.impressions ??= channel.spend;
    return channel;
  });
  return { data: { ...settings, columns, channels }, tables: { data: reading } };
}

/** @type {(choice: Choice) => boolean} */
const isOfChannel = (choice) => mixRoles.some(({ role, ofChannel }) => ofChannel && role === choice.role);

/**
 * Says what the choices add up to, so that a channel that is split in two or left out shows before the fit.
 * @param {Choice[]} choices
 * @returns {string}
 */
export function describeChannels(choices) {
  const paid = new Set(choices.filter(({ role }) => role === "spend").map(({ channel }) => channel));
  const organic = new Set(choices.filter(isOfChannel).map(({ channel }) => channel).filter((channel) => !paid.has(channel)));
  const unused = choices.filter(({ role }) => !role).map(({ column }) => column);
  const lists = { "Paid channels": [...paid], "Organic channels, with no spend": [...organic], "Columns left out": unused };
  return Object.entries(lists).filter(([, names]) => names.length).map(([title, names]) => `${title}: ${names.join(", ")}`).join("\n");
}
