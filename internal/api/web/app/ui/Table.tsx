import type { ComponentChildren, VNode } from "preact";

export interface Column<Row> {
  head: string;
  cell: (row: Row, index: number) => ComponentChildren;
  /** Figures are set right, and anything else left. The first column names the row. */
  text?: boolean;
}

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  /** A column that is false is left out. */
  columns: (Column<Row> | false | undefined)[];
}

export function Table<Row>({ label, rows, columns }: Props<Row>): VNode {
  const shown = columns.filter((column) => !!column);
  const isWide = shown.length > 4;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class={isWide ? "table wide" : "table"} aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {shown.map(({ head, text }, i) => (
              <th key={i} scope="col" class={text || i === 0 ? undefined : "figures"}>
                {head || <span class="unseen">Actions</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {shown.map(({ head, cell, text }, i) =>
                i === 0 ? (
                  <th key={i} scope="row">
                    {cell(row, index)}
                  </th>
                ) : (
                  <td key={i} data-head={head} class={text ? undefined : "figures"}>
                    {cell(row, index)}
                  </td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** A figure with a smaller line below it. */
export function Noted({ children, note }: { children: ComponentChildren; note: ComponentChildren }): VNode {
  return (
    <>
      {children}
      <small>{note}</small>
    </>
  );
}
