import type { VNode } from "preact";
import { experiments } from "./experiments/state";
import { FileButton, tableFiles } from "./files/FileButton";
import { openFiles } from "./files/open";
import { openSampleData } from "./measure/data/DataStep";
import { mainTable } from "./measure/data/state";
import { currentModel } from "./measure/models/library";
import { openSamplePlan } from "./reach/Reach";
import { plan } from "./reach/state";
import { link } from "./state/place";
import { Card, Empty, Page } from "./ui/layout";
import { count } from "./words/format";

interface DoorProps {
  title: string;
  about: string;
  href: string;
  /** The work that is waiting there. */
  open?: string | false;
  onSample?: () => void;
}

function Door({ title, about, href, open, onSample }: DoorProps): VNode {
  return (
    <Card title={title} note={about}>
      <div class="actions">
        <a class="button" href={href}>
          {open ? `Continue with ${open}` : "Start"}
          <span class="unseen">: {title}</span>
        </a>
        {onSample && !open && (
          <button type="button" class="quiet" onClick={onSample}>
            Try a sample<span class="unseen">: {title}</span>
          </button>
        )}
      </div>
    </Card>
  );
}

export function Home(): VNode {
  const model = currentModel.value;
  return (
    <Page
      title="Plan media, and measure what it earns"
      lead="Your work is kept in this browser. The service works out each answer, and stores nothing."
    >
      <div class="doors">
        <Door
          title="Plan reach"
          about="How many people do TV, video, radio and print reach together, and how often? What is the best plan for the money?"
          href={link("reach")}
          open={plan.value && (plan.value.source?.upload.name ?? "your plan")}
          onSample={openSamplePlan}
        />
        <Door
          title="Measure and budget"
          about="What did each channel add to sales, and how sure is that? Where should next quarter's money go?"
          href={link("measure", model ? "effects" : "data")}
          open={model?.name ?? mainTable.value?.source.upload.name}
          onSample={openSampleData}
        />
        <Door
          title="Experiments"
          about="What do your geo tests and lift studies say of each channel? Which test is worth running next?"
          href={link("experiments")}
          open={experiments.value.length > 0 && count(experiments.value.length, "test")}
        />
      </div>
      <Empty title="Or just drop in your files">
        <p>A media plan, sales and spend, ad platforms' exports or a saved model. CSV and Excel files are read as they come.</p>
        <FileButton multiple primary accept={`${tableFiles},.reachmix`} onFiles={openFiles}>
          Choose files
        </FileButton>
      </Empty>
    </Page>
  );
}
