/** What a plan's columns may hold: the service's name, the planner's, and the group that it is listed in. */
const catalogue: [role: string, label: string, group: string][] = [
  ["name", "Name", "Any line"],
  ["medium", "Medium", "Any line"],
  ["owner", "Owner", "Any line"],
  ["r1", "Audience", "Titles and spots"],
  ["insertions", "Insertions", "Titles and spots"],
  ["cost", "Cost per insertion", "Titles and spots"],
  ["r2", "Reach of 2 insertions", "Titles and spots"],
  ["r3", "Reach of 3 insertions", "Titles and spots"],
  ["loyalty", "Loyalty", "Titles and spots"],
  ["min_insertions", "Fewest insertions", "Titles and spots"],
  ["max_insertions", "Most insertions", "Titles and spots"],
  ["periods", "Issues in the survey", "Titles and spots"],
  ["grp", "GRPs", "TV, video and digital"],
  ["impressions", "Impressions", "TV, video and digital"],
  ["spend", "Spend", "TV, video and digital"],
  ["cpm", "CPM", "TV, video and digital"],
  ["cost_per_grp", "Cost per GRP", "TV, video and digital"],
  ["frequency_cap", "Frequency cap", "TV, video and digital"],
  ["max_reach", "Reach ceiling", "TV, video and digital"],
  ["curve_reach", "Known reach", "A point of the publisher's curve"],
  ["curve_grp", "…at GRPs", "A point of the publisher's curve"],
  ["curve_impressions", "…at impressions", "A point of the publisher's curve"],
  ["curve_spend", "…at spend", "A point of the publisher's curve"],
  ["curve_insertions", "…at insertions", "A point of the publisher's curve"],
  ["weekly_curve_reach", "One week's reach", "A point of one week's curve"],
  ["weekly_curve_grp", "…at weekly GRPs", "A point of one week's curve"],
  ["weekly_curve_impressions", "…at weekly impressions", "A point of one week's curve"],
  ["weekly_curve_spend", "…at weekly spend", "A point of one week's curve"],
  ["min_spend", "Least spend", "Terms"],
  ["max_spend", "Most spend", "Terms"],
  ["tier_discount", "Discount", "Terms"],
  ["tier_from_spend", "…from spend", "Terms"],
  ["week", "Week", "Flighting"],
];

export interface Role {
  role: string;
  label: string;
  group: string;
}

export const roles: Role[] = catalogue.map(([role, label, group]) => ({ role, label, group }));

/** A line may have several of these, told apart by a number. */
function repeats(role: string): boolean {
  return /^(curve_|weekly_curve_|tier_|week$)/.test(role);
}

export function labelOf(role: string): string {
  const [, base = role, number] = /^(.*)_(\d+)$/.exec(role) ?? [];
  const label = roles.find((known) => known.role === base)?.label ?? base;
  return number ? `${label} ${number}` : label;
}

export function holdsText(role: string | undefined): boolean {
  return role === "name" || role === "medium" || role === "owner";
}

/** The role itself if it cannot repeat, and otherwise its first number that is not taken. */
export function nextOf(role: string, taken: (string | undefined)[]): string {
  for (let number = 1; repeats(role); number++) {
    const numbered = number === 1 && role !== "week" ? role : `${role}_${number}`;
    if (!taken.includes(numbered)) return numbered;
  }
  return role;
}

/** The role that the app itself wrote a header for, so that a plan saved from the grid opens as it was. */
export function roleLabelled(header: string): string | undefined {
  const numbered = roles.flatMap(({ role }) => (repeats(role) ? `${role}_${/\d+$/.exec(header)?.[0]}` : []));
  return [...roles.map(({ role }) => role), ...numbered].find((role) => role !== "week" && labelOf(role) === header);
}
