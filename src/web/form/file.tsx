import type { ComponentChildren } from "preact";

interface Props {
  onFiles(files: [File, ...File[]]): unknown;
  children: ComponentChildren;
  class?: string;
  multiple?: boolean;
  accept?: string;
}

/** A button that opens the file picker. The same file can be chosen twice running. */
export function ChooseFile({ onFiles, children, class: look = "", ...picker }: Props): ComponentChildren {
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const [first, ...rest] = input.files ?? [];
    input.value = "";
    if (first) onFiles([first, ...rest]);
  };
  return (
    <label class={`button file ${look}`}>
      {children}
      <input {...picker} class="unseen" type="file" onChange={choose} />
    </label>
  );
}
