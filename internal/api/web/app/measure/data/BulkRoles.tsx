import type { VNode } from "preact";
import { undoably } from "../../state/stored";
import { type Option, Select } from "../../ui/fields";
import { count } from "../../words/format";
import { type DataColumn, mediaRoles } from "./state";
import { setColumn } from "./tables";

/** A search in lower case matches either case. */
function placeOf(search: string, name: string): number {
  return (search === search.toLowerCase() ? name.toLowerCase() : name).lastIndexOf(search);
}

export function matching(search: string, columns: DataColumn[]): DataColumn[] {
  return columns.filter(({ name }) => placeOf(search, name) >= 0);
}

/** What a heading has besides the text that was searched for: "tv" for "tv_cost" and "_cost". */
function rest(search: string, name: string): string {
  const at = placeOf(search, name);
  return `${name.slice(0, at)} ${name.slice(at + search.length)}`.replace(/[\s_]+/g, " ").trim() || name;
}

interface Props {
  index: number;
  columns: DataColumn[];
  roles: Option<string>[];
  search: string;
  onSearch: (search: string) => void;
}

/** One choice for all the columns whose headings share some text, or else for all that are not used. */
export function BulkRoles({ index, columns, roles, search, onSearch }: Props): VNode {
  const chosen = search ? matching(search, columns) : columns.filter(({ role }) => role === "none");
  const shared = roles.filter(([role]) => ["none", "controls", "non_media_treatments", ...mediaRoles].includes(role));
  const setAll = (role: string | undefined): void => {
    if (!role) return;
    undoably(`${count(chosen.length, "column")} changed.`, () => {
      for (const { name } of chosen) setColumn(index, { name, role, channel: mediaRoles.includes(role) ? rest(search, name) : undefined });
    });
  };
  return (
    <div class="bulk">
      <input
        type="search"
        aria-label="Find columns"
        placeholder="Find columns"
        value={search}
        onInput={(e) => onSearch(e.currentTarget.value)}
      />
      {chosen.length > 0 && (
        <Select<string | undefined>
          bare
          label="Set several columns at once"
          value={undefined}
          options={[[undefined, `Set the ${chosen.length} ${search ? "found" : "unused"} to…`], ...shared]}
          onChange={setAll}
        />
      )}
    </div>
  );
}
