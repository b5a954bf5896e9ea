import type { VNode } from "preact";
import { pointer } from "../../api/job";
import { type Fault, faultsAt } from "../../api/refusal";
import { FileButton, tableFiles } from "../../files/FileButton";
import { withFile } from "../../files/open";
import { copyOf } from "../../files/upload";
import { patch, replaced } from "../../state/stored";
import { NumberField, TextField } from "../../ui/fields";
import { More, Remove } from "../../ui/layout";
import { type Group, lineNames, settings } from "../state";

function GroupForm({ group, place }: { group: Group; place: number }): VNode {
  const { groups } = settings.value;
  const change = (part: Partial<Group>): void => patch(settings, { groups: replaced(groups, place, part) });
  const at = (...steps: string[]): string => pointer("target_groups", place, ...steps);
  return (
    <fieldset class="item" aria-label={group.name ?? "Target group"}>
      <div class="fields">
        <TextField
          label="Group"
          at={at("name")}
          placeholder={`Group ${place + 1}`}
          value={group.name}
          onChange={(name) => change({ name })}
        />
        <NumberField
          label="People in it"
          at={at("population")}
          value={group.population}
          onChange={(population) => change({ population })}
        />
        {lineNames.value.map((name) => (
          <NumberField
            key={name}
            label={`${name} index`}
            at={at("index", name)}
            placeholder="100"
            value={group.index[name]}
            onChange={(value) => change({ index: { ...group.index, [name]: value } })}
          />
        ))}
      </div>
      <Remove what={group.name ?? "this group"} onClick={() => patch(settings, { groups: groups.toSpliced(place, 1) })} />
    </fieldset>
  );
}

export function Groups({ faults }: { faults: Fault[] }): VNode {
  const { groups, respondents } = settings.value;
  const choose = ([file]: File[]): void => {
    if (file) void withFile(file.name, async () => patch(settings, { respondents: await copyOf(file) }));
  };
  return (
    <More title="Target groups and respondents" open={faultsAt(faults, "/target_groups").length > 0}>
      <p>An index is a group's contacts per person on a line, with everyone at 100.</p>
      {groups.map((group, place) => (
        <GroupForm key={place} group={group} place={place} />
      ))}
      <div class="actions">
        <button type="button" onClick={() => patch(settings, { groups: [...groups, { index: {} }] })}>
          Add a target group
        </button>
        <FileButton accept={tableFiles} onFiles={choose}>
          Choose a file of respondents
        </FileButton>
        {respondents && (
          <span>
            {respondents.name} <Remove what={respondents.name} onClick={() => patch(settings, { respondents: undefined })} />
          </span>
        )}
      </div>
      <small>Respondents have a row each: a weight, their contacts under each line's name, and 1 under each group that they are in.</small>
    </More>
  );
}
