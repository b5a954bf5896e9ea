import type { ComponentChildren, VNode } from "preact";

interface Props {
  onFiles: (files: File[]) => void;
  accept?: string;
  multiple?: boolean;
  primary?: boolean;
  children: ComponentChildren;
}

export const tableFiles = ".csv,.tsv,.txt,.xlsx";

export function FileButton({ onFiles, accept, multiple, primary, children }: Props): VNode {
  return (
    <label class={primary ? "button primary" : "button"}>
      {children}
      <input
        type="file"
        class="unseen"
        accept={accept}
        multiple={multiple}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = ""; // so that the same file can be chosen again
          if (files.length > 0) onFiles(files);
        }}
      />
    </label>
  );
}
